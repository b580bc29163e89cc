package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.assertion.Adaptation.JOIN_CONVERTED;
import static dev.planunit.assertion.Adaptation.LOCAL_READ;
import static dev.planunit.assertion.Adaptation.PARTITIONS_COALESCED;
import static dev.planunit.assertion.Adaptation.SKEW_SPLIT;
import static dev.planunit.assertion.Shop.assertThatFailureOf;
import static dev.planunit.plan.JoinStrategy.BROADCAST_HASH;
import static dev.planunit.plan.JoinStrategy.SORT_MERGE;
import static dev.planunit.plan.Metric.BROADCAST_BYTES;
import static dev.planunit.plan.Metric.FILES_READ;
import static dev.planunit.plan.Metric.OUTPUT_ROWS;
import static dev.planunit.plan.Metric.PEAK_MEMORY_BYTES;
import static dev.planunit.plan.Metric.SHUFFLE_BYTES;
import static dev.planunit.plan.Metric.SPILL_BYTES;
import static dev.planunit.plan.Metric.TIME_MILLIS;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.Plans;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.junit.SparkSetting;
import dev.planunit.rule.PlanRules;
import dev.planunit.table.Tables;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("spark")
@SparkPlanTest
@SparkSetting(key = "spark.sql.shuffle.partitions", value = "4")
class ExecutedPlanAssertTest {

    @BeforeAll
    static void createTables(SparkSession spark, Tables tables) {
        tables.table("sales")
                .partitionedBy("day")
                .create(spark.range(0, 400, 1, 1).selectExpr("id", "id % 10 AS shop", "int(id % 4) AS day"));
        tables.table("days").create(spark.range(0, 4, 1, 1).selectExpr("int(id) AS day", "concat('d', id) AS label"));
    }

