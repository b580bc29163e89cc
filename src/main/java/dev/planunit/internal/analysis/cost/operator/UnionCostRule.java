package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.UnitedColumns;

/** A union has the rows and the tasks of all its inputs. */
record UnionCostRule(OperatorInputs inputs) implements CostRule {
    @Override
    public Flow output() {
        Amount rows = Amount.ZERO;
        Amount bytes = Amount.ZERO;
        double tasks = 0;
        for (Flow input : inputs.flows()) {
            rows = rows.plus(input.rows);
            bytes = bytes.plus(input.stage.input());
            tasks += input.stage.tasks();
        }
        return new Flow(rows, UnitedColumns.of(inputs.flows()), new Flow.Stage(tasks, bytes));
    }
}
