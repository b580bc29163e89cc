package dev.planunit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.record.RecordedViolation;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.testing.SampleRun;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The texts are Spark 3.5's for one query: as planned, after it ran, and with a cast around a filter's column. */
class ShowAndCheckTest {
    private final String pushed = text("pushed");
    private final String executed = text("final");
    private final String cast = text("cast");

    @TempDir
    Path folder;

    ShowAndCheckTest() throws IOException {}

    @Test
    void showAnswersFiveQuestionsAboveTheTree() {
        assertThat(Cli.piping(executed, "show").out()).startsWith("""
                reads     orders: 3 columns; partition filter on day; pushed filter on store
                          customers: 2 columns; no filter
                shuffles  Shuffle hash on segment, for the aggregate
                          Shuffle hash on customer_id, for the join
                          Shuffle hash on id, for the join
                joins     Join inner sort-merge on customer_id = id
                code      no Python, UDF or lambda
                aqe       merged small partitions of 3 shuffles

                    Aggregate hash by segment
                      ShuffleRead coalesced
                """);
        assertThat(Cli.piping(cast, "show", "-").out()).contains("unpushed filter on store");
    }

    @Test
    void showNamesAJoinThatAqeReplanned() {
        String replanned = executed.replaceFirst(
                        "SortMergeJoin Inner \\((\\d+)\\)", "ShuffledHashJoin Inner BuildRight ($1)")
                .replaceFirst("\\) SortMergeJoin", ") ShuffledHashJoin");

        assertThat(Cli.piping(replanned, "show").out())
                .contains(", building customers", "aqe       the join of orders and customers went from sort-merge");
    }

    @Test
    void showTakesTheInitialPlanOnRequest() {
        assertThat(Cli.piping(executed, "show", "--initial")).isEqualTo(Cli.piping(pushed, "show", "--initial"));
    }

    @Test
    void showPrintsOutlinesAndOtherFormats() {
        String outline = Cli.piping(pushed, "show", "--outline").out();

        assertThat(outline).startsWith("planunit outline 3\n");
        assertThat(Cli.piping(outline, "show").out()).isEqualTo(outline);
        assertThat(Cli.piping(outline, "diff", "-", file("pushed.txt", pushed)).out())
                .isEqualTo("1 plan unchanged.\n");
        assertThat(Cli.piping(pushed, "show", "--format", "markdown").out()).contains("```text\nreads ");
        assertThat(Cli.piping(pushed, "show", "--format", "json").json().toString())
                .contains("\"joins\":[\"Join inner sort-merge on customer_id = id\"]");
    }

    @Test
    void checkFailsOnAViolationAndSaysWhatItCouldNotSee() {
        Cli bad = Cli.piping(cast, "check");
        Cli good = Cli.piping(pushed, "check");

        assertThat(bad.status()).isEqualTo(1);
        assertThat(bad.out()).startsWith("1 new rule violation in 1 check.").contains("cast-blocks-pushdown", "> ");
        assertThat(good.status()).isZero();
        assertThat(good.out()).contains("Rules that could not apply", "spill");
    }

    @Test
    void checkTakesTheRulesItIsGiven() {
        assertThat(Cli.piping(cast, "check", "--skip", "cast-blocks-pushdown,full-scan")
                        .status())
                .isZero();
        assertThat(Cli.piping(cast, "check", "--rule", "non-equi-join").status())
                .isZero();
        assertThat(Cli.piping(cast, "check", "--rule", "cast-blocks-pushdown").status())
                .isEqualTo(1);
        assertThat(Cli.piping(cast, "check", "--skip", "csat").err()).contains("'csat'", "cast-blocks-pushdown");
    }

    @Test
    void aCheckThatCouldNotLookIsNoSuccess() {
        assertThat(Cli.piping(pushed, "check", "--rule", "spill").err()).contains("spill could not apply");
        assertThat(Cli.piping(SampleRun.GOOD, "check").err()).contains("standard input is a snapshot");
        assertThat(Cli.piping("", "check").status()).isEqualTo(2);
        assertThat(Cli.run("check", folder).err()).contains("holds no plan");
        assertThat(Cli.run(
                                "check",
                                new SampleRun(folder)
                                        .checked("t", null, SampleRun.GOOD)
                                        .output())
                        .err())
                .contains("was held to rules");
    }

    @Test
    void checkJudgesTheOperatorsAboveAnRddAndSaysWhatItCannotSee() {
        String rdd = "Scan ExistingRDD[k#0L]\n";
        Cli fine = Cli.piping("Filter (k#0L > 1)\n+- " + rdd, "check");
        Cli picked = Cli.piping("Filter (k#0L > 1)\n+- " + rdd, "check", "--rule", "non-equi-join");

        assertThat(fine.status()).isZero();
        assertThat(fine.out())
                .contains("rdd-round-trip", "Could not apply, because the text does not show whether")
                .doesNotContain("non-equi-join");
        assertThat(picked.status()).isEqualTo(2);
        assertThat(picked.err()).contains("non-equi-join could not apply", "made the RDD");
        assertThat(Cli.piping("CartesianProduct\n:- " + rdd + "+- Scan ExistingRDD[j#1L]", "check")
                        .status())
                .isEqualTo(1);
    }

    @Test
    void checkGoesOnPastAFileThatIsNoPlan() {
        file("a.txt", "some notes");
        file("B.TXT", cast);

        Cli result = Cli.run("check", folder);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).contains("cast-blocks-pushdown", "Cannot read " + folder.resolve("a.txt"));
    }

    @Test
    void checkPrintsRecordedFindings() {
        Path output = new SampleRun(folder)
                .found(
                        "write",
                        new RecordedViolation("python-udf", RecordedViolation.Status.NEW, "It runs Python.", ""))
                .output();

        assertThat(Cli.run("check", output).status()).isEqualTo(1);
        assertThat(Cli.run("check", output, "--skip", "python-udf").status()).isZero();
        assertThat(Cli.run("check", output, "--all").status()).isEqualTo(2);
    }

    @Test
    void diffComparesTexts() {
        Cli result = Cli.piping(cast, "diff", file("before.txt", pushed), "-");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).contains("orders lost its pushed filter on store");
    }

    @Test
    void textsThatHideTheirFiltersAreNotCalledUnchanged() {
        String cut = pushed.replaceFirst("(PushedFilters: \\[IsNotNull\\(store\\), Equ).*", "$1...");
        String local = "== Physical Plan ==\nLocalTableScan <empty>, [id#1L]\n";

        String lacksBranch =
                "Union\n:- ReusedExchange [id#2L], Exchange SinglePartition, [plan_id=9]\n+- FileScan parquet t[id#1L] PartitionFilters: [], PushedFilters: [], ReadSchema: struct<id:bigint>";

        for (String text : new String[] {cut, local, lacksBranch}) {
            Cli result = Cli.piping(text, "diff", file("before.txt", text), "-");

            assertThat(result.status()).isEqualTo(1);
            assertThat(result.out()).startsWith("1 plan inconclusive.");
        }
    }

    private Path file(String name, String text) {
        TextFiles.write(folder.resolve(name), text);
        return folder.resolve(name);
    }

    private static String text(String name) throws IOException {
        try (InputStream in = ShowAndCheckTest.class.getResourceAsStream("/cli/" + name + ".txt")) {
            return TextFiles.read(in, name);
        }
    }
}
