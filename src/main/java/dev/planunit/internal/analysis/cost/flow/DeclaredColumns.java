package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.Distribution;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.model.TableProfile;
import java.util.function.Predicate;

/** Turns a column's declaration into an estimate. What the declaration lacks is guessed. */
public final class DeclaredColumns {
    /** The elements in an array or a map of which nothing is declared. */
    public static final double USUAL_ELEMENTS = 5;

    /** Frequent values that have this share of the rows are taken for all that a column has. */
    private static final double ALL_ROWS = 0.99;

    private DeclaredColumns() {}

    static ColumnEstimate of(TableProfile.Column declared, double rows) {
        ColumnEstimate column = ColumnEstimate.unknown(ColumnType.of(declared.type()), rows);
        ValueSize size = column.size().withWidth(width(declared, leaf -> true));
        Double length = declared.statistics().figures().get(Statistic.AVERAGE_LENGTH);
        if (length != null && size.type().isVariable()) {
            boolean hasElements = declared.type().is(SqlType.Kind.ARRAY, SqlType.Kind.MAP);
            size = (hasElements ? size.withElements(Math.max(1, length * USUAL_ELEMENTS / size.width())) : size)
                    .withWidth(length);
        }
        Double elements = declared.statistics().figures().get(Statistic.AVERAGE_ELEMENTS);
        if (elements != null) {
            size = size.withElements(elements)
                    .withWidth(length != null ? length : size.width() * elements / USUAL_ELEMENTS);
        }
        ColumnEstimate.Origin named = column.origin().withSource(column.origin().source(), declared.name());
        return withStatistics(column.with(size).with(named), declared.statistics(), rows);
    }

    static ColumnEstimate withStatistics(ColumnEstimate column, ColumnStats statistics, double rows) {
        double population = Math.max(1, rows);
        double nulls =
                statistics.get(Statistic.NULL_SHARE, Math.min(1, statistics.get(Statistic.NULL_COUNT, 0) / population));
        boolean nullsKnown = statistics.has(Statistic.NULL_COUNT) || statistics.has(Statistic.NULL_SHARE);
        Quantiles quantiles = new Quantiles(statistics.distribution().quantiles().stream()
                .map(Value::number)
                .filter(Double::isFinite)
                .toList());
        boolean lacksBounds = statistics.bounds().isEmpty() && quantiles.areKnown();
        ColumnEstimate bounded = column.with(column.origin().withRows(population, population))
                .with(lacksBounds ? quantiles.range() : new Interval(statistics.min(), statistics.max()))
                .with(quantiles)
                .with(new ColumnEstimate.Nulls(nulls, nullsKnown));
        ColumnEstimate counted = bounded.with(values(bounded, statistics, rows));
        return withFrequencies(counted, statistics.distribution());
    }

    private static ColumnEstimate withFrequencies(ColumnEstimate column, Distribution declared) {
        if (declared.frequent().isEmpty()) {

            boolean isEven = column.isNearlyUnique() || (column.isKnown() && column.distinct() == 1);
            return column.with(isEven ? Frequencies.EVEN : Frequencies.UNKNOWN);
        }
        Frequencies frequencies =
                Frequencies.of(declared.frequent(), column.nulls().share());
        boolean listsAll = !column.isKnown() && frequencies.shareOf(entry -> true) > ALL_ROWS;
        return (listsAll ? column.withKnownValues(declared.frequent().size()) : column).with(frequencies);
    }

    private static DistinctValues values(ColumnEstimate column, ColumnStats statistics, double rows) {
        boolean hasSteps = column.type().isDiscrete() && column.range().isKnown();
        double steps = hasSteps ? column.range().length() + 1 : Double.POSITIVE_INFINITY;
        Double distinct = statistics.figures().get(Statistic.DISTINCT_COUNT);
        if (distinct != null) {
            // ANALYZE TABLE counts to within a few percent, which for a key would lose or invent partners in each join.
            boolean unique = distinct > 0.9 * rows && distinct < 1.15 * rows;
            return column.values().known(Math.min(steps, unique ? rows : distinct));
        } else if (steps <= 1.1 * rows) {
            return column.values().known(Math.min(steps, rows));
        } else if (column.isKnown()) {
            return column.values();
        }
        double population = column.origin().population();
        return DistinctValues.guessed(
                Math.min(column.type().mostValues, Math.pow(population, growth(column))), population);
    }

    /** The power of the rows that the values of a column without statistics are taken to number. */
    private static double growth(ColumnEstimate column) {
        return switch (column.type()) {
            case TIMESTAMP -> 0.95;
            case TEXT -> 0.4;
            case TINYINT, INT, DATE -> 0.5;
            default -> 0.8;
        };
    }

    /** The bytes of the leaves that match, as a share of those of the whole column. */
    static double leafShare(TableProfile.Column column, Predicate<TableProfile.Leaf> wanted) {
        return column.leaves().size() <= 1 ? 1 : width(column, wanted) / width(column, leaf -> true);
    }

    private static double width(TableProfile.Column column, Predicate<TableProfile.Leaf> wanted) {
        return column.leaves().stream()
                .filter(wanted)
                .mapToDouble(leaf -> ColumnType.widthOf(leaf.type()) * Math.pow(USUAL_ELEMENTS, leaf.nesting()))
                .reduce(0, Double::sum);
    }
}
