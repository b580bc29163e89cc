package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.charge.CostSettings;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.ColumnEstimate;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.SizeFacts;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Subquery;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * All that a rule has to go by.
 *
 * @param flows the rows of the node's inputs
 * @param below gives the estimate of any operator below the node, also in its subqueries
 * @param isMeasured whether the plan has run, so that its metrics count
 * @param trustsGuesses false if each filter and join whose effect is a guess is to keep as many rows as it can
 */
public record OperatorInputs(
        Plan plan,
        Node node,
        List<Flow> flows,
        Function<Node, Fact<OperatorEstimate>> below,
        CostSettings settings,
        boolean isMeasured,
        boolean trustsGuesses) {
    Flow first() {
        return flows.get(0);
    }

    Flow flowOf(Node lower) {
        return below.apply(lower).value().flow();
    }

    /** The flow with the value of the node's scalar subquery. All look alike in an expression, so only a lone one counts. */
    Flow withSubqueryValue(Flow flow) {
        List<Subquery> scalars = node.subqueries().stream()
                .filter(subquery -> subquery.kind() == Subquery.Kind.SCALAR)
                .toList();
        if (scalars.size() != 1 || !below.apply(scalars.get(0)).isKnown()) {
            return flow;
        }
        List<ColumnEstimate> result = flowOf(scalars.get(0)).columns;
        return result.size() == 1 ? flow.withSubqueryValue(result.get(0)) : flow;
    }

    SizeFacts facts() {
        return Operator.of(node).sizeFacts();
    }

    /** What the run measured, or else the estimate. */
    Amount measuredOr(Metric metric, Amount estimate) {
        Long value = isMeasured ? Operator.of(node).metrics().orElse(Map.of()).get(metric) : null;
        return value == null ? estimate : Amount.of(value);
    }

    /** The rows that the operator puts out. An estimate is at least one, so that nothing above looks free. */
    Amount rows(Amount estimate) {
        return measuredOr(Metric.OUTPUT_ROWS, isMeasured || estimate.low() >= 1 ? estimate : estimate.max(Amount.ONE));
    }
}
