package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.internal.data.Distribution;
import dev.planunit.internal.data.MissingStatistic;
import dev.planunit.plan.Expression;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is known or guessed of one column's values at one place in the plan. Each count, share and width is checked.
 *
 * @param label the column's name at this place in the plan
 */
public record ColumnEstimate(
        long id,
        String label,
        ValueSize size,
        DistinctValues values,
        Nulls nulls,
        Interval range,
        Frequencies frequencies,
        Quantiles quantiles,
        Origin origin,
        Placement placement) {
    /** The id of a value that no operator has named. */
    static final long NO_ID = -1;

    /** The rows without a value. */
    public record Nulls(double share, boolean isKnown) {
        public Nulls {
            Plausibility.require(share >= 0 && share <= 1, "share of nulls", share);
        }
    }

    /**
     * The rows in which columns started out together: those of a scan, or of a generator. Equal only to itself.
     * Columns of one source have no more combinations than it has rows.
     */
    public static final class Source {
        public final String table;

        public Source(String table) {
            this.table = table;
        }
    }

    /**
     * Where the column comes from.
     *
     * @param name its name in the source's table; empty if it is not from one
     * @param population the rows of its table, or of the last aggregate, before any filter
     * @param sourceRows how many different rows of its source are left
     */
    public record Origin(Source source, String name, double population, double sourceRows, Calendars.Role calendar) {
        public Origin {
            Plausibility.require(population >= 1, "population", population);
            Plausibility.require(sourceRows >= 0, "number of source rows", sourceRows);
        }

        Origin withSource(Source newSource, String newName) {
            return new Origin(newSource, newName, population, sourceRows, calendar);
        }

        Origin withRows(double newPopulation, double newSourceRows) {
            return new Origin(source, name, newPopulation, newSourceRows, calendar);
        }

        Origin withSourceRows(double rows) {
            return withRows(population, rows);
        }
    }

    /** A filter by a join's other side that took effect before the join, which must not count it again. */
    public record Prefilter(String otherTable, Amount share) {}

    /**
     * How the column's values lie in the tasks.
     *
     * @param run for how many rows in a row it usually keeps its value, as an order's customer does over its lines
     * @param placingKeys how many columns together decide which task has a row; 0 if this is not one of them
     * @param slices into how many parts the files that were read divide its range, as long as the rows are in their order
     */
    public record Placement(double run, int placingKeys, double slices, Optional<Prefilter> prefilter) {
        public Placement {
            Plausibility.require(run >= 1, "length of a run", run);
        }
    }

    private static final Source NO_TABLE = new Source("");

    /** The column that the expression defines or refers to, of which only the type is known. */
    public static ColumnEstimate unknown(Expression column, double rows) {
        return unknown(ColumnType.of(column), rows).as(column);
    }

    static ColumnEstimate unknown(ColumnType type, double rows) {
        double population = Math.max(1, rows);
        DistinctValues guess = DistinctValues.guessed(Math.min(type.mostValues, Math.sqrt(population)), population);
        return new ColumnEstimate(
                NO_ID,
                "",
                ValueSize.usual(type),
                type == ColumnType.BOOLEAN ? guess.known(2) : guess,
                new Nulls(0, false),
                Interval.UNKNOWN,
                Frequencies.UNKNOWN,
                Quantiles.NONE,
                new Origin(NO_TABLE, "", population, population, Calendars.Role.NONE),
                new Placement(1, 0, 1, Optional.empty()));
    }

    /** The same values as the column that the expression defines or refers to. */
    public ColumnEstimate as(Expression column) {
        return named(column.id(), column.name());
    }

    ColumnEstimate named(long newId, String newLabel) {
        return new ColumnEstimate(
                newId, newLabel, size, values, nulls, range, frequencies, quantiles, origin, placement);
    }

    public ColumnEstimate with(ValueSize other) {
        return new ColumnEstimate(id, label, other, values, nulls, range, frequencies, quantiles, origin, placement);
    }

    public ColumnEstimate with(DistinctValues other) {
        return new ColumnEstimate(id, label, size, other, nulls, range, frequencies, quantiles, origin, placement);
    }

    public ColumnEstimate with(Nulls other) {
        return new ColumnEstimate(id, label, size, values, other, range, frequencies, quantiles, origin, placement);
    }

    public ColumnEstimate with(Interval other) {
        return new ColumnEstimate(id, label, size, values, nulls, other, frequencies, quantiles, origin, placement);
    }

    ColumnEstimate with(Frequencies other) {
        return new ColumnEstimate(id, label, size, values, nulls, range, other, quantiles, origin, placement);
    }

    ColumnEstimate with(Quantiles other) {
        return new ColumnEstimate(id, label, size, values, nulls, range, frequencies, other, origin, placement);
    }

    /** The column once each of its values has about as many rows as any other. */
    public ColumnEstimate evenlySpread() {
        return new ColumnEstimate(
                id, label, size, values, nulls, range, Frequencies.EVEN, Quantiles.NONE, origin, placement);
    }

    /** The column once each of its values, and null, has equally many rows. */
    public ColumnEstimate withEqualGroups() {
        return evenlySpread().with(new Nulls(Math.min(nulls.share, 1 / Math.max(1, distinct())), nulls.isKnown));
    }

    ColumnEstimate with(Origin other) {
        return new ColumnEstimate(id, label, size, values, nulls, range, frequencies, quantiles, other, placement);
    }

    private ColumnEstimate with(Placement other) {
        return other.equals(placement)
                ? this
                : new ColumnEstimate(id, label, size, values, nulls, range, frequencies, quantiles, origin, other);
    }

    public ColumnEstimate withRun(double run) {
        return with(new Placement(run, placement.placingKeys, placement.slices, placement.prefilter));
    }

    /** The column once its rows are dealt out anew. */
    public ColumnEstimate withPlacingKeys(int keys) {
        return with(new Placement(placement.run, keys, 1, placement.prefilter));
    }

    ColumnEstimate withSlices(double slices) {
        return with(new Placement(placement.run, placement.placingKeys, Math.max(1, slices), placement.prefilter));
    }

    ColumnEstimate withPrefilter(Optional<Prefilter> prefilter) {
        return with(new Placement(placement.run, placement.placingKeys, placement.slices, prefilter));
    }

    public ColumnEstimate from(Source source) {
        return with(origin.withSource(source, origin.name));
    }

    public ColumnEstimate withKnownValues(double count) {
        return with(values.known(count));
    }

    public ColumnEstimate withDistinct(double count) {
        return with(values.withDistinct(count));
    }

    ColumnEstimate withoutNulls() {
        return with(new Nulls(0, true));
    }

    /** The column after a random share of so many rows is kept, in stretches of so many rows each. */
    ColumnEstimate thinned(double rows, double share, double stretch) {
        double together = Math.min(run(), stretch);
        double left = DistinctValues.surviving(distinct(), rows / together, share);
        double sourceRows = DistinctValues.surviving(origin.sourceRows, rows, share);
        if (left == distinct() && sourceRows == origin.sourceRows && run() == together) {
            return this;
        }
        return withDistinct(left).with(origin.withSourceRows(sourceRows)).withRun(Math.max(together, run() * share));
    }

    public ColumnType type() {
        return size.type();
    }

    public double width() {
        return size.width();
    }

    public double distinct() {
        return values.distinct();
    }

    public double run() {
        return placement.run;
    }

    public boolean isKnown() {
        return values.isKnown();
    }

    /** Distinct counts from {@code ANALYZE TABLE} are approximate, and tables that keep history repeat their keys. */
    boolean isNearlyUnique() {
        return isKnown() && values.fullDomain() > 0.4 * origin.population;
    }

    /** The groups that it makes, of which null is one. */
    double groups() {
        return nulls.share >= 1 ? 1 : distinct() + (nulls.share > 0 ? 1 : 0);
    }

    /** The groups that statistics or a filter limit it to; infinite if they are only guessed. */
    public double sureGroups() {
        return isKnown() ? groups() : values.listed();
    }

    /** The chance that a row of this column and one of the other have the same one of so many values. */
    double matchChance(ColumnEstimate other, double sharedValues) {
        double byFrequencies = frequencies.matchChance(other.frequencies, sharedValues);
        boolean areWholeNumbers = type().isDiscrete() && other.type().isDiscrete();
        return areWholeNumbers
                ? Math.max(byFrequencies, quantiles.leastMatchChance(range, other.quantiles, other.range))
                : byFrequencies;
    }

    /** The share of the rows that are known to hash alike, because they hold null or its stand-in. */
    public double nullKeyShare() {
        return (nulls.isKnown ? nulls.share : 0)
                + (1 - nulls.share) * frequencies.shareOf(Frequencies.Entry::replacesNull);
    }

    /** The share of the rows that its largest group is known to have; 0 if nothing is known. */
    public double largestGroupShare() {
        return Math.max(Math.max(nullKeyShare(), (1 - nulls.share) * frequencies.hottest()), 1 / sureGroups());
    }

    /** Its frequent values as a declaration has them; none if they are not known. */
    public List<Distribution.Frequent> frequentValues() {
        double present = 1 - nulls.share;
        if (!frequencies.isKnown() || present == 0) {
            return List.of();
        } else if (frequencies.entries().isEmpty()) {
            return List.of(new Distribution.Frequent(Optional.empty(), present / Math.max(1, distinct())));
        }
        return frequencies.entries().stream()
                .filter(entry -> entry.share() > 0)
                .map(entry -> new Distribution.Frequent(
                        Optional.of(entry.value()).filter(value -> !entry.isHidden()), present * entry.share()))
                .toList();
    }

    public @Nullable MissingStatistic lacks(String statistic) {
        return origin.name.isEmpty() ? null : new MissingStatistic(origin.source.table, origin.name, statistic);
    }
}
