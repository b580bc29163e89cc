package dev.planunit.internal.diff.shape;

import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.Direction;
import dev.planunit.internal.diff.wording.OperatorTopic;
import dev.planunit.internal.diff.wording.PendingChange;
import dev.planunit.internal.diff.wording.PendingChanges;
import dev.planunit.internal.diff.wording.Phrases;
import dev.planunit.internal.diff.wording.StepEffect;
import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.Headline.AggregateLine;
import dev.planunit.internal.outline.Headline.CodeLine;
import dev.planunit.internal.outline.Headline.ExpandLine;
import dev.planunit.internal.outline.Headline.FilterLine;
import dev.planunit.internal.outline.Headline.InputLine;
import dev.planunit.internal.outline.Headline.LimitLine;
import dev.planunit.internal.outline.Headline.PlainLine;
import dev.planunit.internal.outline.Headline.RepartitionLine;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.Headline.Spread;
import dev.planunit.internal.outline.Shape.Name;
import dev.planunit.plan.Limit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Judges the operators that only one outline has. A whole new branch is one change. */
public final class AddedOperators {
    private final Direction direction;
    private final PendingChanges changes;
    private final Map<Name, PendingChange> repeatedScans = new HashMap<>();

    private AddedOperators(Direction direction) {
        this.direction = direction;
        changes = direction.changes();
    }

    public static void checkOperators(Direction direction) {
        // Filters and projections are left to the checks on what they evaluate.
        direction.costly().nodes().stream()
                .filter(node -> node.partner == null
                        && !node.isStep
                        && !node.is(FilterLine.class)
                        && !node.is(PlainLine.PROJECT))
                .forEach(new AddedOperators(direction)::report);
    }

    public static void checkSteps(Direction direction) {
        for (MatchedNode step : direction.costly().nodes()) {
            StepEffect effect =
                    step.partner == null && step.isStep ? StepEffect.of(step).orElse(null) : null;
            if (effect != null) {
                PendingChange cause = Causes.ofStep(step, direction.changes());
                direction.changes().mark(cause, step);
                if (!effect.savesWork() || savesOldWork(step)) {
                    cause.addEffect(effect, effect.savesWork() == direction.isForward() ? -1 : 1);
                }
            }
        }
    }

    /** A step that saves work is no saving when that work, its operator or its shuffle, is itself new. */
    private static boolean savesOldWork(MatchedNode step) {
        boolean withItsShuffle = step.is(AggregateLine.class)
                && step.parent != null
                && step.parent.isShuffle()
                && step.parent.partner == null;
        return step.principal().partner != null && !withItsShuffle;
    }

    /** What an RDD took the place of has not gone. It can only no longer be seen. */
    public static void checkHiddenWork(Direction direction) {
        PendingChanges changes = direction.changes();
        direction.costly().nodes(InputLine.class).stream()
                .filter(input -> input.partner == null && input.isRdd())
                .flatMap(input -> changes.decision(input).stream())
                .findFirst()
                .ifPresent(rdd -> direction.cheap().nodes().stream()
                        .filter(node -> node.isNewBranch)
                        .forEach(node -> changes.decision(node).ifPresent(hidden -> hidden.putUnder(rdd))));
    }

    /** {@code a sort-merge join of a and b was added}. */
    static PendingChange describe(Direction direction, MatchedNode node, Verdict verdict) {
        String how = direction.either(" was added", " was removed");
        String what = Phrases.aKindOf(node);
        PendingChange change = direction
                .changes()
                .add(
                        OperatorTopic.of(node).kind(),
                        verdict,
                        what + Phrases.qualifier(node) + how,
                        what + how,
                        List.of(node));
        if (node.details().has(Detail.CALLS)) {
            change.addConsequence(direction.either("it calls ", "it called ") + Phrases.items(node.get(Detail.CALLS)));
        }
        return change;
    }

    private void report(MatchedNode node) {
        Verdict verdict =
                MethodRanks.isCostlyInItself(node) || replacesMetadata(node) ? direction.verdict() : Verdict.NEUTRAL;
        PendingChange change =
                repeatedScan(node).or(() -> finalLimit(node)).orElseGet(() -> describe(direction, node, verdict));
        changes.setDecision(node, change);
        if (node.isShuffle()) {
            change.addEffect(StepEffect.SHUFFLE, direction.either(1, -1));
        }
        // A write that drops the requested order leaves the shuffle that was made for it.
        if (node.line instanceof RepartitionLine shuffle && shuffle.spread() == Spread.RANGE) {
            Optional.ofNullable(node.owner)
                    .filter(write -> write.partner != null && write.details().has(Detail.DROPPED_ORDER))
                    .flatMap(changes::decision)
                    .ifPresent(change::putUnder);
        }
        MatchedNode user = node.owner;
        while (user != null && user.is(FilterLine.class) && user.partner == null) {
            user = user.owner;
        }
        // An Expand and the lambda that makes a group's key come with the operator above them.
        boolean servesItsUser = node.isNewBranch || node.is(ExpandLine.class) || node.is(CodeLine.class);
        if (user != null && user.partner == null && servesItsUser) {
            changes.decision(user).ifPresent(above -> merge(change.top(), above.top()));
        }
    }

    /** Delta and Iceberg answer some counts, minima and maxima from their metadata, which the plan shows as local rows. */
    private boolean replacesMetadata(MatchedNode node) {
        boolean hasMetadata = node.line instanceof ScanLine scan
                && TableFormat.of(scan.format()).hasOwnMetadata();
        if (!hasMetadata || !direction.cheap().scansOf(node.table()).isEmpty()) {
            return false;
        }
        boolean isAggregated = node.nearest(step -> step.parent).anyMatch(step -> step.is(AggregateLine.class));
        return isAggregated
                && direction.cheap().nodes(InputLine.class).stream()
                        .anyMatch(input -> input.partner == null && !input.isRdd());
    }

    /** A limit at the end of a query that stays spares the driver all other rows, unless they were few anyway. */
    private Optional<PendingChange> finalLimit(MatchedNode node) {
        boolean isFinalLimit = node.line instanceof LimitLine limit && limit.kind() == Limit.Kind.COLLECT;
        if (!isFinalLimit || node.isNewBranch || hasFewInputRows(node)) {
            return Optional.empty();
        }
        PendingChange change = describe(direction, node, direction.opposite().verdict());
        change.addConsequence("the query" + direction.now("stops after its first rows"));
        return Optional.of(change);
    }

    private static boolean hasFewInputRows(MatchedNode node) {
        return node.tables.isEmpty()
                || node.upstream()
                        .skip(1)
                        .anyMatch(input -> input.is(AggregateLine.class) || input.is(LimitLine.class));
    }

    private static void merge(PendingChange below, PendingChange above) {
        if (above.isNeutral() && !below.isNeutral()) {
            above.putUnder(below);
        } else {
            below.putUnder(above);
        }
    }

    private Optional<PendingChange> repeatedScan(MatchedNode node) {
        if (!node.is(ScanLine.class)) {
            return Optional.empty();
        }
        int few = direction.cheap().scansOf(node.table()).size();
        int many = direction.costly().scansOf(node.table()).size();
        String cause = "a table is scanned " + direction.either("more", "less") + " often";
        return few == 0 || many <= few
                ? Optional.empty()
                : Optional.of(repeatedScans.computeIfAbsent(
                        node.table(),
                        table -> direction.report(
                                ChangeKind.SCAN,
                                table + " is scanned " + direction.insteadOf(few, many),
                                cause,
                                List.of(node))));
    }
}
