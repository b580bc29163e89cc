package dev.planunit.internal.model;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What a declaration says about the rows of a whole table.
 *
 * @param bytes the size of all its files
 * @param columns in the order of the table's schema
 */
public record TableProfile(long bytes, OptionalLong rows, List<Column> columns, long files, Provenance provenance) {
    // A declaration makes one profile, by which its figures are cached. The record's own hash would walk all columns.
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }
    /** A figure about one column. Dates and timestamps count in days since 1970, on the session's clock. */
    public enum Statistic {
        DISTINCT_COUNT,
        NULL_COUNT,
        /** The share of the rows that are null, where that is known without their number. */
        NULL_SHARE,
        MIN,
        MAX,
        AVERAGE_LENGTH,
        /** The bytes that the column takes in all files together. */
        STORED_BYTES,
        /** After file skipping: the share of the column's values that the remaining files can hold. */
        KEPT_SHARE
    }

    /**
     * A top-level column.
     *
     * @param type its SQL type; just {@code array}, {@code map} or {@code struct} for a nested one
     * @param stored false for a partition column whose values are only in the folder names
     */
    public record Column(
            String name, String type, boolean stored, List<Leaf> leaves, Map<Statistic, Double> statistics) {}

    /**
     * A column or field that holds plain values.
     *
     * @param path as in {@link dev.planunit.plan.Scan#readColumns()}
     * @param nesting the number of arrays and maps around it
     */
    public record Leaf(String path, String type, int nesting) {}
}
