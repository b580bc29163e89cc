package dev.planunit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.planunit.Plans;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.record.SnapshotRecord;
import dev.planunit.internal.record.SnapshotRecord.Outcome;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.table.Tables;
import dev.planunit.testing.SampleRun;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("spark")
@SparkPlanTest
class CostReportTest {
    private static String week;
    private static String nineDays;
    private static String month;
    private static String year;

    @TempDir
    Path folder;

    @BeforeAll
    static void plan(SparkSession spark, Tables tables) {
        tables.table("orders")
                .columns("customer_id BIGINT, amount DOUBLE, day DATE")
                .partitionValues("day", "2025-01-01..2025-12-31")
                .size("200 GB")
                .declare();
        Function<String, String> since = day -> Plans.ofSql(
                        spark,
                        "SELECT rank() OVER (PARTITION BY customer_id ORDER BY amount) FROM orders WHERE day >= '" + day
                                + "'")
                .outline();
        week = since.apply("2025-12-25");
        nineDays = since.apply("2025-12-23");
        month = since.apply("2025-12-01");
        year = since.apply("2025-01-01");
    }

    @Test
    void everyFormatLeadsWithTheLargestFactorAndItsVolumes() {
        SampleRun run = new SampleRun(folder).checked("monthly", week, month).checked("yearly", week, year);

        for (String format : List.of("text", "markdown")) {
            assertThat(Cli.run("report", run.output(), "--format", format).out())
                    .containsPattern("yearly`?\\s+(- )?about [56]\\dx the work: read 3.8 GB -> 200 GB, shuffled ")
                    .containsSubsequence("yearly", "365 days", "monthly", "read 3.8 GB -> 17 GB");
        }
        JsonObject first = Cli.run("report", run.output(), "--format", "json")
                .json()
                .getAsJsonArray("plans")
                .get(0)
                .getAsJsonObject();
        assertThat(first.get("workFactor").getAsDouble()).isBetween(45.0, 70.0);
        assertThat(first.getAsJsonArray("figures").get(0).toString())
                .contains("\"name\":\"read\"", "\"after\":215000000000");
    }

    @Test
    void theReportJudgesByTheFactorOfTheTest() {
        SampleRun run = new SampleRun(folder);
        run.records()
                .snapshot(new SnapshotRecord(
                        SampleRun.CLASS, "weekly", run.snapshot("weekly"), Outcome.DIFFERED, week, nineDays, 1.1));
        Path before = file("before.plan", week);
        Path after = file("after.plan", nineDays);

        assertThat(Cli.run("report", run.output()).out()).startsWith("1 of 1 plan got worse.");
        assertThat(Cli.run("diff", before, after).status()).isZero();
        assertThat(Cli.run("diff", before, after, "--factor", "1.1").status()).isEqualTo(1);
        assertThat(Cli.run("diff", before, after, "--factor", "1").status()).isEqualTo(2);
    }

    @Test
    void aSnapshotOfFormatOneIsOutOfDate() {
        String old = Outline.parse(week).shape().replace("outline 3", "outline 1");
        SampleRun run = new SampleRun(folder).checked("weekly", old, week);

        Cli result = Cli.run("report", run.output());

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).contains("out of date: it was written by an earlier PlanUnit", "JobTest/weekly");
    }

    @Test
    void showSaysWhereTheWorkGoes() {
        assertThat(Cli.piping(year, "show").out())
                .startsWith("cost      200 GB read, ")
                .containsPattern("\nwork +\\d+%  ")
                .containsPattern("%  Scan orders parquet: .* rows, 200 GB read\n")
                .endsWith(year);
        assertThat(Cli.piping(year, "show", "--outline").out()).isEqualTo(year);
    }

    @Test
    void aListenersPlansOfOneShapeArePairedByTheirWork() {
        for (String name : List.of("a/job/query-orders.plan", "b/job/query-orders[2].plan")) {
            file(name, week);
            file(name.contains("[") ? name.replace("[2]", "") : name.replace(".", "[2]."), year);
        }

        assertThat(Cli.run("diff", folder.resolve("a"), folder.resolve("b")).out())
                .isEqualTo("2 plans unchanged.\n");
    }

    private Path file(String name, String text) {
        TextFiles.write(folder.resolve(name), text);
        return folder.resolve(name);
    }
}
