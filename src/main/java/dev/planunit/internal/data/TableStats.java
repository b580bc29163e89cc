package dev.planunit.internal.data;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** A table's row count and the statistics of its columns by their names, whether or not Spark's catalog has them. */
public record TableStats(Optional<Long> rows, Map<String, ColumnStats> columns) {
    public static final TableStats NONE = new TableStats(Optional.empty(), Map.of());

    public ColumnStats of(String column) {
        return columns.getOrDefault(column, ColumnStats.NONE);
    }

    /** These statistics, and the other's where these have none. */
    public TableStats orElse(TableStats other) {
        Map<String, ColumnStats> merged = new LinkedHashMap<>(other.columns);
        columns.forEach((name, own) -> merged.put(name, own.orElse(other.of(name))));
        return new TableStats(rows.or(other::rows), merged);
    }

    /** Returns the statistics with those of each column changed. */
    public TableStats map(BiFunction<String, ColumnStats, ColumnStats> change) {
        Map<String, ColumnStats> changed = new LinkedHashMap<>(columns);
        changed.replaceAll(change);
        return new TableStats(rows, changed);
    }
}
