package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.plan.Expression;
import dev.planunit.plan.Scan;
import java.util.List;

/**
 * What is left once files, buckets or row groups are skipped by one column. The filter above the scan then keeps a larger
 * share of fewer rows.
 *
 * @param share of the rows. However few values are left, it is at least that of the rows which the scan asks for
 */
record KeptRows(double share, ColumnEstimate column) {
    static KeptRows of(Scan scan, ColumnEstimate whole, double shareOfValues) {
        ColumnEstimate narrowed = whole.with(whole.values().narrowed(shareOfValues));
        List<Expression> filters = filtersOn(scan, whole.origin().name());
        if (filters.isEmpty()
                || (whole.frequencies().hottest() == 0 && !whole.quantiles().areKnown())) {
            return new KeptRows(shareOfValues, narrowed);
        }
        Flow rows = flowOf(whole.withoutNulls(), filters);
        Selectivity asked = Selectivity.of(filters, rows);
        double share = Math.max(shareOfValues, asked.share().likely());
        Frequencies ofAsked = asked.applied(rows.rows).columns.get(0).frequencies();
        Frequencies frequencies = asked.isGuess()
                ? Frequencies.UNKNOWN
                : Frequencies.EVEN.mixedWith(ofAsked, asked.share().likely() / share);
        return new KeptRows(share, narrowed.with(frequencies));
    }

    /** The pushed filters that test this column alone. Iceberg's know it only by its name. */
    static List<Expression> filtersOn(Scan scan, String column) {
        return scan.pushedFilters().orElse(List.of()).stream()
                .filter(filter -> filter.kind() != Expression.Kind.IS_NOT_NULL)
                .filter(filter -> !filter.references().isEmpty()
                        && filter.references().stream()
                                .allMatch(read -> read.name().equalsIgnoreCase(column)))
                .toList();
    }

    /** Rows that have this column under each id by which the filters know it. */
    static Flow flowOf(ColumnEstimate column, List<Expression> filters) {
        List<ColumnEstimate> named = filters.stream()
                .flatMap(filter -> filter.references().stream())
                .map(column::as)
                .toList();
        return new Flow(Amount.of(column.origin().population()), named, new Flow.Stage(1, Amount.ZERO));
    }
}
