package dev.planunit.junit;

import static dev.planunit.PlanAssertions.assertThatJob;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.Plans;
import dev.planunit.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

@Tag("spark")
@Tag("quick")
class SqlFolderTest {
    private static final String SCRIPT = """
            -- One day; nothing else.
            CREATE TEMPORARY VIEW day AS SELECT * FROM orders WHERE event_date = DATE '${day}';
            /* a comment; with /* another */ inside */
            CREATE TABLE stage USING parquet AS SELECT id, ';' AS mark FROM day;
            SELECT mark, count(*) FROM stage WHERE id > :least GROUP BY mark;
            DROP TABLE orders;
            """;

    private static Path sql;
    private static String jobQuery;
    private static UnaryOperator<SqlFolder> options;

    @TempDir
    Path folder;

    @SparkPlanTest
    abstract static class OnOrders {
        @BeforeAll
        static void declare(Tables tables) {
            tables.table("orders")
                    .columns("id BIGINT, event_date DATE")
                    .partitionedBy("event_date")
                    .partitionValues("event_date", "2025-01-01..2025-01-10")
                    .size("20 GB")
                    .declare();
        }
    }

    static class Models extends OnOrders {
        @TestFactory
        List<DynamicNode> models(SparkSession spark) {
            return options.apply(SqlFolder.at(sql))
                    .withParameter("day", LocalDate.of(2025, 1, 2))
                    .withParameter("least", 7)
                    .tests(spark);
        }
    }

    static class WholeJob extends OnOrders {
        @Test
        void job(SparkSession spark) {
            assertThatJob(Plans.dryRun(spark, () -> spark.sql(jobQuery).write().parquet("s3a://lake/out")))
                    .matchesSnapshot();
        }
    }

    @BeforeEach
    void emptyFolder() throws IOException {
        sql = Files.createDirectory(folder.resolve("sql"));
        options = UnaryOperator.identity();
    }

    private static void write(String name, String text) throws IOException {
        Files.createDirectories(sql.resolve(name).getParent());
        Files.writeString(sql.resolve(name), text);
    }

    @Test
    void eachFileIsATestWithASnapshot() throws IOException {
        write("a_script.sql", SCRIPT);
        write("marts/View.SQL", "CREATE VIEW one AS SELECT id FROM orders WHERE event_date = '2025-01-03'");
        write("marts/notes.md", "no SQL");
        write("._a_script.sql", "\0");
        new Engine(folder).with("planunit.update", "true").passes(2, Models.class);
        try (Stream<Path> snapshots = Files.list(folder.resolve("plans").resolve(Models.class.getName()))) {
            assertThat(snapshots.map(file -> file.getFileName().toString()))
                    .containsExactlyInAnyOrder("models[a_script.sql].plan", "models[marts][View.SQL].plan");
        }

        write("a_script.sql", "\uFEFF" + SCRIPT.replace("\n", "\r\n"));
        write("marts/View.SQL", "CREATE VIEW one AS SELECT id FROM orders WHERE event_date = '2025-01-03' OR id = 1");

        assertThat(new Engine(folder).failure(Models.class))
                .hasMessageContainingAll("View.SQL", "partition-pruning-lost", "worse than its snapshot");
    }

    private String snapshot(String name) throws IOException {
        return Files.readString(
                folder.resolve("plans").resolve(Models.class.getName()).resolve("models" + name + ".plan"));
    }

    @Test
    void filesWorkAsTheyLie() throws IOException {
        write(
                "hive.HQL",
                "SET hivevar:d=2025-01-04; SELECT geo(`${grain}`) FROM (SELECT id hourly FROM orders WHERE event_date = '${hivevar:d}')");
        write("cells.sql", """
                -- Databricks notebook source
                -- MAGIC %md Loads a day; twice
                -- COMMAND ----------
                CREATE WIDGET TEXT other DEFAULT '2025-01-05'
                -- COMMAND ----------
                SELECT id FROM orders WHERE event_date = :other
                -- COMMAND ----------
                -- MAGIC %sql
                -- MAGIC SELECT max(id) FROM orders WHERE event_date >= '${day}'
                """);
        write("seed.sql", "INSERT INTO orders VALUES (1, DATE '2025-01-01')");
        write("old/broken.sql", "SELEKT");
        options = all -> all.excluding("old")
                .withFunction("geo", "STRING")
                .withParameterFor("*.HQL", "grain", "hourly")
                .withParameterFor("cells.sql", "day", "2025-01-08");

        new Engine(folder).with("planunit.update", "true").passes(3, Models.class);

        assertThat(snapshot("[cells.sql]")).contains("selects: 1 of 10 days", "selects: 3 of 10 days");
        options = all -> all.excluding("odl");
        assertThat(new Engine(folder).failure(Models.class)).hasMessageContaining("matches odl");
    }

