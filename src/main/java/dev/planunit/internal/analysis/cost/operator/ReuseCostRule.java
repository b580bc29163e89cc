package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.flow.ComputedColumns;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.plan.Reuse;

/** A reused result is computed once, and only read again. */
record ReuseCostRule(Reuse reuse, OperatorInputs inputs) implements CostRule {
    @Override
    public Flow output() {
        Flow original = inputs.first();
        return reuse.expressions().isEmpty()
                ? original
                : original.withColumns(ComputedColumns.of(reuse.expressions(), original));
    }

    @Override
    public void charge(Flow output, Charges charges) {
        charges.record(
                Measure.WORK, inputs.below().apply(reuse.original()).value().charges().readingWork);
    }
}
