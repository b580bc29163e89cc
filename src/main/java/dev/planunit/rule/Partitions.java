package dev.planunit.rule;

import dev.planunit.plan.Fact;
import dev.planunit.plan.Scan;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the rules need to know of a scan's partition columns. */
final class Partitions {
    private static final Pattern TIME_NAME = Pattern.compile(
            "(?i)(.*_)?(dt|ds|date|day|month|year|week|hour|ymd|yyyymm(dd)?)(_(key|id|str))?|.*[a-z]date");

    private Partitions() {}

    static List<String> columns(Scan scan) {
        return scan.table().partitionColumns().orElse(List.of());
    }

    static boolean isPartitionColumn(Scan scan, String path) {
        return columns(scan).stream().anyMatch(column -> scan.table().columnMatches(column, path));
    }

    /** Whether a filter or a join is known to prune by the column. */
    static boolean prunesOn(Scan scan, String column) {
        return scan.prunesOn(column).orElse(false)
                || scan.prunesDynamicallyOn(column).orElse(false);
    }

    /** Why the plan does not tell whether the scan prunes. */
    static Optional<String> whyUnknown(Scan scan) {
        return Stream.of(scan.partitionFilters(), scan.dynamicPruning())
                .filter(fact -> !fact.isKnown())
                .map(Fact::whyUnknown)
                .findFirst();
    }

    /** A partition column that stands for time, if the scan has any and prunes by none of them. */
    static Optional<String> unusedTimeColumn(Scan scan) {
        List<String> times = columns(scan).stream()
                .filter(column ->
                        isTemporal(scan, column) || TIME_NAME.matcher(column).matches())
                .toList();
        return times.stream().anyMatch(column -> prunesOn(scan, column))
                ? Optional.empty()
                : times.stream().findFirst();
    }

    /** Whether the scan's column is a date or a timestamp. */
    static boolean isTemporal(Scan scan, String path) {
        return scan.expressions().stream()
                .anyMatch(column -> column.name().equalsIgnoreCase(path)
                        && (column.type().equals("date") || column.type().startsWith("timestamp")));
    }
}
