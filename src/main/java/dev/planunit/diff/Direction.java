package dev.planunit.diff;

import dev.planunit.internal.outline.NodeKind;
import java.util.List;

/**
 * One way of looking at the two outlines. A check looks only for what {@code costly} does worse than {@code cheap}, and
 * is run in both directions. That is why swapping the outlines swaps worse and better, and nothing else.
 *
 * @param cheap the outline that a check takes as the standard
 * @param costly the outline that it holds against it
 * @param isFirst whether this direction is checked first; it also reports what is neither worse nor better
 */
record Direction(Tree cheap, Tree costly, boolean isFirst) {
    Direction opposite() {
        return new Direction(costly, cheap, !isFirst);
    }

    boolean isForward() {
        return cheap.root().isBefore;
    }

    Verdict verdict() {
        return isForward() ? Verdict.WORSE : Verdict.BETTER;
    }

    /** The words for a regression, or those for the improvement that undoes it. */
    <T> T either(T ifWorse, T ifBetter) {
        return isForward() ? ifWorse : ifBetter;
    }

    /** {@code from broadcast to sort-merge}, in the order of time. */
    String fromTo(Object inCheap, Object inCostly) {
        return "from " + either(inCheap, inCostly) + " to " + either(inCostly, inCheap);
    }

    /** The operators of the costly side that have a counterpart. */
    List<Op> matched(NodeKind kind) {
        return costly.ops(kind).stream().filter(op -> op.partner != null).toList();
    }
}
