package dev.planunit.diff;

import dev.planunit.internal.outline.NodeKind;
import dev.planunit.internal.outline.Terms;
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
final class Matching {
    private final List<Op> before;
    private final List<Op> after;

    private Matching(Tree before, Tree after) {
        this.before = new ArrayList<>(before.ops());
        this.after = new ArrayList<>(after.ops());
    }

    static void match(Tree before, Tree after) {
        Matching matching = new Matching(before, after);
        matching.matchOperators();
        matching.matchSteps();
        markNewBranches(before.ops());
        markNewBranches(after.ops());
    }

    private static void markNewBranches(List<Op> ops) {
        for (int position = ops.size() - 1; position >= 0; position--) {
            Op op = ops.get(position);
            op.isNewBranch =
                    (op.partner == null || op.isStep) && op.children.stream().allMatch(child -> child.isNewBranch);
        }
    }

    private void matchOperators() {
        Predicate<Op> any = op -> !op.isStep;
        Predicate<Op> scan = op -> op.is(NodeKind.SCAN);
        Predicate<Op> join = op -> op.is(NodeKind.JOIN);
        pair(any, op -> List.of(op.subtreeId, op.path));
        pair(any, op -> List.of(op.subtreeId, context(op)));
        // Before equal scans are paired across the plan, or one scan's new filter would pay for another's lost one.
        pair(scan, op -> List.of(op.tables, op.detail(Terms.COLUMNS), context(op), op.path));
        pair(any, op -> op.subtreeId);
        pair(join, op -> List.of(sides(op), op.keySet, op.path));
        pair(join, op -> List.of(sides(op), op.keySet));
        pair(any, op -> List.of(op.textId, op.tables, op.path));
        pair(any, op -> List.of(op.textId, op.tables));

        pair(scan, op -> List.of(op.tables, filters(op), context(op)));
        pair(scan, op -> List.of(op.tables, op.detail(Terms.COLUMNS)));
        pair(scan, op -> List.of(op.tables, context(op), op.path));
        pair(scan, op -> List.of(op.tables, filters(op)));
        pair(scan, op -> List.of(op.tables, op.detail(Terms.PARTITION_FILTERS)));
        pair(any, op -> List.of(family(op), op.tables, op.keySet));
        pair(join, Matching::sides);
        pair(op -> !op.isStep && !op.keys().isEmpty(), op -> List.of(family(op), op.keySet));
        pair(op -> !op.isStep && !op.is(NodeKind.FILTER), op -> List.of(family(op), op.tables));
        pair(scan, op -> op.detail(Terms.COLUMNS));
        if (before.stream().filter(scan).count() == 1
                && after.stream().filter(scan).count() == 1) {
            pair(scan, op -> "the table that was replaced");
        }
        // What stands over a changed set of tables, or over joins in a new order, is still the same operator.
        pair(op -> !op.isStep && !op.children.isEmpty(), op -> List.of(family(op), op.path));
        pair(op -> join.test(op) || op.is(NodeKind.WRITE), Matching::family);
    }

    private void matchSteps() {
        Predicate<Op> ofMatchedOwner = op -> op.isStep && op.principal().partner != null;
        pair(ofMatchedOwner, op -> List.of(ownerId(op), op.textId, op.tables));
        pair(ofMatchedOwner, op -> List.of(ownerId(op), family(op), op.tables));
        pair(ofMatchedOwner, op -> List.of(ownerId(op), family(op), side(op), op.keySet));
        pair(ofMatchedOwner, op -> List.of(ownerId(op), family(op), side(op)));
        // A shuffle or sort that stays is not a cost of the operator that happens to need it now.
        pair(Op::isShuffle, op -> List.of(op.tables, op.keySet));
        pair(op -> op.is(NodeKind.SORT), op -> List.of(op.tables, op.textId));
        pair(op -> op.isShuffle() && op.principal().partner == null, op -> op.tables);
    }

    private void pair(Predicate<Op> wanted, Function<Op, Object> key) {
        if (before.isEmpty() || after.isEmpty()) {
            return;
        }
        Map<Object, Deque<Op>> waiting = new HashMap<>();
        for (Op op : before) {
            if (wanted.test(op)) {
                waiting.computeIfAbsent(key.apply(op), same -> new ArrayDeque<>(2))
                        .add(op);
            }
        }
        // Chosen before any is paired, since being wanted can depend on what else is paired.
        for (Op op : after.stream().filter(wanted).toList()) {
            Deque<Op> candidates = waiting.get(key.apply(op));
            Op partner = candidates == null ? null : candidates.poll();
            if (partner != null) {
                op.partner = partner;
                partner.partner = op;
            }
        }
        before.removeIf(op -> op.partner != null);
        after.removeIf(op -> op.partner != null);
    }

    /** Operators of one family can take each other's place. */
    static String family(Op op) {
        return switch (op.kind()) {
            case COALESCE -> NodeKind.REPARTITION.name();
            case AGGREGATE, GROUP_LIMIT -> op.kind() + " " + op.says(Terms.PARTIAL);
            case SORT, INPUT, OPERATOR, COMMAND, STATE -> op.kind() + " " + op.word(0);
            default -> op.kind().name();
        };
    }

    static Set<List<String>> sides(Op join) {
        return join.inputs().stream().map(side -> side.tables).collect(Collectors.toSet());
    }

    private static Object filters(Op scan) {
        return List.of(scan.detail(Terms.PARTITION_FILTERS), scan.detail(Terms.PUSHED_FILTERS));
    }

    private static Object context(Op op) {

        return op.owner == null ? "" : List.of(op.owner.kind(), op.owner.keySet);
    }

    /** While a join keeps one of its sides, a shuffle saved on the other side does not pay for a new one on this. */
    private static List<String> side(Op step) {
        Op owner = step.principal();
        boolean kept = step.isShuffle()
                && owner.is(NodeKind.JOIN)
                && sides(owner).contains(step.tables)
                && sides(owner.other()).contains(step.tables);
        return kept ? step.tables : List.of();
    }

    private static int ownerId(Op step) {
        Op owner = step.principal();
        return owner.isBefore ? owner.position : owner.other().position;
    }
}
