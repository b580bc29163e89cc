package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.ExpressionWork;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.charge.Nanos;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.ComputedColumns;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.RowWidths;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Metric;
import java.util.List;

/** A limit keeps so many rows of each task, and all but a local one then so many in one task. */
record LimitCostRule(Limit limit, OperatorInputs inputs) implements CostRule {
    @Override
    public Flow output() {
        if (limit.kind() == Limit.Kind.LOCAL) {
            return inputs.first().thinnedTo(inputs.rows(fromAllTasks()));
        }
        Flow kept = inputs.first().thinnedTo(inputs.rows(inputs.first().rows.min(Amount.of(count()))));
        if (limit.kind() == Limit.Kind.TOP_N && !selected().isEmpty()) {
            kept = kept.withColumns(ComputedColumns.of(selected(), kept));
        }
        return kept.withStage(new Flow.Stage(1, kept.bytes()));
    }

    @Override
    public void charge(Flow output, Charges charges) {
        Flow input = inputs.first();
        if (limit.kind() == Limit.Kind.TOP_N) {
            double width = RowWidths.inMemory(input.columns);
            charges.add(
                    input.rows,
                    Nanos.MERGE_ROW + Nanos.COPY_BYTE * width + ExpressionWork.of(limit.orderKeys(), input));
            // Each task sorts its best rows and sends them to one that sorts them again.
            charges.add(
                    fromAllTasks(),
                    2 * Nanos.sort(List.of(), count(), width) + Nanos.SHUFFLE_WRITE_ROW + Nanos.SHUFFLE_READ_ROW);
            charges.add(output.rows, ExpressionWork.of(selected(), input));
        }
        if (inputs.isMeasured() && limit.kind() != Limit.Kind.LOCAL) {
            // These limits have a shuffle of their own when they are not the last operator.
            charges.record(Measure.ROWS_SHUFFLED, inputs.measuredOr(Metric.SHUFFLE_RECORDS, Amount.ZERO));
            charges.record(Measure.BYTES_SHUFFLED, inputs.measuredOr(Metric.SHUFFLE_BYTES, Amount.ZERO));
        }
    }

    private double count() {
        return limit.rows().isPresent() ? limit.rows().getAsInt() : Double.POSITIVE_INFINITY;
    }

    private Amount fromAllTasks() {
        return inputs.first().rows.min(Amount.of(count() * inputs.first().stage.tasks()));
    }

    /** A top-N lists its keys first, and then what it puts out. */
    private List<Expression> selected() {
        return limit.expressions().stream().skip(limit.orderKeys().size()).toList();
    }
}
