package dev.planunit.internal.data.layout;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.DateTexts;
import dev.planunit.internal.data.SqlType;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The partition values from one date, hour or integer to another, both included. */
record ValueRange(long first, long last, LongFunction<String> spelling) {
    static final Pattern TODAY = Pattern.compile("(?i)today(?:\\s*([+-])\\s*(\\d{1,6}))?");
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d{1,18}");
    private static final Pattern HOUR = Pattern.compile("(?<day>" + DateTexts.COMPACT_DAY + "|" + DateTexts.DAY
            + ")(?<gap>[ T-]?)(?<hour>[01]\\d|2[0-3])(?<rest>(?::00){0,2})");

    static ValueRange parse(String from, String to, SqlType type, LocalDate today) {
        boolean compact = DateTexts.isCompactDay(from) || DateTexts.isCompactDay(to);
        ValueRange range;
        Matcher firstHour = HOUR.matcher(from);
        Matcher lastHour = HOUR.matcher(to);
        if (firstHour.matches() && lastHour.matches()) {
            range = hours(firstHour, lastHour, type, today);
        } else if (isInteger(from) && isInteger(to) && !(DateTexts.isCompactDay(from) && DateTexts.isCompactDay(to))) {
            // Hours and months are often text with leading zeros.
            String format = "%0" + from.length() + "d";
            range = new ValueRange(
                    Long.parseLong(from),
                    Long.parseLong(to),
                    from.length() > 1 && from.startsWith("0")
                            ? value -> String.format(Locale.ROOT, format, value)
                            : Long::toString);
        } else {
            boolean digitsOnly = type.isInteger() || (compact && type.isText());
            range = new ValueRange(day(from, today), day(to, today), day -> {
                String date = LocalDate.ofEpochDay(day).toString();
                return digitsOnly ? date.replace("-", "") : date;
            });
        }
        if (range.first > range.last) {
            throw new BadDeclaration("the range " + from + ".." + to + " is reversed: write " + to + ".." + from);
        }
        return range;
    }

    /** Unless they are timestamps, all are spelt like the first. */
    private static ValueRange hours(Matcher from, Matcher to, SqlType type, LocalDate today) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern(
                type.isTimestamp()
                        ? "uuuu-MM-dd HH:mm"
                        : (DateTexts.isCompactDay(from.group("day")) ? "uuuuMMdd" : "uuuu-MM-dd")
                                + from.group("gap").replace("T", "'T'") + "HH" + from.group("rest"),
                Locale.ROOT);
        return new ValueRange(
                day(from.group("day"), today) * 24 + Integer.parseInt(from.group("hour")),
                day(to.group("day"), today) * 24 + Integer.parseInt(to.group("hour")),
                hour -> format.format(LocalDate.EPOCH.atStartOfDay().plusHours(hour)));
    }

    static boolean isRelativeToToday(String text) {
        return TODAY.matcher(text).matches();
    }

    static boolean isInteger(String text) {
        return INTEGER.matcher(text).matches();
    }

    long size() {
        return last - first + 1;
    }

    static long day(String text, LocalDate today) {
        Matcher relative = TODAY.matcher(text);
        if (relative.matches()) {
            return today.toEpochDay()
                    + (relative.group(1) == null ? 0 : Long.parseLong(relative.group(1) + relative.group(2)));
        }
        try {
            return LocalDate.parse(
                            text,
                            DateTexts.isCompactDay(text)
                                    ? DateTimeFormatter.BASIC_ISO_DATE
                                    : DateTimeFormatter.ISO_LOCAL_DATE)
                    .toEpochDay();
        } catch (DateTimeParseException e) {
            throw new BadDeclaration("'" + text + "' is not a date: a range joins two integers or two dates,"
                    + " such as 1..12, 2023-01-01..2025-12-31 or today-30..today");
        }
    }
}
