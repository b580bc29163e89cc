package dev.planunit.diff;

import dev.planunit.internal.outline.NodeKind;
import dev.planunit.internal.outline.Terms;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Judges the operators that only one outline has. A whole new branch is one change. */
final class Additions {
    private final Direction direction;
    private final Findings findings;
    private final Map<String, Finding> repeatedScans = new HashMap<>();

    private Additions(Direction direction, Findings findings) {
        this.direction = direction;
        this.findings = findings;
    }

    static void checkOperators(Direction direction, Findings findings) {
        Additions additions = new Additions(direction, findings);
        for (Op op : direction.costly().ops()) {
            // Filters and projections are left to the checks on what they evaluate.
            if (op.partner == null && !op.isStep && !op.is(NodeKind.FILTER) && !op.is(NodeKind.PROJECT)) {
                additions.report(op);
            }
        }
    }

    static void checkSteps(Direction direction, Findings findings) {
        for (Op op : direction.costly().ops()) {
            if (op.partner == null && op.isStep && Effect.of(op).isPresent()) {
                Finding cause = Causes.ofStep(op, findings);
                findings.mark(cause, op);
                if (counts(op)) {
                    addEffect(direction, op, cause);
                }
            }
        }
    }

    /** A step that saves work is no saving when that work, its operator or its shuffle, is itself new. */
    private static boolean counts(Op step) {
        boolean withItsShuffle = step.is(NodeKind.AGGREGATE)
                && step.parent != null
                && step.parent.isShuffle()
                && step.parent.partner == null;
        return step.isShuffle() || step.is(NodeKind.SORT) || (step.principal().partner != null && !withItsShuffle);
    }

    /** What an RDD took the place of has not gone. It can only no longer be seen. */
    static void checkHiddenWork(Direction direction, Findings findings) {
        direction.costly().ops(NodeKind.INPUT).stream()
                .filter(input -> input.partner == null && input.says(Terms.RDD))
                .flatMap(input -> findings.decision(input).stream())
                .findFirst()
                .ifPresent(rdd -> direction.cheap().ops().stream()
                        .filter(op -> op.isNewBranch)
                        .forEach(op -> findings.decision(op).ifPresent(hidden -> hidden.putUnder(rdd))));
    }

    /** {@code a sort-merge join of a and b was added}. */
    static Finding describe(Direction direction, Op op, Verdict verdict, Findings findings) {
        String how = direction.either(" was added", " was removed");
        String what = Phrases.aKindOf(op);
        Finding finding = findings.add(verdict, what + Phrases.qualifier(op) + how, what + how, op);
        if (!op.detail(Terms.CALLS).isEmpty()) {
            finding.addConsequence(direction.either("it calls ", "it called ") + Phrases.items(op.detail(Terms.CALLS)));
        }
        return finding;
    }

    private void report(Op op) {
        Finding finding = repeatedScan(op)
                .or(() -> finalLimit(op))
                .orElseGet(() -> describe(
                        direction, op, Costs.isCostlyInItself(op) ? direction.verdict() : Verdict.NEUTRAL, findings));
        findings.setDecision(op, finding);
        if (op.isShuffle()) {
            addEffect(direction, op, finding);
        }
        if (op.is(NodeKind.REPARTITION) && op.says("range")) {
            droppedOrder(op, findings).ifPresent(finding::putUnder);
        }
        Op user = op.owner;
        while (user != null && user.is(NodeKind.FILTER) && user.partner == null) {
            user = user.owner;
        }
        // An Expand and the lambda that makes a group's key come with the operator above them.
        if (user != null
                && user.partner == null
                && (op.isNewBranch || op.is(NodeKind.EXPAND) || op.is(NodeKind.CODE))) {
            findings.decision(user).ifPresent(above -> merge(finding.top(), above.top()));
        }
    }

    /** The finding on a write that drops the order for which this shuffle was made. */
    private static Optional<Finding> droppedOrder(Op shuffle, Findings findings) {
        return Optional.ofNullable(shuffle.owner)
                .filter(write -> write.partner != null
                        && !write.detail(Terms.DROPPED_ORDER).isEmpty())
                .flatMap(findings::decision);
    }

    /** A limit at the end of a query that stays spares the driver all other rows, unless they were few anyway. */
    private Optional<Finding> finalLimit(Op op) {
        if (!op.is(NodeKind.LIMIT) || !op.says("collect") || op.isNewBranch || op.tables.isEmpty()) {
            return Optional.empty();
        }
        for (Op input = op.streamedInput(); input != null; input = input.streamedInput()) {
            if (input.is(NodeKind.AGGREGATE) || input.is(NodeKind.LIMIT)) {
                return Optional.empty();
            }
        }
        Finding finding = describe(direction, op, direction.opposite().verdict(), findings);
        finding.addConsequence("the query " + direction.either("now", "no longer") + " stops after its first rows");
        return Optional.of(finding);
    }

    private static void merge(Finding below, Finding above) {
        if (above.verdict() == Verdict.NEUTRAL && below.verdict() != Verdict.NEUTRAL) {
            above.putUnder(below);
        } else {
            below.putUnder(above);
        }
    }

    private Optional<Finding> repeatedScan(Op op) {
        String table = op.word(0);
        int few = direction.cheap().scansOf(table).size();
        int many = direction.costly().scansOf(table).size();
        if (!op.is(NodeKind.SCAN) || few == 0 || many <= few) {
            return Optional.empty();
        }
        return Optional.of(repeatedScans.computeIfAbsent(
                table,
                name -> findings.add(
                        direction.verdict(),
                        name + " is scanned " + Phrases.times(direction.either(many, few)) + " instead of "
                                + Phrases.times(direction.either(few, many)),
                        "a table is scanned " + direction.either("more", "less") + " often",
                        op)));
    }

    private static void addEffect(Direction direction, Op op, Finding finding) {
        Effect.of(op).ifPresent(effect -> finding.addEffect(effect, effect.ofAddedStep() * direction.either(1, -1)));
    }
}
