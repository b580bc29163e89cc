package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.plan.Expression;
import dev.planunit.plan.Scan;
import java.util.List;
import java.util.Optional;

/**
 * Works out what is left once a scan has skipped files, buckets or row groups by a column. The filter above the scan then
 * keeps a larger share of fewer rows.
 */
public final class KeptRows {
    /** @param share of the rows. However few values are left, it is at least that of the rows which the scan asks for */
    record Kept(double share, ColumnEstimate column) {}

    private final Scan scan;
    private final boolean trustsGuesses;
    private Optional<Amount> guessedShare = Optional.empty();

    /** @param trustsGuesses false if the rows that are asked for are to be as many as they can be */
    public KeptRows(Scan scan, boolean trustsGuesses) {
        this.scan = scan;
        this.trustsGuesses = trustsGuesses;
    }

    /** Returns the share of the rows that a filter asks for, if a guess at it has let the scan skip the others. */
    public Optional<Amount> guessedShare() {
        return guessedShare;
    }

    Kept of(ColumnEstimate whole, double shareOfValues) {
        ColumnEstimate narrowed = whole.with(whole.values().narrowed(shareOfValues));
        List<Expression> filters = filtersOn(scan, whole.origin().name());
        boolean hasDistribution =
                whole.frequencies().hottest() > 0 || whole.quantiles().areKnown();
        if (filters.isEmpty() || (whole.type().isTime() && !hasDistribution)) {
            return new Kept(shareOfValues, narrowed);
        }
        Flow rows = flowOf(whole.withoutNulls(), filters);
        Selectivity asked = Selectivity.of(filters, rows);
        double share = hasDistribution ? Math.max(shareOfValues, asked.share().likely()) : shareOfValues;
        if (asked.isGuess()) {
            guessedShare = Optional.of(asked.share());
            return new Kept(
                    trustsGuesses ? share : Math.max(share, asked.ceiling()), narrowed.with(Frequencies.UNKNOWN));
        } else if (!hasDistribution) {
            return new Kept(share, narrowed);
        }
        Frequencies ofAsked = asked.applied(rows.rows).columns.get(0).frequencies();
        return new Kept(
                share,
                narrowed.with(Frequencies.EVEN.mixedWith(ofAsked, asked.share().likely() / share)));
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
