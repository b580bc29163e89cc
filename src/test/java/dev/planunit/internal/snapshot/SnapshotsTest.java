package dev.planunit.internal.snapshot;

import static dev.planunit.internal.snapshot.Snapshots.Mode.EXACT;
import static dev.planunit.internal.snapshot.Snapshots.Mode.NO_WORSE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.record.RecordedRun;
import dev.planunit.internal.record.SnapshotRecord;
import dev.planunit.internal.record.SnapshotRecord.Outcome;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.run.Settings;
import dev.planunit.internal.run.Settings.Update;
import dev.planunit.internal.run.Today;
import dev.planunit.internal.snapshot.Snapshots.Mode;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.internal.text.TextFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SnapshotsTest {
    private static final String GOOD = "planunit outline 1\nScan orders parquet\n| partition filters: day = ?\n";
    private static final String BAD = "planunit outline 1\nScan orders parquet\n| partition filters: none\n";
    private static final String WEEK = days(7);
    private static final String YEAR = days(365);

    @TempDir
    Path folder;

    private Path file;
    private int executions;

    @BeforeEach
    void nameTheFile() {
        file = folder.resolve("plans/com.acme.JobTest/weekly.plan");
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "BASELINE"})
    void aMissingSnapshotFailsAndIsNotWritten(Update update) {
        SnapshotFailure failure = check(GOOD, NO_WORSE, update).orElseThrow();

        assertThat(failure.message())
                .containsSubsequence("no snapshot yet", "Scan orders", file.toString(), "-Dplanunit.update=new");
        assertThat(folder.resolve("plans")).doesNotExist();
        assertThat(folder.resolve("out/actual/com.acme.JobTest/weekly.plan")).hasContent(GOOD);
        assertThat(outcomes()).containsExactly(Outcome.MISSING);
    }

    @ParameterizedTest
    @EnumSource(names = {"NEW", "SNAPSHOTS"})
    void anUpdateWritesWhatIsMissing(Update update) {
        assertThat(check(GOOD, EXACT, update)).isEmpty();

        assertThat(file).hasContent(GOOD);
        assertThat(outcomes()).containsExactly(Outcome.WRITTEN);
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "NEW", "BASELINE"})
    void aDifferenceFailsWithTheSentencesThenTheLines(Update update) {
        TextFiles.write(file, GOOD);

        SnapshotFailure failure = check(BAD, EXACT, update).orElseThrow();

        assertThat(failure.message())
                .startsWith("The plan is worse than its snapshot.\n\n  worse ")
                .containsSubsequence(
                        "orders lost its partition filter on day",
                        "\n   Scan orders parquet\n  -| partition filters: day = ?\n  +| partition filters: none\n",
                        file.toString(),
                        "-Dplanunit.update ");
        assertThat(List.of(failure.expected(), failure.actual())).containsExactly(GOOD, BAD);
        assertThat(file).hasContent(GOOD);
        assertThat(outcomes()).containsExactly(Outcome.DIFFERED);
    }

    @ParameterizedTest
    @EnumSource
    void aFullUpdateRewritesWhatDiffers(Mode mode) {
        TextFiles.write(file, GOOD);

        assertThat(check(BAD, mode, Update.SNAPSHOTS)).isEmpty();

        assertThat(file).hasContent(BAD);
        assertThat(file.getParent().toFile().list()).containsExactly("weekly.plan");
    }

    @Test
    void noWorseFailsOnRegressionsOnly() {
        TextFiles.write(file, BAD);
        assertThat(check(GOOD, NO_WORSE, Update.NONE)).isEmpty();
        assertThat(check(GOOD, EXACT, Update.NONE).orElseThrow().message()).startsWith("The plan differs from");
        assertThat(file).hasContent(BAD);

        TextFiles.write(file, GOOD);
        assertThat(check(BAD, NO_WORSE, Update.NONE)).isPresent();
    }

    @Test
    void aFileAsPeopleSaveItMatchesAndIsNotRewritten() throws IOException {
        String saved =
                "\uFEFF# Reviewed\r\nplanunit outline 1\r\n\r\nScan orders parquet\r\n| partition filters: day = ?  ";
        TextFiles.write(file, saved);

        assertThat(check(GOOD, EXACT, Update.SNAPSHOTS)).isEmpty();

        assertThat(Files.readString(file)).isEqualTo(saved);
        assertThat(outcomes()).containsExactly(Outcome.MATCHED);
    }

    @Test
    void theOverrideOfThisSparkLineIsReadAndUpdatedAndNoOther() {
        Path ours = file.resolveSibling("weekly.spark-" + SparkVersion.line() + ".plan");
        Path others = file.resolveSibling("weekly.spark-2.4.plan");
        TextFiles.write(file, GOOD);
        TextFiles.write(others, BAD);
        assertThat(check(GOOD, EXACT, Update.NONE)).isEmpty();

        TextFiles.write(ours, GOOD);
        assertThat(check(BAD, EXACT, Update.NONE).orElseThrow().file()).isEqualTo(ours);
        assertThat(check(BAD, EXACT, Update.SNAPSHOTS)).isEmpty();

        assertThat(ours).hasContent(BAD);
        assertThat(file).hasContent(GOOD);
    }

    @ParameterizedTest
    @EnumSource
    void aDamagedFileIsAnErrorAndIsLeftAlone(Update update) throws IOException {
        for (List<String> damage : List.of(
                List.of("", "it is empty"),
                List.of("planunit outline 1\n<<<<<<< HEAD\nScan a\n=======\nScan b\n>>>>>>> x\n", "merge-conflict"),
                List.of("planunit outline 4\nScan orders\n", "upgrade PlanUnit"))) {
            TextFiles.write(file, damage.get(0));

            assertThatIllegalStateException()
                    .isThrownBy(() -> check(GOOD, EXACT, update))
                    .withMessageContainingAll(file + ", line ", damage.get(1), "left as it is");
            assertThat(Files.readString(file)).isEqualTo(damage.get(0));
        }
    }

    @Test
    void aHugeDifferenceIsCutInTheMessageOnly() {
        TextFiles.write(file, GOOD);
        String huge = "planunit outline 1\nUnion\n" + "+- Scan orders\n".repeat(5000);

        SnapshotFailure failure = check(huge, EXACT, Update.NONE).orElseThrow();

        assertThat(failure.message().lines()).hasSizeLessThan(320).anyMatch(line -> line.endsWith(" more lines"));
        assertThat(failure.actual()).isEqualTo(huge);
    }

    @Test
    void aBlankNameIsMisuse() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Snapshots.checkOutline(GOOD, " ", EXACT))
                .withMessage("The name of a snapshot must not be blank");
    }

    @Test
    void anUpdateSaysWhichRegressionsItAccepts() {
        TextFiles.write(file, GOOD);
        PrintStream console = System.err;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setErr(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            check(BAD, NO_WORSE, Update.SNAPSHOTS);
            check(GOOD, NO_WORSE, Update.SNAPSHOTS);
        } finally {
            System.setErr(console);
        }

        assertThat(printed.toString(StandardCharsets.UTF_8))
                .containsOnlyOnce("accepted a worse plan in " + file)
                .contains("orders lost its partition filter on day");
    }

    @Test
    void aWiderFilterFailsWithItsCost() {
        TextFiles.write(file, WEEK);

        assertThat(check(YEAR, EXACT, Update.NONE).orElseThrow().message()).startsWith("""
                The plan is worse than its snapshot: about 52x the work.

                  worse    orders is read for 365 days instead of 7
                             read      3.9 GB -> 204 GB
                             shuffled  1.2 GB -> 61 GB
                """);
    }

    @Test
    void figuresWithinTheFactorMatchAndStay() {
        TextFiles.write(file, WEEK);

        assertThat(check(days(9), EXACT, Update.SNAPSHOTS)).isEmpty();
        assertThat(file).hasContent(WEEK.replace("query 7", "query 9"));
        assertThat(check(days(11), NO_WORSE, Update.NONE)).isPresent();
        assertThat(check(days(3), NO_WORSE, Update.NONE)).isEmpty();
        assertThat(check(days(3), EXACT, Update.NONE)).isPresent();
    }

    @Test
    void aFileOfFormatOneIsOutOfDateUntilItsCostIsRenewed() {
        String shape = Outline.parse(WEEK).shape().replace("outline 3", "outline 1");
        TextFiles.write(file, shape);

        assertThat(check(YEAR, NO_WORSE, Update.NEW).orElseThrow().message()).contains("-Dplanunit.update=cost");
        assertThat(check(WEEK.replace("customer_id", "id"), NO_WORSE, Update.COST))
                .isPresent();
        assertThat(file).hasContent(shape);
        assertThat(check(WEEK, EXACT, Update.COST)).isEmpty();
        assertThat(file).hasContent(WEEK);
    }

    @Test
    void renewingAPassingSnapshotKeepsItsFiguresAndItsComments() {
        TextFiles.write(file, "# approved\n" + WEEK);

        assertThat(check(days(9), NO_WORSE, Update.COST)).isEmpty();

        assertThat(file).hasContent("# approved\n" + WEEK.replace("query 7", "query 9"));
        assertThat(check(days(11), NO_WORSE, Update.COST)).isPresent();
    }

    private static String days(int days) {
        return String.format(Locale.ROOT, """
                planunit outline 3
                Repartition hash on customer_id
                Scan orders parquet
                | partition filters: day >= ?
                figures: w%de9n%de7s%de7 w%1$de9n%2$de7r%de7d%2$dD999x%1$de9X3e12; estimator 1; today now; query %2$x
                """, 3 * days, days, 18 * days, 60 * days);
    }

    private Optional<SnapshotFailure> check(String outline, Mode mode, Update update) {
        Settings settings = new Settings(
                update,
                folder.resolve("plans"),
                folder.resolve("out"),
                folder,
                1.5,
                false,
                new Today(Optional.empty()));
        CurrentTest.Binding binding = new CurrentTest(
                        settings, "com.acme.JobTest", "weekly", new CurrentTest.Execution("id", ++executions))
                .bind();
        try (binding) {
            return Snapshots.checkOutline(outline, null, mode);
        }
    }

    private List<Outcome> outcomes() {
        return RecordedRun.read(folder.resolve("out")).snapshots().stream()
                .map(SnapshotRecord::outcome)
                .toList();
    }
}
