package dev.planunit.internal.message;

import dev.planunit.internal.analysis.PartitionColumns;
import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Volume;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** What the parts of a plan are called in a sentence. */
public final class Names {
    private static final int LIST_WIDTH = 200;
    private static final int TABLES_OF_A_SIDE = 2;

    private Names() {}

    /** {@code left outer} for {@code LEFT_OUTER}. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** {@code the join of orders and customers}. */
    public static String join(Plan plan, Join join) {
        return "the join of " + side(plan, join, Join.Side.LEFT) + " and " + side(plan, join, Join.Side.RIGHT);
    }

    /** {@code orders}, {@code (orders, customers)} or {@code the left side}. */
    public static String side(Plan plan, Join join, Join.Side side) {
        List<String> tables = plan.tableNames(join.child(side));
        if (tables.isEmpty()) {
            return "the " + of(side) + " side";
        }
        if (tables.size() > TABLES_OF_A_SIDE + 1) {
            return "(" + Words.list(tables, TABLES_OF_A_SIDE) + ")";
        }
        return tables.size() == 1 ? tables.get(0) : "(" + joined(tables) + ")";
    }

    /** {@code a left outer join}, {@code an inner join}. */
    public static String joinType(JoinType type) {
        return (type == JoinType.INNER || type == JoinType.EXISTENCE ? "an " : "a ") + of(type) + " join";
    }

    /** The distinct names of the scanned tables. */
    public static List<String> tables(List<Scan> scans) {
        return scans.stream().map(scan -> scan.table().name()).distinct().toList();
    }

    /** {@code 7 of 1,095 partitions, 14 GB}, as far as it is known. */
    public static String volume(Scan scan) {
        if (!scan.selected().isKnown()) {
            return "";
        }
        // A run's own figures include dynamic pruning.
        Volume selected = scan.selected().value();
        long partitions = scan.metric(Metric.PARTITIONS_READ).orElse(selected.partitions());
        String size = Sizes.format(scan.metric(Metric.BYTES_READ).orElse(selected.bytes()));
        if (PartitionColumns.of(scan).isEmpty()) {
            return size;
        }
        return scan.table()
                        .volume()
                        .map(all -> Words.number(partitions) + " of " + Words.count(all.partitions(), "partition"))
                        .orElse(Words.count(partitions, "partition"))
                + ", " + size;
    }

    /** {@code a = 1 AND (b = 2 OR c = 3)}, cut if long. */
    public static String conditions(List<Expression> conditions) {
        return conditions.size() < 2
                ? joined(conditions)
                : Expr.of(Expression.Kind.AND, "and", conditions).toString();
    }

    /** {@code a, b, c}, cut if long. */
    public static String joined(List<?> items) {
        return Words.abbreviate(
                items.stream().limit(LIST_WIDTH).map(String::valueOf).collect(Collectors.joining(", ")), LIST_WIDTH);
    }
}
