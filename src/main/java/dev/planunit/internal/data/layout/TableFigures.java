package dev.planunit.internal.data.layout;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A table's row count and column statistics, whether or not Spark's catalog has them.
 *
 * @param columns by column name, the statistics under their {@link ColumnStatistics#NAMES}
 */
public record TableFigures(Optional<Long> rows, Map<String, Map<String, String>> columns) {
    public static final TableFigures NONE = new TableFigures(Optional.empty(), Map.of());

    /** Reads what {@link #properties} wrote, and passes over the other properties of a catalog's table. */
    public static TableFigures ofProperties(Map<String, String> properties) {
        Map<String, Map<String, String>> columns = new LinkedHashMap<>();
        properties.forEach((key, text) -> {
            if (key.startsWith(Sizing.COLUMN)) {
                columns.put(key.substring(Sizing.COLUMN.length()), ColumnStatistics.split(text));
            }
        });
        return new TableFigures(Optional.ofNullable(properties.get(Sizing.ROWS)).map(Sizing::count), columns);
    }

    public Map<String, String> properties() {
        Map<String, String> properties = new LinkedHashMap<>();
        rows.ifPresent(count -> properties.put(Sizing.ROWS, count.toString()));
        columns.forEach(
                (name, statistics) -> properties.put(Sizing.COLUMN + name, ColumnStatistics.format(statistics)));
        return properties;
    }

    /** These figures, and the other's where these have none. */
    public TableFigures orElse(TableFigures other) {
        Map<String, Map<String, String>> merged = new LinkedHashMap<>();
        for (TableFigures figures : List.of(other, this)) {
            figures.columns.forEach((name, statistics) ->
                    merged.computeIfAbsent(name, key -> new HashMap<>()).putAll(statistics));
        }
        return new TableFigures(rows.or(other::rows), merged);
    }

    /** Only the columns' sizes in the files, which Spark's optimizer does not use. */
    public TableFigures sizesOnly() {
        Map<String, Map<String, String>> sizes = new HashMap<>();
        columns.forEach((name, statistics) -> sizes.put(name, new HashMap<>(statistics)));
        sizes.values().forEach(statistics -> statistics.keySet().retainAll(List.of(ColumnStatistics.SIZE)));
        return new TableFigures(Optional.empty(), sizes);
    }
}
