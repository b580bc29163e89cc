package dev.planunit.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.testing.Tpcds;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.ExplainMode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Spark's maintainers approve plans for TPC-DS at 100 GB. Declared tables must lead to the same decisions. */
@Tag("spark")
@Tag("shared")
@SparkPlanTest
class TpcdsApprovedPlansTest {
    private static final Pattern OPERATOR = Pattern.compile("(?m)^\\(\\d+\\) (\\w+Join|CartesianProduct|Exchange)\\b");

    @Test
    void everyQueryHasTheApprovedJoinsAndShuffles(SparkSession spark) {
        assumeTrue(SparkVersion.line().equals("4.1"), "The approved plans are those of Spark 4.1");
        Tpcds.applySettings(spark);
        Tpcds.declareTables(spark);
        Map<String, Map<String, Integer>> planned = new TreeMap<>();
        Map<String, Map<String, Integer>> approved = new TreeMap<>();

        for (String name : Tpcds.queryNames()) {
            planned.put(
                    name,
                    count(spark.sql(Tpcds.query(name))
                            .queryExecution()
                            .explainString(ExplainMode.fromString("formatted"))));
            approved.put(name, count(Tpcds.approvedPlan(name)));
        }

        assertThat(approved).hasSize(103).doesNotContainValue(Map.of());
        assertThat(planned).containsExactlyInAnyOrderEntriesOf(approved);
    }

    private static Map<String, Integer> count(String plan) {
        Map<String, Integer> counts = new TreeMap<>();
        OPERATOR.matcher(plan).results().forEach(operator -> counts.merge(operator.group(1), 1, Integer::sum));
        return counts;
    }
}
