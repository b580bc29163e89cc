package dev.planunit.internal.diff.shape;

import dev.planunit.internal.diff.match.IndexedOutline;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.PendingChanges;
import dev.planunit.internal.diff.wording.Phrases;
import dev.planunit.internal.outline.Headline.JoinLine;
import dev.planunit.internal.outline.Headline.PlainLine;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reports operators that both outlines have in different places. Without row counts, no order is the cheaper one. */
final class Moves {
    private Moves() {}

    /** One move gives several operators a new neighbour, so all moves are told as one. */
    static void report(IndexedOutline before, IndexedOutline after, PendingChanges changes) {
        Map<MatchedNode, MatchedNode> above = new IdentityHashMap<>();
        findUsers(before, above);
        findUsers(after, above);
        List<MatchedNode> moved = new ArrayList<>();
        for (MatchedNode node : after.nodes()) {
            if (isPlaced(node) && !isSameUser(above.get(node.other()), above.get(node))) {
                moved.add(node);
            }
        }
        if (!moved.isEmpty()) {
            String what = moved.stream().filter(node -> node.is(JoinLine.class)).count() > 1 ? "joins" : "operators";
            String sentence = "the " + what + " over " + Phrases.source(moved.get(0)) + " run in another order";
            changes.addNeutral(sentence, what + " run in another order", moved);
        }
    }

    /** For outlines that differ although every operator is as it was and has the same user. */
    static void reportFirstDifference(IndexedOutline before, IndexedOutline after, PendingChanges changes) {
        int position = 0;
        while (position + 1 < after.nodes().size()
                && isSame(before.nodes().get(position), after.nodes().get(position))) {
            position++;
        }
        MatchedNode first = after.nodes().get(position);
        MatchedNode user = first.owner == null ? first : first.owner;
        String how = " takes its inputs in another order";
        changes.addNeutral(Phrases.the(user) + how, Phrases.a(user) + how, List.of(user));
    }

    private static boolean isSameUser(@Nullable MatchedNode was, @Nullable MatchedNode is) {
        if (was == null || is == null) {
            return was == is;
        }
        // Two users that look alike may have been paired crosswise, which is no move.
        return was.other().lineId == is.lineId || was.lineId == is.other().lineId;
    }

    private static boolean isSame(MatchedNode was, MatchedNode is) {
        return was.lineId == is.lineId && was.children.size() == is.children.size();
    }

    private static boolean isPlaced(MatchedNode node) {
        return node.partner != null && !node.isStep && !node.partner.isStep && !node.is(PlainLine.PROJECT);
    }

    /** Maps each operator to the nearest one above it that both outlines have. */
    private static void findUsers(IndexedOutline tree, Map<MatchedNode, MatchedNode> above) {
        for (MatchedNode node : tree.nodes()) {
            MatchedNode user = node.parent == null || isPlaced(node.parent) ? node.parent : above.get(node.parent);
            if (user != null) {
                above.put(node, user);
            }
        }
    }
}
