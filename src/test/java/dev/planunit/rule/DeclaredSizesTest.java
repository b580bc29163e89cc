package dev.planunit.rule;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.Plans;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What counts as evidence that a table is small. */
@Tag("spark")
@SparkPlanTest
class DeclaredSizesTest {
    private static final List<String> QUERIES = List.of(
            "SELECT row_number() OVER (ORDER BY id) FROM %s",
            "SELECT id FROM %s WHERE code = 5",
            "SELECT id FROM %s WHERE ts > TIMESTAMP'2024-01-02 00:00:00'",
            "SELECT /*+ COALESCE(1) */ id FROM %s",
            "SELECT code, count(*) FROM (SELECT /*+ REPARTITION(900) */ * FROM %s) GROUP BY code",
            "SELECT c.id FROM countries c JOIN %s t ON c.id BETWEEN t.id AND t.id + 5",
            "SELECT a.id FROM %s a JOIN countries c ON a.code = c.id",
            "SELECT * FROM (SELECT get_json_object(code, '$.a') AS a FROM %s) WHERE a = 'b'",
            "SELECT id FROM facts WHERE id NOT IN (SELECT id FROM %s)");

    @BeforeAll
    static void declare(Tables tables) {
        tables.loadSql(partitioned("small", "500 KB") + partitioned("large", "500 GB") + """
                CREATE TABLE facts (id BIGINT) USING parquet TBLPROPERTIES ('planunit.size' = '2 TB');
                CREATE TABLE countries (id BIGINT) USING parquet TBLPROPERTIES ('planunit.size' = '1 MB');
                CREATE TABLE stores (id BIGINT) USING parquet TBLPROPERTIES ('planunit.size' = '9 MB');
                """);
    }

    private static String partitioned(String name, String size) {
        return "CREATE TABLE " + name + " (id BIGINT, code STRING, ts TIMESTAMP, day DATE) USING parquet"
                + " PARTITIONED BY (day) TBLPROPERTIES ('planunit.size' = '" + size
                + "', 'planunit.partitions.day' = '2024-01-01..2024-01-05');\n";
    }

    @Test
    void rulesAreQuietOnATableDeclaredSmall(SparkSession spark) {
        for (String query : QUERIES) {
            assertThat(Fired.ids(PlanRules.recommended(), Plans.ofSql(spark, query.formatted("large"))))
                    .as(query)
                    .hasSize(1);
            assertThat(Fired.ids(PlanRules.all(), Plans.ofSql(spark, query.formatted("small"))))
                    .as(query)
                    .isEmpty();
        }
    }

    @Test
    void collectedValuesAreAsManyAsTheirInputWhateverSparkEstimates(SparkSession spark) {
        for (String query :
                List.of("SELECT collect_list(id) FROM %s", "SELECT median(id), count(DISTINCT code) FROM %s")) {
            assertThat(Fired.ids(PlanRules.all(), Plans.ofSql(spark, query.formatted("large"))))
                    .as(query)
                    .contains("single-task");
            assertThat(Fired.ids(PlanRules.all(), Plans.ofSql(spark, query.formatted("small"))))
                    .as(query)
                    .isEmpty();
        }
    }

    @Test
    void aFilterThatKeepsEveryPartitionIsNoPruning(SparkSession spark) {
        RuleSet rules = RuleSet.of(
                PlanRules.rule("full-scan"),
                PlanRules.scans().should(Conditions.prunePartitions()),
                PlanRules.scans().should(Conditions.prunePartitionsOn("day")));
        String query = "SELECT id FROM large WHERE day >= ";

        assertThat(rules.evaluate(Plans.ofSql(spark, query + "DATE'1900-01-01'")))
                .hasSize(3)
                .allMatch(violation -> violation.details().contains("every day that is declared for large meets"));
        assertThat(rules.evaluate(Plans.ofSql(spark, query + "DATE'2024-01-02'")))
                .isEmpty();
    }

    @Test
    void aPeriodIsFoundHoweverTimesAreStoredAndNamed(SparkSession spark, Tables tables) {
        for (String column : List.of("batch STRING", "loaded DATE")) {
            String name = column.split(" ", 2)[0];
            tables.loadSql("""
                    CREATE TABLE by_%s (epoch BIGINT, seen STRING, %s) USING parquet PARTITIONED BY (%1$s)
                    TBLPROPERTIES ('planunit.size' = '1 TB', 'planunit.partitions.%1$s' = '2024-01-01..2024-01-03')""".formatted(name, column));
            for (String filter : List.of("seen >= '2024-01-02'", "from_unixtime(epoch, 'yyyy-MM') = '2024-01'")) {
                Plan plan = Plans.ofSql(spark, "SELECT * FROM by_" + name + " WHERE " + filter);
                assertThat(PlanRules.rule("partition-pruning-lost").evaluate(plan))
                        .as("%s by %s", filter, column)
                        .hasSize(1);
            }
        }
    }

    @Test
    void aConditionTellsTablesByTheirDeclaredSize(SparkSession spark) {
        Plan plan = Plans.ofSql(spark, "SELECT * FROM countries JOIN stores USING (id)"); // 1 MB and 9 MB

        assertThat(PlanRules.scans().shouldNot(Conditions.areLargerThan("1 MB")).evaluate(plan))
                .extracting(Violation::structure)
                .containsExactly("Scan stores parquet");
    }

    @Test
    void rowsInMemoryAreAFixtureToo(SparkSession spark) {
        Plan plan = Plans.ofSql(spark, "SELECT row_number() OVER (ORDER BY id) FROM VALUES (1), (2) AS t(id)");
        assertThat(Fired.ids(PlanRules.recommended(), plan)).containsExactly("window-without-partition");
        assertThat(PlanRules.recommended().assess(plan).skipped())
                .contains(new Assessment.Skipped(
                        "partition-pruning-lost", "the plan scans no table: its input is in memory", false));
    }

    @Test
    void aBroadcastCloseToItsThreshold(SparkSession spark) {
        Dataset<Row> flagged = spark.sql("SELECT * FROM facts JOIN stores USING (id)"); // stores: 9 MB
        Dataset<Row> fine = spark.sql("SELECT /*+ BROADCAST(stores) */ * FROM facts JOIN stores USING (id)");
        assertThat(Fired.ids(PlanRules.all(), Plans.of(flagged))).containsExactly("broadcast-near-threshold");
        assertThat(Fired.ids(PlanRules.all(), Plans.of(fine))).isEmpty();
        assertThat(Fired.ids(PlanRules.all(), Plans.ofSql(spark, "SELECT * FROM facts JOIN countries USING (id)")))
                .isEmpty();
    }

    @Test
    void aFailureExplainsItself(SparkSession spark) {
        Dataset<Row> df = spark.sql("SELECT id FROM large WHERE day = DATE'2024-01-02' OR code = 'K1'");
        assertThatThrownBy(() -> {
                    assertThatPlan(df).compliesWith(PlanRules.recommended());
                })
                .hasMessageStartingWith("""
                Expected the plan to comply with the rules, but found 1 violation.

                partition-pruning-lost: The filter day = DATE '2024-01-02' OR code = 'K1' prunes no partition of large by day.
                  why    day = DATE '2024-01-02' OR code = 'K1' is an OR with the data column code, so a row of any partition can match
                  cost   the scan reads 5 of 5 partitions, 500 GB
                         every partition is listed and read to keep the rows of a few
                  try    add a condition on day alone, joined to the rest with AND

                >   Filter                 day = DATE '2024-01-02' OR code = 'K1'
                >     Scan large parquet   5 of 5 partitions, 500 GB; columns id, code
                """);
    }
}
