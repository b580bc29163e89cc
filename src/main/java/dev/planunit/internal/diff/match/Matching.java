package dev.planunit.internal.diff.match;

import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.Headline;
import dev.planunit.internal.outline.Headline.CoalesceLine;
import dev.planunit.internal.outline.Headline.FilterLine;
import dev.planunit.internal.outline.Headline.InputLine;
import dev.planunit.internal.outline.Headline.JoinLine;
import dev.planunit.internal.outline.Headline.NamedLine;
import dev.planunit.internal.outline.Headline.RepartitionLine;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.Headline.SortLine;
import dev.planunit.internal.outline.Headline.StateLine;
import dev.planunit.internal.outline.Headline.UnfamiliarLine;
import dev.planunit.internal.outline.Headline.WriteLine;
import dev.planunit.internal.outline.Shape.Name;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives operators their counterparts. Each round pairs those that agree in something, in the order of their lines, and
 * asks for less than the round before. No round favours a side, so swapping the outlines gives the same pairs.
 */
public final class Matching {
    private static final Predicate<MatchedNode> OPERATORS = node -> !node.isStep;
    private static final Predicate<MatchedNode> SCANS = linesOf(ScanLine.class);
    private static final Predicate<MatchedNode> JOINS = linesOf(JoinLine.class);

    private final Pairing<MatchedNode> pairing;

    private Matching(IndexedOutline before, IndexedOutline after) {
        pairing = new Pairing<>(before.nodes(), after.nodes(), Matching::link);
    }

    public static void match(IndexedOutline before, IndexedOutline after) {
        Matching matching = new Matching(before, after);
        matching.matchUnchangedOperators();
        matching.matchEditedScans();
        matching.matchEditedOperators();
        matching.matchReplacedOperators();
        matching.matchSteps();
        markNewBranches(before.nodes());
        markNewBranches(after.nodes());
    }

    private static Predicate<MatchedNode> linesOf(Class<? extends Headline> kind) {
        return node -> node.is(kind);
    }

    private static void link(MatchedNode one, MatchedNode other) {
        one.partner = other;
        other.partner = one;
    }

    private static void markNewBranches(List<MatchedNode> nodes) {
        for (int position = nodes.size() - 1; position >= 0; position--) {
            MatchedNode node = nodes.get(position);
            node.isNewBranch = (node.partner == null || node.isStep)
                    && node.children.stream().allMatch(child -> child.isNewBranch);
        }
    }

    private void matchUnchangedOperators() {
        pairing.inOrder(OPERATORS, node -> List.of(node.subtreeId, node.path));
        pairing.inOrder(OPERATORS, node -> List.of(node.subtreeId, context(node)));
        // Before equal scans are paired across the plan, or one scan's new filter would pay for another's lost one.
        pairing.inOrder(SCANS, node -> List.of(node.tables, node.get(Detail.COLUMNS), context(node), node.path));
        pairing.inOrder(OPERATORS, node -> node.subtreeId);
        pairing.inOrder(JOINS, node -> List.of(sides(node), node.keySet, node.path));
        pairing.inOrder(JOINS, node -> List.of(sides(node), node.keySet));
        pairing.inOrder(OPERATORS, node -> List.of(node.lineId, node.tables, node.path));
        pairing.inOrder(OPERATORS, node -> List.of(node.lineId, node.tables));
    }

    private void matchEditedScans() {
        pairing.inOrder(SCANS, node -> List.of(node.tables, filters(node), context(node)));
        pairing.inOrder(SCANS, node -> List.of(node.tables, node.get(Detail.COLUMNS)));
        pairing.inOrder(SCANS, node -> List.of(node.tables, context(node), node.path));
        pairing.inOrder(SCANS, node -> List.of(node.tables, filters(node)));
        pairing.inOrder(SCANS, node -> List.of(node.tables, node.get(Detail.PARTITION_FILTERS)));
    }

    private void matchEditedOperators() {
        pairing.inOrder(OPERATORS, node -> List.of(family(node), node.tables, node.keySet));
        pairing.inOrder(JOINS, Matching::sides);
        pairing.inOrder(OPERATORS.and(node -> !node.keys().isEmpty()), node -> List.of(family(node), node.keySet));
        pairing.inOrder(OPERATORS.and(linesOf(FilterLine.class).negate()), node -> List.of(family(node), node.tables));
    }

    private void matchReplacedOperators() {
        pairing.inOrder(SCANS, node -> node.get(Detail.COLUMNS));
        if (Stream.of(pairing.freeBefore(), pairing.freeAfter())
                .allMatch(free -> free.stream().filter(SCANS).count() == 1)) {
            pairing.inOrder(SCANS, node -> "the table that was replaced");
        }
        // What stands over a changed set of tables, or over joins in a new order, is still the same operator.
        pairing.inOrder(OPERATORS.and(node -> !node.children.isEmpty()), node -> List.of(family(node), node.path));
        pairing.inOrder(JOINS.or(linesOf(WriteLine.class)), Matching::family);
    }

    private void matchSteps() {
        Predicate<MatchedNode> ofMatchedOwner = node -> node.isStep && node.principal().partner != null;
        pairing.inOrder(ofMatchedOwner, node -> List.of(ownerId(node), node.lineId, node.tables));
        pairing.inOrder(ofMatchedOwner, node -> List.of(ownerId(node), family(node), node.tables));
        pairing.inOrder(ofMatchedOwner, node -> List.of(ownerId(node), family(node), side(node), node.keySet));
        pairing.inOrder(ofMatchedOwner, node -> List.of(ownerId(node), family(node), side(node)));
        // A shuffle or sort that stays is not a cost of the operator that happens to need it now.
        pairing.inOrder(MatchedNode::isShuffle, node -> List.of(node.tables, node.keySet));
        pairing.inOrder(node -> node.is(SortLine.class), node -> List.of(node.tables, node.lineId));
        pairing.inOrder(node -> node.isShuffle() && node.principal().partner == null, node -> node.tables);
    }

    /** Operators of one family can take each other's place. */
    private static Object family(MatchedNode node) {
        if (node.line instanceof SortLine sort) {
            return List.of(node.kind, sort.global());
        } else if (node.line instanceof StateLine state) {
            return state.kind();
        } else if (node.is(InputLine.class) || node.is(NamedLine.class) || node.is(UnfamiliarLine.class)) {
            return node.line;
        }
        return List.of(node.is(CoalesceLine.class) ? RepartitionLine.class : node.kind, node.isPartial());
    }

    public static Set<List<Name>> sides(MatchedNode join) {
        return join.inputs().stream().map(side -> side.tables).collect(Collectors.toSet());
    }

    private static Object filters(MatchedNode scan) {
        return List.of(scan.get(Detail.PARTITION_FILTERS), scan.get(Detail.PUSHED_FILTERS));
    }

    private static Object context(MatchedNode node) {
        return node.owner == null ? "" : List.of(node.owner.kind, node.owner.keySet);
    }

    /** While a join keeps one of its sides, a shuffle saved on the other side does not pay for a new one on this. */
    private static List<Name> side(MatchedNode step) {
        MatchedNode owner = step.principal();
        boolean kept = step.isShuffle()
                && owner.is(JoinLine.class)
                && sides(owner).contains(step.tables)
                && sides(owner.other()).contains(step.tables);
        return kept ? step.tables : List.of();
    }

    private static int ownerId(MatchedNode step) {
        MatchedNode owner = step.principal();
        return owner.isBefore ? owner.position : owner.other().position;
    }
}
