package dev.planunit.internal.data;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises the dates in texts, in each of the ways in which tables, queries and logs spell them. */
public final class DateTexts {
    public static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    private static final String YEAR = "(?:19|20)\\d\\d";
    private static final String MONTH = "(?:0[1-9]|1[0-2])";
    private static final String DAY_OF_MONTH = "(?:0[1-9]|[12]\\d|3[01])";
    private static final String TIME_OF_DAY =
            "[ T-][0-2]\\d(?::[0-5]\\d){0,2}(?:\\.\\d{1,9})?(?:Z|[+-]\\d\\d:?\\d\\d)?";

    public static final Pattern COMPACT_DAY = Pattern.compile(YEAR + MONTH + DAY_OF_MONTH);
    public static final Pattern TIMESTAMP = Pattern.compile(DAY + "[ T]\\d\\d:\\d\\d[\\d:.Z]*+");

    /** A year with any of the parts that follow it, or one such part alone, as the value of a partition. */
    public static final Pattern CALENDAR_PART = Pattern.compile("\\d{1,2}|" + YEAR + "(?:[-/ T:_]?\\d\\d){0,5}");

    private static final Pattern MONTH_DAY_OR_TIME = Pattern.compile("\\d{4}[-/]" + MONTH + "(?:[-/]" + DAY_OF_MONTH
            + "(?:" + TIME_OF_DAY + ")?)?|" + YEAR + MONTH + DAY_OF_MONTH + "?");
    private static final Pattern STARTS_WITH_MONTH = Pattern.compile("\\d{4}-\\d\\d(-\\d\\d.*|-?)");
    private static final Pattern SQL_TIME = Pattern.compile(
            "(?:[A-Z_]+ ')?(\\d{4})-(\\d\\d)-(\\d\\d)(?: (\\d\\d):(\\d\\d):(\\d\\d)(?:\\.(\\d{0,9}))?)?'?");
    private static final Pattern PERIOD = Pattern.compile("(\\d{4})(?:[-/]?(\\d\\d)(?:[-/]?(\\d\\d))?)?");

    /** A date, or a month, with or without separators, or else the seconds or milliseconds since 1970. */
    private static final Pattern ANY_DATE = Pattern.compile(
            "(?<![\\d.])(?:(20\\d\\d)([-/]?)(0[1-9]|1[0-2])(?:\\2([0-3]\\d)(?:\\d\\d)?)?|([12]\\d{9})(?:\\d{3})?)(?![\\d.])");

    private DateTexts() {}

    public static boolean isDay(String text) {
        return DAY.matcher(text).matches();
    }

    public static boolean isCompactDay(String text) {
        return COMPACT_DAY.matcher(text).matches();
    }

    /** Whether the text is a month, a day or a timestamp, and nothing else. */
    public static boolean isDate(String text) {
        return MONTH_DAY_OR_TIME.matcher(text).matches();
    }

    /** Whether the text is a month, or starts with a day, as the constant of a {@code LIKE} on dates does. */
    public static boolean startsWithDate(String text) {
        return STARTS_WITH_MONTH.matcher(text).matches();
    }

    /** Reads a date with or without a time of day. */
    public static LocalDateTime timestamp(String text) {
        return text.contains(":")
                ? LocalDateTime.parse(text.replace(' ', 'T'))
                : LocalDate.parse(text).atStartOfDay();
    }

    /** Reads a constant such as {@code DATE '2025-03-31'}. */
    static Optional<Value> ofSql(String sql) {
        Matcher time = SQL_TIME.matcher(sql);
        if (!time.matches()) {
            return Optional.empty();
        }
        LocalDateTime at = date(part(time, 1, 0), part(time, 2, 0), part(time, 3, 0))
                .atStartOfDay()
                .plusSeconds(part(time, 4, 0) * 3600L + part(time, 5, 0) * 60L + part(time, 6, 0))
                .plusNanos(new BigDecimal("0." + Objects.requireNonNullElse(time.group(7), ""))
                        .movePointRight(9)
                        .longValue());
        return Optional.of(new Value.Time(at, time.group(4) == null));
    }

    /** Returns the earliest date in the text of a constant or a list. */
    public static Optional<LocalDate> earliestIn(String text) {
        return ANY_DATE.matcher(text).results().map(DateTexts::date).min(Comparator.naturalOrder());
    }

    /** Returns the first and the last day of the year, month or day that the text names first. */
    public static Optional<Bounds> periodIn(String text) {
        return PERIOD.matcher(text).results().findFirst().map(found -> {
            int year = part(found, 1, 0);
            LocalDate first = date(year, part(found, 2, 1), part(found, 3, 1));
            LocalDate nextMonth = date(year, part(found, 2, 12) + 1, 1);
            LocalDate last = found.group(3) != null ? first : nextMonth.minusDays(1);
            return Bounds.ofNumbers((double) first.toEpochDay(), (double) last.toEpochDay());
        });
    }

    private static LocalDate date(MatchResult found) {
        if (found.group(5) != null) {
            return LocalDate.ofInstant(Instant.ofEpochSecond(Long.parseLong(found.group(5))), ZoneOffset.UTC);
        }
        return date(part(found, 1, 0), part(found, 3, 1), part(found, 4, 1));
    }

    /** Counts up from the start of the year, and so takes a text such as 2025-02-31 without an error. */
    public static LocalDate date(int year, int month, int day) {
        return LocalDate.of(year, 1, 1).plusMonths(month - 1L).plusDays(day - 1L);
    }

    private static int part(MatchResult found, int group, int otherwise) {
        return found.group(group) == null ? otherwise : Integer.parseInt(found.group(group));
    }
}
