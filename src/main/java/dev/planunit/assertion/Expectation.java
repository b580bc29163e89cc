package dev.planunit.assertion;

import dev.planunit.internal.analysis.EmptySelections;
import dev.planunit.internal.analysis.Evidence;
import dev.planunit.internal.defect.Defect;
import dev.planunit.internal.message.FailureMessage;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Plan;
import dev.planunit.plan.UnknownOperator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a check expects, and the ways in which that can fail. Checks return an empty result if all is well.
 *
 * @param text completes "Expected ..."
 */
record Expectation(String text) {
    private static final int OFFENDERS_EXPLAINED = 3;

    Optional<FailureMessage> but(String found, Explanation explanation) {
        return Optional.of(new FailureMessage("Expected " + text + ", but " + found + ".", explanation));
    }

    Optional<FailureMessage> but(String found, Node offender) {
        return but(found, Explanation.NONE.marking(offender));
    }

    /** Fails with the faults that a search shared with the rules found, if there are any. */
    Optional<FailureMessage> butFound(List<Defect> defects, String found) {
        Explanation all = defects.stream()
                .limit(OFFENDERS_EXPLAINED)
                .map(defect -> defect.explanation().found(defect.sentence()))
                .reduce(Explanation.NONE, Explanation::and);
        return defects.isEmpty()
                ? Optional.empty()
                : but(found, all.marking(defects.stream().map(Defect::node).toList()));
    }

    Optional<FailureMessage> cannotTell(String reason, List<? extends Node> nodes) {
        return but("this plan cannot show that", Explanation.because(reason).marking(nodes));
    }

    /** Goes on with a fact about the node; an unknown one fails. */
    <T> Optional<FailureMessage> given(Fact<T> fact, Node node, Function<T, Optional<FailureMessage>> check) {
        return fact.isKnown() ? check.apply(fact.value()) : cannotTell(fact.whyUnknown(), List.of(node));
    }

    /** Goes on with a fact about the whole plan; an unknown one fails. */
    <T> Optional<FailureMessage> given(Fact<T> fact, Function<T, Optional<FailureMessage>> check) {
        return fact.isKnown() ? check.apply(fact.value()) : cannotTell(fact.whyUnknown(), List.of());
    }

    /** Ends a check that found no offender: it fails if operators of this kind could be missing from the plan. */
    Optional<FailureMessage> unlessBlindTo(Class<? extends Node> kind, Plan plan) {
        return Evidence.blindSpot(plan, kind).flatMap(reason -> cannotTell(reason, hiding(kind, plan)));
    }

    /** Ends a check that rests on a size: it fails if that is only so small because no declared partition is selected. */
    Optional<FailureMessage> unlessEmptySelection(Optional<String> reason, Node node) {
        return reason.flatMap(why -> but(
                "the filters select none of the declared partitions",
                Explanation.because(why).advice(EmptySelections.ADVICE).marking(node)));
    }

    /** Ends a check that found no offending expression: it fails if there are some that could not be read. */
    Optional<FailureMessage> unlessBlindToExpressions(Plan plan) {
        return unlessBlindTo(OpaqueCode.class, plan)
                .or(() -> plan.nodes(UnknownOperator.class).stream()
                        .findFirst()
                        .flatMap(node ->
                                cannotTell("PlanUnit cannot read the expressions of " + node.name(), List.of(node))));
    }

    /** Marks all offenders and explains the first few. */
    static <N extends Node> Explanation explaining(List<N> offenders, Function<N, Explanation> reason) {
        return offenders.stream()
                .limit(OFFENDERS_EXPLAINED)
                .map(reason)
                .reduce(Explanation.NONE, Explanation::and)
                .marking(offenders);
    }

    /** For a check that found nothing of this kind: why the plan may not show it. */
    static Explanation whyMissing(Class<? extends Node> kind, Plan plan) {
        return Explanation.because(Evidence.blindSpot(plan, kind).orElse("")).marking(hiding(kind, plan));
    }

    private static List<Node> hiding(Class<? extends Node> kind, Plan plan) {
        return plan.nodes(Node.class).stream()
                .filter(node -> Evidence.mayHide(node, kind))
                .toList();
    }
}
