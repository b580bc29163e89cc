package dev.planunit.internal.outline.fromplan;

import dev.planunit.internal.analysis.Evidence;
import dev.planunit.internal.analysis.FilterPlacement;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.analysis.cost.OperatorCost;
import dev.planunit.internal.analysis.cost.PlanCost;
import dev.planunit.internal.analysis.cost.SharedCaches;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.outline.Basis;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.OutlineNode;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Write;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Adds to an outline what each line costs, with the operators that have no line of their own counted in. */
final class Measurements {
    private static final Map<Measure, Quantity> VOLUMES = Map.of(
            Measure.BYTES_READ, Quantity.READ,
            Measure.BYTES_SHUFFLED, Quantity.SHUFFLED,
            Measure.BYTES_BROADCAST, Quantity.BROADCAST,
            Measure.FILES_WRITTEN, Quantity.FILES);
    private static final List<Quantity> SCENARIOS =
            List.of(Quantity.LEAST_WORK, Quantity.MOST_WORK, Quantity.UNFILTERED_WORK);

    private final Plan plan;
    private final SharedCaches caches;
    private final Map<Node, OutlineNode> lines = new IdentityHashMap<>();
    private final Map<OutlineNode, Node> tops = new IdentityHashMap<>();

    Measurements(Plan plan, SharedCaches caches) {
        this.caches = caches;
        this.plan = plan;
    }

    /** Notes that the line stands for the node's work. */
    void count(Node node, OutlineNode line) {
        lines.putIfAbsent(node, line);
    }

    /** Notes that the line puts out the node's rows. */
    void show(Node node, OutlineNode line) {
        tops.put(line, node);
    }

    /** Returns what the figures depend on, if they are estimates. */
    Optional<Basis> addTo(Outline outline, LocalDate machineDate) {
        if (!hasCost()) {
            return Optional.empty();
        }
        PlanCost cost = PlanCost.of(plan);
        Map<OutlineNode, List<Node>> parts = new IdentityHashMap<>();
        Map<Node, OutlineNode> owners = new IdentityHashMap<>();
        for (Node node : plan.nodes(Node.class)) {
            // What Spark derives to prune or filter for a join belongs to the line that it serves.
            OutlineNode line =
                    lines.getOrDefault(node, plan.parent(node).map(owners::get).orElse(outline.root()));
            owners.put(node, line);
            parts.computeIfAbsent(line, first -> new ArrayList<>(2)).add(node);
        }
        tops.forEach((line, top) -> {
            List<Node> nodes = parts.getOrDefault(line, List.of());
            if (cost.of(top).isKnown()
                    && nodes.stream().allMatch(node -> cost.of(node).isKnown())) {
                measure(line, nodes, cost);
                line.setFigure(Quantity.ROWS, cost.of(top).value().rows().likely());
            }
        });
        if (cost.isMeasured()) {
            return Optional.empty();
        }
        List<Node> written =
                plan.nodes(Node.class).stream().filter(lines::containsKey).toList();
        describeData(written);
        return Optional.of(Bases.of(plan, written, outline, machineDate));
    }

    /** What a run measured on a fixture's few rows says nothing of production. */
    private boolean hasCost() {
        if (Evidence.readsDeclaredTable(plan)) {
            return true;
        } else if (plan.root() instanceof Write delete && delete.children().isEmpty()) {
            return delete.replaced()
                    .map(rows -> rows.volume().isKnown() && !rows.conditions().isEmpty())
                    .orElse(false);
        } else if (plan.nodes(Scan.class).isEmpty() && Evidence.readsTables(plan)) {
            // An answer from metadata costs the same at any size.
            return true;
        }
        return (plan.context().stage() == PlanContext.Stage.EXECUTED
                        || Operator.of(plan.root()).metrics().isKnown())
                && PlanCost.of(plan).isMeasured()
                && PlanCost.of(plan).knownPart(Measure.BYTES_READ).likely() >= Thresholds.NOTABLE_BYTES;
    }

