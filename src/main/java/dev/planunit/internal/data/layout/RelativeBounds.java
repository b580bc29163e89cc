package dev.planunit.internal.data.layout;

import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.DateTexts;
import dev.planunit.internal.data.TableStats;
import dev.planunit.internal.data.Value;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Bounds such as {@code min=today-1095, max=today}. Delta and Iceberg skip files by a column's bounds, so with fixed ones
 * a filter on {@code current_date()} would soon select nothing.
 */
public final class RelativeBounds {
    private static final Pattern BOUND = Pattern.compile("(?<==)\\s*(?<day>" + ValueRange.TODAY.pattern() + ")");

    /** It also matches a value in quotes, so that the text inside stays as it is. */
    private static final Pattern LISTED = Pattern.compile("(?<=^|,)(?:" + PartitionValues.QUOTED + "|\\s*(?<day>"
            + ValueRange.TODAY.pattern() + ")(?=\\s*(?:[,=]|$)|[ T]\\d\\d:))");

    /** Dates that come this close to today are taken to keep up with it. */
    public static final int LIVE_DAYS = 3;

    /** A later date stands for "never", as 9999-12-31 does. */
    private static final int MOST_DAYS_AHEAD = 3650;

    private static final int FIRST_YEAR = 1900;
    private static final int MOST_YEARS_APART = 500;

    private final LocalDate today;
    private final boolean isLive;

    private RelativeBounds(LocalDate today, boolean isLive) {
        this.today = today;
        this.isLive = isLive;
    }

    /** The value of a table property, with dates in place of relative bounds. */
    public static String resolve(String key, String value, LocalDate today) {
        if (Sizing.OF_COLUMNS.stream().noneMatch(prefix -> Sizing.startsWith(key.strip(), prefix))) {
            return value;
        }
        Matcher found = (Sizing.startsWith(key.strip(), Sizing.COLUMN) ? BOUND : LISTED).matcher(value);
        return found.replaceAll(unused -> found.group("day") == null
                ? "$0"
                : LocalDate.ofEpochDay(ValueRange.day(found.group("day"), today))
                        .toString());
    }

    /**
     * Returns how to spell the table's statistics. If it keeps up with today, all its dates and timestamps count from today,
     * so that they move together.
     *
     * @param hasLivePartitions whether its partition values are relative
     */
    public static RelativeBounds of(TableStats table, LocalDate today, boolean hasLivePartitions) {
        boolean hasLiveColumn = table.columns().values().stream()
                .flatMap(column -> Stream.concat(
                        column.bounds().map(Bounds::max).stream(), column.distribution().quantiles().stream()))
                .flatMap(value -> daysAhead(value, today).stream())
                .anyMatch(days -> days >= -LIVE_DAYS);
        return new RelativeBounds(today, hasLivePartitions || hasLiveColumn);
    }

    String bound(Value value) {
        return daysAhead(value, today).isPresent() ? quantile(value) : value.toString();
    }

    /** A date that stands in for a missing one stays as it is, since queries name it. */
    String frequent(Value value) {
        return value.toString().matches("19[07]0-01-01.*") ? value.toString() : bound(value);
    }

    /** Even distant dates move, since a quantile that stayed behind would be overtaken by its neighbour. */
    String quantile(Value value) {
        if (isLive
                && value instanceof Value.Time time
                && Math.abs(time.at().getYear() - today.getYear()) < MOST_YEARS_APART) {
            long days = ChronoUnit.DAYS.between(today, time.at());
            return DateTexts.DAY.matcher(value.toString()).replaceFirst(String.format(Locale.ROOT, "today%+d", days));
        }
        return value.toString();
    }

    /** Returns nothing for a value that is no time, or that only stands for "always" or "never". */
    private static Optional<Long> daysAhead(Value bound, LocalDate today) {
        return bound instanceof Value.Time time && time.at().getYear() >= FIRST_YEAR
                ? Optional.of(ChronoUnit.DAYS.between(today, time.at())).filter(days -> days <= MOST_DAYS_AHEAD)
                : Optional.empty();
    }
}
