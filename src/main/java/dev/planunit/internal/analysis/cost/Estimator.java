package dev.planunit.internal.analysis.cost;

import dev.planunit.internal.analysis.PlanAnalysis;
import dev.planunit.internal.analysis.RowChanges;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.PlanWalk;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.internal.text.Secrets;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Cache;
import dev.planunit.plan.Coalesce;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Expand;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Generate;
import dev.planunit.plan.Input;
import dev.planunit.plan.Join;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.PlanContext;
import dev.planunit.plan.Project;
import dev.planunit.plan.Reuse;
import dev.planunit.plan.Sample;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Sort;
import dev.planunit.plan.Subquery;
import dev.planunit.plan.Union;
import dev.planunit.plan.UnknownOperator;
import dev.planunit.plan.Window;
import dev.planunit.plan.WindowGroupLimit;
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
import org.jspecify.annotations.Nullable;

/** Goes through a plan twice: upwards for the rows that each operator puts out, then downwards for those that are used. */
final class Estimator {
    private final PlanAnalysis plan;
    private final CostSettings settings;
    private final boolean measured;
    private final boolean unfiltered;
    private final boolean readsDeclaredTable;

    private final Map<Node, Outcome> outcomes;

    /** Either the first two, or the reason why they are unknown. */
    private record Outcome(@Nullable Flow flow, @Nullable Tally tally, String whyUnknown) {}

    private Estimator(PlanAnalysis plan, boolean unfiltered) {
        this.unfiltered = unfiltered;
        this.plan = plan;
        settings = CostSettings.of(QueryFacts.of(plan));
        measured =
                Operator.of(plan.root()).metrics().isKnown() || plan.context().stage() == PlanContext.Stage.EXECUTED;
        readsDeclaredTable =
                plan.nodes(Scan.class).stream().anyMatch(scan -> scan.table().sizeDeclared());
        outcomes = new IdentityHashMap<>(plan.index().nodes().size());
    }

    /** With {@code unfiltered}, each filter and anti join whose effect is a guess keeps all its rows. */
    static PlanCost estimate(PlanAnalysis plan, boolean unfiltered) {
        Estimator estimator = new Estimator(plan, unfiltered);
        estimator.walkUp();
        return estimator.walkDown();
    }