    private void measure(OutlineNode line, List<Node> nodes, PlanCost ofPlan) {
        Map<Quantity, Double> sums = new EnumMap<>(Quantity.class);
        Amount work = Amount.ZERO;
        double unfilteredWork = 0;
        for (Node node : nodes) {
            OperatorCost cost = ofPlan.of(node).value();
            double share = caches.shareOf(node);
            unfilteredWork +=
                    share * ofPlan.unfiltered().of(node).value().work().likely();
            work = work.plus(cost.work().times(share));
            cost.measures().forEach((measure, amount) -> {
                Quantity quantity = VOLUMES.get(measure);
                if (quantity != null) {
                    sums.merge(quantity, share * amount.likely(), Double::sum);
                }
            });
            for (Hazard hazard : cost.possibleHazards()) {
                double load = hazard.load();
                sums.merge(loadOf(hazard.kind()), load < Thresholds.NOTABLE_LOAD_PERCENT ? 0 : load, Math::max);
                if (hazard.kind().overloadsTask() && load >= Thresholds.NOTABLE_LOAD_PERCENT) {
                    sums.merge(Quantity.LARGEST_TASK, hazard.amount().likely(), Math::max);
                }
            }
        }
        sums.values().removeIf(sum -> sum < 1);
        sums.put(Quantity.WORK, work.likely());
        sums.put(Quantity.LEAST_WORK, work.low());
        sums.put(Quantity.MOST_WORK, work.high());
        sums.put(Quantity.UNFILTERED_WORK, unfilteredWork);
        sums.forEach(line::setFigure);
        SCENARIOS.forEach(scenario -> line.figures().remove(scenario, line.figure(Quantity.WORK)));
        if (work.missing() != null || line.figures().containsKey(Quantity.UNFILTERED_WORK)) {
            line.setFigure(Quantity.GUESSED, 1);
        }
    }

    private static Quantity loadOf(Hazard.Kind kind) {
        return switch (kind) {
            case OVERLOADED_TASK, FEW_KEY_VALUES, NULL_KEYS, HOT_KEY -> Quantity.TASK_LOAD;
            case OVERSIZED_ROW -> Quantity.ROW_LOAD;
            case OVERSIZED_RESULT -> Quantity.RESULT_LOAD;
            case OVERSIZED_BROADCAST -> Quantity.BROADCAST_LOAD;
            case ALL_PAIRS -> Quantity.PAIR_LOAD;
            case SMALL_FILES -> Quantity.FILE_LOAD;
        };
    }

    /** Adds what each scan selects, what each overwrite replaces, and by which conditions each line drops rows. */
    private void describeData(List<Node> written) {
        Map<OutlineNode, List<Expression>> conditions = new IdentityHashMap<>();
        for (Node node : written) {
            OutlineNode line = Objects.requireNonNull(lines.get(node));
            if (node instanceof Scan scan && scan.table().sizeDeclared()) {
                Selections.describe(plan, scan, line);
            } else if (node instanceof Write write) {
                write.replaced()
                        .optional()
                        .filter(rows -> !rows.conditions().isEmpty())
                        .flatMap(rows -> rows.volume().optional())
                        .ifPresent(volume -> line.setFigure(Quantity.REPLACED, (double) volume.bytes()));
            }
            conditionsOf(node).stream()
                    .filter(test -> !Predicates.isNullCheck(test) && test.kind() != Expression.Kind.RUNTIME_FILTER)
                    .forEach(test -> conditions
                            .computeIfAbsent(line, first -> new ArrayList<>())
                            .add(test));
        }
        // With the machine's date as today, the dates in a condition move each day.
        boolean withDates = !"now".equals(plan.context().settings().get(QueryFacts.TODAY));
        conditions.forEach(
                (line, tests) -> line.setFigure(Quantity.CONDITIONS, ConstantDigests.ofConditions(tests, withDates)));
    }

    private List<Expression> conditionsOf(Node node) {
        if (node instanceof Filter filter) {
            return filter.condition().conjuncts();
        } else if (node instanceof Join join
                && (join.type() == JoinType.LEFT_ANTI || join.type() == JoinType.LEFT_SEMI)) {
            return Stream.concat(join.left().keys().stream(), join.condition().stream())
                    .toList();
        } else if (node instanceof Scan scan
                && FilterPlacement.filterOf(plan, scan).isEmpty()) {
            return scan.pushedFilters().orElse(List.of());
        }
        return List.of();
    }
}
