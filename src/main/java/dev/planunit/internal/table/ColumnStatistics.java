package dev.planunit.internal.table;

import dev.planunit.internal.text.Words;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One column's statistics, under the names that Spark's catalog uses. */
public final class ColumnStatistics {
    public static final List<String> NAMES = List.of("distinctCount", "nullCount", "min", "max", "avgLen", "maxLen");

    private ColumnStatistics() {}

    /** Reads {@code distinctCount=400000, min=1, max=400000}. The type is null if its values cannot be spelt out. */
    static Map<String, String> parse(String text, @Nullable ValueType type) {
        Map<String, String> statistics = new HashMap<>();
        // A comma before a digit is a thousands separator.
        for (String entry : text.split(",(?!\\d)", -1)) {
            String[] parts = entry.split("=", 2);
            String name = NAMES.stream()
                    .filter(known -> parts.length == 2 && known.equalsIgnoreCase(parts[0].strip()))
                    .findFirst()
                    .orElseThrow(() -> new BadDeclaration("'" + entry.strip()
                            + "' is not a statistic: write name=value, where the names are " + Words.list(NAMES)));
            if (statistics.put(name, value(name, parts[1].strip(), type)) != null) {
                throw new BadDeclaration(name + " is there twice");
            }
        }
        String min = statistics.get("min");
        String max = statistics.get("max");
        if ((min == null) != (max == null)) {
            throw new BadDeclaration("min and max go together: give both or neither");
        } else if (type != null && min != null && max != null && type.order().compare(min, max) > 0) {
            throw new BadDeclaration("min=" + min + " is greater than max=" + max);
        }
        return statistics;
    }

    /** What {@code ANALYZE TABLE} would find. Without it, the cost-based optimizer sees no effect of pruning. */
    static Map<String, String> of(PartitionColumn column, long rows) {
        ValueType type = column.values().type();
        List<String> values = column.values().withoutNull();
        int nulls = column.values().positionOf(PartitionValues.NULL);
        Map<String, String> statistics = new HashMap<>();
        statistics.put("distinctCount", Integer.toString(values.size()));
        statistics.put("nullCount", Long.toString(nulls < 0 ? 0 : column.share(rows, nulls)));
        if (type != ValueType.STRING && !values.isEmpty()) {
            statistics.put("min", Collections.min(values, type.order()));
            statistics.put("max", Collections.max(values, type.order()));
        }
        return statistics;
    }

    private static String value(String name, String text, @Nullable ValueType type) {
        if (!name.equals("min") && !name.equals("max")) {
            return Long.toString(Sizing.count(text));
        } else if (type == null || type == ValueType.STRING) {
            throw new BadDeclaration("Spark keeps min and max only for numbers, dates, timestamps and booleans");
        }
        return type.canonical(text);
    }
}
