package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.DriverLimits;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.charge.Nanos;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.ColumnEstimate;
import dev.planunit.internal.analysis.cost.flow.ComputedColumns;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.RowWidths;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Join;
import dev.planunit.plan.Metric;
import java.util.List;

/** A broadcast collects its rows on the driver, and builds a table of them for every task. */
record BroadcastCostRule(Exchange exchange, OperatorInputs inputs) implements CostRule {
    @Override
    public Flow output() {
        Flow input = inputs.first();
        return new Flow(inputs.rows(input.rows), ShuffleCostRule.placed(exchange, List.of(), input), input.stage);
    }

    @Override
    public void charge(Flow output, Charges charges) {
        double perByte = Nanos.SHUFFLE_WRITE_BYTE + Nanos.SHUFFLE_READ_BYTE;
        charges.add(
                output.rows, Nanos.HASH_INSERT + Nanos.SHUFFLE_READ_ROW + perByte * RowWidths.inMemory(output.columns));
        charges.record(Measure.BYTES_BROADCAST, bytes());
    }

    @Override
    public List<Hazard> hazards(Flow output) {
        return List.of(DriverLimits.ofBroadcast(
                exchange, inputs.settings(), collected(), keys(), inputs.isMeasured(), bytes()));
    }

    private Flow collected() {
        return inputs.first().withRows(inputs.rows(inputs.first().rows));
    }

    private Amount bytes() {
        return inputs.measuredOr(Metric.BROADCAST_BYTES, DriverLimits.broadcastBytes(collected(), keys()));
    }

    /** The keys of the join that it serves. */
    private List<ColumnEstimate> keys() {
        if (!(inputs.plan().causeOf(exchange).node().orElse(exchange) instanceof Join join)) {
            return List.of();
        }
        return ComputedColumns.of(
                join.operand(join.broadcastSide().orElse(Join.Side.RIGHT)).keys(), inputs.first());
    }
}
