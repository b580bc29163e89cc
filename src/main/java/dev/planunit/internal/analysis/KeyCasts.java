package dev.planunit.internal.analysis;

import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.expression.Expr;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Plan;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The casts around a join's keys.
 *
 * @param mismatches those that Spark added because the keys are of different kinds of type, such as text and number
 * @param others those of a bare column that only widen it, or that the author wrote
 */
public record KeyCasts(List<Expression> mismatches, List<Expression> others) {
    /** A plan text does not show the type of a function. */
    private static final Pattern GIVES_TEXT = Pattern.compile("[lrb]?trim|upper|lower|substring(_index)?|concat(_ws)?"
            + "|(regexp_)?replace|regexp_extract|[lr]pad|split_part|get_json_object|char_padding|date_format");

    public static KeyCasts of(Plan plan, Join join) {
        Set<Expression> mismatches = new LinkedHashSet<>();
        Set<Expression> others = new LinkedHashSet<>();
        for (Join.Side side : Join.Side.values()) {
            for (Expression key : join.operand(side).keys()) {
                Expression value = compared(plan, join, key);
                if (value.kind() == Kind.CAST && isMismatch(value)) {
                    mismatches.add(value);
                }
                key.outermost(part -> !wrapsKey(part)).stream()
                        .filter(KeyCasts::castsColumn)
                        .forEach(others::add);
            }
        }
        others.removeAll(mismatches);
        return new KeyCasts(List.copyOf(mismatches), List.copyOf(others));
    }

    public List<Expression> all() {
        return Stream.concat(mismatches.stream(), others.stream()).toList();
    }

    /** Spark makes {@code coalesce(key, default)} of an operand of {@code <=>}, and may cast a cast again. */
    private static boolean wrapsKey(Expression part) {
        return (part.kind() == Expression.Kind.FUNCTION && part.name().equals("coalesce"))
                || (part.kind() == Expression.Kind.CAST && !castsColumn(part));
    }

    private static boolean castsColumn(Expression part) {
        return part.kind() == Expression.Kind.CAST
                && part.children().get(0).path().isPresent();
    }

    /**
     * Spark splits {@code <=>} into two keys. It casts the key of an {@code IN} in the subquery's select list, and those
     * of {@code INTERSECT} and {@code EXCEPT}, which it compares with {@code <=>}, in both select lists.
     */
    private static Expression compared(Plan plan, Join join, Expression key) {
        boolean nullSafe = key.kind() == Kind.IS_NULL;
        Expression value = nullSafe ? key.children().get(0) : key;
        boolean subquery = join.type() == JoinType.LEFT_SEMI
                || join.type() == JoinType.LEFT_ANTI
                || join.type() == JoinType.EXISTENCE;
        return subquery
                        && value.kind() == Kind.COLUMN
                        && (nullSafe || join.right().keys().contains(key))
                ? Lineage.of(plan)
                        .definition(join, value)
                        .map(definition -> definition.expression().unwrapped())
                        .orElse(value)
                : value;
    }

    /** Widening within one family loses nothing, and a cast that the author wrote is no surprise. */
    private static boolean isMismatch(Expression cast) {
        SqlType from = typeOf(cast.children().get(0));
        SqlType to = Expr.sqlType(cast);
        // Coercion never narrows a timestamp to a date: that is the author's to_date, which Spark does not mark.
        if (cast.isWrittenCast() || (from.isTimestamp() && to.isDate())) {
            return false;
        }
        return from.is(SqlType.Kind.UNKNOWN) ? to.is(SqlType.Kind.DOUBLE) : family(from) != family(to);
    }

    private static SqlType typeOf(Expression value) {
        boolean givesText = value.kind() == Kind.FUNCTION
                && GIVES_TEXT.matcher(value.name()).matches();
        return value.type().isEmpty() && givesText ? SqlType.STRING : Expr.sqlType(value);
    }

    private static SqlType.Kind family(SqlType type) {
        return switch (type.kind()) {
            case TINYINT, SMALLINT, INT -> SqlType.Kind.BIGINT;
            case FLOAT -> SqlType.Kind.DOUBLE;
            case CHAR, VARCHAR -> SqlType.Kind.STRING;
            case TIMESTAMP_NTZ -> SqlType.Kind.TIMESTAMP;
            default -> type.kind();
        };
    }
}
