package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.Nanos;
import dev.planunit.internal.analysis.cost.flow.ComputedColumns;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.plan.Cache;
import dev.planunit.plan.Reuse;

/** The first use of a cache fills it, and each use reads it. */
record CacheCostRule(Cache cache, OperatorInputs inputs) implements CostRule {
    @Override
    public Flow output() {
        return inputs.first().withColumns(ComputedColumns.of(cache.expressions(), inputs.first()));
    }

    @Override
    public void charge(Flow output, Charges charges) {
        Flow input = inputs.first();
        if (!(cache.children().get(0) instanceof Reuse)) {
            charges.add(input.rows, Nanos.CACHE_VALUE * input.columns.size());
            charges.add(input.bytes(), Nanos.COPY_BYTE);
        }
        charges.add(input.rows, Nanos.SCAN_ROW + 2 * Nanos.DECODE_VALUE * output.columns.size());
    }
}
