package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.RowPaths;
import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.Nanos;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.ColumnEstimate;
import dev.planunit.internal.analysis.cost.flow.ComputedColumns;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.Groups;
import dev.planunit.plan.Window;
import dev.planunit.plan.WindowGroupLimit;
import java.util.List;

/** A group limit keeps the first rows of each partition of a window. Every group keeps a row, so the keys keep their values. */
record GroupLimitCostRule(WindowGroupLimit limit, OperatorInputs inputs) implements CostRule {
    @Override
    public Flow output() {
        Flow input = inputs.first();
        List<ColumnEstimate> keys = ComputedColumns.of(limit.partitionKeys(), input);
        Amount groups = WindowCostRule.partitions(limit.partitionKeys(), input);
        if (limit.partial()) {
            groups = Groups.perTask(keys, groups, input);
        }
        Amount withoutTies = groups.times(limit.limit());
        List<ColumnEstimate> tying = tyingKeys(input);
        double tied = tying.isEmpty() ? 0 : limit.limit() * Groups.sameGroupChance(tying);
        if (tied * input.rows.likely() > withoutTies.likely()) {
            Flow ties =
                    input.mapColumns(column -> tying.contains(column) ? column.withKnownValues(limit.limit()) : column);
            return ties.withRows(inputs.rows(input.rows.times(Math.min(1, tied))));
        }
        // A frequent key, and null, keep no more rows than any other.
        Flow even = input.mapColumns(column -> keys.contains(column) ? column.withEqualGroups() : column);
        return even.withRows(inputs.rows(withoutTies.min(input.rows)));
    }

    /** The sort keys of the window above, if its ranking gives equal rows the same number. */
    private List<ColumnEstimate> tyingKeys(Flow input) {
        return RowPaths.firstAbove(inputs.plan(), limit, node -> !(node instanceof Window))
                .map(Window.class::cast)
                .filter(window -> window.functions().stream().noneMatch(WindowCostRule::isRowNumber))
                .map(window -> ComputedColumns.of(window.orderKeys(), input))
                .orElse(List.of());
    }

    @Override
    public void charge(Flow output, Charges charges) {
        charges.add(inputs.first().rows, Nanos.MERGE_ROW);
    }
}
