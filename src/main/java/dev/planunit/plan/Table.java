package dev.planunit.plan;

import java.util.List;
import java.util.Optional;

/**
 * What a {@link Scan} reads or a {@link Write} writes: a catalog table, a set of paths or a database table.
 *
 * @param identity the names that it goes by
 * @param format in lower case: {@code parquet}, {@code orc}, {@code csv}, {@code json}, {@code delta},
 *     {@code iceberg}, {@code jdbc}, {@code hive} or the connector's name
 * @param columns the paths of all its leaf columns, such as {@code device.os}, partition columns included
 * @param partitionColumns with hidden partitioning, the columns from which the partitions derive
 * @param buckets empty for a table that is not bucketed
 * @param volume all of its data
 * @param sizeDeclared whether the volume was stated as production's, instead of being that of a fixture's files
 */
public record Table(
        TableName identity,
        String format,
        Fact<List<String>> columns,
        Fact<List<String>> partitionColumns,
        Optional<Buckets> buckets,
        Fact<Volume> volume,
        boolean sizeDeclared) {

    /** The short name that messages and outlines use. It holds no machine path and no credential. */
    public String name() {
        return identity.label();
    }

    /** Whether a user who writes {@code wanted} means the column or field at {@code path}, or a struct around it. */
    public boolean columnMatches(String wanted, String path) {
        String name = wanted.replace("`", "");
        return path.regionMatches(!identity.caseSensitive(), 0, name, 0, name.length())
                && (path.length() == name.length() || path.charAt(name.length()) == '.');
    }

    /**
     * How a table is bucketed.
     *
     * @param columns the bucket key
     * @param count the number of buckets
     */
    public record Buckets(List<String> columns, int count) {
        public Buckets {
            columns = List.copyOf(columns);
        }
    }
}
