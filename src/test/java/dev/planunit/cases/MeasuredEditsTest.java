package dev.planunit.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.diff.PlanDiff;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.analysis.cost.PlanCost;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Plan;
import dev.planunit.testing.MeasuredEdits;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Judges the edits that the cost benchmark has measured, and their reversals. The folder's README describes the files. */
class MeasuredEditsTest {
    private record Judged(String id, double measured, Plan before, Plan after, PlanDiff diff) {
        Judged(String id, double measured, Plan before, Plan after) {
            this(id, measured, before, after, PlanDiff.between(before, after));
        }

        /** An inconclusive diff fails a test, so it blames a harmless edit. It does not count as catching a costly one. */
        String fault() {
            if (measured >= 2 && diff.verdict() != Verdict.WORSE) {
                return "missed";
            }
            return measured < 1.2 && !diff.regressions().isEmpty() ? "blamed" : "";
        }

        long changedLines() {
            return Words.distance(
                    before.outline().lines().toList(), after.outline().lines().toList());
        }

        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%-60s %7.2f %-12s %s", id, measured, diff.verdict(), fault())
                            .strip() + "\n";
        }
    }

    @ParameterizedTest
    @CsvSource({"statistics, 0, 3", "sizes, 13, 9"})
    void noVerdictMovesUnseen(String knowledge, int mostMissed, int mostBlamed) {
        List<Judged> all = Stream.of("tpcds", "lake")
                .flatMap(schema -> judge(MeasuredEdits.of(schema, knowledge)))
                .toList();
        assertThat(all).hasSize(2 * 151);
        assertStored(all, "verdicts-with-" + knowledge + ".txt", mostMissed, mostBlamed);

        List<Long> changedLines = all.stream()
                .filter(edit -> edit.measured < 1.2 && edit.measured > 1 / 1.2)
                .map(Judged::changedLines)
                .sorted()
                .toList();

        assertThat(changedLines.get(changedLines.size() / 2))
                .as("the median of the lines that a harmless edit removes from a snapshot and adds to it")
                .isLessThanOrEqualTo(8);
    }

    /** The figures of docs/evaluation.md. */
    @ParameterizedTest
    @CsvSource({
        "rides, statistics, 0, 0, 59, 125",
        "rides, sizes, 11, 3, 42, 96",
        "clinic, statistics, 1, 1, 58, 117",
        "clinic, sizes, 8, 3, 46, 126"
    })
    void skewedDataIsJudgedNoWorse(
            String schema, String knowledge, int mostMissed, int mostBlamed, int closeFactors, int heldShuffles) {
        List<MeasuredEdits.Edit> edits = MeasuredEdits.of(schema, knowledge);
        List<Judged> all = judge(edits).toList();
        assertStored(all, schema + "-verdicts-with-" + knowledge + ".txt", mostMissed, mostBlamed);
        assertThat(all).filteredOn(edit -> edit.measured >= 2).noneMatch(edit -> edit.diff.verdict() == Verdict.BETTER);
        assertThat(edits).filteredOn(MeasuredEditsTest::hasCloseFactor).hasSizeGreaterThanOrEqualTo(closeFactors);
        assertThat(edits.stream()
                        .mapToLong(MeasuredEditsTest::shufflesWithinRange)
                        .sum())
                .isGreaterThanOrEqualTo(heldShuffles);
    }

    private static boolean hasCloseFactor(MeasuredEdits.Edit edit) {
        double estimated = edit.after().cost().work().value().doubleValue()
                / edit.before().cost().work().value().doubleValue();
        return Math.max(estimated / edit.measured(), edit.measured() / estimated) <= 1.5;
    }

    private static long shufflesWithinRange(MeasuredEdits.Edit edit) {
        List<Plan> sides = List.of(edit.before(), edit.after());
        List<Double> measured = MeasuredEdits.shuffled(edit);
        return IntStream.range(0, 2)
                .filter(side -> {
                    Amount range = PlanCost.of(sides.get(side)).knownPart(Measure.BYTES_SHUFFLED);
                    return range.atLeast() <= measured.get(side) && measured.get(side) <= range.atMost();
                })
                .count();
    }

    private static void assertStored(List<Judged> all, String file, int mostMissed, int mostBlamed) {
        String verdicts = all.stream().map(Judged::toString).collect(Collectors.joining());
        Path stored = MeasuredEdits.FOLDER.resolve(file);
        if (System.getProperty("verdicts.update") != null) {
            TextFiles.write(stored, verdicts);
        }
        assertThat(verdicts.lines())
                .as("the verdicts; -Dverdicts.update accepts them")
                .containsExactlyElementsOf(TextFiles.read(stored).lines().toList());
        assertThat(all).filteredOn(edit -> edit.fault().equals("missed")).hasSizeLessThanOrEqualTo(mostMissed);
        assertThat(all).filteredOn(edit -> edit.fault().equals("blamed")).hasSizeLessThanOrEqualTo(mostBlamed);
    }

    private static Stream<Judged> judge(List<MeasuredEdits.Edit> edits) {
        return edits.stream()
                .flatMap(edit -> Stream.of(
                        new Judged(edit.id(), edit.measured(), edit.before(), edit.after()),
                        new Judged(edit.id() + ", reversed", 1 / edit.measured(), edit.after(), edit.before())));
    }
}
