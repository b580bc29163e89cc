package dev.planunit.junit;

import static dev.planunit.PlanAssertions.assertThatJob;
import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.Plans;
import dev.planunit.internal.record.OutputFolder;
import dev.planunit.internal.record.RecordedRun;
import dev.planunit.internal.record.SnapshotRecord;
import dev.planunit.internal.run.FileNames;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.rule.PlanRules;
import dev.planunit.table.Tables;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files under {@code stored/} are in the formats of earlier releases, as its README tells. */
@Tag("spark")
class StoredFilesTest {
    private static final Path STORED = Path.of("src/test/resources/stored");

    @SparkPlanTest
    static class Revenue {
        static final String BY_SEGMENT = "SELECT segment, sum(amount) FROM orders JOIN customers ON customer_id = id"
                + " WHERE day >= '2025-01-25' AND token = 'a' GROUP BY segment";

        @BeforeAll
        static void declare(Tables tables) {
            tables.load(STORED.resolve(System.getProperty("stored.tables", "tables.sql")));
        }

        @Test
        void weekly(SparkSession spark) {
            assertThatPlan(spark.sql(BY_SEGMENT)).matchesSnapshot();
            assertThatPlan(spark.sql("SELECT order_id FROM orders WHERE region = 'New York'"))
                    .isNoWorseThanSnapshot("ny");
        }

        @Test
        void job(SparkSession spark) {
            assertThatJob(Plans.dryRun(
                            spark,
                            () -> spark.sql(BY_SEGMENT)
                                    .toDF("segment", "total")
                                    .write()
                                    .saveAsTable("revenue")))
                    .matchesSnapshot();
        }

        @ParameterizedTest
        @ValueSource(strings = {"order_id", "amount"})
        void ranked(String column, SparkSession spark) {
            assertThatPlan(spark.sql(
                            "SELECT rank() OVER (ORDER BY " + column + ") FROM orders WHERE day = '2025-01-02'"))
                    .isNoWorseThanSnapshot()
                    .compliesWith(PlanRules.recommended());
        }
    }

    @SparkPlanTest
    static class MonthToDate {
        @Test
        void visits(SparkSession spark, Tables tables) {
            tables.table("visits")
                    .columns("id BIGINT, day DATE")
                    .partitionValues("day", "today-99..today")
                    .size("100 GB")
                    .declare();

            assertThatPlan(spark.sql("SELECT id FROM visits WHERE day >= trunc(current_date(), 'MM')"))
                    .isNoWorseThanSnapshot();
        }
    }

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"plans, tables.sql", "plans, export.sql", "53ab16f, tables.sql"})
    void snapshotsAreOutOfDateUntilTheirCostIsRenewed(String snapshots, String declarations) {
        Engine engine = onCopyOfStored()
                .with("planunit.snapshots.dir", folder.resolve(snapshots).toString());
        System.setProperty("stored.tables", declarations);
        try {
            assertThat(engine.failures(Revenue.class))
                    .hasSize(4)
                    .allSatisfy(failure -> assertThat(failure)
                            .hasMessageContainingAll("written by an earlier PlanUnit", "-Dplanunit.update=cost"));

            engine.with("planunit.update", "cost").passes(4, Revenue.class);
            engine.with("planunit.update", "false").passes(4, Revenue.class);
        } finally {
            System.clearProperty("stored.tables");
        }

        RecordedRun run = RecordedRun.read(folder.resolve("out"));
        assertThat(run.snapshots()).hasSize(5).allMatch(check -> check.outcome() == SnapshotRecord.Outcome.MATCHED);
        assertThat(run.unused()).isEmpty();
    }

    @Test
    void aMigrationPrintsEachSelectionThatMoved() {
        Engine engine = onCopyOfStored()
                .with("planunit.snapshots.dir", folder.resolve("53ab16f").toString())
                .with("planunit.update", "cost");

        assertThat(engine.printed(1, MonthToDate.class))
                .containsSubsequence("renewed the figures of", "visits is read for 31 days instead of 4");
    }

    @Test
    void updatesNameNumberedFilesAfterTheirArguments() {
        Engine engine = onCopyOfStored();

        for (String update : List.of("true", "baseline", "false")) {
            engine.with("planunit.update", update).passes(4, Revenue.class);
        }

        assertThat(Stream.of("plans", "baseline")
                        .flatMap(root -> OutputFolder.filesBelow(folder.resolve(root), "").stream()))
                .map(file -> file.getFileName().toString())
                .filteredOn(name -> name.startsWith("ranked"))
                .containsExactlyInAnyOrderElementsOf(Stream.of("amount", "order_id")
                        .map(column -> "ranked[" + FileNames.digest(column) + "]")
                        .flatMap(name -> Stream.of(name + ".plan", name + ".baseline"))
                        .toList());
    }

    private Engine onCopyOfStored() {
        for (Path file : OutputFolder.filesBelow(STORED, ".plan", ".baseline")) {
            TextFiles.write(folder.resolve(STORED.relativize(file)), TextFiles.read(file));
        }
        return new Engine(folder)
                .with("planunit.baseline.dir", folder.resolve("baseline").toString());
    }
}
