package dev.planunit.internal.diff.wording;

import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.outline.Shape.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the checks have found so far, and which operators that accounts for. */
public final class PendingChanges {
    /** By column, the change that moved its filter, which accounts for a filter that came or went. */
    public final Map<Name, PendingChange> movedFilters = new HashMap<>();
    /** The operators of the queries that only one of two jobs pays for. */
    public final List<MatchedNode> extraQueries = new ArrayList<>();

    private final List<PendingChange> all = new ArrayList<>();
    private @Nullable List<PendingChange> roots;
    private final Map<MatchedNode, PendingChange> first = new IdentityHashMap<>();
    private final Map<MatchedNode, PendingChange> decisions = new IdentityHashMap<>();
    private final Map<MatchedNode, PendingChange> effects = new IdentityHashMap<>();

    public PendingChange add(ChangeKind kind, Verdict verdict, String sentence, String cause, List<MatchedNode> nodes) {
        return add(new PendingChange(kind, verdict, sentence, cause), nodes);
    }

    public PendingChange addNeutral(String sentence, String cause, List<MatchedNode> nodes) {
        return add(ChangeKind.OTHER, Verdict.NEUTRAL, sentence, cause, nodes);
    }

    /** The predicate completes a sentence about the operator. */
    public PendingChange addInconclusive(MatchedNode node, String predicate) {
        return add(
                ChangeKind.UNKNOWN,
                Verdict.INCONCLUSIVE,
                Phrases.the(node) + predicate,
                Phrases.a(node) + predicate,
                List.of(node));
    }

    private PendingChange add(PendingChange change, List<MatchedNode> nodes) {
        all.add(change);
        nodes.forEach(node -> mark(change, node));
        return change;
    }

    public void mark(PendingChange change, MatchedNode node) {
        change.mark(node);
        first.putIfAbsent(node.later(), change);
    }

    /** A change that concerns the operator or its counterpart. */
    public Optional<PendingChange> concerning(MatchedNode node) {
        return Optional.ofNullable(first.get(node.later()));
    }

    /** Notes that the operator came, went or now works in another way, which accounts for the steps around it. */
    public void setDecision(MatchedNode node, PendingChange change) {
        decisions.putIfAbsent(node.later(), change);
        mark(change, node);
    }

    public Optional<PendingChange> decision(MatchedNode node) {
        return Optional.ofNullable(decisions.get(node.later()));
    }

    /** The change for the steps of an operator that no decision accounts for. */
    public PendingChange effectsOn(MatchedNode node) {
        return effects.computeIfAbsent(node.later(), owner -> add(PendingChange.about(owner), List.of(owner)));
    }

    public boolean isEmpty() {
        return all.isEmpty();
    }

    public List<PendingChange> all() {
        return all;
    }

    /** The changes that follow from no other, each with all that follows from it. None can be added afterwards. */
    public List<PendingChange> roots() {
        if (roots == null) {
            all.stream().filter(change -> change.top() != change).forEach(PendingChange::handOver);
            roots = all.stream().filter(change -> change.top() == change).toList();
        }
        return roots;
    }
}
