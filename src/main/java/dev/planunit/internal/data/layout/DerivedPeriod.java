package dev.planunit.internal.data.layout;

import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Value;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A date or timestamp column that partition columns are generated from or that follows them, so that a partition holds one period of it.
 *
 * @param positions of those partition columns, whose values spell the year, month, day and hour, or the first of these
 */
public record DerivedPeriod(String column, SqlType type, List<Integer> positions) {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,4}");
    private static final List<ChronoUnit> UNITS =
            List.of(ChronoUnit.YEARS, ChronoUnit.MONTHS, ChronoUnit.DAYS, ChronoUnit.HOURS);

    /** Empty for the partition of nulls. */
    Optional<Bounds> of(List<String> partitionValues) {
        List<Integer> numbers = positions.stream()
                .flatMap(position ->
                        NUMBER.matcher(partitionValues.get(position)).results())
                .map(number -> Integer.valueOf(number.group()))
                .limit(UNITS.size())
                .toList();
        if (numbers.isEmpty()) {
            return Optional.empty();
        }
        LocalDateTime start = LocalDateTime.of(numbers.get(0), 1, 1, 0, 0);
        for (int i = 1; i < numbers.size(); i++) {
            start = start.plus(numbers.get(i) - (UNITS.get(i) == ChronoUnit.HOURS ? 0 : 1), UNITS.get(i));
        }
        // Delta adds a millisecond to the greatest value, for what it may have cut off.
        LocalDateTime end = start.plus(1, UNITS.get(numbers.size() - 1)).minus(2, ChronoUnit.MILLIS);
        return Optional.of(new Bounds(new Value.Time(start, type.isDate()), new Value.Time(end, type.isDate())));
    }

    /** How many periods the layout has. */
    long count(Layout layout) {
        long count = layout.partitions();
        for (int i = 0; i < layout.partitionColumns().size(); i++) {
            count /= positions.contains(i)
                    ? 1
                    : layout.partitionColumns().get(i).values().size();
        }
        return Math.max(1, count);
    }
}
