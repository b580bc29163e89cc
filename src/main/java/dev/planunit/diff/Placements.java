package dev.planunit.diff;

import dev.planunit.internal.outline.NodeKind;
import dev.planunit.internal.outline.Terms;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Judges costly work that both outlines do, but in one of them on more rows or in a single task. */
final class Placements {
    private static final List<NodeKind> WORK =
            List.of(NodeKind.CODE, NodeKind.EXPAND, NodeKind.WINDOW, NodeKind.GENERATE);

    private final Direction direction;
    private final Findings findings;

    private Placements(Direction direction, Findings findings) {
        this.direction = direction;
        this.findings = findings;
    }

    static void check(Direction direction, Findings findings) {
        Placements placements = new Placements(direction, findings);
        for (NodeKind kind : WORK) {
            direction.matched(kind).forEach(placements::checkOperator);
        }
        Map<String, List<Call>> cheap = Call.in(direction.cheap());
        Call.in(direction.costly())
                .forEach((shape, places) -> placements.checkCall(shape, places, cheap.getOrDefault(shape, List.of())));
    }

    private void checkOperator(Op op) {
        boolean paysByRow = op.is(NodeKind.CODE)
                || op.is(NodeKind.EXPAND)
                || (op.is(NodeKind.WINDOW)
                        && op.keys().isEmpty()
                        && op.other().keys().isEmpty());
        String how = change(op, op.other(), paysByRow);
        if (how != null) {
            findings.add(direction.verdict(), Phrases.the(op) + how, Phrases.a(op) + how, op);
        }
    }

    private void checkCall(String shape, List<Call> places, List<Call> cheapPlaces) {
        if (places.size() != 1 || cheapPlaces.size() != 1 || Call.isAmbiguous(shape)) {
            return;
        }
        Op op = places.get(0).op();
        Op cheap = cheapPlaces.get(0).op();
        String how = op.is(NodeKind.CODE) ? null : change(op, cheap, true);
        if (how != null) {
            findings.add(direction.verdict(), Call.name(shape) + how, "a costly function" + how, List.of(op, cheap));
        }
    }

    private @Nullable String change(Op op, Op cheap, boolean paysByRow) {
        String now = direction.either(" now", " no longer");
        if (isNarrowedByMove(op, cheap)) {
            return now + " runs in one task";
        } else if (!paysByRow || op.subtreeId == cheap.subtreeId) {
            return null;
        } else if (follows(cheap, Placements::reduces) && lacks(direction.costly(), op, Placements::reduces)) {
            return now + " takes rows that no aggregate or limit has reduced";
        }
        // An explode calls the functions in its argument before it multiplies the rows.
        Predicate<Op> explodes = step -> step.is(NodeKind.GENERATE) && step != op && step != cheap;
        return follows(op, explodes) && !follows(op, Placements::reduces) && lacks(direction.cheap(), cheap, explodes)
                ? now + " runs for each exploded row"
                : null;
    }

    /** A coalesce or repartition to one task that is new has been reported as such. */
    private boolean isNarrowedByMove(Op op, Op cheap) {
        if (direction.costly().ops(NodeKind.COALESCE).isEmpty()
                && direction.costly().ops(NodeKind.REPARTITION).isEmpty()) {
            return false;
        }
        Op narrower = narrower(op);
        return narrower != null
                && narrower.partner != null
                && narrower.partner.kind() == narrower.kind()
                && narrower.partner.says(Terms.SINGLE)
                && narrower(cheap) == null;
    }

    /** The coalesce or repartition that leaves the operator's stage one task. */
    private static @Nullable Op narrower(Op work) {
        Op op = work.parent;
        for (int i = 0; i < Causes.REACH && op != null && !endsStage(op); i++, op = op.parent) {
            if (op.is(NodeKind.COALESCE) && op.says(Terms.SINGLE)) {
                return op;
            }
        }
        op = work;
        for (int i = 0; i < Causes.REACH && op != null && !op.is(NodeKind.SHUFFLE); i++, op = op.streamedInput()) {
            if (op.is(NodeKind.COALESCE) || op.is(NodeKind.REPARTITION)) {
                return op.says(Terms.SINGLE) ? op : null;
            }
        }
        return null;
    }

    private static boolean endsStage(Op op) {
        return op.isShuffle() || op.is(NodeKind.BROADCAST) || op.is(NodeKind.SUBQUERY);
    }

    /** Whether such an operator lies on the way of the rows, since they were last joined. */
    private static boolean follows(Op work, Predicate<Op> wanted) {
        Op op = work;
        for (int i = 0; i < Causes.REACH && op != null && !op.is(NodeKind.JOIN); i++, op = op.streamedInput()) {
            if (wanted.test(op)) {
                return true;
            }
        }
        return false;
    }

    /** Whether no such operator is anywhere under the work. A reused result may hold one. */
    private static boolean lacks(Tree tree, Op work, Predicate<Op> wanted) {
        return tree.ops().subList(work.position, work.end).stream()
                .noneMatch(op -> wanted.test(op) || op.is(NodeKind.REUSE));
    }

    private static boolean reduces(Op op) {
        return op.is(NodeKind.LIMIT) || (op.is(NodeKind.AGGREGATE) && !op.isStep);
    }
}
