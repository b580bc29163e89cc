package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.ExpressionWork;
import dev.planunit.internal.analysis.cost.charge.Nanos;
import dev.planunit.internal.analysis.cost.flow.ComputedColumns;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.Groups;
import dev.planunit.internal.analysis.cost.flow.RowWidths;
import dev.planunit.plan.Sort;

/** A sort keeps its rows, and tears apart the runs that are longer than those of its keys. */
record SortCostRule(Sort sort, OperatorInputs inputs) implements CostRule {
    @Override
    public Flow output() {
        double run = Groups.run(ComputedColumns.of(sort.keys(), inputs.first()));
        return inputs.first().mapColumns(column -> column.withRun(Math.min(column.run(), run)));
    }

    @Override
    public void charge(Flow output, Charges charges) {
        Flow input = inputs.first();
        double sorting = Nanos.sort(
                ComputedColumns.of(sort.keys(), input), input.rowsPerTask(), RowWidths.inMemory(input.columns));
        charges.add(input.rows, sorting + ExpressionWork.of(sort.keys(), input));
    }
}
