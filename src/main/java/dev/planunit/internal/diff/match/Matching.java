package dev.planunit.internal.diff.match;

import dev.planunit.internal.outline.Detail;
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
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Gives operators their counterparts. Each round pairs those that agree in something, in the order of their lines, and
 * asks for less than the round before. No round favours a side, so swapping the outlines gives the same pairs.
 */
public final class Matching {
    private final List<MatchedNode> before;
    private final List<MatchedNode> after;

    private Matching(IndexedOutline before, IndexedOutline after) {
        this.before = new ArrayList<>(before.nodes());
        this.after = new ArrayList<>(after.nodes());
    }

    public static void match(IndexedOutline before, IndexedOutline after) {
        Matching matching = new Matching(before, after);
        matching.matchOperators();
        matching.matchSteps();
        markNewBranches(before.nodes());
        markNewBranches(after.nodes());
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

    private void matchOperators() {
        Predicate<MatchedNode> any = node -> !node.isStep;
        Predicate<MatchedNode> scan = node -> node.is(ScanLine.class);
        Predicate<MatchedNode> join = node -> node.is(JoinLine.class);
        pair(any, node -> List.of(node.subtreeId, node.path));
        pair(any, node -> List.of(node.subtreeId, context(node)));
        // Before equal scans are paired across the plan, or one scan's new filter would pay for another's lost one.
        pair(scan, node -> List.of(node.tables, node.get(Detail.COLUMNS), context(node), node.path));
        pair(any, node -> node.subtreeId);
        pair(join, node -> List.of(sides(node), node.keySet, node.path));
        pair(join, node -> List.of(sides(node), node.keySet));
        pair(any, node -> List.of(node.lineId, node.tables, node.path));
        pair(any, node -> List.of(node.lineId, node.tables));

        pair(scan, node -> List.of(node.tables, filters(node), context(node)));
        pair(scan, node -> List.of(node.tables, node.get(Detail.COLUMNS)));
        pair(scan, node -> List.of(node.tables, context(node), node.path));
        pair(scan, node -> List.of(node.tables, filters(node)));
        pair(scan, node -> List.of(node.tables, node.get(Detail.PARTITION_FILTERS)));
        pair(any, node -> List.of(family(node), node.tables, node.keySet));
        pair(join, Matching::sides);
        pair(node -> !node.isStep && !node.keys().isEmpty(), node -> List.of(family(node), node.keySet));
        pair(node -> !node.isStep && !node.is(FilterLine.class), node -> List.of(family(node), node.tables));
        pair(scan, node -> node.get(Detail.COLUMNS));
        if (before.stream().filter(scan).count() == 1
                && after.stream().filter(scan).count() == 1) {
            pair(scan, node -> "the table that was replaced");
        }
        // What stands over a changed set of tables, or over joins in a new order, is still the same operator.
        pair(node -> !node.isStep && !node.children.isEmpty(), node -> List.of(family(node), node.path));
        pair(node -> join.test(node) || node.is(WriteLine.class), Matching::family);
    }

    private void matchSteps() {
        Predicate<MatchedNode> ofMatchedOwner = node -> node.isStep && node.principal().partner != null;
        pair(ofMatchedOwner, node -> List.of(ownerId(node), node.lineId, node.tables));
        pair(ofMatchedOwner, node -> List.of(ownerId(node), family(node), node.tables));
        pair(ofMatchedOwner, node -> List.of(ownerId(node), family(node), side(node), node.keySet));
        pair(ofMatchedOwner, node -> List.of(ownerId(node), family(node), side(node)));
        // A shuffle or sort that stays is not a cost of the operator that happens to need it now.
        pair(MatchedNode::isShuffle, node -> List.of(node.tables, node.keySet));
        pair(node -> node.is(SortLine.class), node -> List.of(node.tables, node.lineId));
        pair(node -> node.isShuffle() && node.principal().partner == null, node -> node.tables);
    }

    private void pair(Predicate<MatchedNode> wanted, Function<MatchedNode, Object> key) {
        if (before.isEmpty() || after.isEmpty()) {
            return;
        }
        Map<Object, Deque<MatchedNode>> waiting = new HashMap<>();
        for (MatchedNode node : before) {
            if (wanted.test(node)) {
                waiting.computeIfAbsent(key.apply(node), same -> new ArrayDeque<>(2))
                        .add(node);
            }
        }
        // Chosen before any is paired, since being wanted can depend on what else is paired.
        for (MatchedNode node : after.stream().filter(wanted).toList()) {
            Deque<MatchedNode> candidates = waiting.get(key.apply(node));
            MatchedNode partner = candidates == null ? null : candidates.poll();
            if (partner != null) {
                link(node, partner);
            }
        }
        before.removeIf(node -> node.partner != null);
        after.removeIf(node -> node.partner != null);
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