    @Test
    void metricsOfAJoinThatPrunesAtRunTime(SparkSession spark) {
        Dataset<Row> df = spark.sql(
                "SELECT /*+ BROADCAST(days) */ shop, count(*) FROM sales JOIN days USING (day) WHERE label = 'd1' GROUP BY shop");

        ExecutedPlanAssert run = assertThatPlan(df).afterExecution();

        run.returnsRows(5)
                .hasJoinBlowUpOfAtMost(1)
                .hasTotalOfAtMost(SPILL_BYTES, 0)
                .hasTotalOfAtMost(SHUFFLE_BYTES, "10 KB");
        run.hasPerOperatorAtMost(BROADCAST_BYTES, "100 MB")
                .hasPerOperatorAtMost(PEAK_MEMORY_BYTES, "1 GB")
                .hasPerOperatorAtMost(TIME_MILLIS, Long.MAX_VALUE);
        run.hasAdaptation(PARTITIONS_COALESCED).hasNoAdaptation(JOIN_CONVERTED).hasNoAdaptation(SKEW_SPLIT);
        run.scan("sales").readsAtMostPartitions(1).readsAtMostFiles(1);
        assertThatFailureOf(() -> assertThatPlan(df).scan("sales").readsAtMostPartitions(1))
                .contains("it reads 4", "pruned only while the query runs");
        assertThatFailureOf(() -> run.returnsRows(6)).contains("it returned 5");
        assertThatFailureOf(() -> run.hasTotalOfAtMost(FILES_READ, 1))
                .contains("FILES_READ to total at most 1, but it is 2");
        assertThatFailureOf(() -> run.hasPerOperatorAtMost(OUTPUT_ROWS, 50))
                .contains("it reaches 100", "100 at Scan sales");
        assertThatFailureOf(() -> run.hasAdaptation(SKEW_SPLIT)).contains("skewedPartitionFactor");
        assertThatFailureOf(() -> run.hasNoAdaptation(PARTITIONS_COALESCED)).contains("it did, in 1 place");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> run.hasTotalOfAtMost(OUTPUT_ROWS, "1 MB"))
                .withMessageContaining("not a size");
        assertThatThrownBy(() -> run.codegen().and().matchesSnapshot())
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("differ from run to run");
    }

    @Test
    void aMetricThatNoOperatorFilledFails(SparkSession spark) {
        ExecutedPlanAssert run = assertThatPlan(spark.table("days")).afterExecution();

        assertThatFailureOf(() -> run.hasTotalOfAtMost(SHUFFLE_BYTES, 1))
                .contains("no operator of this plan recorded SHUFFLE_BYTES");
        assertThatFailureOf(() -> run.hasSkewOfAtMost(5)).contains("no operator of this plan recorded");
        assertThatFailureOf(() -> run.hasJoinBlowUpOfAtMost(5)).contains("no join ran");
        assertThatFailureOf(() -> new ExecutedPlanAssert(Plans.of(spark.table("days"))).hasTotalOfAtMost(FILES_READ, 9))
                .contains("has not run");
    }

    @Test
    void aqeConvertsAJoinOnceItSeesTheSizes(SparkSession spark) {
        spark.conf().set("spark.sql.autoBroadcastJoinThreshold", "-1");
        spark.conf().set("spark.sql.adaptive.autoBroadcastJoinThreshold", "10MB");
        Dataset<Row> df = spark.sql("SELECT a.id FROM sales a JOIN sales b ON a.shop = b.shop AND b.id < 200");

        ExecutedPlanAssert run = assertThatPlan(df).usesJoin(SORT_MERGE).afterExecution();

        run.usesJoin(BROADCAST_HASH)
                .hasAdaptation(JOIN_CONVERTED)
                .hasAdaptation(LOCAL_READ)
                .hasJoinBlowUpOfAtMost(20);
        assertThatFailureOf(() -> run.hasJoinBlowUpOfAtMost(2))
                .contains("made 8,000 rows from 400", "its keys repeat on both sides");
        assertThatFailureOf(() -> run.hasNoAdaptation(JOIN_CONVERTED))
                .contains("spark.sql.adaptive.autoBroadcastJoinThreshold");
    }

    @Test
    void skewIsMeasuredAndSplit(SparkSession spark) {
        spark.conf().set("spark.sql.autoBroadcastJoinThreshold", "-1");
        spark.conf().set("spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes", "1KB");
        spark.conf().set("spark.sql.adaptive.advisoryPartitionSizeInBytes", "1KB");
        Dataset<Row> skewed = spark.range(0, 20_000, 1, 2).selectExpr("IF(id < 100, id, 0) AS k", "xxhash64(id) AS v");

        ExecutedPlanAssert run = assertThatPlan(
                        skewed.join(spark.range(0, 100, 1, 2).toDF("k"), "k"))
                .afterExecution();

        run.hasAdaptation(SKEW_SPLIT).hasSkewOfAtMost(10_000);
        assertThatFailureOf(() -> run.hasSkewOfAtMost(5)).contains("against a median of", "salt the key");
    }

    @Test
    void aSpillIsFound(SparkSession spark) {
        spark.conf().set("spark.sql.windowExec.buffer.in.memory.threshold", "10");
        spark.conf().set("spark.sql.windowExec.buffer.spill.threshold", "100");
        Dataset<Row> df = spark.sql("SELECT max(id) OVER () FROM sales");

        assertThatFailureOf(() -> assertThatPlan(df).afterExecution().hasTotalOfAtMost(SPILL_BYTES, 0))
                .contains("SPILL_BYTES to total at most 0 B", " at Window");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theSampleForASortIsNoBlowUp(boolean adaptive, SparkSession spark) {
        spark.conf().set("spark.sql.adaptive.enabled", adaptive);
        String sql =
                "SELECT /*+ MERGE(days) */ id, label FROM (SELECT id, day FROM sales UNION ALL SELECT id, day FROM sales)"
                        + " JOIN days USING (day) ORDER BY id";

        ExecutedPlanAssert run = assertThatPlan(spark.sql(sql)).afterExecution();

        run.returnsRows(800).hasJoinBlowUpOfAtMost(1);
    }

    @Test
    void aBlowUpUnderASortIsCountedOnceAndAlikeByTheRule(SparkSession spark) {
        String sql =
                "SELECT /*+ BROADCAST(b) */ a.id FROM (SELECT id, shop FROM sales UNION ALL SELECT id, shop FROM sales) a"
                        + " JOIN sales b USING (shop) ORDER BY a.id";

        ExecutedPlanAssert run = assertThatPlan(spark.sql(sql)).afterExecution();

        assertThatFailureOf(() -> run.hasJoinBlowUpOfAtMost(39)).contains("made 32,000 rows from 800");
        assertThatFailureOf(() -> run.compliesWith(PlanRules.all())).contains("800 rows became 32,000");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT id FROM sales LIMIT 7                                   | 7
            SELECT id FROM sales ORDER BY id LIMIT 7 OFFSET 398            | 2
            SELECT id + 1 FROM (SELECT id FROM sales ORDER BY shop LIMIT 3) | 3
            SELECT day FROM sales UNION ALL SELECT day FROM days           | 404
            """)
    void theResultIsCountedWhateverItsLastOperator(String sql, long rows, SparkSession spark) {
        ExecutedPlanAssert run = assertThatPlan(spark.sql(sql)).afterExecution();

        run.returnsRows(rows);
        assertThatFailureOf(() -> run.returnsRows(0)).contains("it returned " + rows);
    }

    @Test
    void skewIsMeasuredWithoutAqe(SparkSession spark) {
        spark.conf().set("spark.sql.adaptive.enabled", false);
        Dataset<Row> skewed = spark.range(0, 20_000, 1, 2).selectExpr("IF(id < 100, id, 0) AS k", "xxhash64(id) AS v");

        ExecutedPlanAssert run =
                assertThatPlan(skewed.repartition(skewed.col("k"))).afterExecution();

        run.hasSkewOfAtMost(10_000);
        assertThatFailureOf(() -> run.hasSkewOfAtMost(5)).contains("against a median of");
        assertThatFailureOf(() -> run.hasAdaptation(SKEW_SPLIT)).contains("spark.sql.adaptive.enabled is false");
    }
}