    @Test
    void aBetterPlanPassesUnlessAnyChangeIsToFail() throws IOException {
        write("a.sql", "SELECT DISTINCT id FROM orders WHERE event_date = :day");
        new Engine(folder).with("planunit.update", "true").passes(1, Models.class);
        write("a.sql", "SELECT id FROM orders WHERE event_date = :day");
        new Engine(folder).passes(1, Models.class);

        options = SqlFolder::failingOnAnyChange;
        assertThat(new Engine(folder).failures(Models.class)).hasSize(1);

        options = all -> all.failingOnAnyChange().failingOnlyWhenWorse();
        new Engine(folder).passes(1, Models.class);

        write("a.sql", "SELECT DISTINCT id FROM orders WHERE event_date >= :day");
        assertThat(new Engine(folder).failure(Models.class)).hasMessageContaining("worse than its snapshot");
    }

    @Test
    void filesSeeEachOtherAndAFailureNamesTheEditUpstream() throws IOException {
        write("staging/stg_orders.sql", "SELECT id, event_date AS day FROM orders WHERE id > :least");
        write(
                "marts/daily.sql",
                "CREATE TABLE marts.daily USING parquet AS SELECT id FROM analytics.stg_orders WHERE day = '${day}'");
        write("a_report.sql", "WITH stg_orders AS (SELECT * FROM marts.daily) SELECT id FROM stg_orders");
        new Engine(folder).with("planunit.update", "true").passes(3, Models.class);
        assertThat(snapshot("[a_report.sql]"))
                .containsPattern("selects: all [\\d.]+ [MG]B")
                .doesNotContain("20 GB");

        write(
                "staging/stg_orders.sql",
                "SELECT id, to_date(timestamp_seconds(id)) AS day FROM orders WHERE id > :least");

        assertThat(new Engine(folder).failures(Models.class))
                .anySatisfy(failure -> assertThat(failure)
                        .hasMessageContainingAll(
                                "daily.sql\n", "changed too", "staging/stg_orders.sql", "worse than its snapshot"));
    }

    @Test
    void theViewsOfAScriptAreSeenInTheDatabaseThatItUses() throws IOException {
        write("views.sql", """
                CREATE DATABASE IF NOT EXISTS marts;
                USE marts;
                CREATE VIEW days AS SELECT id, event_date FROM default.orders;
                CREATE VIEW third AS SELECT id FROM days WHERE event_date = '2025-01-03';
                """);
        write("report.sql", "SELECT id FROM marts.third");

        new Engine(folder).with("planunit.update", "true").passes(2, Models.class);

        assertThat(snapshot("[report.sql]")).contains("Scan orders", "2 GB");
    }

    @Test
    void aBrokenInputOrACircleIsNamed() throws IOException {
        write("a.sql", "SELECT * FROM b");
        write("b.sql", "SELECT * FROM a");
        write("c.sql", "SELECT * FROM d");
        write("d.sql", "SELECT nope FROM orders");

        assertThat(new Engine(folder).failures(Models.class))
                .satisfiesExactly(
                        failure -> assertThat(failure).hasMessageContaining("read each other"),
                        failure -> assertThat(failure).hasMessageContaining("read each other"),
                        failure -> assertThat(failure)
                                .hasMessageContainingAll("c.sql reads d.sql", "d.sql, line 1: ", "nope"),
                        failure -> assertThat(failure).hasMessageContaining("d.sql, line 1: "));
    }

    @Test
    void badFilesNameThePlaceAndTheCause() throws IOException {
        write("1.sql", "SELECT 1;\n\nSELECT id,\n  nope FROM orders");
        write("2.sql", "SELECT * FROM orders WHERE event_date = '${other}'");
        write("3.sql", "-- nothing yet");
        write("4.sql", "SELECT * FROM {{ ref('orders') }}");

        assertThat(new Engine(folder).failures(Models.class))
                .satisfiesExactly(
                        failure -> assertThat(failure).hasMessageContainingAll("1.sql, line 4: ", "nope"),
                        failure -> assertThat(failure).hasMessageContaining("2.sql, line 1: ${other} has no value"),
                        failure -> assertThat(failure).hasMessageContaining("3.sql holds no query"),
                        failure -> assertThat(failure).hasMessageContainingAll("4.sql, line 1: ", "compiled files"));
    }

    @Test
    void anEmptyOrMissingFolderFails() throws IOException {
        assertThat(new Engine(folder).failure(Models.class)).hasMessageStartingWith("There is no .sql file in");
        Files.delete(sql);
        assertThat(new Engine(folder).failure(Models.class)).hasMessageContaining("no such file");
    }

    @Test
    void aJobInJavaHasOneSnapshotToo() {
        jobQuery = "SELECT id FROM orders";
        new Engine(folder).with("planunit.update", "true").passes(1, WholeJob.class);
        new Engine(folder).passes(1, WholeJob.class);

        jobQuery = "SELECT DISTINCT id FROM orders";

        assertThat(new Engine(folder).failure(WholeJob.class)).hasMessageContaining("worse than its snapshot");
    }
}
