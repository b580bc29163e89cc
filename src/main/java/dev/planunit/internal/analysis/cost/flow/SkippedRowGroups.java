package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.model.ScanSelection;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Scan;
import java.util.List;
import java.util.stream.Stream;

/**
 * The row groups that a columnar reader skips by the files' footers. That takes a filter that the reader uses, on a column
 * whose range the files divide, as a timestamp's is by the partitions of its day.
 */
public final class SkippedRowGroups {
    private static final double LEAST_UNSKIPPED = 0.1;

    /** Any row group may hold a null or a value that is not ruled out, and alternatives leave no single range. */
    private static final List<Expression.Kind> NOT_FOLLOWED =
            List.of(Expression.Kind.IS_NULL, Expression.Kind.NOT, Expression.Kind.OR);

    private SkippedRowGroups() {}

    /** Returns the rows of the row groups that are left, as far as the declared {@code slices} tell. */
    public static Flow afterSkipping(
            Scan scan, ScanSelection selection, TableWidths table, Flow selected, KeptRows keptRows) {
        // A column may rise with the partitions, so its filter is sure to skip only what their pruning has not.
        double selectedShare = selected.rows.likely() / table.rows().likely();
        Flow least = selected;
        for (ColumnEstimate column : selected.columns) {
            TableWidths.Part part = table.part(column.origin().name());
            if (part == null || selection.narrowed().containsKey(column.origin().name())) {
                // Delta or Iceberg has already left out the files whose footers would say the same.
                continue;
            }
            Flow left = part.declared().statistics().get(Statistic.SLICES, 1) > 1
                    ? skippedBy(scan, column, part, selected, selectedShare, keptRows)
                    : selected;
            least = left.rows.likely() < least.rows.likely() ? left : least;
        }
        return least;
    }

    private static Flow skippedBy(
            Scan scan,
            ColumnEstimate column,
            TableWidths.Part part,
            Flow flow,
            double selectedShare,
            KeptRows keptRows) {
        double slices = part.declared().statistics().get(Statistic.SLICES, 1);
        List<Expression> onColumn = KeptRows.filtersOn(scan, part.declared().name()).stream()
                .filter(filter -> NOT_FOLLOWED.stream().noneMatch(filter::contains))
                .toList();
        // To the footers, a slice is one value, which a filter keeps or drops as a whole.
        ColumnEstimate sliced = ColumnEstimate.unknown(column.type(), slices)
                .withKnownValues(slices)
                .evenlySpread()
                .withoutNulls()
                .with(part.values().range());
        Flow ofSlices = KeptRows.flowOf(sliced, onColumn);

        List<Expression> tests = onColumn.stream()
                .filter(filter -> !Selectivity.of(List.of(filter), ofSlices).isGuess())
                .toList();
        Selectivity touched = Selectivity.of(tests, ofSlices);
        double share = Math.max(touched.share().likely(), 1 / slices) / selectedShare;
        if (tests.isEmpty() || touched.isGuess() || share >= 1) {
            return flow;
        }

        double length = share * column.range().length();
        double lastAsked = touched.applied(ofSlices.rows).columns.get(0).range().max();
        double start = Math.max(
                column.range().min(), Math.min(lastAsked, column.range().max()) - length);
        KeptRows.Kept kept = keptRows.of(column, share);
        ColumnEstimate narrowed = kept.column().with(new Interval(start, start + length));
        return flow.thinnedTo(flow.rows.times(kept.share()))
                .mapColumns(any -> any.id() == column.id() ? narrowed : any);
    }

    /** Returns the share of the row groups that is left if the files happen to be sorted, which just lowers the range. */
    public static Amount possiblyUnskipped(Scan scan, Flow flow, double partitions) {
        List<Expression> filters = filters(scan).toList();
        double kept =
                filters.isEmpty() ? 1 : Selectivity.of(filters, flow).share().low();
        // A date or timestamp often follows the partitions, and then all but one of them may be skipped.
        return filters.stream()
                .flatMap(filter -> filter.references().stream())
                .map(read -> ComputedColumns.of(read, flow))
                .filter(column -> column.type().isTime() && kept < LEAST_UNSKIPPED)
                .findFirst()
                .map(time -> Amount.between(Math.max(Math.min(LEAST_UNSKIPPED, 1 / partitions), kept), 1, 1)
                        .lacking(time.lacks(time.range().isKnown() ? "slices" : "min, max and slices")))
                .orElseGet(() -> Amount.between(Math.max(LEAST_UNSKIPPED, kept), 1, 1));
    }

    private static Stream<Expression> filters(Scan scan) {
        return scan.pushedFilters().orElse(List.of()).stream()
                .filter(filter -> filter.kind() != Expression.Kind.IS_NOT_NULL);
    }
}
