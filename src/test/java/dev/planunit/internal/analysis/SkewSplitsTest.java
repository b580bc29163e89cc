package dev.planunit.internal.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.Plans;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Plan;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the prediction against what AQE does in a real run. */
@Tag("spark")
@Tag("slow")
@Tag("main-lines")
@SparkPlanTest
class SkewSplitsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | false | SELECT v, name FROM hot JOIN dim ON k = d
            true  | false | SELECT v, name FROM hot LEFT JOIN dim ON k = d
            true  | false | SELECT v FROM hot ANTI JOIN dim ON k = d
            false | false | SELECT v, name FROM dim LEFT JOIN hot ON k = d
            false | false | SELECT v, name FROM hot FULL JOIN dim ON k = d
            true  | false | SELECT name, max(v) FROM hot JOIN dim ON k = d GROUP BY name
            false | false | SELECT k, max(v) FROM hot JOIN dim ON k = d GROUP BY k
            true  | true  | SELECT k, max(v) FROM hot JOIN dim ON k = d GROUP BY k
            false | false | SELECT rank() OVER (PARTITION BY k ORDER BY v) FROM hot JOIN dim ON k = d
            false | false | SELECT v, n FROM hot JOIN (SELECT name, count(*) AS n FROM dim GROUP BY name) ON k = name
            """)
    void aSideIsSplitWhereAqeSplitsIt(boolean isSplit, boolean isForced, String sql, SparkSession spark) {
        spark.conf().set("spark.sql.shuffle.partitions", 4);
        spark.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
        spark.conf().set("spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes", "10k");
        spark.conf().set("spark.sql.adaptive.advisoryPartitionSizeInBytes", "10k");
        spark.conf().set(SkewSplits.FORCED, isForced);
        spark.range(0, 4000, 1, 4)
                .selectExpr("if(id % 10 < 8, 0, id) AS k", "xxhash64(id) AS v")
                .createOrReplaceTempView("hot");
        spark.range(0, 100, 1, 2).selectExpr("id AS d", "-id AS name").createOrReplaceTempView("dim");
        Dataset<Row> query = spark.sql(sql);
        Plan plan = Plans.of(query);
        Exchange ofHotSide = plan.nodes(Exchange.class).stream()
                .filter(shuffle -> shuffle.keys().toString().equals("[k]"))
                .findFirst()
                .orElseThrow();
        assertThat(SkewSplits.splitsJoinSide(plan, ofHotSide)).isEqualTo(isSplit);
        query.collectAsList();
        assertThat(query.queryExecution().executedPlan().toString().contains("skew=true"))
                .isEqualTo(isSplit);
    }
}
