package dev.planunit.internal.data.layout;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Bounds such as {@code min=today-1095, max=today}. Delta and Iceberg skip files by a column's bounds, so with fixed ones
 * a filter on {@code current_date()} would soon select nothing.
 */
public final class RelativeBounds {
    private static final Pattern BOUND = Pattern.compile("(?i)(?<==)\\s*(" + ValueRange.TODAY.pattern() + ")");
    private static final int DATE_LENGTH = 10;

    /** Dates that come this close to today are taken to keep up with it. */
    public static final int LIVE_DAYS = 3;

    /** A later date stands for "never", as 9999-12-31 does. */
    private static final int MOST_DAYS_AHEAD = 3650;

    private RelativeBounds() {}

    /** The value of a table property, with dates in place of relative bounds. */
    public static String resolve(String key, String value, LocalDate today) {
        return Sizing.startsWith(key.strip(), Sizing.COLUMN)
                ? BOUND.matcher(value)
                        .replaceAll(bound -> LocalDate.ofEpochDay(ValueRange.day(bound.group(1), today))
                                .toString())
                : value;
    }

    /**
     * If the table keeps up with today, gives all its dates and timestamps relative bounds, so that they move together.
     *
     * @param hasLivePartitions whether its partition values are relative
     */
    public static TableFigures ifLive(TableFigures figures, LocalDate today, boolean hasLivePartitions) {
        boolean hasLiveColumn = figures.columns().values().stream()
                .map(statistics -> statistics.getOrDefault("max", ""))
                .anyMatch(max -> isNear(max, today) && daysAhead(max, today) >= -LIVE_DAYS);
        if (!hasLivePartitions && !hasLiveColumn) {
            return figures;
        }
        Map<String, Map<String, String>> columns = new LinkedHashMap<>();
        figures.columns().forEach((name, statistics) -> {
            Map<String, String> relative = new HashMap<>(statistics);
            List.of("min", "max")
                    .forEach(bound -> relative.computeIfPresent(bound, (same, time) -> relative(time, today)));
            columns.put(name, relative);
        });
        return new TableFigures(figures.rows(), columns);
    }

    private static String relative(String bound, LocalDate today) {
        return isNear(bound, today)
                ? String.format(Locale.ROOT, "today%+d", daysAhead(bound, today)) + bound.substring(DATE_LENGTH)
                : bound;
    }

    private static boolean isNear(String bound, LocalDate today) {
        return bound.matches("(?:19|20)\\d\\d-\\d\\d-\\d\\d.*") && daysAhead(bound, today) <= MOST_DAYS_AHEAD;
    }

    private static long daysAhead(String time, LocalDate today) {
        return ChronoUnit.DAYS.between(today, LocalDate.parse(time.substring(0, DATE_LENGTH)));
    }
}
