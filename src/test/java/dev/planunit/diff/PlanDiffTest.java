package dev.planunit.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.planunit.internal.outline.Outline;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The wording and the corner cases. Verdicts on Spark's own plans are in {@code CorpusTest}. */
class PlanDiffTest {
    private static final String BROADCAST = """
            planunit outline 1
            Join inner broadcast on customer_id = id
            +- Scan orders parquet
               | partition filters: event_date = ?
               | columns: amount, customer_id
            +- Broadcast
               Scan customers parquet
               | columns: id, segment
            """;
    private static final String SORT_MERGE = """
            planunit outline 1
            Join inner sort-merge on customer_id = id
            +- Sort local by customer_id
               Shuffle hash on customer_id
               Scan orders parquet
               | partition filters: event_date = ?
               | columns: amount, customer_id
            +- Sort local by id
               Shuffle hash on id
               Scan customers parquet
               | columns: id, segment
            """;

    @Test
    void shufflesAndSortsAreConsequencesOfTheJoin() {
        assertThat(DiffProperties.check(BROADCAST, SORT_MERGE).changes())
                .singleElement()
                .returns(ChangeKind.JOIN, Change::kind)
                .returns(
                        "the join of orders and customers went from broadcast to sort-merge, adding 2 shuffles",
                        Change::sentence)
                .returns(Verdict.WORSE, Change::verdict)
                .returns(List.of("that adds 2 sorts"), Change::consequences)
                .returns("a join went from broadcast to sort-merge", Change::cause)
                .returns(List.of(2, 6), Change::beforeLines)
                .returns(List.of(2, 3, 4, 8, 9), Change::afterLines);
    }

    @Test
    void anImprovementDoesNotCancelARegression() {
        String unpruned = BROADCAST.replace("event_date = ?", "none");

        assertThat(DiffProperties.check(SORT_MERGE, unpruned)).hasToString("""
                        worse    orders lost its partition filter on event_date
                        better   the join of orders and customers went from sort-merge to broadcast, saving 2 shuffles
                                   that saves 2 sorts\
                        """);
    }

    @Test
    void aShuffleThatAJoinSavesDoesNotPayForANewOperator() {
        String windowed = BROADCAST.replace("+- Scan", "+- Window by region\n   Shuffle hash on region\n   Scan");

        assertThat(DiffProperties.check(SORT_MERGE, windowed).regressions())
                .extracting(Change::sentence)
                .containsExactly("a window over orders was added, adding 1 shuffle");
    }

    @Test
    void aMovedOperatorIsOneChange() {
        assertChanges(
                BROADCAST.replace("Join", "Generate explode of items\nJoin"),
                BROADCAST.replace("+- Scan", "+- Generate explode of items\n   Scan"),
                "neutral  the operators over customers and orders run in another order");
    }

    @Test
    void swappedBranchesAreOneChange() {
        assertChanges(
                outline("Union", "+- Scan a parquet", "+- Scan b parquet"),
                outline("Union", "+- Scan b parquet", "+- Scan a parquet"),
                "neutral  the union over a and b takes its inputs in another order");
    }

    @Test
    void pruningThatFollowsTheBroadcastIsItsConsequence() {
        String pruned = BROADCAST.replace("   | columns: amount", "   | dynamic pruning: day\n   | columns: amount");

        assertThat(DiffProperties.check(pruned, SORT_MERGE).changes())
                .singleElement()
                .satisfies(change ->
                        assertThat(change.consequences()).contains("orders lost its dynamic partition pruning on day"));
    }

    @Test
    void aFilterThatCanNoLongerBeSeenIsNotTakenToBeThere() {
        assertChanges(
                BROADCAST,
                BROADCAST.replace("event_date = ?", "unknown"),
                "inconclusive orders no longer shows its partition filter on event_date");
    }

    @Test
    void otherUnknownFactsAreNotJudged() {
        assertChanges(
                outline(
                        "| no codegen: unknown",
                        "Scan t parquet",
                        "| columns: unknown",
                        "| reader: unsplittable unknown"),
                outline(
                        "Scan t parquet",
                        "| columns: a, b, c, d",
                        "| reader: unsplittable",
                        "| no codegen: too many fields"),
                "neutral  the scan of t changed its columns from unknown to a, b, c, d");
    }

    @Test
    void judgesWhatASourceDoes() {
        assertChanges(
                outline("Scan t jdbc", "| pushed work: aggregate, limit"),
                outline("Scan t jdbc", "| pushed work: limit"),
                "worse    the scan of t no longer leaves its aggregate to the source");
    }

