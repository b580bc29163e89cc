package dev.planunit.internal.spark.read.scan;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.PartitionTransform;
import dev.planunit.internal.read.Expressions;
import dev.planunit.internal.spark.compat.IcebergView;
import dev.planunit.internal.spark.table.iceberg.IcebergPartitioning;
import dev.planunit.internal.spark.table.iceberg.IcebergTransforms;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads an Iceberg scan's filters, and works out which of them select partitions through the table's transforms. */
final class IcebergFilters {
    private static final Map<String, String> SYMBOLS =
            Map.of("EQ", "=", "IS_NAN", "=", "NAN", "=", "LT", "<", "LT_EQ", "<=", "GT", ">", "GT_EQ", ">=");
    private static final Expression ALWAYS = Expr.literal("true");

    private final IcebergPartitioning partitioning;
    private final List<Expression> pushed = new ArrayList<>();

    /** The conditions that test a transform of their column, as {@code system.bucket(4, id) < 2} does. */
    private final Map<Expression, PartitionTransform> transformed = new IdentityHashMap<>();

    IcebergFilters(Object scan, IcebergPartitioning partitioning) {
        this.partitioning = partitioning;
        for (Object filter : (List<?>) IcebergView.FILTERS.of(scan)) {
            pushed.addAll(read(filter).conjuncts());
        }
    }

    List<Expression> pushedFilters() {
        return List.copyOf(pushed);
    }

    List<Expression> partitionFilters() {
        return pushed.stream()
                .map(this::onPartitions)
                .filter(filter -> filter != ALWAYS)
                .toList();
    }

    /** The weakest condition on partitions that the filter implies, as in Iceberg's inclusive projection. */
    private Expression onPartitions(Expression filter) {
        if (filter.kind() != Kind.AND && filter.kind() != Kind.OR) {
            return partitioning.mostlyHas(transform -> selects(transform, filter)) ? filter : ALWAYS;
        }
        List<Expression> parts =
                filter.children().stream().map(this::onPartitions).toList();
        List<Expression> selective =
                parts.stream().filter(part -> part != ALWAYS).toList();
        if (selective.size() == parts.size()) {
            return Expr.withChildren(filter, parts);
        }
        return filter.kind() == Kind.OR || selective.isEmpty() ? ALWAYS : selective.get(0);
    }

    private boolean selects(PartitionTransform transform, Expression filter) {
        if (transformed.containsKey(filter)) {
            return transform.equals(transformed.get(filter));
        } else if (!isOn(transform.column(), filter)) {
            return false;
        }
        boolean equality = filter.kind() == Kind.IN
                || filter.kind() == Kind.IS_NULL
                || filter.name().equals("=");
        boolean range = filter.kind() == Kind.COMPARISON || filter.kind() == Kind.STRING_MATCH;
        return transform.isIdentity() || equality || (range && !transform.isBucket());
    }

    private static boolean isOn(String column, Expression filter) {
        return filter.references().stream().anyMatch(read -> read.name().equals(column));
    }

    private Expression read(Object filter) {
        String operation = IcebergView.OPERATION.of(filter).toString();
        return switch (operation) {
            case "AND", "OR" ->
                Expressions.call(operation, read(IcebergView.LEFT.of(filter)), read(IcebergView.RIGHT.of(filter)));
            case "NOT" -> read(IcebergView.NEGATED.of(IcebergView.CHILD.of(filter)));
            case "TRUE", "FALSE" -> Expr.literal(operation.toLowerCase(Locale.ROOT));
            default -> {
                String column = IcebergView.NAME.of(IcebergView.REFERENCE.of(filter));
                Expression test = predicate(filter, operation, Expressions.sourceColumn(column));
                IcebergView.TERM_TRANSFORM
                        .find(IcebergView.TERM.of(filter))
                        .flatMap(transform -> IcebergTransforms.of(transform, column))
                        .ifPresent(transform -> transformed.put(test, transform));
                yield test;
            }
        };
    }

    private static Expression predicate(Object filter, String operation, Expression column) {
        if (operation.endsWith("_NULL")) {
            return Expressions.call(operation.equals("IS_NULL") ? "isnull" : "isnotnull", column);
        }
        List<?> literals = (List<?>) IcebergView.LITERALS.of(filter).orElse(List.of("NaN"));
        List<String> values = literals.stream().map(String::valueOf).toList();
        String positive = operation.replace("NOT_", "");
        Expression constant = positive.equals("IN")
                ? Expressions.valueList(values, value -> value)
                : Expressions.literal(values.get(0));
        Expression test = Expressions.call(SYMBOLS.getOrDefault(positive, positive), column, constant);
        return positive.equals(operation) ? test : Expressions.call("not", test);
    }
}
