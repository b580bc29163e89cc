package dev.planunit.rule;

import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import java.util.List;

/** Takes conditions apart into the values that they test against constants. */
final class Comparisons {
    private Comparisons() {}

    /** The comparisons of one value with constants, under any AND, OR and NOT. */
    static List<Expression> withConstants(Expression condition) {
        return condition
                .outermost(part -> part.kind() != Kind.AND && part.kind() != Kind.OR && part.kind() != Kind.NOT)
                .stream()
                .filter(test ->
                        test.kind() == Kind.COMPARISON || test.kind() == Kind.IN || test.kind() == Kind.STRING_MATCH)
                .filter(test -> test.children().stream()
                                .filter(side -> !side.isConstant())
                                .count()
                        == 1)
                .toList();
    }

    /** The side of such a comparison that is no constant. */
    static Expression tested(Expression comparison) {
        return comparison.children().stream()
                .filter(side -> !side.isConstant())
                .findFirst()
                .orElseThrow();
    }

    static boolean isEquality(Expression comparison) {
        return comparison.kind() == Kind.IN
                || comparison.name().equals("=")
                || comparison.name().equals("<=>");
    }

    /** The paths of the columns that an expression reads, sorted. */
    static List<String> columns(Expression expression) {
        return expression.references().stream()
                .flatMap(reference -> reference.path().stream())
                .sorted()
                .toList();
    }

    static Expression withoutCasts(Expression expression) {
        Expression value = expression;
        while (value.kind() == Kind.CAST) {
            value = value.children().get(0);
        }
        return value;
    }

    static boolean isText(String type) {
        return type.startsWith("string") || type.startsWith("varchar") || type.startsWith("char");
    }
}
