package dev.planunit.internal.read.text.expression;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.read.Expressions;
import dev.planunit.internal.read.Sources;
import dev.planunit.internal.read.text.syntax.Lists;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.internal.text.Secrets;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads the filters that a source reports: {@code GreaterThan(a,5)} from the V1 interface, and SQL such as
 * {@code a > 5} from V2 and Iceberg. They name columns without ids.
 */
final class SourceFilterParser {
    private static final int MAX_DEPTH = 1_000;
    private static final Map<String, String> COMPARISONS = Map.of(
            "EqualTo", "=",
            "EqualNullSafe", "<=>",
            "GreaterThan", ">",
            "GreaterThanOrEqual", ">=",
            "LessThan", "<",
            "LessThanOrEqual", "<=");
    // Those that bind weakest come first.
    private static final List<String> SQL_OPERATORS =
            List.of("=", "<=>", "<", "<=", ">", ">=", "<>", "!=", "+", "-", "*", "/", "%");
    private static final Pattern V1 = Pattern.compile("\\*?[A-Z][a-z][A-Za-z]*+\\(");
    private static final Pattern SQL_LITERAL = Pattern.compile("(?is)['\\d-].*+|true|false|null");
    private static final Pattern WORD = Pattern.compile("\\w++");

    private SourceFilterParser() {}

    /**
     * The filters of a list without its brackets. What cannot be read is {@link Kind#UNKNOWN}.
     *
     * @param onlyHandled whether a V1 filter counts only with the star by which the source promises to apply it
     */
    static List<Expression> parse(String list, boolean onlyHandled) {
        Span text = V1.matcher(list).lookingAt() ? Span.of(list) : Span.ofSql(list);
        if (!text.isBalanced()) {
            return List.of(unknown());
        }
        List<Expression> filters = new ArrayList<>();
        for (Span filter : text.split(", ")) {
            Span bare = filter.from(filter.startsWith("*") ? 1 : 0);
            boolean isV1 = V1.matcher(bare).lookingAt();
            if (!(isV1 && Sources.isIgnoredFilter(bare.toString()))
                    && (bare.length() < filter.length() || !onlyHandled)) {
                filters.addAll((isV1 ? v1(bare, 0) : sql(bare, 0)).conjuncts());
            }
        }
        return filters;
    }

    private static Expression v1(Span text, int depth) {
        int open = text.lastPair(')');
        if (open < 0 || depth > MAX_DEPTH) {
            return unknown();
        }
        String name = text.before(open).toString();
        Span arguments = text.from(open).inside();
        int comma = arguments.find(",", arguments.startsWith("`") ? Math.max(0, arguments.find("`,")) : 0);
        Span first = comma < 0 ? arguments : arguments.before(comma);
        Span rest = arguments.from(comma < 0 ? arguments.length() : comma + 1);
        return switch (name) {
            case "And", "Or" -> Expressions.call(name, v1(first, depth + 1), v1(rest, depth + 1));
            case "Not" -> Expressions.call("not", v1(arguments, depth + 1));
            case "IsNull", "IsNotNull" -> Expressions.call(name, path(first));
            case "In" ->
                in(
                        path(first),
                        Lists.inside(rest.from(rest.startsWith(" ") ? 1 : 0)).split(","));
            case "StringStartsWith", "StringEndsWith", "StringContains" ->
                Expressions.call(name.substring("String".length()), path(first), Literals.of(rest));
            default ->
                COMPARISONS.containsKey(name)
                        ? Expressions.call(COMPARISONS.get(name), path(first), value(rest))
                        : unknown();
        };
    }

    /** From Spark 4 a subquery's result is pushed once it is known. */
    private static Expression value(Span text) {
        return text.startsWith("ScalarSubquery#") ? Expr.of(Kind.SUBQUERY, "") : Literals.of(text);
    }

    private static Expression sql(Span text, int depth) {
        if (depth > MAX_DEPTH) {
            return unknown();
        } else if (text.isPair("(")) {
            return sql(text.inside(), depth + 1);
        }
        for (String word : List.of("OR", "AND")) {
            if (text.find(" " + word + " ") >= 0) {
                return Expressions.call(word, operands(text.split(" " + word + " "), depth));
            }
        }
        if (text.startsWith("NOT ")) {
            return Expressions.call("not", sql(text.from("NOT ".length()), depth + 1));
        } else if (text.endsWith(" IS NOT NULL") || text.endsWith(" IS NULL")) {
            Expression tested = sql(text.before(Math.max(0, text.findLast(" IS "))), depth + 1);
            return Expressions.call(text.endsWith(" IS NULL") ? "isnull" : "isnotnull", tested);
        }
        for (String word : List.of(" NOT IN ", " IN ", " NOT LIKE ", " LIKE ")) {
            int at = text.find(word);
            if (at >= 0) {
                Expression tested = sql(text.before(at), depth + 1);
                Span right = text.from(at + word.length());
                Expression test =
                        word.endsWith(" IN ") ? in(tested, right.inside().split(", ")) : like(tested, right);
                return word.startsWith(" NOT") ? Expressions.call("not", test) : test;
            }
        }
        return sqlOperator(text, depth);
    }

    private static Expression sqlOperator(Span text, int depth) {
        for (String symbol : SQL_OPERATORS) {
            if (text.find(" " + symbol + " ") >= 0) {
                return Expressions.call(symbol, operands(text.split(" " + symbol + " "), depth));
            }
        }
        int open = text.lastPair(')');
        if (SQL_LITERAL.matcher(text).matches()) {
            return Literals.of(text);
        } else if (open > 0 && WORD.matcher(text.before(open)).matches()) {
            String name = text.before(open).toString().toLowerCase(Locale.ROOT);
            Span arguments = text.from(open).inside();
            if (name.equals("cast") && arguments.find(" AS ") >= 0) {
                return Expr.of(Kind.CAST, name, sql(arguments.before(arguments.findLast(" AS ")), depth + 1));
            } else if (name.equals("extract") && arguments.find(" FROM ") >= 0) {
                return Expressions.call(
                        name, sql(arguments.from(arguments.find(" FROM ") + " FROM ".length()), depth + 1));
            }
            return Expressions.call(name, operands(arguments.split(", "), depth));
        }
        return text.startsWith("`") || !text.contains(' ') ? path(text) : unknown();
    }

    private static List<Expression> operands(List<Span> texts, int depth) {
        List<Expression> operands = new ArrayList<>();
        for (Span text : texts) {
            operands.add(sql(text, depth + 1));
        }
        return operands;
    }

    private static Expression like(Expression tested, Span right) {
        Span pattern = right.length() == 0 ? right : right.before(right.after(0));
        boolean openStart = pattern.startsWith("'%");
        boolean openEnd = pattern.endsWith("%'");
        String name = openStart && openEnd ? "contains" : openStart ? "endswith" : "startswith";
        Span fixed = pattern.subSequence(
                Math.min(pattern.length(), openStart ? 2 : 1), pattern.length() - (openEnd ? 2 : 1));
        return Expressions.call(name, tested, Literals.of(fixed));
    }

    private static Expression in(Expression tested, List<Span> values) {
        return Expressions.call("in", tested, Literals.list(values));
    }

    private static Expression path(Span text) {
        return Expressions.sourceColumn(Secrets.redact(text.toString().replace("`", "")));
    }

    private static Expression unknown() {
        return ExpressionParser.unknown("...");
    }
}