    /** What each operator puts out, which the cost itself does not keep. */
    static Function<Node, Fact<Flow>> flows(PlanAnalysis plan) {
        Estimator estimator = new Estimator(plan, false);
        estimator.walkUp();
        return node -> {
            Outcome outcome = estimator.outcome(node);
            return outcome.flow == null ? Fact.unknown(outcome.whyUnknown) : Fact.of(outcome.flow);
        };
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

    private Outcome outcome(Node node) {
        return Objects.requireNonNull(outcomes.get(node));
    }

    private Outcome outcomeOf(Node node) {
        List<Flow> inputs = new ArrayList<>(2);
        for (Node input : PlanWalk.inputs(node)) {
            Outcome below = outcome(input);
            if (below.flow == null) {
                return below;
            }
            inputs.add(below.flow);
        }
        for (Subquery subquery : node.subqueries()) {
            if (subquery.kind() != Subquery.Kind.SCALAR && outcome(subquery).flow == null) {
                return outcome(subquery);
            }
        }
        Optional<String> obstacle = measured ? Optional.empty() : whyUnknown(node);
        if (obstacle.isPresent()) {
            return new Outcome(null, null, obstacle.get());
        }
        Tally tally = new Tally(node, inputs, below -> outcome(below).flow, settings, measured, unfiltered);
        try {
            Flow flow = estimate(node, tally);
            tally.measures.computeIfPresent(Measure.WORK, (measure, work) -> work.times(ExpressionWork.doubt(node)));
            return new Outcome(flow, tally, "");
        } catch (RuntimeException e) {
            // An unknown cost would leave the verdict to the shape alone. The cause's message may quote a secret.
            IllegalStateException fault = new IllegalStateException("PlanUnit could not estimate the cost of "
                    + node.name() + ". Please report this fault with the query: " + Secrets.redact(e.toString()));
            fault.setStackTrace(e.getStackTrace());
            throw fault;
        }
    }

    private Optional<String> whyUnknown(Node node) {
        if (node instanceof ScanNode scan) {
            return scan.selection().isKnown() || (readsDeclaredTable && Scans.readsSmallFiles(scan))
                    ? Optional.empty()
                    : Optional.of(scan.selection().whyUnknown());
        } else if (node instanceof Input input) {
            return Inputs.whyUnknown(input, readsDeclaredTable);
        } else if (node instanceof UnknownOperator) {
            return Optional.of("PlanUnit does not know the operator " + node.name());
        } else if (node instanceof Write write && !write.complete()) {
            return Optional.of(node.name() + " plans its work only when it runs");
        } else if (node instanceof Cache && node.children().isEmpty()) {
            return Optional.of("the plan does not show how the cache is filled");
        }
        return Optional.empty();
    }

    private Flow estimate(Node node, Tally tally) {
        if (node instanceof ScanNode scan) {
            return scan.selection().isKnown()
                    ? Scans.estimate(scan, scan.selection().value(), tally)
                    : Scans.ofUndeclared(scan, tally);
        } else if (node instanceof Input input) {
            return Inputs.estimate(input, tally);
        } else if (tally.inputs().isEmpty()) {
            return Inputs.of(node, tally.measuredOr(Metric.OUTPUT_ROWS, Amount.ZERO));
        } else if (node instanceof Project project) {
            return RowOperators.project(project, tally);
        } else if (node instanceof Filter filter) {
            return Filters.estimate(filter, tally);
        } else if (node instanceof Exchange exchange) {
            return exchange.isShuffle() ? Exchanges.shuffle(exchange, tally) : Exchanges.broadcast(exchange, tally);
        } else if (node instanceof Join join) {
            return Joins.estimate(join, RowChanges.isMergeJoin(plan, join), tally);
        } else if (node instanceof Aggregate aggregate) {
            return Aggregates.estimate(aggregate, tally);
        } else if (node instanceof Sort sort) {
            return RowOperators.sort(sort, tally);
        } else if (node instanceof Reuse reuse) {
            return reuse(reuse, tally);
        } else if (node instanceof Limit limit) {
            return RowOperators.limit(limit, tally);
        } else if (node instanceof Union) {
            return Unions.estimate(tally);
        } else if (node instanceof Window window) {
            return Windows.estimate(window, tally);
        } else if (node instanceof WindowGroupLimit limit) {
            return Windows.groupLimit(limit, tally);
        } else if (node instanceof Expand expand) {
            return Multipliers.expand(expand, tally);
        } else if (node instanceof Generate generate) {
            return Multipliers.generate(generate, tally);
        } else if (node instanceof Coalesce coalesce) {
            return TaskLoads.coalesce(coalesce, tally);
        } else if (node instanceof Sample sample) {
            return RowOperators.sample(sample, tally);
        } else if (node instanceof Cache cache) {
            return RowOperators.cache(cache, tally);
        } else if (node instanceof OpaqueCode code) {
            return RowOperators.opaque(code, tally);
        } else if (node instanceof Write write) {
            return Writes.estimate(write, tally);
        }
        return tally.input().withRows(tally.measuredOr(Metric.OUTPUT_ROWS, tally.input().rows));
    }

    private Flow reuse(Reuse reuse, Tally tally) {
        tally.record(Measure.WORK, Objects.requireNonNull(outcome(reuse.original()).tally).readingWork);
        Flow original = tally.input();
        return reuse.expressions().isEmpty()
                ? original
                : original.withColumns(ComputedColumns.of(reuse.expressions(), original));
    }

    private PlanCost walkDown() {
        Map<Node, Fact<OperatorCost>> costs = new IdentityHashMap<>(outcomes.size());
        Map<Node, Demand> demands = new IdentityHashMap<>();

        for (Node node : plan.index().nodes()) {
            Outcome outcome = outcome(node);
            if (outcome.flow == null || outcome.tally == null) {
                costs.put(node, Fact.unknown(outcome.whyUnknown));
                continue;
            }
            Node parent = plan.index().parent(node);
            Map<Measure, Amount> measures;
            List<Hazard> risks = List.of();
            if (plan.runs(node)) {
                if (parent == null && !(node instanceof Write)) {
                    // Whoever asked for the rows takes each of them.
                    outcome.tally.charge(outcome.flow.rows, Nanos.RESULT_ROW);
                    outcome.tally.charge(outcome.flow.bytes(), Nanos.COPY_BYTE);
                }
                // The metrics of a run already show where it stopped.
                Demand demand = parent == null || measured
                        ? Demand.ALL
                        : demands.getOrDefault(parent, Demand.ALL)
                                .on(node, outcome.flow, parent, parent == plan.root());
                if (demand != Demand.ALL) {
                    demands.put(node, demand);
                }
                measures = demand.applyTo(outcome.tally);
                risks = demand.rows().likely() < 1 && !(node instanceof Exchange) ? risks : outcome.tally.risks;
            } else {
                measures = parent != null && plan.runs(parent)
                        ? Map.of(Measure.WORK, outcome.tally.readingWork)
                        : Map.of();
            }
            costs.put(node, Fact.of(new OperatorCost(outcome.flow, measures, risks)));
        }
        boolean hasGuessed = outcomes.values().stream().anyMatch(each -> each.tally != null && each.tally.hasGuessed);
        return new PlanCost(plan, costs, measured, hasGuessed && !measured);
    }
}
