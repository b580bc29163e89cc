package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.Nanos;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.plan.Sample;

/** A sample draws a number for each row, and keeps its fraction of them. */
record SampleCostRule(Sample sample, OperatorInputs inputs) implements CostRule {
    @Override
    public Flow output() {
        return inputs.first().thinnedTo(inputs.rows(inputs.first().rows.times(sample.fraction())));
    }

    @Override
    public void charge(Flow output, Charges charges) {
        charges.add(inputs.first().rows, Nanos.SCAN_ROW);
    }
}
