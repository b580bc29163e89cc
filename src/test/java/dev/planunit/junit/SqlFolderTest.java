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
            return SqlFolder.at(sql)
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
