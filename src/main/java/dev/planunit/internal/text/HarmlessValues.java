package dev.planunit.internal.text;

import java.util.regex.Pattern;

/** The values of an event log that may be shown whatever their type. Spark prints the text '42' like the number. */
public final class HarmlessValues {
    private static final String MONTH = "(?:0[1-9]|1[0-2])";
    private static final String DAY = "(?:0[1-9]|[12]\\d|3[01])";
    private static final String TIME = "[ T-][0-2]\\d(?::[0-5]\\d){0,2}(?:\\.\\d{1,9})?(?:Z|[+-]\\d\\d:?\\d\\d)?";
    private static final Pattern DATE = Pattern.compile("\\d{4}[-/]" + MONTH + "(?:[-/]" + DAY + "(?:" + TIME + ")?)?");
    private static final Pattern COMPACT_DATE = Pattern.compile("(?:19|20)\\d\\d" + MONTH + DAY + "?");
    /** More digits may be a postal code, a telephone number or an account. */
    private static final Pattern SHORT_NUMBER = Pattern.compile("-?\\d{1,4}(?:\\.\\d{1,4})?");

    private HarmlessValues() {}

    /** Whether the text is a month, a day or a timestamp, and nothing else. */
    public static boolean isDate(String text) {
        return DATE.matcher(text).matches() || COMPACT_DATE.matcher(text).matches();
    }

    /** Whether the text is a date, a short number or a truth value. */
    public static boolean isHarmless(String text) {
        return isDate(text) || SHORT_NUMBER.matcher(text).matches() || text.equals("true") || text.equals("false");
    }
}
