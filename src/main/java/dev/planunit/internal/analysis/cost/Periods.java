package dev.planunit.internal.analysis.cost;

import dev.planunit.internal.expression.Expr;
import dev.planunit.plan.Expression;
import java.util.List;
import java.util.Locale;

/** The values of functions that round a date or timestamp to a period, or pick a part of it. */
final class Periods {
    private static final double YEAR = 365.25;
    private static final double MONTH = YEAR / 12;
    private static final double HOUR = 1 / 24.0;
    private static final double MINUTE = HOUR / 60;
    private static final double MICROSECOND = MINUTE / 60e6;

    private Periods() {}

    /** Sets the result's values if the call is such a function. */
    static boolean describe(Expression call, List<Column> arguments, Column result) {
        int time = call.name().equals("date_trunc") ? arguments.size() - 1 : 0;
        String text = Expr.unmaskedName(call.children().get(arguments.size() - 1 - time));
        switch (call.name()) {
            case "quarter" -> result.limitTo(4);
            case "dayofweek", "weekday" -> result.limitTo(7);
            case "month" -> result.limitTo(12);
            case "hour" -> result.limitTo(24);
            case "day", "dayofmonth" -> result.limitTo(31);
            case "weekofyear" -> result.limitTo(53);
            case "minute" -> result.limitTo(60);
            case "dayofyear" -> result.limitTo(366);
            case "trunc", "date_trunc" -> round(arguments.get(time), unit(text), result);
            case "year" -> {
                round(arguments.get(0), YEAR, result);
                result.type = ColumnType.INT;
                result.min = Math.floor(1970 + (result.min + 0.5) / YEAR);
                result.max = Math.floor(1970 + result.max / YEAR);
            }
            case "date_format" -> format(arguments.get(0), text, result);
            default -> {
                return false;
            }
        }
        return true;
    }

    static double unit(String literal) {
        return switch (literal.replace("'", "").toLowerCase(Locale.ROOT)) {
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
    private static void format(Column time, String pattern, Column result) {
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
        round(time, period, result);
        result.limitTo(Math.rint(cycle / period));
        result.min = Double.NaN;
        result.type = ColumnType.TEXT;
        result.width = pattern.length() - 2;
    }

    /** Spark rewrites {@code window(time, length)} to a struct of a start and an end, found by a remainder. */
    static boolean isTimeWindow(Expression call) {
        return call.name().equals("named_struct")
                && Expr.unmaskedName(call.children().get(0)).equals("'start'");
    }

    static Column window(Expression struct, Column result, Flow input) {
        List<Expression> remainders = struct.find(part -> part.name().equals("%"));
        if (!remainders.isEmpty() && struct.references().size() == 1) {
            double slide = Expr.value(remainders.get(0).children().get(1)).number() * MICROSECOND;
            if (slide > 0) {
                round(ComputedColumns.of(struct.references().get(0), input), slide, result);
            }
        }
        result.type = ColumnType.COMPLEX;
        result.width = 3 * ColumnType.TIMESTAMP.width;
        return result;
    }

    private static void round(Column time, double days, Column result) {
        result.min = time.min;
        result.max = time.max;
        truncate(result, days);
    }

    /** Rounds points in time down to periods of so many days. */
    static void truncate(Column column, double days) {
        if (column.hasBounds()) {
            column.limitTo(Math.ceil((column.max - column.min) / days));
        } else {
            // A share of a table's partitions is likely to hold that share of its days.
            double all = ColumnType.DATE.mostValues * column.domain / column.fullDomain;
            column.distinct = Math.min(column.distinct, Math.max(2, all / days));
        }
    }
}
