package dev.planunit.cli;

import dev.planunit.diff.Change;
import dev.planunit.diff.PlanDiff;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.outline.DetailCodec;
import dev.planunit.internal.outline.Headline;
import dev.planunit.internal.outline.OutlineNode;
import dev.planunit.internal.outline.fromplan.Outliner;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Plan;
import dev.planunit.plan.ShuffleRead;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What AQE changed while a query ran. */
final class Adaptations {
    private Adaptations() {}

    static List<String> of(Plan plan) {
        return switch (plan.context().stage()) {
            case STATIC -> List.of("not used");
            case INITIAL -> List.of("not known yet: this is not the final plan");
            case FINAL, EXECUTED -> ofFinal(plan);
        };
    }

    private static List<String> ofFinal(Plan plan) {
        Fact<Plan> initial = plan.context().initial();
        List<String> lines = new ArrayList<>(initial.isKnown() ? replanned(initial.value(), plan) : List.of());
        addReads(lines, plan, ShuffleRead::skewSplit, "split skewed partitions of ");
        addReads(lines, plan, ShuffleRead::coalesced, "merged small partitions of ");
        addReads(lines, plan, ShuffleRead::local, "switched to local reads of ");
        if (!initial.isKnown()) {
            lines.add("changes to joins are unknown: " + initial.whyUnknown());
        }
        return lines.isEmpty() ? List.of("no change") : lines;
    }

    private static void addReads(List<String> lines, Plan plan, Predicate<ShuffleRead> kind, String words) {
        long reads = plan.nodes(ShuffleRead.class).stream().filter(kind).count();
        if (reads > 0) {
            lines.add(words + Words.count(reads, "shuffle"));
        }
    }

    /** The changes other than the mere arrival of a shuffle read, which is counted instead. */
    private static List<String> replanned(Plan initial, Plan last) {
        Map<Integer, String> before = operators(initial);
        Map<Integer, String> after = operators(last);
        return PlanDiff.between(initial, last).changes().stream()
                .filter(change -> change.verdict() != Verdict.NEUTRAL
                        || !at(before, change.beforeLines()).equals(at(after, change.afterLines())))
                .map(Change::sentence)
                .toList();
    }

    private static Map<Integer, String> operators(Plan plan) {
        return Outliner.of(plan).nodes().stream()
                .filter(node -> !(node.headline() instanceof Headline.ShuffleReadLine))
                .collect(Collectors.toMap(OutlineNode::line, node -> node + " " + DetailCodec.lines(node.details())));
    }

    private static List<String> at(Map<Integer, String> operators, List<Integer> lines) {
        return lines.stream().filter(operators::containsKey).map(operators::get).toList();
    }
}
