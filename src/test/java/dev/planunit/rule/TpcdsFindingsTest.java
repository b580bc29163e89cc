package dev.planunit.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.plan.Plan;
import dev.planunit.testing.Tpcds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Every finding of the recommended rules on TPC-DS at scale factor 100. Each has been read and judged fair. */
@Tag("spark")
@Tag("shared")
class TpcdsFindingsTest {
    @Test
    void recommendedRulesFindOnlyWhatAnEngineerWouldLookAt() {
        SparkSession spark = PlanSessions.create(Tpcds.SETTINGS);
        Tpcds.declareTables(spark);
        Map<String, List<String>> queriesByRule = new TreeMap<>();
        Map<String, Integer> queriesOfAll = new TreeMap<>();
        for (String query : Tpcds.queryNames()) {
            Plan plan = Plans.ofSql(spark, Tpcds.query(query));
            Fired.ids(PlanRules.all(), plan).forEach(id -> queriesOfAll.merge(id, 1, Integer::sum));
            for (Violation violation : PlanRules.recommended().evaluate(plan)) {
                queriesByRule
                        .computeIfAbsent(violation.ruleId(), id -> new ArrayList<>())
                        .add(query);
            }
        }
        System.out.println("recommended: " + queriesByRule + "\nqueries flagged by all(): " + queriesOfAll);
        assertThat(queriesByRule).isEqualTo(Map.of("scan-per-branch", List.of("q9", "q9", "q9")));
    }
}
