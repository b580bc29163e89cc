package dev.planunit.internal.data.layout;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.DateTexts;
import dev.planunit.internal.data.SqlType;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Writes partition values as {@link PartitionValues} reads them, with ranges where they follow each other. */
public final class ValueList {
    private static final Pattern RANGE_END = Pattern.compile("-?\\d+|" + DateTexts.DAY);

    private ValueList() {}

    /** The values must be canonical, and keep their order. */
    public static String format(List<String> values, SqlType type) {
        List<String> items = new ArrayList<>();
        for (int start = 0; start < values.size(); ) {
            int end = endOfRun(values, start, type);
            items.add(end == start ? single(values.get(start)) : values.get(start) + ".." + values.get(end));
            start = end + 1;
        }
        return String.join(", ", items);
    }

    private static int endOfRun(List<String> values, int start, SqlType type) {
        Optional<ValueRange> first = range(values.get(start), values.get(start), type);
        if (first.isEmpty()) {
            return start;
        }
        int next = start;
        while (next < values.size()
                && values.get(next)
                        .equals(first.get().spelling().apply(first.get().first() + next - start))) {
            next++;
        }
        // Eight digits are a date only if both ends look like one, so the whole run may read differently than its
        // start.
        int length = next - start;
        boolean readsBack = length > 2
                && range(values.get(start), values.get(next - 1), type)
                        .filter(whole -> whole.first() == first.get().first() && whole.size() == length)
                        .isPresent();
        return readsBack ? next - 1 : start;
    }

    private static Optional<ValueRange> range(String from, String to, SqlType type) {
        try {
            return RANGE_END.matcher(from).matches()
                    ? Optional.of(ValueRange.parse(from, to, type, LocalDate.EPOCH))
                    : Optional.empty();
        } catch (BadDeclaration e) {
            return Optional.empty();
        }
    }

    private static String single(String value) {
        if (value.equals(PartitionValues.NULL)) {
            return "NULL";
        }
        return PartitionValues.needsQuotes(value) ? quoted(value) : value;
    }

    static String quoted(String value) {
        return '"' + value.replace("\"", "\"\"") + '"';
    }
}
