package dev.planunit.internal.data.layout;

import static java.util.stream.Collectors.joining;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.ValueType;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One column's statistics, under the names that Spark's catalog uses. */
public final class ColumnStatistics {
    /** The bytes that the column takes in the table's files. Spark's catalog has no such statistic. */
    public static final String SIZE = "size";

    /** Into how many parts the files of a Delta or Iceberg table divide the column's range. */
    public static final String SLICES = "slices";

    public static final List<String> NAMES =
            List.of("distinctCount", "nullCount", "min", "max", "avgLen", "maxLen", SIZE, SLICES);

    private ColumnStatistics() {}

    public static String format(Map<String, String> statistics) {
        return NAMES.stream()
                .filter(statistics::containsKey)
                .map(name -> name + "=" + statistics.get(name))
                .collect(joining(", "));
    }

    /**
     * Moves the bounds outwards, so that they no longer give away a row's value: a number by up to a hundredth of the
     * range, a timestamp to midnight.
     */
    public static Map<String, String> withRoundedBounds(Map<String, String> statistics, ValueType type) {
        String min = statistics.get("min");
        String max = statistics.get("max");
        Map<String, String> rounded = new HashMap<>(statistics);
        if (min != null && max != null) {
            rounded.put("min", round(min, max, type, RoundingMode.FLOOR));
            rounded.put("max", round(max, min, type, RoundingMode.CEILING));
        }
        return rounded;
    }

    private static String round(String bound, String other, ValueType type, RoundingMode direction) {
        if (type == ValueType.TIMESTAMP) {
            LocalDate day = ValueType.timestamp(bound).toLocalDate();
            return (direction == RoundingMode.CEILING && day.getYear() < 9999 ? day.plusDays(1) : day).toString();
        } else if (!type.isInteger() && type != ValueType.FRACTION) {
            return bound;
        }
        BigDecimal value = new BigDecimal(bound);
        BigDecimal range = value.subtract(new BigDecimal(other));
        int decimals = Math.min(value.scale(), range.scale() - range.precision() + 3);
        String text = value.setScale(decimals, direction).toPlainString();
        try {
            return type.canonical(text);
        } catch (BadDeclaration beyondItsType) {
            return bound;
        }
    }

    static Map<String, String> split(String text) {
        Map<String, String> statistics = new HashMap<>();
        // A comma before a digit is a thousands separator.
        for (String entry : text.split(",(?!\\d)", -1)) {
            String[] parts = entry.split("=", 2);
            String name = NAMES.stream()
                    .filter(known -> parts.length == 2 && known.equalsIgnoreCase(parts[0].strip()))
                    .findFirst()
                    .orElseThrow(() -> new BadDeclaration("'" + entry.strip()
                            + "' is not a statistic: write name=value, where the names are " + Words.list(NAMES)));
            if (statistics.put(name, parts[1].strip()) != null) {
                throw new BadDeclaration(name + " is there twice");
            }
        }
        return statistics;
    }

    /** Reads {@code distinctCount=400000, min=1, max=400000}. The type is null if its values cannot be spelt out. */
    static Map<String, String> parse(String text, @Nullable ValueType type) {
        Map<String, String> statistics = split(text);
        statistics.replaceAll((name, value) -> value(name, value, type));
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
    public static Map<String, String> of(PartitionColumn column, long rows) {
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
        if (name.equals(SIZE)) {
            return Long.toString(Sizes.parse(text));
        } else if (!name.equals("min") && !name.equals("max")) {
            return Long.toString(Sizing.count(text));
        } else if (type == null || type == ValueType.STRING) {
            throw new BadDeclaration("Spark keeps min and max only for numbers, dates, timestamps and booleans");
        }
        return type.canonical(text);
    }
}
