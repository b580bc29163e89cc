package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.internal.expression.Expr;
import dev.planunit.plan.Expression;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values of functions that round a date or timestamp to a period, or pick a part of it. */
public final class Periods {
    private static final double YEAR = 365.25;
    private static final double MONTH = YEAR / 12;
    private static final double HOUR = 1 / 24.0;
    private static final double MINUTE = HOUR / 60;
    private static final double MICROSECOND = MINUTE / 60e6;

    private static final Map<String, Integer> VALUES_OF_PARTS = Map.of(
            "quarter",
            4,
            "dayofweek",
            7,
            "weekday",
            7,
            "month",
            12,
            "hour",
            24,
            "day",
            31,
            "dayofmonth",
            31,
            "weekofyear",
            53,
            "minute",
            60,
            "dayofyear",
            366);

    private static final Pattern INTERVAL = Pattern.compile("(?i)INTERVAL '?(-?[\\d.]++)'? ([a-z]+?)s?'?");

    private Periods() {}

    /** A constant number, or a constant interval of one unit in days. Anything else is not a number. */
    static double amount(Expression constant) {
        Matcher interval = INTERVAL.matcher(Expr.unmaskedName(constant));
        return constant.kind() == Expression.Kind.LITERAL && interval.matches()
                ? Double.parseDouble(interval.group(1)) * days(interval.group(2))
                : Expr.value(constant).number();
    }

    /** Refines the call's result if it is such a function. */
    static Optional<ColumnEstimate> of(Expression call, List<ColumnEstimate> arguments, ColumnEstimate result) {
        int time = call.name().equals("date_trunc") ? arguments.size() - 1 : 0;
        String text = Expr.unmaskedName(call.children().get(arguments.size() - 1 - time));
        ColumnEstimate unrounded = result.with(arguments.get(time).range());
        return switch (call.name()) {
            case "trunc", "date_trunc" -> Optional.of(truncated(unrounded, days(text)));
            case "year" -> Optional.of(year(truncated(unrounded, YEAR)));
            case "date_format" -> Optional.of(formatted(unrounded, text));
            default ->
                Optional.ofNullable(VALUES_OF_PARTS.get(call.name()))
                        .map(values -> result.with(result.values().atMost(values)));
        };
    }

    private static ColumnEstimate year(ColumnEstimate time) {
        Interval days = time.range();
        return time.with(time.size().as(ColumnType.INT, time.width()))
                .with(new Interval(Math.floor(1970 + (days.min() + 0.5) / YEAR), Math.floor(1970 + days.max() / YEAR)));
    }

    /** The length of a unit of {@code date_trunc}. */
    public static double days(String unit) {
        return switch (unit.replace("'", "").toLowerCase(Locale.ROOT)) {
            case "year", "yyyy", "yy" -> YEAR;
            case "quarter" -> 3 * MONTH;
            case "month", "mm", "mon" -> MONTH;
            case "week" -> 7;
            case "day", "dd" -> 1;
            case "hour" -> HOUR;
            case "minute" -> MINUTE;
            default -> MINUTE / 60;
        };
    }

    /** A pattern's finest field sets the period, and its coarsest after how many days the texts come round again. */
    private static ColumnEstimate formatted(ColumnEstimate time, String pattern) {
        String fields = "smHhEdDMQy";
        double[] periods = {MINUTE / 60, MINUTE, HOUR, HOUR, 1, 1, 1, MONTH, 3 * MONTH, YEAR};
        double[] cycles = {MINUTE, HOUR, 1, 0.5, 7, 31, YEAR, YEAR, YEAR, Double.POSITIVE_INFINITY};
        double period = YEAR;
        double cycle = 0;
        for (int i = 0; i < fields.length(); i++) {
            if (pattern.indexOf(fields.charAt(i)) >= 0) {
                period = Math.min(period, periods[i]);
                cycle = Math.max(cycle, cycles[i]);
            }
        }
        return time.with(truncated(time, period).values().atMost(Math.rint(cycle / period)))
                .with(time.range().withoutStart())
                .with(time.size().as(ColumnType.TEXT, Math.max(0, pattern.length() - 2)));
    }

    /** Spark rewrites {@code window(time, length)} to a struct of a start and an end, found by a remainder. */
    public static boolean isTimeWindow(Expression call) {
        return call.name().equals("named_struct")
                && Expr.unmaskedName(call.children().get(0)).equals("'start'");
    }

    static ColumnEstimate window(Expression struct, ColumnEstimate result, Flow input) {
        ColumnEstimate window = result.with(result.size().as(ColumnType.COMPLEX, 3 * ColumnType.TIMESTAMP.width));
        List<Expression> remainders = struct.find(part -> part.name().equals("%"));
        if (remainders.isEmpty() || struct.references().size() != 1) {
            return window;
        }
        double slide = Expr.value(remainders.get(0).children().get(1)).number() * MICROSECOND;
        return slide > 0
                ? truncated(
                        window.with(ComputedColumns.of(struct.references().get(0), input)
                                .range()),
                        slide)
                : window;
    }

    /** Rounds points in time down to periods of so many days. */
    public static ColumnEstimate truncated(ColumnEstimate time, double days) {
        if (time.range().isKnown()) {
            return time.with(time.values().atMost(Math.ceil(time.range().length() / days)));
        }
        // A share of a table's partitions is likely to hold that share of its days.
        double all = ColumnType.DATE.mostValues
                * time.values().domain()
                / time.values().fullDomain();
        return time.withDistinct(Math.min(time.distinct(), Math.max(2, all / days)));
    }
}
