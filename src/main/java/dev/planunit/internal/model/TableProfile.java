package dev.planunit.internal.model;

import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.TableStats;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a declaration says about the rows of a whole table.
 *
 * @param bytes the size of all its files
 * @param declared the rows and statistics as they were written, with nothing derived
 * @param columns in the order of the table's schema
 */
public record TableProfile(long bytes, TableStats declared, List<Column> columns, long files, Provenance provenance) {
    // A declaration makes one profile, by which its figures are cached. The record's own hash would walk all columns.
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }

    /**
     * A top-level column.
     *
     * @param stored false for a partition column whose values are only in the folder names
     * @param partitionValues those that are declared for a partition column, without null
     */
    public record Column(
            String name,
            SqlType type,
            boolean stored,
            List<Leaf> leaves,
            ColumnStats statistics,
            List<String> partitionValues) {}

    /**
     * A column or field that holds plain values.
     *
     * @param path as in {@link dev.planunit.plan.Scan#readColumns()}
     * @param nesting the number of arrays and maps around it
     */
    public record Leaf(String path, SqlType type, int nesting) {}
}
