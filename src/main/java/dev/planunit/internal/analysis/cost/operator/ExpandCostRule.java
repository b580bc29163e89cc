package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.ExpressionWork;
import dev.planunit.internal.analysis.cost.charge.Nanos;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.ColumnEstimate;
import dev.planunit.internal.analysis.cost.flow.ComputedColumns;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.Periods;
import dev.planunit.internal.analysis.cost.flow.UnitedColumns;
import dev.planunit.internal.model.SizeFacts;
import dev.planunit.plan.Expand;
import dev.planunit.plan.Expression;
import java.util.ArrayList;
import java.util.List;

/** An Expand makes several copies of each row, and each carries the row's other columns along. */
record ExpandCostRule(Expand expand, OperatorInputs inputs) implements CostRule {
    @Override
    public Flow output() {
        Flow input = inputs.first();
        SizeFacts facts = inputs.facts();
        List<Flow> copies = new ArrayList<>();
        for (List<Expression> projection : facts.projections()) {
            List<ColumnEstimate> columns = ComputedColumns.of(projection, input);
            for (int i = 0; i < columns.size(); i++) {
                columns.set(i, columns.get(i).as(facts.output().get(i)));
            }
            copies.add(input.withColumns(columns));
        }
        // The copies for a sliding window() all fall into the same windows, while grouping sets each have their own
        // groups.
        boolean slides = facts.projections().stream()
                .limit(1)
                .flatMap(List::stream)
                .anyMatch(value -> Periods.isTimeWindow(value.unwrapped()));
        Amount rows = inputs.rows(input.rows.times(expand.copies()));
        return new Flow(
                rows,
                copies.isEmpty() ? input.columns : UnitedColumns.of(copies),
                input.stage,
                null,
                slides ? List.of() : copies);
    }

    @Override
    public void charge(Flow output, Charges charges) {
        charges.add(inputs.first().rows, ExpressionWork.of(expand.expressions(), inputs.first()));
        charges.add(output.rows, Nanos.SCAN_ROW + output.columns.size());
    }
}
