package dev.planunit.diff;

import dev.planunit.internal.outline.NodeKind;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reports operators that both outlines have in different places. Without row counts, no order is the cheaper one. */
final class Moves {
    private Moves() {}

    /** One move gives several operators a new neighbour, so all moves are told as one. */
    static void report(Tree before, Tree after, Findings findings) {
        Map<Op, Op> above = new IdentityHashMap<>();
        findUsers(before, above);
        findUsers(after, above);
        List<Op> moved = new ArrayList<>();
        for (Op op : after.ops()) {
            if (isPlaced(op) && !isSameUser(above.get(op.other()), above.get(op))) {
                moved.add(op);
            }
        }
        if (!moved.isEmpty()) {
            String what = moved.stream().filter(op -> op.is(NodeKind.JOIN)).count() > 1 ? "joins" : "operators";
            String sentence = "the " + what + " over " + Phrases.source(moved.get(0)) + " run in another order";
            findings.add(Verdict.NEUTRAL, sentence, what + " run in another order", moved);
        }
    }

    /** For outlines that differ although every operator is as it was and has the same user. */
    static void reportFirstDifference(Tree before, Tree after, Findings findings) {
        int position = 0;
        while (position + 1 < after.ops().size()
                && isSame(before.ops().get(position), after.ops().get(position))) {
            position++;
        }
        Op first = after.ops().get(position);
        Op user = first.owner == null ? first : first.owner;
        String how = " takes its inputs in another order";
        findings.add(Verdict.NEUTRAL, Phrases.the(user) + how, Phrases.a(user) + how, user);
    }

    private static boolean isSameUser(@Nullable Op was, @Nullable Op is) {
        if (was == null || is == null) {
            return was == is;
        }
        // Two users that look alike may have been paired crosswise, which is no move.
        return was.other().textId == is.textId || was.textId == is.other().textId;
    }

    private static boolean isSame(Op was, Op is) {
        return was.textId == is.textId && was.children.size() == is.children.size();
    }

    private static boolean isPlaced(Op op) {
        return op.partner != null && !op.isStep && !op.partner.isStep && !op.is(NodeKind.PROJECT);
    }

    /** Maps each operator to the nearest one above it that both outlines have. */
    private static void findUsers(Tree tree, Map<Op, Op> above) {
        for (Op op : tree.ops()) {
            Op user = op.parent == null || isPlaced(op.parent) ? op.parent : above.get(op.parent);
            if (user != null) {
                above.put(op, user);
            }
        }
    }
}
