package dev.planunit.internal.analysis.cost;

import dev.planunit.plan.Expression;
import org.jspecify.annotations.Nullable;

/**
 * What is known or guessed of one column's values at one place in the plan. Operators share columns, so one is changed
 * only right after it was made or {@linkplain #copy() copied}.
 */
final class Column {
    /** Where the number of a column's values comes from. */
    enum Basis {
        KNOWN,
        /** It was joined to the key of a smaller table, and so has as many values as that has rows. */
        LOOKED_UP,
        GUESSED
    }

    /**
     * The rows in which columns started out together: those of a scan, or of a generator. Equal only to itself.
     * Columns of one source have no more combinations than it has rows.
     */
    static final class Source {
        final String table;

        Source(String table) {
            this.table = table;
        }
    }

    /** A filter by a join's other side that took effect before the join, which must not count it again. */
    record Prefilter(String otherTable, Amount share) {}

    private static final Source NO_TABLE = new Source("");

    long id = -1;
    /** Its name at this place in the plan. */
    String label = "";

    ColumnType type;
    /** The bytes of a value that is not null. */
    double width;
    /** For an array or a map, the elements in each; not a number if unknown. */
    double elements = Double.NaN;

    /** The compressed size of a value, as a multiple of what is usual for its type and width. */
    double entropy = 1;

    Basis basis = Basis.GUESSED;
    /** The values that occur, without null. */
    double distinct;
    /** The values among which a join looks for partners. A filter that drops rows here and there leaves it as it is. */
    double domain;
    /** The domain before any filter. */
    double fullDomain;

    /** The most values that a filter such as {@code IN} lets through. */
    double listed = Double.POSITIVE_INFINITY;

    double nullShare;
    boolean nullsKnown;
    /** The share of the rows in which one value stands in for null. */
    double defaultShare;
    /** Not a number if unknown. */
    double min = Double.NaN;

    double max = Double.NaN;

    Source source = NO_TABLE;
    /** Its name in the source's table; empty if it is not from one. */
    String name = "";
    /** The rows of its table, or of the last aggregate, before any filter. */
    double population;
    /** How many different rows of its source are left. */
    double sourceRows;

    /** Whether it numbers consecutive periods of a {@linkplain Calendars calendar}. */
    boolean isPeriod;
    /** For a column of a calendar, the days for which it keeps a value. */
    double days = 1;
    /** For how many rows in a row it usually keeps its value, as an order's customer does over the order's lines. */
    double run = 1;

    /** How many columns, this one included, together decide which task has a row; 0 if this is not one of them. */
    int placingKeys;

    @Nullable
    Prefilter prefilter;

    /** The column that the expression defines or refers to, of which only the type is known. */
    Column(Expression column, double rows) {
        this(ColumnType.of(column), rows);
        id = column.id();
        label = column.name();
    }

    Column(ColumnType type, double rows) {
        this.type = type;
        width = type.width;
        population = Math.max(1, rows);
        sourceRows = population;
        distinct = Math.min(type.mostValues, Math.sqrt(population));
        domain = population;
        fullDomain = population;
        if (type == ColumnType.BOOLEAN) {
            setKnown(2);
        }
    }

    private Column(Column other) {
        id = other.id;
        label = other.label;
        type = other.type;
        width = other.width;
        elements = other.elements;
        entropy = other.entropy;
        basis = other.basis;
        distinct = other.distinct;
        domain = other.domain;
        fullDomain = other.fullDomain;
        listed = other.listed;
        nullShare = other.nullShare;
        nullsKnown = other.nullsKnown;
        defaultShare = other.defaultShare;
        min = other.min;
        max = other.max;
        source = other.source;
        name = other.name;
        population = other.population;
        sourceRows = other.sourceRows;
        isPeriod = other.isPeriod;
        days = other.days;
        run = other.run;
        placingKeys = other.placingKeys;
        prefilter = other.prefilter;
    }

    Column copy() {
        return new Column(this);
    }

    /** The same values as the column that the expression defines or refers to. */
    Column as(Expression column) {
        if (column.id() == id && column.name().equals(label)) {
            return this;
        }
        Column renamed = copy();
        renamed.id = column.id();
        renamed.label = column.name();
        return renamed;
    }

    void setKnown(double values) {
        basis = Basis.KNOWN;
        distinct = Math.max(1, values);
        domain = distinct;
        fullDomain = distinct;
    }

    /** It cannot have more values than this, if that is a number. */
    void limitTo(double values) {
        if (values >= 0 && values <= domain) {
            setKnown(isKnown() ? Math.min(values, distinct) : values);
        }
    }

    /** Keeps a share of the values, with all their rows. */
    void narrow(double share) {
        domain = Math.max(1, domain * share);
        distinct = Math.max(1, distinct * share);
    }

    /** The column after a random share of so many rows is kept, in stretches of so many rows each. */
    Column thinned(double rows, double share, double stretch) {
        double together = Math.min(run, stretch);
        double values = surviving(distinct, rows / together, share);
        double sources = surviving(sourceRows, rows, share);
        if (values == distinct && sources == sourceRows && run == together) {
            return this;
        }
        Column fewer = copy();
        fewer.distinct = values;
        fewer.sourceRows = sources;
        fewer.run = Math.max(together, run * share);
        return fewer;
    }

    /** How many values still occur when each of their rows is kept with the same chance. */
    static double surviving(double values, double rows, double share) {
        double rowsEach = Math.max(1, rows / values);
        if (share >= 1 || rowsEach * share > 10) {
            return values;
        }
        return Math.max(
                1, Math.min(values, rows) * (rowsEach == 1 ? share : -Math.expm1(rowsEach * Math.log1p(-share))));
    }

    boolean isKnown() {
        return basis == Basis.KNOWN;
    }

    boolean hasBounds() {
        return max >= min;
    }

    /** Distinct counts from {@code ANALYZE TABLE} are approximate, and tables that keep history repeat their keys. */
    boolean isNearlyUnique() {
        return isKnown() && fullDomain > 0.4 * population;
    }

    /** The groups that it makes, of which null is one. */
    double groups() {
        return nullShare >= 1 ? 1 : distinct + (nullShare > 0 ? 1 : 0);
    }

    /** The groups that statistics or a filter limit it to; infinite if they are only guessed. */
    double sureGroups() {
        return isKnown() ? groups() : listed;
    }

    @Nullable
    MissingStatistic lacks(String statistic) {
        return name.isEmpty() ? null : new MissingStatistic(source.table, name, statistic);
    }
}
