package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.Nanos;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.ColumnEstimate;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.RowWidths;
import dev.planunit.plan.Input;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The rows that come from no table, of whose columns only the types are known, or from the query that filled a checkpoint. */
record InputCostRule(Input input, OperatorInputs inputs) implements CostRule {
    private static final double ROWS_PER_TASK = 10_000_000;

    @Override
    public Flow output() {
        if (readsCheckpoint()) {
            Flow stored = inputs.first();
            List<ColumnEstimate> columns = IntStream.range(0, stored.columns.size())
                    .mapToObj(i -> stored.columns.get(i).as(input.expressions().get(i)))
                    .toList();
            return new Flow(stored.rows, columns, stored.stage);
        }
        Flow flow = rowsOf(input, inputs.measuredOr(Metric.OUTPUT_ROWS, Amount.of((double)
                input.rows().orElse(0))));
        return input.kind() == Input.Kind.RANGE
                ? flow.mapColumns(
                        column -> column.withKnownValues(flow.rows.likely()).evenlySpread())
                : flow;
    }

    @Override
    public void charge(Flow output, Charges charges) {
        charges.add(output.rows, Nanos.SCAN_ROW);
        if (readsCheckpoint()) {
            charges.add(output.rows, Nanos.RESULT_ROW);
            charges.add(output.bytes(), Nanos.COPY_BYTE);
        }
    }

    /** The earlier query may have had a filter whose effect is a guess. */
    @Override
    public Optional<Amount> guessedShare() {
        return readsCheckpoint()
                ? Optional.of(Amount.ONE.lacking(inputs.first().rows.missing()))
                : Optional.empty();
    }

    private boolean readsCheckpoint() {
        return !inputs.flows().isEmpty();
    }

    /** So many rows of a leaf's columns. */
    static Flow rowsOf(Node leaf, Amount rows) {
        ColumnEstimate.Source source = new ColumnEstimate.Source("");
        List<ColumnEstimate> columns = leaf.expressions().stream()
                .map(output -> ColumnEstimate.unknown(output, rows.likely()).from(source))
                .toList();
        double tasks = Math.max(1, Math.ceil(rows.likely() / ROWS_PER_TASK));
        return new Flow(rows, columns, new Flow.Stage(tasks, rows.times(RowWidths.shuffled(columns))));
    }
}
