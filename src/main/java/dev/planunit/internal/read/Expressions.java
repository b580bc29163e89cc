package dev.planunit.internal.read;

import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.Values;
import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Builds the expressions that Catalyst, connectors and plan texts each spell in their own way. */
public final class Expressions {
    public static final String VARIANT_GET = "variant_get";

    private static final int LITERAL_WIDTH = 80;
    private static final int VALUES_SHOWN = 5;

    private Expressions() {}

    /** The kind of an operator or a predicate by its lower-case name; any other name is that of a function. */
    public static Kind kindOf(String name) {
        return switch (name) {
            case "and" -> Kind.AND;
            case "or" -> Kind.OR;
            case "not" -> Kind.NOT;
            case "in" -> Kind.IN;
            case "isnull" -> Kind.IS_NULL;
            case "isnotnull" -> Kind.IS_NOT_NULL;
            case "startswith", "endswith", "contains" -> Kind.STRING_MATCH;
            case "=", "<=>", "<", "<=", ">", ">=" -> Kind.COMPARISON;
            case "+", "-", "*", "/", "%", "div", "&", "|", "^", "<<", ">>", ">>>" -> Kind.OPERATOR;
            default -> Kind.FUNCTION;
        };
    }

    /** An operator, predicate or built-in function. {@code IS_NULL} and {@code IsNull} are the same name. */
    public static Expression call(String name, List<Expression> operands) {
        if (name.equals("<>") || name.equals("!=")) {
            return call("not", call("=", operands));
        }
        String lowerCase = name.toLowerCase(Locale.ROOT);
        String plain = lowerCase.replace("_", "");
        Kind kind = kindOf(plain);
        return Expr.of(kind, kind == Kind.FUNCTION ? lowerCase : plain, operands);
    }

    public static Expression call(String name, Expression... operands) {
        return call(name, List.of(operands));
    }

    /** The conditions joined with AND; empty if there is none. */
    public static Optional<Expression> allOf(List<Expression> conditions) {
        return conditions.size() > 1
                ? Optional.of(call("and", conditions))
                : conditions.stream().findFirst();
    }

    /** A column in a filter that a source reports, which has no id. */
    public static Expression sourceColumn(String path) {
        return Expr.column(path, -1);
    }

    /** The variant keeps apart two constants whose names were shortened or redacted alike. */
    public static Expression literal(String sql, long variant) {
        // Cut first, a URL could lose the @ that marks its password.
        String shown = sql.length() > LITERAL_WIDTH ? Words.abbreviate(Secrets.redact(sql), LITERAL_WIDTH) : sql;
        return Expr.literal(shown, variant);
    }

    public static Expression literal(String sql) {
        return literal(sql, sql.length() > LITERAL_WIDTH ? sql.hashCode() : 0);
    }

    /** The values of an {@code IN}, as one constant. */
    public static <T> Expression valueList(List<T> values, Function<T, String> sql) {
        boolean isLong = values.size() > VALUES_SHOWN;
        List<String> shown = isLong ? List.of() : values.stream().map(sql).toList();
        String name = isLong ? Words.count(values.size(), "value") : String.join(", ", shown);
        return Expr.list(
                name,
                values.hashCode(),
                new Value.Listed(
                        values.size(),
                        shown.stream().map(Values::ofSql).toList(),
                        () -> values.stream().map(sql).map(Values::ofSql).toList()));
    }

    /** An aggregate function in a step that merges partial results: it names its arguments but computes none. */
    public static Expression merging(Expression function) {
        return Expr.withChildren(function, function.references());
    }

    /** Defines each column as the value at its position, up to where a text cuts the columns short. */
    public static List<Expression> aliases(List<Expression> values, List<Expression> columns) {
        List<Expression> aliases = new ArrayList<>();
        for (int i = 0;
                i < Math.min(values.size(), columns.size()) && columns.get(i).kind() != Kind.UNKNOWN;
                i++) {
            Expression column = columns.get(i);
            String type = column.type().isEmpty() ? values.get(i).type() : column.type();
            aliases.add(Expr.alias(values.get(i), column.name(), column.id(), type));
        }
        return aliases;
    }

    @SafeVarargs
    public static List<Expression> concat(List<Expression>... lists) {
        List<Expression> all = new ArrayList<>();
        for (List<Expression> list : lists) {
            all.addAll(list);
        }
        return all;
    }
}
