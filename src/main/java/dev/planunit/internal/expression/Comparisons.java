package dev.planunit.internal.expression;

import dev.planunit.internal.data.Value;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Takes conditions apart into the values that they test against constants. */
public final class Comparisons {
    private static final Set<String> TESTS =
            Set.of("like", "ilike", "rlike", "regexp", "regexp_like", "array_contains");

    private Comparisons() {}

    /** The tests of one value against constants, under any AND and OR. One under a NOT keeps nearly all rows. */
    public static List<Expression> withConstants(Expression condition) {
        List<Expression> tests = new ArrayList<>();
        for (Expression test : condition.outermost(part -> part.kind() != Kind.AND && part.kind() != Kind.OR)) {
            if (isTest(test) && variables(test).size() == 1) {
                tests.add(test);
            }
        }
        return tests;
    }

    private static boolean isTest(Expression expression) {
        return switch (expression.kind()) {
            case COMPARISON, IN, STRING_MATCH -> true;
            case FUNCTION -> TESTS.contains(expression.name());
            default -> false;
        };
    }

    /** The operands that are no constants. */
    public static List<Expression> variables(Expression call) {
        List<Expression> variables = new ArrayList<>(call.children());
        variables.removeIf(Expression::isConstant);
        return variables;
    }

    /** The side of such a comparison that is no constant. */
    public static Expression tested(Expression comparison) {
        return variables(comparison).get(0);
    }

    /** 1 for a comparison with a constant that keeps all larger values, -1 for all smaller ones, and otherwise 0. */
    public static int openEnd(Expression test) {
        if (test.kind() != Kind.COMPARISON
                || isEquality(test)
                || variables(test).size() != 1) {
            return 0;
        }
        return test.name().startsWith(">") == test.children().get(1).isConstant() ? 1 : -1;
    }

    public static boolean isEquality(Expression comparison) {
        return comparison.kind() == Kind.IN
                || comparison.name().equals("=")
                || comparison.name().equals("<=>");
    }

    /** The paths of the columns that an expression reads, sorted. */
    public static List<String> columns(Expression expression) {
        return expression.references().stream()
                .flatMap(reference -> reference.path().stream())
                .sorted()
                .toList();
    }

    public static Expression withoutCasts(Expression expression) {
        Expression value = expression;
        while (value.kind() == Kind.CAST) {
            value = value.children().get(0);
        }
        return value;
    }

    /** The number of values that an {@code IN} lists. */
    public static int listed(Expression in) {
        return in.children().stream()
                .skip(1)
                .mapToInt(item -> Expr.value(item) instanceof Value.Listed list ? list.size() : 1)
                .sum();
    }

    /** Those values. One that is not a plain constant is opaque. */
    public static List<Value> listedValues(Expression in) {
        return in.children().stream()
                .skip(1)
                .map(Expr::value)
                .flatMap(value -> value instanceof Value.Listed list ? list.all().get().stream() : Stream.of(value))
                .toList();
    }
}
