package dev.planunit.internal.expression;

import dev.planunit.internal.text.Words;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import java.util.List;
import java.util.function.Function;

/** Prints an expression as SQL-like text. */
final class ExpressionText {
    private static final int WIDTH = 200;

    private final StringBuilder text = new StringBuilder();

    private final Function<Expression, String> naming;

    private ExpressionText(Function<Expression, String> naming) {
        this.naming = naming;
    }

    static String of(Expression expression, Function<Expression, String> naming) {
        ExpressionText printer = new ExpressionText(naming);
        printer.print(expression, 0, 0);
        return Words.abbreviate(printer.text.toString(), WIDTH);
    }

    private void print(Expression expression, int outerPrecedence, int depth) {
        if (text.length() > WIDTH || depth > WIDTH) {
            text.append("...");
            return;
        }
        int precedence = precedence(expression);
        boolean bracketed = precedence < outerPrecedence;
        text.append(bracketed ? "(" : "");
        List<Expression> children = expression.children();
        String name = naming.apply(expression);
        switch (expression.kind()) {
            case COLUMN, LITERAL, UNKNOWN -> text.append(name);
            case FIELD -> around("", children, "." + name, precedence, depth);
            case ALIAS -> around("", children, "", outerPrecedence, depth);
            case CAST ->
                around(
                        "cast(",
                        children,
                        expression.type().isEmpty() ? ")" : " as " + expression.type() + ")",
                        0,
                        depth);
            case AND -> join(children, " AND ", precedence, depth);
            case OR -> join(children, " OR ", precedence, depth);
            case NOT -> around("NOT ", children, "", precedence, depth);
            case COMPARISON, OPERATOR -> join(children, " " + name + " ", precedence + 1, depth);
            case IN -> {
                print(children.get(0), precedence + 1, depth + 1);
                around(" IN (", children.subList(1, children.size()), ")", 0, depth);
            }
            case IS_NULL -> around("", children, " IS NULL", precedence + 1, depth);
            case IS_NOT_NULL -> around("", children, " IS NOT NULL", precedence + 1, depth);
            case SORT_KEY -> around("", children, name.equals("desc") ? " DESC" : "", 0, depth);
            case SUBQUERY ->
                around("", children, children.isEmpty() ? "(subquery)" : " IN (subquery)", precedence + 1, depth);
            case RUNTIME_FILTER -> around("bloom_filter(", children, ")", 0, depth);
            case DYNAMIC_PRUNING -> around("dynamic_pruning(", children, ")", 0, depth);
            default -> around(name + "(", children, ")", 0, depth);
        }
        text.append(bracketed ? ")" : "");
    }

    private void around(String before, List<Expression> children, String after, int precedence, int depth) {
        text.append(before);
        join(children, ", ", precedence, depth);
        text.append(after);
    }

    private void join(List<Expression> children, String separator, int precedence, int depth) {
        for (int i = 0; i < children.size() && text.length() <= WIDTH; i++) {
            text.append(i == 0 ? "" : separator);
            print(children.get(i), precedence, depth + 1);
        }
    }

    private static int precedence(Expression expression) {
        return switch (expression.kind()) {
            case OR -> 1;
            case AND -> 2;
            case NOT -> 3;
            case COMPARISON, IN, IS_NULL, IS_NOT_NULL -> 4;
            case OPERATOR -> 5;
            default ->
                expression.kind() == Kind.SUBQUERY && !expression.children().isEmpty() ? 4 : 7;
        };
    }
}
