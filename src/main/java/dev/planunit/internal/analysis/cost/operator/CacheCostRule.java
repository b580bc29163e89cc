package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.Nanos;
import dev.planunit.internal.analysis.cost.flow.ComputedColumns;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.RowWidths;
import dev.planunit.plan.Cache;
import dev.planunit.plan.Reuse;

/** The first use of a cache fills it, and each use reads it. */
public record CacheCostRule(Cache cache, OperatorInputs inputs) implements CostRule {
    @Override
    public Flow output() {
        return inputs.first().withColumns(ComputedColumns.of(cache.expressions(), inputs.first()));
    }

    @Override
    public void charge(Flow output, Charges charges) {
        Flow input = inputs.first();
        if (!(cache.children().get(0) instanceof Reuse)) {
            charges.add(input.rows, nanosToStore(input));
        }
        charges.add(input.rows, nanosToRead(output));
    }

    /** The share of a first use's work that goes into storing the rows. */
    public static double storingShare(Flow input, Flow output) {
        return nanosToStore(input) / (nanosToStore(input) + nanosToRead(output));
    }

    private static double nanosToStore(Flow input) {
        return Nanos.CACHE_VALUE * input.columns.size() + Nanos.COPY_BYTE * RowWidths.inMemory(input.columns);
    }

    private static double nanosToRead(Flow output) {
        return Nanos.SCAN_ROW + 2 * Nanos.DECODE_VALUE * output.columns.size();
    }
}
