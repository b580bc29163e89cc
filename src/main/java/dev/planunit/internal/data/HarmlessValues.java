package dev.planunit.internal.data;

import java.util.regex.Pattern;

/** The values of an event log that may be shown whatever their type. Spark prints the text '42' like the number. */
public final class HarmlessValues {
    /** More digits may be a postal code, a telephone number or an account. */
    private static final Pattern SHORT_NUMBER = Pattern.compile("-?\\d{1,4}(?:\\.\\d{1,4})?");

    private HarmlessValues() {}

    /** Whether the text is a date, a short number or a truth value. */
    public static boolean isHarmless(String text) {
        return DateTexts.isDate(text)
                || SHORT_NUMBER.matcher(text).matches()
                || text.equals("true")
                || text.equals("false");
    }
}
