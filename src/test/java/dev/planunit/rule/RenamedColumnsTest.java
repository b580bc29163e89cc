package dev.planunit.rule;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.planunit.Plans;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A column's name decides no finding. */
@Tag("spark")
@SparkPlanTest
class RenamedColumnsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            parquet | STRING | 2025-01-01..2025-01-31             | WHERE ts >= '2025-01-30'      | partition-pruning-lost
            iceberg | STRING | 2025-01-01..2025-01-31             | WHERE ts >= '2025-01-30'      | partition-pruning-lost
            parquet | INT    | 20250101..20250131                 | WHERE ts >= '2025-01-30'      | partition-pruning-lost
            parquet | STRING | 2025-01, 2025-02                   | WHERE ts >= '2025-02-20'      | partition-pruning-lost
            parquet | INT    | 2020..2025                         | WHERE ts >= '2025-01-30'      | partition-pruning-lost
            parquet | STRING | 2025-01-01..2025-01-31             | WHERE ts >= '2025-01-30' AND NAME >= '2025-01-30' |
            parquet | STRING | eu, us                             | WHERE ts >= '2025-01-30'      |
            parquet | INT    | 1..12                              | WHERE ts >= '2025-01-30'      |
            parquet | DATE   | 2025-01-01..2025-01-31             | WHERE shipped = '2025-01-03'  |
            parquet | DATE   | 2025-01-01, 2025-02-01, 2025-03-01 | WHERE shipped = '2025-01-03'  | partition-pruning-lost
            parquet | STRING | 2025-01-01..2025-01-31             | JOIN feasts ON shipped = feast AND kind = 1 | dynamic-pruning-lost
            """)
    void aPartitionColumnIsKnownByItsValues(
            String format, String type, String values, String clause, String rule, SparkSession spark, Tables tables) {
        assumeTrue(!format.equals("iceberg")
                || Reflect.findType("org.apache.iceberg.spark.SparkCatalog").isPresent());
        tables.table("feasts").columns("feast DATE, kind INT").size("1 MB").declare();
        Set<Set<String>> findings = new HashSet<>();
        for (String name : List.of("dt", "datum", "order_month")) {
            String table = (format.equals("iceberg") ? "lake.db." : "") + "by_" + name;
            tables.loadSql(
                    """
                    CREATE TABLE TITLE (id BIGINT, ts TIMESTAMP, shipped DATE, NAME %s) USING %s PARTITIONED BY (NAME)
                    TBLPROPERTIES ('planunit.size' = '1 TB', 'planunit.partitions.NAME' = '%s')
                    """.formatted(type, format, values).replace("NAME", name).replace("TITLE", table));
            Plan plan = Plans.ofSql(spark, "SELECT id FROM " + table + " " + clause.replace("NAME", name));

            assertThat(Fired.ids(PlanRules.recommended(), plan))
                    .as(name)
                    .isEqualTo(rule == null ? Set.of() : Set.of(rule));
            findings.add(Fired.ids(PlanRules.all(), plan));
        }
        assertThat(findings).hasSize(1);
    }

    @Test
    void theRuleDoesNotPassOnPartitionsThatMayBeDates(SparkSession spark) {
        spark.sql("CREATE TABLE visits (ts TIMESTAMP, pt STRING) USING parquet PARTITIONED BY (pt)");
        Rule rule = PlanRules.rule("partition-pruning-lost");
        String query = "SELECT ts FROM visits WHERE ts >= '2025-01-30'";

        assertThatThrownBy(() -> assertThatPlan(spark.sql(query)).compliesWith(rule))
                .hasMessageContaining("nothing tells whether pt holds dates");
        assertThatPlan(spark.sql(query + " AND pt >= '2025-01-30'")).compliesWith(rule);
    }
}
