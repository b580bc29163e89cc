package dev.planunit.internal.job;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The names of a job's questions. Spark writes a query's constants into the names of its columns, and a job takes
 * constants from earlier answers and from the calendar. So the numbers and dates in a question do not identify it.
 */
public final class Questions {
    private static final Pattern NUMBER_OR_DATE =
            Pattern.compile("(?<!\\w)(?<!count\\()-?\\d++(?:(?:[.:-]|E-?| (?=\\d))\\d++)*+(?!\\w)");

    private Questions() {}

    /** Puts {@code ?} for each number and date, except in Spark's {@code count(1)}. */
    public static String withoutConstants(String text) {
        return NUMBER_OR_DATE.matcher(text).replaceAll("?");
    }

    /** Equal for two spellings of one question. */
    public static String key(String question) {
        return withoutConstants(question).replaceAll("\\s", "").toLowerCase(Locale.ROOT);
    }

    /** The question as a string in a Java program. */
    static String quoted(String question) {
        return '"' + question.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
