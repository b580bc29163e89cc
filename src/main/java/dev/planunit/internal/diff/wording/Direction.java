package dev.planunit.internal.diff.wording;

import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.diff.match.IndexedOutline;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.outline.Headline;
import dev.planunit.internal.outline.Shape.Name;
import dev.planunit.internal.text.Numbers;
import java.util.List;

/**
 * One way of looking at the two outlines. A check looks only for what {@code costly} does worse than {@code cheap}, and
 * is run in both directions. That is why swapping the outlines swaps worse and better, and nothing else.
 *
 * @param cheap the outline that a check takes as the standard
 * @param costly the outline that it holds against it
 * @param isFirst whether this direction is checked first; it also reports what is neither worse nor better
 */
public record Direction(IndexedOutline cheap, IndexedOutline costly, boolean isFirst, PendingChanges changes) {
    public Direction opposite() {
        return new Direction(costly, cheap, !isFirst, changes);
    }

    public boolean isForward() {
        return cheap.root().isBefore;
    }

    public Verdict verdict() {
        return isForward() ? Verdict.WORSE : Verdict.BETTER;
    }

    /** The words for a regression, or those for the improvement that undoes it. */
    public <T> T either(T ifWorse, T ifBetter) {
        return isForward() ? ifWorse : ifBetter;
    }

    /** A predicate for what only the costly side does. */
    public String now(String does) {
        return either(" now ", " no longer ") + does;
    }

    /** A predicate for what only the cheap side does. */
    public String noLonger(String does) {
        return opposite().now(does);
    }

    /** {@code went from broadcast to sort-merge}, in the order of time. */
    public String went(Object inCheap, Object inCostly) {
        return " went from " + either(inCheap, inCostly) + " to " + either(inCostly, inCheap);
    }

    /** {@code twice instead of once}, in the order of time. */
    public String insteadOf(int inCheap, int inCostly) {
        return Numbers.occurrences(either(inCostly, inCheap)) + " instead of "
                + Numbers.occurrences(either(inCheap, inCostly));
    }

    /** Reports that the costly side does worse. */
    public PendingChange report(ChangeKind kind, String sentence, String cause, List<MatchedNode> nodes) {
        return changes.add(kind, verdict(), sentence, cause, nodes);
    }

    /** The same, in a sentence whose subject is the operator. */
    public PendingChange report(ChangeKind kind, MatchedNode node, String predicate) {
        return report(kind, Phrases.the(node) + predicate, Phrases.a(node) + predicate, List.of(node));
    }

    /** The operators of the costly side that have a counterpart. */
    public List<MatchedNode> matched(Class<? extends Headline> kind) {
        return costly.nodes(kind).stream().filter(node -> node.partner != null).toList();
    }

    /** Whether the costly side has fewer scans of this table than the cheap side. */
    public boolean hasFewerScansOf(Name table) {
        return costly.scansOf(table).size() < cheap.scansOf(table).size();
    }
}
