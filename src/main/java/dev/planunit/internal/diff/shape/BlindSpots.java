package dev.planunit.internal.diff.shape;

import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.analysis.EmptySelections;
import dev.planunit.internal.diff.match.IndexedOutline;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.Direction;
import dev.planunit.internal.diff.wording.PendingChanges;
import dev.planunit.internal.diff.wording.Phrases;
import dev.planunit.internal.outline.Details;
import dev.planunit.internal.outline.Headline.InputLine;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.Headline.UnfamiliarLine;
import dev.planunit.plan.Input;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reports what keeps a comparison from meaning anything. */
public final class BlindSpots {
    private BlindSpots() {}

    public static void report(Direction forward) {
        PendingChanges changes = forward.changes();
        if (!readsTables(forward.costly(), changes) && readsTables(forward.cheap(), changes)) {
            String sentence = "the plan no longer reads any table, which may be a mistake and no improvement";
            changes.add(
                    ChangeKind.UNKNOWN, Verdict.INCONCLUSIVE, sentence, "a plan no longer reads any table", List.of());
        }
        for (MatchedNode scan : forward.costly().nodes(ScanLine.class)) {
            if (scan.source.selectsNothing() && !selectedNothingBefore(scan)) {
                changes.addInconclusive(scan, " selects none of the declared partitions, so its cost cannot be told")
                        .addConsequence(EmptySelections.ADVICE);
            }
        }
        compare(forward.cheap().details(), forward.costly().details(), List.of(), changes);
        for (Direction direction : List.of(forward, forward.opposite())) {
            for (MatchedNode node : direction.costly().nodes()) {
                if (node.is(UnfamiliarLine.class) && (node.partner == null || node.lineId != node.partner.lineId)) {
                    unreadable("\"" + node.source + "\"", List.of(node), changes);
                } else if (node.partner == null || !node.isBefore) {
                    compare(
                            node.partner == null ? new Details() : node.partner.details(),
                            node.details(),
                            List.of(node),
                            changes);
                }
            }
        }
        if (changes.all().stream().noneMatch(change -> change.verdict() == Verdict.INCONCLUSIVE)) {
            reportLostCost(forward);
        }
    }

    /** A query that only one of the jobs runs counts too, since it may fill a checkpoint for the others. */
    private static boolean readsTables(IndexedOutline outline, PendingChanges changes) {
        return !outline.nodes(ScanLine.class).isEmpty()
                || changes.extraQueries.stream()
                        .anyMatch(node -> node.is(ScanLine.class) && node.isBefore == outline.root().isBefore)
                || outline.nodes(InputLine.class).stream()
                        .anyMatch(input -> input.line.equals(new InputLine(Input.Kind.METADATA)));
    }

    private static boolean selectedNothingBefore(MatchedNode scan) {
        return scan.partner != null && scan.partner.lineId == scan.lineId && scan.partner.source.selectsNothing();
    }

    /** Names the lowest operator without a cost, since those above it have none because of it. */
    private static void reportLostCost(Direction forward) {
        List<MatchedNode> before = forward.cheap().nodes();
        boolean wasKnown = before.stream().anyMatch(MatchedNode::isMeasured)
                && before.stream().noneMatch(MatchedNode::lacksCost);
        List<MatchedNode> unknown = Stream.concat(
                        forward.costly().nodes().stream(), forward.changes().extraQueries.stream())
                .filter(node -> !node.isBefore && node.lacksCost())
                .toList();
        if (wasKnown || unknown.stream().anyMatch(node -> node.partner != null && node.partner.isMeasured())) {
            unknown.stream()
                    .filter(node -> node.children.stream().noneMatch(MatchedNode::lacksCost))
                    .filter(node -> node.partner == null || node.partner.isMeasured())
                    .findFirst()
                    .ifPresent(node -> forward.changes()
                            .addInconclusive(node, " has no known cost, so the plan's cost can no longer be told")
                            .addConsequence(
                                    node.is(ScanLine.class)
                                            ? "declare the table with its size"
                                            : "Plan.cost() says why"));
        }
    }

    private static void compare(Details one, Details other, List<MatchedNode> nodes, PendingChanges changes) {
        if (one.unfamiliar().equals(other.unfamiliar())) {
            return;
        }
        Set<String> labels = new TreeSet<>(one.unfamiliar().keySet());
        labels.addAll(other.unfamiliar().keySet());
        labels.removeIf(label ->
                Objects.equals(one.unfamiliar().get(label), other.unfamiliar().get(label)));
        String owner = nodes.isEmpty() ? "the plan" : Phrases.the(nodes.get(0));
        labels.forEach(label -> unreadable("\"" + label + "\" of " + owner, nodes, changes));
    }

    private static void unreadable(String what, List<MatchedNode> nodes, PendingChanges changes) {
        String how = " changed, which this version of PlanUnit cannot judge";
        changes.add(ChangeKind.UNKNOWN, Verdict.INCONCLUSIVE, what + how, "a line" + how, nodes);
    }
}
