package dev.planunit.internal.read;

import dev.planunit.internal.expression.Expr;
import dev.planunit.plan.Estimate;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Input;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** What both readers need to know about tables, so that one assertion fits a Dataset and its plan text. */
public final class Sources {
    /** Spark gives a table of unknown size the largest one. Selecting few columns never scales that down by more. */
    public static final long WIDEST_SCALING = 1_000_000;

    public static final Fact<Estimate> UNKNOWN_SIZE =
            Fact.unknown("Spark does not know the size of what it reads, and assumes the worst");

    private static final Pattern FILE_PROPERTY = Pattern.compile(
            "_metadata(\\..*)?|row_index|file_(path|name|size|block_start|block_length|modification_time)");

    private Sources() {}

    /** Whether Spark, Delta or Databricks added the column for its own use. */
    public static boolean isInternalColumn(String name) {
        return name.startsWith("_tmp_metadata_")
                || name.startsWith("__delta_internal_")
                || name.startsWith("_row-id-col-")
                || name.startsWith("_row-commit-version-col-")
                || name.startsWith("_databricks_internal_")
                || isIcebergColumn(name);
    }

    /** Whether it is one of the columns by which Iceberg tells where a row is stored. */
    public static boolean isIcebergColumn(String path) {
        return path.startsWith("_")
                && path.matches("_(file|pos|spec_id|row_id|last_updated_sequence_number|partition(\\..*)?)");
    }

    /** The condition without Delta's test for deleted rows, which the author did not write; empty if that is all. */
    public static Optional<Expression> withoutDeletionTest(Expression condition) {
        List<Expression> kept = condition.conjuncts().stream()
                .filter(part -> part.references().stream().noneMatch(column -> isInternalColumn(column.name())))
                .toList();
        if (kept.size() == condition.conjuncts().size()) {
            return Optional.of(condition);
        }
        return kept.size() > 1
                ? Optional.of(Expressions.call("and", kept))
                : kept.stream().findFirst();
    }

    /** Delta derives a filter on a generated partition column in the form {@code f OR f IS NULL}. Gives the parts of f. */
    public static List<Expression> withoutDerivedNullTest(Expression filter) {
        List<Expression> parts = filter.children();
        if (filter.kind() != Expression.Kind.OR || parts.get(parts.size() - 1).kind() != Expression.Kind.IS_NULL) {
            return List.of(filter);
        }
        Expression tested = parts.get(parts.size() - 1).children().get(0);
        List<String> rest = spelling(parts.subList(0, parts.size() - 1));
        boolean derived = rest.equals(spelling(List.of(tested)))
                || (tested.kind() == Expression.Kind.OR && rest.equals(spelling(tested.children())));
        return derived ? tested.conjuncts() : List.of(filter);
    }

    private static List<String> spelling(List<Expression> conditions) {
        return conditions.stream().map(Expr::unmaskedText).toList();
    }

    /** Whether the column is an internal one, {@code _metadata} or one of its fields. */
    public static boolean isAboutTheFile(String name) {
        return isInternalColumn(name) || FILE_PROPERTY.matcher(name).matches();
    }

    /** Whether file readers drop a source filter of this class: those on collated strings, and constant ones. */
    public static boolean isIgnoredFilter(String name) {
        return name.startsWith("Collated") || name.startsWith("Always");
    }

    /** The rows of an input whose kind alone tells their number. */
    public static OptionalLong rowsOf(Input.Kind kind) {
        return switch (kind) {
            case EMPTY -> OptionalLong.of(0);
            case ONE_ROW -> OptionalLong.of(1);
            default -> OptionalLong.empty();
        };
    }

    /** A JDBC query may hold secrets, so it is named by its hash. Empty for a plain table name. */
    public static Optional<String> jdbcQueryName(String tableOrQuery) {
        long hash = Integer.toUnsignedLong(tableOrQuery.hashCode());
        return tableOrQuery.contains("(") || tableOrQuery.contains("'")
                ? Optional.of(String.format(Locale.ROOT, "jdbc-query-%010d", hash))
                : Optional.empty();
    }
}
