package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.OperatorTraits;
import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.ExpressionWork;
import dev.planunit.internal.analysis.cost.flow.ComputedColumns;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.plan.Project;

/** A projection keeps its rows and evaluates its expressions for each. */
record ProjectCostRule(Project project, OperatorInputs inputs) implements CostRule {
    @Override
    public Flow output() {
        boolean keepsColumns = project.expressions().isEmpty() || OperatorTraits.isObserve(project);
        Flow input = inputs.first();
        return keepsColumns ? input : input.withColumns(ComputedColumns.of(project.expressions(), input));
    }

    @Override
    public void charge(Flow output, Charges charges) {
        charges.add(output.rows, ExpressionWork.of(project.expressions(), inputs.first()));
    }
}
