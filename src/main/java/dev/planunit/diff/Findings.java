package dev.planunit.diff;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the checks have found so far, and which operators that accounts for. */
final class Findings {
    private final List<Finding> all = new ArrayList<>();
    private final Map<Op, Finding> first = new IdentityHashMap<>();
    private final Map<Op, Finding> decisions = new IdentityHashMap<>();
    private final Map<Op, Finding> effects = new IdentityHashMap<>();
    private final Map<String, Finding> byFilteredColumn = new HashMap<>();

    Finding add(Verdict verdict, String sentence, String cause, List<Op> ops) {
        Finding finding = new Finding(verdict, sentence, cause);
        all.add(finding);
        ops.forEach(op -> mark(finding, op));
        return finding;
    }

    Finding add(Verdict verdict, String sentence, String cause, Op op) {
        return add(verdict, sentence, cause, List.of(op));
    }

    void mark(Finding finding, Op op) {
        finding.mark(op);
        first.putIfAbsent(key(op), finding);
    }

    /** A finding that concerns the operator or its counterpart. */
    Optional<Finding> concerning(Op op) {
        return Optional.ofNullable(first.get(key(op)));
    }

    /** Notes that the operator came, went or now works in another way, which accounts for the steps around it. */
    void setDecision(Op op, Finding finding) {
        decisions.putIfAbsent(key(op), finding);
        mark(finding, op);
    }

    Optional<Finding> decision(Op op) {
        return Optional.ofNullable(decisions.get(key(op)));
    }

    /** The finding for the steps of an operator that no decision accounts for. */
    Finding effectsOn(Op op) {
        return effects.computeIfAbsent(key(op), owner -> {
            Finding finding = Finding.about(owner);
            all.add(finding);
            mark(finding, owner);
            return finding;
        });
    }

    /** Notes that the filter on a column now runs elsewhere, which accounts for a filter that came or went. */
    void setMovedFilter(String column, Finding finding) {
        byFilteredColumn.putIfAbsent(column, finding);
    }

    Optional<Finding> movedFilter(String column) {
        return Optional.ofNullable(byFilteredColumn.get(column));
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    List<Change> toChanges() {
        all.stream().filter(finding -> finding.top() != finding).forEach(Finding::handOver);
        return all.stream()
                .filter(finding -> finding.top() == finding)
                .map(Finding::toChange)
                .sorted(Comparator.comparing(Change::verdict))
                .toList();
    }

    private static Op key(Op op) {
        return op.isBefore && op.partner != null ? op.partner : op;
    }
}
