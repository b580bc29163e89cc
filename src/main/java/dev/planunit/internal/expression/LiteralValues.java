package dev.planunit.internal.expression;

import dev.planunit.plan.Expression;
import java.time.LocalDate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads constants from their SQL text, which a plan has whether it came from Spark's objects or from a log. */
public final class LiteralValues {
    private static final double SECONDS_PER_DAY = 86_400;
    private static final Pattern NUMBER = Pattern.compile("(-?\\d+(?:\\.\\d+)?(?:E[-+]?\\d+)?)(?:BD|[LSYDF])?");
    private static final Pattern TIME =
            Pattern.compile("(?:[A-Z_]+ ')?(\\d{4})-(\\d\\d)-(\\d\\d)(?: (\\d\\d):(\\d\\d):(\\d\\d)[.\\d]*)?'?");
    private static final String COUNTED = " values";

    private LiteralValues() {}

    /** A number, or a date or timestamp in days since 1970. Anything else is not a number. */
    public static double number(String sql) {
        Matcher number = NUMBER.matcher(sql);
        if (number.matches()) {
            return Double.parseDouble(number.group(1));
        }
        Matcher time = TIME.matcher(sql);
        if (!time.matches()) {
            return Double.NaN;
        }
        // Counting up from the year's start takes a text such as 2025-02-31 without an error.
        double days = (double) LocalDate.of(part(time, 1), 1, 1)
                .plusMonths(part(time, 2) - 1L)
                .plusDays(part(time, 3) - 1L)
                .toEpochDay();
        return time.group(4) == null
                ? days
                : days + (part(time, 4) * 3600 + part(time, 5) * 60 + part(time, 6)) / SECONDS_PER_DAY;
    }

    public static double number(Expression expression) {
        return expression.kind() == Expression.Kind.LITERAL ? number(Expr.unmaskedName(expression)) : Double.NaN;
    }

    public static boolean isNull(Expression expression) {
        return expression.kind() == Expression.Kind.LITERAL
                && (expression.name().startsWith("CAST(NULL")
                        || expression.name().equalsIgnoreCase("null"));
    }

    /** The number of values that an {@code IN} lists. A long list of constants stands as {@code 40 values}. */
    public static double listed(Expression in) {
        double count = 0;
        for (Expression item : in.children().subList(1, in.children().size())) {
            String text = item.kind() == Expression.Kind.LITERAL ? Expr.unmaskedName(item) : "";
            double counted = text.endsWith(COUNTED)
                    ? number(text.substring(0, text.length() - COUNTED.length()).replace(",", ""))
                    : Double.NaN;
            count += Double.isNaN(counted)
                    ? 1 + text.chars().filter(c -> c == ',').count()
                    : counted;
        }
        return count;
    }

    private static int part(Matcher time, int group) {
        return Integer.parseInt(time.group(group));
    }
}
