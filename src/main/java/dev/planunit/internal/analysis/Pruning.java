package dev.planunit.internal.analysis;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Volume;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a scan's partition filters do for one column. All that is said about pruning starts here. */
public enum Pruning {
    /** No filter rules out values of the column. A null check does not, nor does {@code d >= 1 OR d < 1}. */
    NONE,
    /** The filters keep all of several declared values, as {@code d >= '1900-01-01'} does. */
    KEEPS_ALL,
    /** The filters only name what they drop, as {@code d <> '2025-03-03'} does, and are not known to drop a tenth. */
    KEEPS_MOST,
    /** The filters skip enough partitions to count. */
    EFFECTIVE;

    /** What the filters do before the query runs. This may list the partitions. */
    public static Fact<Pruning> of(Scan scan, String column) {
        return picksFolders(scan, column)
                ? Fact.of(EFFECTIVE)
                : restricts(scan, column)
                        .map(restricts -> !restricts
                                ? NONE
                                : keepsAll(scan, column)
                                        ? KEEPS_ALL
                                        : keepsMost(scan, column) ? KEEPS_MOST : EFFECTIVE);
    }

    /** Whether the filters skip enough partitions to count, by any column or by several together. */
    public static Fact<Boolean> isEffective(Scan scan) {
        if (PartitionColumns.of(scan).stream().anyMatch(column -> picksFolders(scan, column))) {
            return Fact.of(true);
        }
        return scan.prunes().map(prunes -> {
            List<String> filtered = filteredColumns(scan);
            return prunes
                    && (filtered.isEmpty()
                            || filtered.stream()
                                    .anyMatch(column -> of(scan, column).value() == EFFECTIVE));
        });
    }

    /** Whether the other side of a join prunes by the column while the query runs. */
    public static Fact<Boolean> isDynamic(Scan scan, String column) {
        return scan.dynamicPruning().map(keys -> Predicates.restrict(keys, named(scan, column)));
    }

    /** Whether a filter, a join or the path picks values of the column, and is not known to keep nearly all. */
    public static boolean selects(Scan scan, String column) {
        return isDynamic(scan, column).orElse(false)
                || picksFolders(scan, column)
                || (Predicates.select(scan.partitionFilters().orElse(List.of()), named(scan, column))
                        && (isDecidedLater(scan, column) || keptShare(scan, column) <= Thresholds.NEARLY_ALL));
    }

    /** Whether the scan reads some of the column's folders by path, with {@code basePath} to keep the column. */
    private static boolean picksFolders(Scan scan, String column) {
        long folders = scan.table().identity().locations().stream()
                .filter(location -> location.contains("="))
                .flatMap(location -> Stream.of(location.split("/")))
                .filter(folder ->
                        folder.contains("=") && named(scan, column).test(folder.substring(0, folder.indexOf('='))))
                .distinct()
                .count();
        // Several folders may be what a glob made of all, which only a declaration can tell.
        return PartitionColumns.contain(scan, column)
                && (folders == 1
                        || (folders > 1
                                && ScanNode.of(scan).keptShares().isKnown()
                                && keptShare(scan, column) <= Thresholds.NEARLY_ALL));
    }

    /** Whether the filters rule out any value of the column by their form, whatever the other columns hold. */
    public static Fact<Boolean> restricts(Scan scan, String column) {
        return scan.partitionFilters().map(filters -> Predicates.restrict(filters, named(scan, column)));
    }

    /** The partition columns that the filters {@linkplain #restricts restrict}. */
    public static List<String> filteredColumns(Scan scan) {
        return PartitionColumns.of(scan).stream()
                .filter(column -> restricts(scan, column).orElse(false))
                .toList();
    }

    private static boolean keepsAll(Scan scan, String column) {
        return !isDecidedLater(scan, column) && keptShare(scan, column) >= 1;
    }

    private static boolean isDecidedLater(Scan scan, String column) {
        List<Expression> decidedLater = scan.partitionFilters().value().stream()
                .filter(filter -> filter.contains(Expression.Kind.SUBQUERY))
                .flatMap(filter -> filter.references().stream())
                .toList();
        return Predicates.restrict(decidedLater, named(scan, column));
    }

    private static boolean keepsMost(Scan scan, String column) {
        List<Expression> filters = scan.partitionFilters().value();
        if (Predicates.select(filters, named(scan, column))) {
            return false;
        } else if (ScanNode.of(scan).keptShares().isKnown()) {
            return keptShare(scan, column) > Thresholds.NEARLY_ALL;
        }
        // A fixture's few days are no evidence that one day is a large share.
        boolean isTime = filters.stream()
                .flatMap(filter -> filter.references().stream())
                .anyMatch(read -> named(scan, column).test(read.name())
                        && Expr.sqlType(read).isTime());
        long all = scan.table().volume().map(Volume::partitions).orElse(0L);
        return isTime
                || scan.selected()
                        .map(read -> read.partitions() > Thresholds.NEARLY_ALL * (double) all)
                        .orElse(true);
    }

    private static double keptShare(Scan scan, String column) {
        return ScanNode.of(scan).keptShares().orElse(Map.of()).entrySet().stream()
                .filter(share -> named(scan, column).test(share.getKey()))
                .mapToDouble(Map.Entry::getValue)
                .findFirst()
                .orElse(0);
    }

    private static Predicate<String> named(Scan scan, String column) {
        return path -> scan.table().columnMatches(column, path);
    }
}
