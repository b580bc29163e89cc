package dev.planunit.internal.diff.match;

import dev.planunit.internal.outline.Headline;
import dev.planunit.internal.outline.Headline.CoalesceLine;
import dev.planunit.internal.outline.Headline.Tasks;
import dev.planunit.internal.outline.OutlineNode;
import dev.planunit.internal.outline.Quantity;
import java.util.HashMap;
import java.util.Map;

/** Gives equal lines, and equal subtrees, of two outlines the same number. Measures take no part in that. */
public final class Identities {

    private final Map<Object, Integer> ids = new HashMap<>();

    int of(Object key) {
        Integer known = ids.putIfAbsent(key, ids.size());
        return known == null ? ids.size() - 1 : known;
    }

    /** An outline keeps the tasks of a narrow coalesce among its figures, and the diff takes few of them for a shape. */
    static Headline line(OutlineNode node) {
        return node.figures().containsKey(Quantity.TASKS) ? new CoalesceLine(Tasks.FEW) : node.headline();
    }
}
