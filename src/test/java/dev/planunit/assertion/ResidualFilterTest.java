package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.assertion.Shop.assertThatFailureOf;

import dev.planunit.table.Tables;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResidualFilterTest extends OnShopTables {

    @BeforeAll
    static void declareNotes(Tables tables) {
        tables.loadSql("""
                CREATE TABLE notes (a BIGINT, b BIGINT, body STRING, tags ARRAY<STRING>) USING parquet
                TBLPROPERTIES ('planunit.size' = '1 GB');
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT * FROM notes WHERE size(tags) > 0                                          | size(tags) > 0
            SELECT * FROM notes WHERE get_json_object(body, '$.x') IS NOT NULL                | get_json_object(body
            SELECT * FROM notes WHERE a > b AND (a = 1 OR b = 2)                              | a > b
            SELECT * FROM (SELECT upper(body) u, rand() FROM notes) WHERE u = 'A'             | u = 'A'
            SELECT * FROM (SELECT id FROM customers UNION ALL SELECT a FROM notes LIMIT 9) WHERE id = 1 | id = 1
            """)
    void findsAConditionThatTheSourceDoesNotGet(String sql, String condition) {
        assertThatFailureOf(() -> assertThatSql(sql).scan("notes").hasNoResidualFilter())
                .contains("the source does not get " + condition);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT explode(tags) FROM notes WHERE a = 1 AND body IS NOT NULL",
                "SELECT * FROM notes JOIN customers ON get_json_object(body, '$.x') = segment",
                "SELECT * FROM (SELECT a, rand() r FROM notes) WHERE r < 0.5",
                "SELECT a FROM notes GROUP BY a HAVING sum(b) > 1",
                "SELECT id FROM customers WHERE upper(segment) = 'A' UNION ALL SELECT a FROM notes"
            })
    void leavesOutWhatSparkInferredOrNoSourceCouldKnow(String sql) {
        assertThatSql(sql).scan("notes").hasNoResidualFilter();
    }

    @Test
    void anRddMayHideAScanThatDoesNotHold() {
        Dataset<Row> notes = spark.table("notes");
        Dataset<Row> twice = notes.where("a = 1").union(spark.createDataFrame(notes.rdd(), notes.schema()));

        assertThatFailureOf(() ->
                        assertThatPlan(twice).hasScan("notes").scan("notes").hasPushedFilter("a"))
                .contains("to find every scan of notes", "RDD");
    }
}
