package dev.planunit.internal.analysis.cost;

import dev.planunit.internal.analysis.Evidence;
import dev.planunit.internal.analysis.PlanAnalysis;
import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.CostSettings;
import dev.planunit.internal.analysis.cost.charge.DriverLimits;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.charge.Nanos;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.operator.OperatorEstimate;
import dev.planunit.internal.analysis.cost.operator.OperatorInputs;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.PlanWalk;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.text.Secrets;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext;
import dev.planunit.plan.Subquery;
import dev.planunit.plan.Write;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Goes through a plan twice: upwards for the rows that each operator puts out, then downwards for those that are used. */
final class Estimator {
    private final PlanAnalysis plan;
    private final CostSettings settings;
    private final boolean measured;
    private final boolean unfiltered;
    private final boolean readsDeclaredTable;

    private final Map<Node, Fact<OperatorEstimate>> outcomes;

    private Estimator(PlanAnalysis plan, boolean unfiltered) {
        this.unfiltered = unfiltered;
        this.plan = plan;
        settings = CostSettings.of(QueryFacts.of(plan));
        measured =
                Operator.of(plan.root()).metrics().isKnown() || plan.context().stage() == PlanContext.Stage.EXECUTED;
        readsDeclaredTable = Evidence.readsDeclaredTable(plan);
        outcomes = new IdentityHashMap<>(plan.index().nodes().size());
    }

    /** With {@code unfiltered}, each filter and join whose effect is a guess keeps as many rows as it can. */
    static PlanCost estimate(PlanAnalysis plan, boolean unfiltered) {
        Estimator estimator = new Estimator(plan, unfiltered);
        estimator.walkUp();
        return estimator.walkDown();
    }

    /** What each operator puts out, which the cost itself does not keep. */
    static Function<Node, Fact<Flow>> flows(PlanAnalysis plan) {
        Estimator estimator = new Estimator(plan, false);
        estimator.walkUp();
        return node -> estimator.outcome(node).map(OperatorEstimate::flow);
    }

    private void walkUp() {
        Deque<Node> open = new ArrayDeque<>(List.of(plan.root()));
        while (!open.isEmpty()) {
            Node node = open.element();
            pushUnseen(node.subqueries(), open);
            pushUnseen(PlanWalk.inputs(node), open);
            if (open.element() == node && !outcomes.containsKey(open.pop())) {
                outcomes.put(node, outcomeOf(node));
            }
        }
    }

    private void pushUnseen(List<? extends Node> nodes, Deque<Node> open) {
        for (int i = nodes.size() - 1; i >= 0; i--) {
            if (!outcomes.containsKey(nodes.get(i))) {
                open.push(nodes.get(i));
            }
        }
    }

    private Fact<OperatorEstimate> outcome(Node node) {
        return Objects.requireNonNull(outcomes.get(node));
    }

    private Fact<OperatorEstimate> outcomeOf(Node node) {
        List<Flow> flows = new ArrayList<>(2);
        for (Node input : PlanWalk.inputs(node)) {
            if (!outcome(input).isKnown()) {
                return outcome(input);
            }
            flows.add(outcome(input).value().flow());
        }
        Plan filler = Operator.of(node).filledBy().orElse(null);
        if (filler != null) {
            Fact<OperatorCost> rows =
                    (unfiltered ? PlanCost.of(filler).unfiltered() : PlanCost.of(filler)).of(filler.root());
            if (!rows.isKnown()) {
                return Fact.unknown(rows.whyUnknown());
            }
            flows.add(rows.value().flow());
        }
        for (Subquery subquery : node.subqueries()) {
            if (subquery.kind() != Subquery.Kind.SCALAR && !outcome(subquery).isKnown()) {
                return outcome(subquery);
            }
        }
        Optional<String> obstacle = measured ? Optional.empty() : UnknownCosts.reason(node, readsDeclaredTable);
        if (obstacle.isPresent()) {
            return Fact.unknown(obstacle.get());
        }
        try {
            return Fact.of(OperatorEstimate.of(
                    new OperatorInputs(plan, node, flows, this::outcome, settings, measured, !unfiltered)));
        } catch (RuntimeException e) {
            // An unknown cost would leave the verdict to the shape alone. The cause's message may quote a secret.
            IllegalStateException fault = new IllegalStateException("PlanUnit could not estimate the cost of "
                    + node.name() + ". Please report this fault with the query: " + Secrets.redact(e.toString()));
            fault.setStackTrace(e.getStackTrace());
            throw fault;
        }
    }

    private PlanCost walkDown() {
        Map<Node, Fact<OperatorCost>> costs = new IdentityHashMap<>(outcomes.size());
        Map<Node, Demand> demands = new IdentityHashMap<>();
        List<PlanCost.Guess> guesses = new ArrayList<>();
        for (Node node : plan.index().nodes()) {
            Fact<OperatorEstimate> outcome = outcome(node);
            if (outcome.isKnown()) {
                costs.put(node, Fact.of(asDemanded(node, outcome.value(), demands)));
                outcome.value().guessedShare().ifPresent(share -> guesses.add(new PlanCost.Guess(node, share)));
            } else {
                costs.put(node, Fact.unknown(outcome.whyUnknown()));
            }
        }
        return new PlanCost(plan, costs, measured, measured ? List.of() : guesses);
    }

    /** Returns the cost of the part of an operator's output that is asked for, and notes that demand for its children. */
    private OperatorCost asDemanded(Node node, OperatorEstimate estimate, Map<Node, Demand> demands) {
        Flow flow = estimate.flow();
        Charges charges = estimate.charges();
        Node parent = plan.index().parent(node);
        List<Hazard> hazards = new ArrayList<>(estimate.possibleHazards());
        if (!plan.runs(node)) {
            boolean isRead = parent != null && plan.runs(parent);
            return new OperatorCost(flow, isRead ? Map.of(Measure.WORK, charges.readingWork) : Map.of(), List.of());
        } else if (parent == null && !(node instanceof Write)) {
            // Whoever asked for the rows takes each of them.
            charges.add(flow.rows, Nanos.RESULT_ROW);
            charges.add(flow.bytes(), Nanos.COPY_BYTE);
            if (QueryFacts.of(plan).isCollected()) {
                hazards.add(DriverLimits.ofResult(node, settings, flow));
            }
        }
        // The metrics of a run already show where it stopped.
        Demand demand = parent == null || measured
                ? Demand.ALL
                : demands.getOrDefault(parent, Demand.ALL).on(node, flow, parent, parent == plan.root());
        demands.put(node, demand);
        // A shuffle is written in full, but a limit right above it keeps its one task from reading all that.
        boolean stopsEarly = demand.rows().likely() < 1 && (!(node instanceof Exchange) || parent instanceof Limit);
        return new OperatorCost(flow, demand.applyTo(node, charges), stopsEarly ? List.of() : hazards);
    }
}
