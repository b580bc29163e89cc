package dev.planunit.internal.analysis.cost.flow;

/**
 * A statistic that a table's declaration lacks, so that the estimate had to guess.
 *
 * @param column empty for the table's row count
 * @param statistic such as {@code distinctCount}
 */
public record MissingStatistic(String table, String column, String statistic) {
    static MissingStatistic rowsOf(String table) {
        return new MissingStatistic(table, "", "");
    }

    @Override
    public String toString() {
        return (column.isEmpty() ? "'planunit.rows'" : statistic + " in 'planunit.column." + column + "'") + " of "
                + table;
    }
}
