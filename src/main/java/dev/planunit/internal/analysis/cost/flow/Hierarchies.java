package dev.planunit.internal.analysis.cost.flow;

/**
 * The text columns of a table often form a hierarchy, as brand and category or city and state do. Statistics do not show
 * whether they do, so the estimate takes a middle course between a hierarchy and independent columns.
 */
final class Hierarchies {
    /** A column with fewer values is a flag or a status, and no level of a hierarchy. */
    private static final double FEWEST_VALUES = 9;

    private static final double INDEPENDENCE = 0.35;

    private Hierarchies() {}

    static boolean mayBeLevel(ColumnEstimate column) {
        return column.type() == ColumnType.TEXT
                && column.isKnown()
                && column.values().fullDomain() >= FEWEST_VALUES;
    }

    /** Between the finest level's count or share alone, and the product of all levels'. */
    static double combine(double finest, double product) {
        return finest * Math.pow(product / finest, INDEPENDENCE);
    }
}
