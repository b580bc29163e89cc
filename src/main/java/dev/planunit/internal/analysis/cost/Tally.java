package dev.planunit.internal.analysis.cost;

import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.SizeFacts;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.Subquery;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One operator while its cost is added up: what flows into it, and what has been charged to it so far. */
final class Tally {
    final Node node;
    final CostSettings settings;
    final Map<Measure, Amount> measures = new EnumMap<>(Measure.class);
    final List<Hazard> risks = new ArrayList<>(0);

    /** The work that a task does before its first row, which a limit above does not spare it. */
    Amount startingWork = Amount.ZERO;
    /** The share of its bytes that a scan's task has fetched by then. */
    double readBeforeFirstRow;
    /** The work that each reader of a shuffle does again. */
    Amount readingWork = Amount.ZERO;

    /** Whether the operator drops rows by a guess. */
    boolean hasGuessed;

    private final List<Flow> inputs;
    private final Function<Node, @Nullable Flow> flows;
    private final boolean measured;
    private final boolean unfiltered;

    /** The function gives the rows of any operator below the node, also in its subqueries. */
    Tally(
            Node node,
            List<Flow> inputs,
            Function<Node, @Nullable Flow> flows,
            CostSettings settings,
            boolean measured,
            boolean unfiltered) {
        this.unfiltered = unfiltered;
        this.node = node;
        this.inputs = inputs;
        this.flows = flows;
        this.settings = settings;
        this.measured = measured;
    }

    Flow input() {
        return inputs.get(0);
    }

    List<Flow> inputs() {
        return inputs;
    }

    Flow flowOf(Node below) {
        return Objects.requireNonNull(flows.apply(below));
    }

    /** The flow with the value of the node's scalar subquery. All look alike in an expression, so only a lone one counts. */
    Flow withSubqueryValue(Flow flow) {
        List<Subquery> scalars = node.subqueries().stream()
                .filter(subquery -> subquery.kind() == Subquery.Kind.SCALAR)
                .toList();
        Flow result = scalars.size() == 1 ? flows.apply(scalars.get(0)) : null;
        if (result == null || result.columns.size() != 1) {
            return flow;
        }
        Flow informed = flow.withColumns(flow.columns);
        informed.subqueryValue = result.columns.get(0);
        return informed;
    }

    SizeFacts facts() {
        return Operator.of(node).sizeFacts();
    }

    boolean isMeasured() {
        return measured;
    }

    /** Notes that only a guess tells how many rows the operator drops, and returns whether it is to drop them. */
    boolean trustsGuess() {
        hasGuessed = true;
        return !unfiltered;
    }

    /** What the run measured, or else the estimate. */
    Amount measuredOr(Metric metric, Amount estimate) {
        Long value = measured ? Operator.of(node).metrics().orElse(Map.of()).get(metric) : null;
        return value == null ? estimate : Amount.of(value);
    }

    /** The rows that the operator puts out. An estimate is at least one, so that nothing above looks free. */
    Amount rows(Amount estimate) {
        return measuredOr(Metric.OUTPUT_ROWS, measured || estimate.low() >= 1 ? estimate : estimate.max(Amount.ONE));
    }

    /** Charges so many {@link Nanos} for each of the things, and returns that work. */
    Amount charge(Amount things, double nanosEach) {
        Amount work = things.times(nanosEach / Nanos.PER_UNIT_OF_WORK).withSpread(Nanos.SPREAD);
        measures.merge(Measure.WORK, work, Amount::plus);
        return work;
    }

    void record(Measure measure, Amount amount) {
        measures.put(measure, amount);
    }
}
