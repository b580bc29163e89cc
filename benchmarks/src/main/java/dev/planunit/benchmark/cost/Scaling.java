package dev.planunit.benchmark.cost;

import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Declares the measured tables as if they were several copies with keys of their own. A verdict ignores growth of under
 * 64 MB, which is more than most edits add to data that can be measured in minutes. Plans, files and the number of scan
 * tasks stay as they were, and so do the ratios of the work.
 */
final class Scaling {
    private static final long SCALE = 20;

    static final Map<String, String> SETTINGS = Map.of(
            "spark.sql.autoBroadcastJoinThreshold", String.valueOf(SCALE * Schema.BROADCAST_THRESHOLD),
            "spark.sql.shuffle.partitions", String.valueOf(SCALE * Schema.SHUFFLE_PARTITIONS),
            "spark.sql.files.maxPartitionBytes", SCALE * 128 + "MB",
            "spark.sql.files.openCostInBytes", String.valueOf(SCALE * (4 << 20)));

    private static final Pattern TABLE = Pattern.compile("(?s)CREATE TABLE \\S*?(\\w+)`? \\(.*?\\);\n");
    private static final Pattern ROWS = Pattern.compile("'planunit\\.rows' = '(\\d+)'");
    private static final Pattern TOTAL = Pattern.compile("('planunit\\.(?:size|rows)' = '|nullCount=|size=)(\\d+)");
    private static final Pattern COLUMN = Pattern.compile("'planunit\\.column\\.(\\w+)' = '[^']*'");
    private static final Pattern DISTINCT = Pattern.compile("(distinctCount=)(\\d+)");
    private static final Pattern WHOLE_BOUNDS = Pattern.compile("min=(\\d+), max=(\\d+)(?=[,'])");

    /** Lookup tables have fewer rows, and categories fewer values. Neither grows with the business. */
    private static final long GROWING_ROWS = 10_000;

    private static final long GROWING_VALUES = 1_500;
    private static final String FIXED_TABLES = "date_dim|time_dim|customer_demographics";
    private static final String FIXED_COLUMNS = ".*(date|time)(_sk)?|duration_ms|seconds";

    private Scaling() {}

    static String declarations(String ddl) {
        return TABLE.matcher(ddl).replaceAll(table -> Matcher.quoteReplacement(table(table)));
    }

    private static String table(MatchResult table) {
        Matcher rows = ROWS.matcher(table.group());
        if (!rows.find()) {
            throw new IllegalStateException(table.group(1) + " was exported without rows");
        }
        if (table.group(1).matches(FIXED_TABLES) || Long.parseLong(rows.group(1)) < GROWING_ROWS) {
            return table.group();
        }
        return COLUMN.matcher(times(TOTAL, table.group()))
                .replaceAll(column -> Matcher.quoteReplacement(column(column)));
    }

    private static String column(MatchResult column) {
        Matcher distinct = DISTINCT.matcher(column.group());
        boolean hasFraction = column.group().matches(".*max=-?\\d+\\..*");
        if (!distinct.find()
                || Long.parseLong(distinct.group(2)) < GROWING_VALUES
                || column.group(1).matches(FIXED_COLUMNS)
                || hasFraction) {
            return column.group();
        }
        return WHOLE_BOUNDS.matcher(times(DISTINCT, column.group())).replaceAll(bounds -> {
            long min = Long.parseLong(bounds.group(1));
            return "min=" + min + ", max=" + (min + (Long.parseLong(bounds.group(2)) - min) * SCALE);
        });
    }

    private static String times(Pattern labelAndNumber, String text) {
        return labelAndNumber.matcher(text).replaceAll(found -> "$1" + Long.parseLong(found.group(2)) * SCALE);
    }
}
