package dev.planunit.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.diff.PlanDiff;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Plan;
import dev.planunit.testing.MeasuredEdits;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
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
    @CsvSource({"statistics, 0, 2", "sizes, 12, 11"})
    void noVerdictMovesUnseen(String knowledge, int mostMissed, int mostBlamed) {
        List<Judged> all = Stream.of("tpcds", "lake")
                .flatMap(schema -> judge(schema, knowledge))
                .toList();
        String verdicts = all.stream().map(Judged::toString).collect(Collectors.joining());
        Path stored = MeasuredEdits.FOLDER.resolve("verdicts-with-" + knowledge + ".txt");
        if (System.getProperty("verdicts.update") != null) {
            TextFiles.write(stored, verdicts);
        }

        assertThat(all).hasSize(2 * 151);
        assertThat(verdicts.lines())
                .as("the verdicts; -Dverdicts.update accepts them")
                .containsExactlyElementsOf(TextFiles.read(stored).lines().toList());
        assertThat(all).filteredOn(edit -> edit.fault().equals("missed")).hasSizeLessThanOrEqualTo(mostMissed);
        assertThat(all).filteredOn(edit -> edit.fault().equals("blamed")).hasSizeLessThanOrEqualTo(mostBlamed);
        List<Long> changedLines = all.stream()
                .filter(edit -> edit.measured < 1.2 && edit.measured > 1 / 1.2)
                .map(Judged::changedLines)
                .sorted()
                .toList();

        assertThat(changedLines.get(changedLines.size() / 2))
                .as("the median of the lines that a harmless edit removes from a snapshot and adds to it")
                .isLessThanOrEqualTo(8);
    }

    private static Stream<Judged> judge(String schema, String knowledge) {
        return MeasuredEdits.of(schema, knowledge).stream()
                .flatMap(edit -> Stream.of(
                        new Judged(edit.id(), edit.measured(), edit.before(), edit.after()),
                        new Judged(edit.id() + ", reversed", 1 / edit.measured(), edit.after(), edit.before())));
    }
}
