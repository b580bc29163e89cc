package dev.planunit.internal.data;

/**
 * A statistic that a table's declaration lacks, so that the estimate had to guess.
 *
 * @param column empty for the table's row count
 * @param statistic such as {@code distinctCount}
 */
public record MissingStatistic(String table, String column, String statistic) {
    /** These two have a table property of their own. */
    public static final String FREQUENT = "frequent";

    public static final String QUANTILES = "quantiles";

    /** The column has frequent values, but that of the query may be among the hidden ones. */
    public static final String FREQUENT_VALUE = "value";

    public static MissingStatistic rowsOf(String table) {
        return new MissingStatistic(table, "", "");
    }

    @Override
    public String toString() {
        if (column.isEmpty()) {
            return "'planunit.rows' of " + table;
        } else if (statistic.equals(FREQUENT_VALUE)) {
            return "the share of the filter's value in " + new MissingStatistic(table, column, FREQUENT);
        } else if (statistic.equals(FREQUENT) || statistic.equals(QUANTILES)) {
            return "'planunit." + statistic + "." + column + "' of " + table;
        }
        return statistic + " in 'planunit.column." + column + "' of " + table;
    }
}
