package dev.planunit.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.OutlineNode;
import java.util.List;
import java.util.regex.Pattern;

/** What holds for the diff of any two outlines. */
public final class DiffProperties {
    private static final Pattern PLACES = Pattern.compile("this holds in (\\d+) places");

    private DiffProperties() {}

    public static PlanDiff check(String before, String after) {
        PlanDiff diff = PlanDiff.betweenOutlines(before, after);
        PlanDiff swapped = PlanDiff.betweenOutlines(after, before);
        String both = before + "\n" + after + "\n" + diff + "\n\nswapped:\n" + swapped;
        Outline first = Outline.parse(before);
        Outline second = Outline.parse(after);

        assertThat(PlanDiff.betweenOutlines(before, before + "# the same\n").changes())
                .as(before)
                .isEmpty();
        assertThat(diff.changes().isEmpty()).as(both).isEqualTo(first.toString().equals(second.toString()));
        if (diff.verdict() != Verdict.INCONCLUSIVE && swapped.verdict() != Verdict.INCONCLUSIVE) {
            assertThat(places(worse(swapped))).as(both).isEqualTo(places(diff.improvements()));
            assertThat(places(swapped.improvements())).as(both).isEqualTo(places(worse(diff)));
        }
        assertThat(diff.changes()).as(both).extracting(Change::sentence).doesNotHaveDuplicates();
        assertThat(lines(first)).as(both).containsAll(flat(diff, true));
        assertThat(lines(second)).as(both).containsAll(flat(diff, false));
        return diff;
    }

    private static List<Change> worse(PlanDiff diff) {
        return diff.changes().stream()
                .filter(change -> change.verdict() == Verdict.WORSE)
                .toList();
    }

    /** Changes with one sentence are merged, and two sentences can be alike in one direction only. */
    private static int places(List<Change> changes) {
        return changes.stream()
                .map(change -> PLACES.matcher(change.toString()))
                .mapToInt(places -> places.find() ? Integer.parseInt(places.group(1)) : 1)
                .sum();
    }

    private static List<Integer> lines(Outline outline) {
        return outline.nodes().stream().map(OutlineNode::line).toList();
    }

    private static List<Integer> flat(PlanDiff diff, boolean before) {
        return diff.changes().stream()
                .flatMap(change -> (before ? change.beforeLines() : change.afterLines()).stream())
                .toList();
    }
}
