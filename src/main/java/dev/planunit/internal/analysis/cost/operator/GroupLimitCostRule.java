package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.Nanos;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.ComputedColumns;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.Groups;
import dev.planunit.plan.WindowGroupLimit;

/** A group limit keeps the first rows of each partition of a window. Every group keeps a row, so the keys keep their values. */
record GroupLimitCostRule(WindowGroupLimit limit, OperatorInputs inputs) implements CostRule {
    @Override
    public Flow output() {
        Flow input = inputs.first();
        Amount groups = WindowCostRule.partitions(limit.partitionKeys(), input);
        if (limit.partial()) {
            groups = Groups.perTask(ComputedColumns.of(limit.partitionKeys(), input), groups, input);
        }
        return input.withRows(inputs.rows(groups.times(limit.limit()).min(input.rows)));
    }

    @Override
    public void charge(Flow output, Charges charges) {
        charges.add(inputs.first().rows, Nanos.MERGE_ROW);
    }
}
