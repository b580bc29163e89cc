package dev.planunit.internal.analysis;

import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.DateTexts;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.expression.Comparisons;
import dev.planunit.internal.model.PartitionTransform;
import dev.planunit.internal.model.StoragePartitions;
import dev.planunit.internal.model.TableFacts;
import dev.planunit.internal.model.TableProfile;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Scan;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a scan's partition columns stand for, and which of them it leaves unused. */
public final class PartitionColumns {
    /** A plan text shows neither the type nor the values of a partition column, so its name is all there is. */
    private static final Pattern TIME_NAME = Pattern.compile("(?i)(.*_)?(dt|ds|day|month|year|ymd)|.*date(_.*)?");

    private static final int DAYS_IN_A_WEEK = 7;

    private PartitionColumns() {}

    public static List<String> of(Scan scan) {
        return scan.table().partitionColumns().orElse(List.of());
    }

    public static boolean contain(Scan scan, String path) {
        return of(scan).stream().anyMatch(column -> scan.table().columnMatches(column, path));
    }

    /** Whether it is a partition column by which the scan does not prune. */
    public static boolean isUnused(Scan scan, String column) {
        return contain(scan, column) && !Pruning.selects(scan, column);
    }

    /** False for a range on a column that only picks an Iceberg bucket: no way of writing that would prune. */
    public static boolean couldPrune(Scan scan, String column, Expression comparison) {
        List<PartitionTransform> transforms = StoragePartitions.of(scan).stream()
                .flatMap(partitions -> partitions.transforms().stream())
                .filter(transform -> scan.table().columnMatches(transform.column(), column))
                .toList();
        return transforms.isEmpty()
                || !transforms.stream().allMatch(PartitionTransform::isBucket)
                || comparison.kind() == Expression.Kind.IN
                || comparison.name().matches("=|<=>");
    }

    /** A partition column that stands for time, if the scan has any and prunes by none of them. */
    public static Optional<String> unusedTimeColumn(Scan scan) {
        List<String> times =
                of(scan).stream().filter(column -> isTime(scan, column)).toList();
        return times.stream().anyMatch(column -> Pruning.selects(scan, column))
                ? Optional.empty()
                : times.stream().findFirst();
    }

    /** Whether the partition column stands for time: by its type, its declared values or those that the query asks for. */
    public static boolean isTime(Scan scan, String column) {
        if (isTemporal(scan, column)
                || (typeOf(scan, column).isEmpty() && TIME_NAME.matcher(column).matches())) {
            return true;
        }
        List<String> values = declaredValues(scan, column);
        return values.isEmpty()
                ? comparedValues(scan, column).anyMatch(value -> isPeriod(value.toString()))
                : isPeriod(values.get(0)) && isPeriod(values.get(values.size() - 1));
    }

    /** Whether nothing tells if the column's values are dates, or the parts of one. */
    public static boolean mayBeTime(Scan scan, String column) {
        return !isTemporal(scan, column)
                && declaredValues(scan, column).isEmpty()
                && comparedValues(scan, column).findAny().isEmpty()
                && !Pruning.selects(scan, column);
    }

    /** A month's or a day's number alone could stand for anything, so it takes a year. */
    private static boolean isPeriod(String text) {
        return DateTexts.isDate(text)
                || (text.length() > 2 && DateTexts.CALENDAR_PART.matcher(text).matches());
    }

    private static Stream<Value> comparedValues(Scan scan, String column) {
        return scan.partitionFilters().orElse(List.of()).stream()
                .flatMap(filter -> Comparisons.withConstants(filter).stream())
                .filter(test -> Comparisons.columns(test).stream()
                        .allMatch(path -> scan.table().columnMatches(column, path)))
                .flatMap(TimeRangeFilters::constants);
    }

    private static List<String> declaredValues(Scan scan, String column) {
        return declared(scan, column).map(TableProfile.Column::partitionValues).orElse(List.of());
    }

    private static Optional<TableProfile.Column> declared(Scan scan, String column) {
        return ScanNode.of(scan).selection().optional().stream()
                .flatMap(selection -> selection.table().columns().stream())
                .filter(declared -> declared.name().equalsIgnoreCase(column))
                .findFirst();
    }

    /**
     * Whether the partition column may be derived from the other. A second date of one row is another event's, unless the
     * partitions are weeks or longer.
     */
    public static boolean mayFollowFrom(Scan scan, String partitionColumn, String other) {
        if (!typeOf(scan, partitionColumn).equals("date")
                || !typeOf(scan, other).equals("date")) {
            return true;
        }
        ColumnStats days = declared(scan, partitionColumn)
                .map(TableProfile.Column::statistics)
                .orElse(ColumnStats.NONE);
        double steps = days.get(Statistic.DISTINCT_COUNT, 0) - 1;
        return steps > 0
                && days.bounds()
                        .filter(ends -> ends.max().number() - ends.min().number() >= DAYS_IN_A_WEEK * steps)
                        .isPresent();
    }

    /** Empty if the plan does not show its type, as a text often does not. */
    public static String typeOf(Scan scan, String path) {
        return scan.expressions().stream()
                .filter(column -> column.name().equalsIgnoreCase(path))
                .map(Expression::type)
                .findFirst()
                .orElseGet(() -> ((TableFacts) scan.table()).types().getOrDefault(path, ""));
    }

    /** Whether the scan's column is a date or a timestamp. */
    public static boolean isTemporal(Scan scan, String path) {
        return SqlType.of(typeOf(scan, path)).isTime();
    }
}
