package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.ExpressionWork;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.charge.Hazards;
import dev.planunit.internal.analysis.cost.charge.Nanos;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.ColumnEstimate;
import dev.planunit.internal.analysis.cost.flow.ColumnType;
import dev.planunit.internal.analysis.cost.flow.ComputedColumns;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.GroupedColumns;
import dev.planunit.internal.analysis.cost.flow.Groups;
import dev.planunit.internal.analysis.cost.flow.RowWidths;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Expression;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The groups and the work of one step of an aggregation. */
final class AggregateCostRule implements CostRule {
    /** The default of spark.sql.objectHashAggregate.sortBased.fallbackThreshold, beyond which such an aggregate sorts. */
    private static final int MOST_OBJECT_GROUPS = 128;

    private static final Set<String> ADDING = Set.of("sum", "avg", "mean", "try_sum", "try_avg");

    private final Aggregate aggregate;
    private final Flow input;
    private final List<ColumnEstimate> keys;

    /** The aggregate lists its keys, then its functions, and then what it puts out. */
    private final List<Expression> keysAndCalls;

    private final List<Expression> results;
    private final Amount groups;

    /** The keys with the functions' states or results. */
    private final Flow grouped;

    AggregateCostRule(Aggregate aggregate, OperatorInputs inputs) {
        this.aggregate = aggregate;
        input = inputs.first();
        keys = ComputedColumns.of(aggregate.keys(), input);
        keysAndCalls = aggregate.expressions().stream()
                .limit(keys.size() + aggregate.functions().size())
                .toList();
        results = aggregate.expressions().stream().skip(keysAndCalls.size()).toList();

        // Each grouping set has its own keys.
        Amount inAll = Amount.ZERO;
        Amount inTasks = Amount.ZERO;
        boolean wasCounted = !isPartial() && input.groups != null;
        for (Flow copy : wasCounted ? List.<Flow>of() : groupingSets()) {
            List<ColumnEstimate> own = copy == input ? keys : ComputedColumns.of(aggregate.keys(), copy);
            Amount found = own.isEmpty() ? Amount.ONE : Groups.of(own, copy.rows);
            inAll = inAll.plus(found);
            inTasks = isPartial() ? inTasks.plus(Groups.perTask(own, found, copy)) : inTasks;
        }
        groups = wasCounted ? Objects.requireNonNull(input.groups).min(input.rows) : inAll;
        Amount rows = inputs.rows(isPartial() ? inTasks : groups);
        List<Expression> calls = keysAndCalls.stream().skip(keys.size()).toList();
        grouped = new Flow(
                rows,
                GroupedColumns.of(aggregate, keys, calls, results, input, Math.max(1, rows.likely())),
                input.stage);
    }

    private boolean isPartial() {
        return aggregate.step() == Aggregate.Step.PARTIAL;
    }

    private List<Flow> groupingSets() {
        return input.copies.isEmpty() ? List.of(input) : input.copies;
    }

    @Override
    public Flow output() {
        return new Flow(
                grouped.rows,
                ComputedColumns.of(results, grouped),
                input.stage,
                isPartial() ? groups : null,
                List.of());
    }

    @Override
    public void charge(Flow output, Charges charges) {
        double perRow = ExpressionWork.of(keysAndCalls, input);
        for (Expression function : aggregate.functions()) {
            perRow += updating(function, input.rows.likely() / Math.max(1, output.rows.likely()));
        }
        if (!keys.isEmpty()) {
            perRow += aggregate.strategy() == Aggregate.Strategy.SORT
                    ? Nanos.MERGE_ROW
                    : Nanos.lookUp(keys, output.rowsPerTask());
        }
        if (aggregate.strategy() == Aggregate.Strategy.OBJECT_HASH && output.rowsPerTask() > MOST_OBJECT_GROUPS) {
            perRow += Nanos.sort(keys, input.rowsPerTask(), RowWidths.inMemory(input.columns));
        }
        charges.add(input.rows, perRow);
        charges.add(output.rows, Nanos.HASH_INSERT + ExpressionWork.of(results, grouped));
        charges.add(output.bytes(), 2 * Nanos.COPY_BYTE);
    }

    private double updating(Expression function, double rowsEach) {
        String name = function.name();
        if (GroupedColumns.isExactPercentile(function) && input.groups == null) {
            ColumnEstimate value = ComputedColumns.of(function.children().get(0), input);
            double different = GroupedColumns.gatheredValues(function, value, rowsEach) / Math.max(1, rowsEach);
            return Nanos.PERCENTILE_ROW + Nanos.PERCENTILE_VALUE * different;
        } else if (name.startsWith("collect_")) {
            return Nanos.AGGREGATE_OBJECT
                    + (name.equals("collect_set") ? Nanos.AGGREGATE_SET * RowWidths.bits(rowsEach) : 0);
        } else if (GroupedColumns.gathers(function) || name.equals("aggregator")) {
            return Nanos.AGGREGATE_SKETCH;
        } else if (name.startsWith("approx")) {
            return Nanos.AGGREGATE_OBJECT;
        }
        return addsLargeDecimals(function) && !keys.isEmpty() ? Nanos.DECIMAL_SUM : Nanos.AGGREGATE_VALUE;
    }

    /** A sum has ten digits more than its argument, and beyond 18 is no longer a long. */
    private boolean addsLargeDecimals(Expression function) {
        if (!ADDING.contains(function.name()) || function.children().isEmpty()) {
            return false;
        }
        ColumnType type = ComputedColumns.of(function.children().get(0), input).type();
        return type == ColumnType.DECIMAL || type == ColumnType.LARGE_DECIMAL;
    }

    /** Only the first step still sees which keys are frequent, so it answers for the state that the last one builds. */
    @Override
    public List<Hazard> hazards(Flow output) {
        if (input.groups != null) {
            return List.of();
        }
        return aggregate.functions().stream()
                .filter(GroupedColumns::gathers)
                .map(function -> Hazards.ofRow(
                        aggregate,
                        Groups.largest(keys, input.rows)
                                .map(rows -> GroupedColumns.gatheredBytes(function, input, rows)),
                        function.name()))
                .max(Comparator.comparingDouble(hazard -> hazard.amount().likely()))
                .stream()
                .toList();
    }
}
