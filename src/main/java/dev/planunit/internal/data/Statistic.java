package dev.planunit.internal.data;

/** A figure about one column. */
public enum Statistic {
    DISTINCT_COUNT("distinctCount"),
    NULL_COUNT("nullCount"),
    AVERAGE_LENGTH("avgLen"),
    MAX_LENGTH("maxLen"),
    /** The elements in an array or a map that is not null, on average. Spark's catalog has no such statistic. */
    AVERAGE_ELEMENTS("avgElements"),
    /** The bytes that the column takes in all files together. Spark's catalog has no such statistic. */
    STORED_BYTES("size"),
    /** Into how many parts the table's files divide the column's range. */
    SLICES("slices"),
    /** The share of the rows that are null, where that is known without their number. */
    NULL_SHARE(""),
    /** After file skipping: the share of the column's values that the remaining files can hold. */
    KEPT_SHARE("");

    private final String declaredName;

    Statistic(String declaredName) {
        this.declaredName = declaredName;
    }

    /** Its name in a declaration; empty for one that is only derived. */
    public String declaredName() {
        return declaredName;
    }
}
