package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.ExpressionWork;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.charge.Hazards;
import dev.planunit.internal.analysis.cost.charge.Nanos;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.ColumnEstimate;
import dev.planunit.internal.analysis.cost.flow.ComputedColumns;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.GroupedColumns;
import dev.planunit.internal.analysis.cost.flow.Groups;
import dev.planunit.internal.analysis.cost.flow.Interval;
import dev.planunit.internal.model.SizeFacts;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The rows and the work of window functions. */
final class WindowCostRule implements CostRule {
    /** The rows that a {@code RANGE} frame spans where the sort key has no bounds. */
    private static final Amount UNKNOWN_RANGE = Amount.between(0.0001, 0.02, 1);

    private static final double GUESSED_WINDOW_ROWS = 500;

    private static final Set<String> PICK_A_VALUE =
            Set.of("lag", "lead", "first", "last", "first_value", "last_value", "nth_value", "min", "max");

    private final Window window;
    private final Flow input;
    private final List<SizeFacts.Frame> frames;
    private final List<ColumnEstimate> keys;
    private final Amount partitionRows;

    /** The rows in the partition of an average row. */
    private final Amount rowsBeside;

    WindowCostRule(Window window, OperatorInputs inputs) {
        this.window = window;
        input = inputs.first();
        frames = inputs.facts().frames();
        Amount partitions = partitions(window.partitionKeys(), input);
        double rows = input.rows.likely();
        partitionRows = Amount.between(rows / partitions.high(), rows / partitions.likely(), rows / partitions.low())
                .lacking(partitions.missing());
        keys = ComputedColumns.of(window.partitionKeys(), input);
        // Most rows are in the large partitions, where the keys are skewed.
        rowsBeside = partitionRows.max(Amount.of(rows * Groups.sameGroupChance(keys)));
    }

    static Amount partitions(List<Expression> keys, Flow input) {
        return keys.isEmpty()
                ? Amount.ONE
                : Groups.of(ComputedColumns.of(keys, input), input.rows).max(Amount.ONE);
    }

    @Override
    public Flow output() {
        ColumnEstimate.Source source = new ColumnEstimate.Source("");
        List<ColumnEstimate> results = new ArrayList<>();
        window.functions().forEach(function -> results.add(result(function).from(source)));
        for (SizeFacts.Frame frame : frames) {
            if (collects(frame)) {
                ColumnEstimate list = results.get(frame.function());
                double rows = rowsInFrame(frame, rowsBeside).likely();
                results.set(
                        frame.function(),
                        list.with(list.size().withWidth(GroupedColumns.gatheredBytes(function(frame), input, rows))));
            }
        }
        return input.adding(results);
    }

    static boolean isRowNumber(Expression function) {
        return function.unwrapped().name().equals("row_number");
    }

    private ColumnEstimate result(Expression function) {
        ColumnEstimate column = ColumnEstimate.unknown(function, input.rows.likely());
        String name = function.unwrapped().name();
        if (PICK_A_VALUE.contains(name)) {
            ColumnEstimate picked =
                    ComputedColumns.of(function.unwrapped().children().get(0), input);
            return column.type() == picked.type() ? column.with(picked.size()) : column;
        } else if (!isRowNumber(function) && !name.endsWith("rank")) {
            return column;
        }
        // Rows with equal sort keys have the same rank.
        double ranks = isRowNumber(function)
                ? Double.POSITIVE_INFINITY
                : 1 / Groups.sameGroupChance(ComputedColumns.of(window.orderKeys(), input));
        ColumnEstimate rank =
                column.withKnownValues(Math.min(partitionRows.likely(), ranks)).evenlySpread();
        return rank.with(new ColumnEstimate.Nulls(0, true)).with(new Interval(1, rank.distinct()));
    }

    @Override
    public void charge(Flow output, Charges charges) {
        // Where the keys have no statistics, the frame itself suggests that there are rows to fill it.
        Amount filled = partitionRows.missing() == null
                ? rowsBeside
                : rowsBeside.max(Amount.between(1, Math.min(GUESSED_WINDOW_ROWS, input.rows.likely()), 1));
        for (SizeFacts.Frame frame : frames) {
            charges.add(
                    input.rows.times(revisitedForEachRow(frame, filled)),
                    Double.isInfinite(frame.to()) && Double.isFinite(frame.from())
                            ? Nanos.FOLLOWING_ROW
                            : Nanos.SLIDING_ROW);
        }
        charges.add(
                input.rows,
                Nanos.WINDOW_ROW
                        + Nanos.WINDOW_VALUE * window.functions().size()
                        + ExpressionWork.of(window.functions(), input));
        charges.add(input.bytes(), 3 * Nanos.COPY_BYTE);
    }

    @Override
    public List<Hazard> hazards(Flow output) {
        Amount revisited = frames.stream()
                .map(frame -> input.rows.times(revisitedForEachRow(frame, rowsBeside)))
                .reduce(Amount.ZERO, Amount::plus);
        List<Hazard> hazards = new ArrayList<>();
        hazards.add(Hazards.ofPairs(
                window, revisited, input.rows, "Spark goes through the window's frame again for each row"));
        for (SizeFacts.Frame frame : frames) {
            if (GroupedColumns.gathers(function(frame))) {
                Amount rows = rowsInFrame(frame, Groups.largest(keys, input.rows));
                Amount bytes = rows.map(count -> GroupedColumns.gatheredBytes(function(frame), input, count));
                hazards.add(Hazards.ofRow(window, bytes, function(frame).name()));
            }
        }
        return hazards;
    }

    private Expression function(SizeFacts.Frame frame) {
        return window.functions().get(frame.function()).unwrapped();
    }

    /** Whether each row gets its own copy of the values in its frame. */
    private boolean collects(SizeFacts.Frame frame) {
        return function(frame).name().startsWith("collect_");
    }

    /** Spark adds to a frame that starts at the first row, but computes any other frame anew for each row. */
    private Amount revisitedForEachRow(SizeFacts.Frame frame, Amount rowsEach) {
        if (collects(frame)) {
            ColumnEstimate value = ComputedColumns.of(function(frame).children().get(0), input);
            return rowsInFrame(frame, rowsEach)
                    .map(rows -> GroupedColumns.gatheredValues(function(frame), value, rows));
        }
        return Double.isInfinite(frame.from()) ? Amount.ZERO : rowsInFrame(frame, rowsEach);
    }

    private Amount rowsInFrame(SizeFacts.Frame frame, Amount rowsEach) {
        if (Double.isInfinite(frame.from()) || Double.isInfinite(frame.to())) {
            return rowsEach.times(Double.isInfinite(frame.from()) && Double.isInfinite(frame.to()) ? 1 : 0.5);
        }

        double length = frame.to() - frame.from() + 1;
        if (frame.countsRows()) {
            return rowsEach.times(0.5).min(Amount.of(length));
        }
        // The frame is computed once for all rows with the same sort key.
        ColumnEstimate order = ComputedColumns.of(window.orderKeys().get(0), input);
        double share = length / (order.range().length() + 1);
        double changes = Math.min(1, order.distinct() / rowsEach.likely());
        return rowsEach.times(share > 0 ? Amount.of(Math.min(0.5, share)) : UNKNOWN_RANGE)
                .times(changes);
    }
}