    @Test
    void ranksCodeOutsideTheJvm() {
        String python = outline("Code python-udf", "| calls: clean(a)", "Scan t parquet");

        assertChanges(
                python,
                python.replace("python-udf", "pandas-udf"),
                "better   a row-wise Python UDF over t became a pandas UDF");
        assertThat(DiffProperties.check(python, outline("Project", "| calls: udf clean(a)", "Scan t parquet"))
                        .regressions())
                .isEmpty();
        assertChanges(outline("Scan t parquet"), python, "worse    a row-wise Python UDF over t was added");
    }

    @Test
    void judgesStateAndPhoton() {
        assertChanges(
                outline("State deduplicate by id", "Scan t kafka"),
                outline("State deduplicate by id", "| watermark: none", "Scan t kafka"),
                "worse    the stateful deduplicate over t lost its watermark");
        assertChanges(
                outline("Window photon by a", "Scan t parquet photon"),
                outline("Window by a", "Scan t parquet photon"),
                "worse    the window over t no longer runs in Photon");
    }

    @Test
    void whatOnlyALaterPlanUnitCanReadIsInconclusiveIfItDiffers() {
        String indexed = outline("Scan t parquet", "| indexes: a");

        assertChanges(
                outline("Scan t parquet"),
                indexed,
                "inconclusive \"indexes\" of the scan of t changed, which this version of PlanUnit cannot judge");
        assertChanges(indexed, indexed);
        assertThat(List.of(
                        outline("| indexes: a", "Sample", "Scan t parquet"),
                        outline("Sample stratified", "Scan t parquet"),
                        outline("Sample", "Scan t parquet", "| reader: backwards"),
                        outline("Sample", "Scan t parquet", "| pushed filters: a LIKE ?")))
                .map(after -> DiffProperties.check(outline("Sample", "Scan t parquet"), after)
                        .verdict())
                .containsOnly(Verdict.INCONCLUSIVE);
    }

    @Test
    void aPlanThatNoLongerReadsATableIsInconclusive() {
        assertThat(DiffProperties.check(SORT_MERGE, outline("Input empty")).verdict())
                .isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void namingThePartitionsToDropIsNoPruning() {
        assertChanges(
                BROADCAST.replace("event_date = ?", "none"),
                BROADCAST.replace("event_date = ?", "event_date != ?"),
                "neutral  the scan of orders changed its partition filters from none to event_date != ?");
    }

    @Test
    void theWordsThatOnlyFormatOneHasAreReadAndNeverPass() {
        String words = outline(
                "Write t parquet append",
                "| too many folders: a",
                "Repartition round-robin too-few",
                "Join inner broadcast on a = b",
                "| build side: too large",
                "+- Scan t parquet",
                "+- Broadcast",
                "   Scan u parquet");

        assertThat(Outline.parse(words)).hasToString(words.replace("outline 1", "outline 3"));
        assertThat(List.of("| too many folders: a\n", " too-few", "| build side: too large\n"))
                .map(word ->
                        PlanDiff.betweenOutlines(words, words.replace(word, "")).verdict())
                .containsOnly(Verdict.INCONCLUSIVE);
    }

    @Test
    void refusesAFactorThatEveryPlanWouldExceed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PlanDiff.betweenOutlines(BROADCAST, BROADCAST, 1))
                .withMessageContaining("above 1");
    }

    @Test
    void oddNamesStayOnOneLine() {
        assertChanges(
                outline("Scan `my, table` parquet", "| partition filters: `<script>\\u000a` = ?"),
                outline("Scan `my, table` parquet", "| partition filters: none"),
                "worse    `my, table` lost its partition filter on `<script>\\u000a`");
    }

    @Test
    void saysWhichSideIsDamaged() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PlanDiff.betweenOutlines(BROADCAST, "plan"))
                .withMessageStartingWith("Cannot read the outline after, line 1:");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PlanDiff.betweenOutlines("plan", "plan"))
                .withMessageStartingWith("Cannot read the outline before, line 1:");
    }

    private static String outline(String... lines) {
        return "planunit outline 1\n" + String.join("\n", lines) + "\n";
    }

    private static void assertChanges(String before, String after, String... headlines) {
        assertThat(DiffProperties.check(before, after).changes())
                .map(change -> change.toString().lines().findFirst().orElseThrow())
                .containsExactly(headlines);
    }
}
