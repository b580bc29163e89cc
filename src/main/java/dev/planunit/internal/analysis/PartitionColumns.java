package dev.planunit.internal.analysis;

import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.model.PartitionTransform;
import dev.planunit.internal.model.StoragePartitions;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Scan;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a scan's partition columns stand for, and which of them it leaves unused. */
public final class PartitionColumns {
    private static final Pattern TIME_NAME = Pattern.compile("(?!(?i)(hour|day)_?of)"
            + "((?i)(.*_)?(dt|ds|date|day|month|year|week|hour|ymd|yyyy(mm(dd)?)?)(_.*)?|.*[a-z]date"
            + "|(?-i).*[a-z](Dt|Day|Month|Year|Week|Hour))");

    private static final Pattern INITIAL = Pattern.compile("(?i)(.*_)?(y|yy|yr|m|mm|mo|mon|d|dd|h|hh|hr)");
    private static final Pattern PERIOD = Pattern.compile("(?i).*(week|month|quarter|year).*");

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

    /** Whether the partition column stands for time, by its type or its name. */
    static boolean isTime(Scan scan, String column) {
        return isTemporal(scan, column)
                || TIME_NAME.matcher(column).matches()
                || (INITIAL.matcher(column).matches() && isCalendar(scan));
    }

    /** One initial could stand for anything, but a year and a month together are a calendar. */
    private static boolean isCalendar(Scan scan) {
        return Stream.of("y|yy|yr|yyyy|year", "m|mm|mo|mon|month")
                .allMatch(part -> of(scan).stream().anyMatch(column -> column.matches("(?i)(.*_)?(" + part + ")")));
    }

    /** Whether the partition column may be derived from the other. A second date of one row is another event's. */
    public static boolean mayFollowFrom(Scan scan, String partitionColumn, String other) {
        return !(typeOf(scan, partitionColumn).equals("date")
                        && typeOf(scan, other).equals("date"))
                || PERIOD.matcher(partitionColumn).matches();
    }

    /** Empty if the scan does not put the column out, or a plan text does not show its type. */
    public static String typeOf(Scan scan, String path) {
        return scan.expressions().stream()
                .filter(column -> column.name().equalsIgnoreCase(path))
                .map(Expression::type)
                .findFirst()
                .orElse("");
    }

    /** Whether the scan's column is a date or a timestamp. */
    public static boolean isTemporal(Scan scan, String path) {
        return SqlType.of(typeOf(scan, path)).isTime();
    }
}
