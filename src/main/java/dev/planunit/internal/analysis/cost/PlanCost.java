package dev.planunit.internal.analysis.cost;

import dev.planunit.internal.analysis.Duplicates;
import dev.planunit.internal.analysis.PlanAnalysis;
import dev.planunit.internal.analysis.cost.charge.CostSettings;
import dev.planunit.internal.analysis.cost.charge.DriverLimits;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.ColumnEstimate;
import dev.planunit.internal.analysis.cost.flow.ComputedColumns;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.data.MissingStatistic;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.plan.Cost;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Join;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A plan's cost with the ranges, the operators' parts and the hazards that the public {@link Cost} leaves out. */
public final class PlanCost implements Cost {
    /** Goes up with each release that estimates any plan differently, which makes snapshots out of date. */
    public static final int REVISION = 1;

    /** A filter or join of which only a guess tells what share of its rows it keeps. */
    public record Guess(Node node, Amount share) {}

    private final Plan plan;
    private final List<Guess> guesses;
    private final Fact<PlanCost> unfiltered;
    private final Map<Node, Fact<OperatorCost>> operators;
    private final List<Hazard> hazards = new ArrayList<>();
    private final boolean measured;
    private final Map<Measure, Amount> totals = new EnumMap<>(Measure.class);
    private String whyUnknown = "";

    PlanCost(PlanAnalysis plan, Map<Node, Fact<OperatorCost>> operators, boolean measured, List<Guess> guesses) {
        this.guesses = guesses;
        unfiltered = Fact.lazy(() -> Fact.of(guesses.isEmpty() ? this : Estimator.estimate(plan, true)));
        this.plan = plan;
        this.operators = operators;

        this.measured = measured;
        Map<MissingStatistic, Double> doubts = new LinkedHashMap<>();
        for (Node node : plan.nodes(Node.class)) {
            Fact<OperatorCost> cost = of(node);
            if (cost.isKnown()) {
                cost.value().measures().forEach((measure, amount) -> totals.merge(measure, amount, measure::combine));
                Amount work = cost.value().work();
                if (work.missing() != null) {
                    doubts.merge(work.missing(), work.atMost() - work.atLeast(), Double::sum);
                }
                for (Hazard hazard : cost.value().possibleHazards()) {
                    if (hazard.isOverLimit()) {
                        hazards.add(hazard);
                    }
                }
            } else if (whyUnknown.isEmpty()) {
                whyUnknown = cost.whyUnknown();
            }
        }
        doubts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .ifPresent(widest ->
                        totals.put(Measure.WORK, knownPart(Measure.WORK).lacking(widest.getKey())));
    }

    /** Of this very plan, so that of a captured query is an estimate. {@link Plan#cost()} gives what its run measured. */
    public static PlanCost of(Plan plan) {
        return PlanAnalysis.of(plan).answer(PlanCost.class, same -> Estimator.estimate(same, false));
    }

    public List<Guess> guesses() {
        return guesses;
    }

    /** The cost if each of the {@link #guesses} kept as many rows as it can. */
    public PlanCost unfiltered() {
        return unfiltered.value();
    }

    /** Unknown if the cost of any operator is. */
    public Fact<Amount> total(Measure measure) {
        return whyUnknown.isEmpty() ? Fact.of(knownPart(measure)) : Fact.unknown(whyUnknown);
    }

    /** The total of the operators whose cost is known. */
    public Amount knownPart(Measure measure) {
        return totals.getOrDefault(measure, Amount.ZERO);
    }

    public Fact<OperatorCost> of(Node node) {
        Fact<OperatorCost> cost = operators.get(node);
        if (cost == null && measured) {
            return Fact.unknown("only the operators of context().executed() are measured");
        } else if (cost == null) {
            throw new IllegalArgumentException(node.name() + " is not a node of this plan");
        }
        return cost;
    }

    /** Those over their limit, from the top of the plan down. Operators whose cost is unknown have none. */
    public List<Hazard> hazards() {
        return Collections.unmodifiableList(hazards);
    }

    public List<Hazard> hazards(Node node) {
        return of(node).map(OperatorCost::possibleHazards).orElse(List.of()).stream()
                .filter(Hazard::isOverLimit)
                .toList();
    }

    /** The limit that a broadcast of the join's side would break if it grew by the factor. Empty if the cost is unknown. */
    public Optional<Hazard> brokenBroadcastLimit(Join join, Join.Side side, double growth) {
        Node node = join.child(side);
        return of(Duplicates.runsInsteadOf(plan, node).orElse(node))
                .optional()
                .map(cost -> {
                    Flow grown = cost.flow().withRows(cost.rows().times(growth));
                    List<ColumnEstimate> keys =
                            ComputedColumns.of(join.operand(side).keys(), grown);
                    CostSettings settings = CostSettings.of(QueryFacts.of(plan));
                    return DriverLimits.ofBroadcast(
                            node, settings, grown, keys, false, DriverLimits.broadcastBytes(grown, keys));
                })
                .filter(Hazard::isOverLimit);
    }

    @Override
    public Fact<Long> bytesRead() {
        return likely(Measure.BYTES_READ);
    }

    @Override
    public Fact<Long> rowsShuffled() {
        return likely(Measure.ROWS_SHUFFLED);
    }

    @Override
    public Fact<Long> bytesShuffled() {
        return likely(Measure.BYTES_SHUFFLED);
    }

    @Override
    public Fact<Long> bytesBroadcast() {
        return likely(Measure.BYTES_BROADCAST);
    }

    @Override
    public Fact<Long> work() {
        return likely(Measure.WORK);
    }

    @Override
    public Fact<Long> largestTaskBytes() {
        return likely(Measure.LARGEST_TASK);
    }

    @Override
    public Fact<Long> filesWritten() {
        return likely(Measure.FILES_WRITTEN);
    }

    @Override
    public Fact<Long> rowsOf(Node node) {
        return of(node).map(cost -> cost.rows().rounded());
    }

    @Override
    public Fact<Double> shareOf(Node node) {
        Fact<OperatorCost> cost = of(node);
        return !cost.isKnown()
                ? Fact.unknown(cost.whyUnknown())
                : total(Measure.WORK)
                        .map(all -> all.likely() == 0 ? 0 : cost.value().work().likely() / all.likely());
    }

    @Override
    public boolean isMeasured() {
        return measured;
    }

    @Override
    public String toString() {
        return CostText.of(plan, this);
    }

    private Fact<Long> likely(Measure measure) {
        return total(measure).map(Amount::rounded);
    }
}
