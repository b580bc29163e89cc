package dev.planunit.internal.analysis.cost.charge;

import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.CollectionFunctions;
import dev.planunit.internal.analysis.cost.flow.ColumnEstimate;
import dev.planunit.internal.analysis.cost.flow.ColumnType;
import dev.planunit.internal.analysis.cost.flow.ComputedColumns;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.RowWidths;
import dev.planunit.internal.expression.Comparisons;
import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.expression.FunctionTraits;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Node;
import dev.planunit.plan.OpaqueCode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The {@link Nanos} that evaluating expressions takes for one row. */
public final class ExpressionWork {
    private static final double CALL = 1;
    private static final double DECIMAL_CALL = 20;
    private static final double DECIMAL_DIVISION = 250;
    private static final double TEXT_CALL = 15;
    private static final double TIME_CALL = 15;
    private static final double FORMAT = 240;
    /** Functions that take a lambda are interpreted. This is for each element, without what the lambda computes. */
    private static final double LAMBDA_CALL = 38;

    private static final double JVM_FUNCTION = 130;
    private static final double PANDAS_FUNCTION = 400;
    private static final double PYTHON_FUNCTION = 2000;

    /** Java tries a regular expression at every position, unless it is anchored or starts with some plain characters. */
    private static final Pattern FOUND_QUICKLY = Pattern.compile("\\^|[^\\\\.\\[(|*+?{]{4}");

    private static final int LONGEST_FOLLOWED = 6;

    private ExpressionWork() {}

    /** Spark evaluates a part that several of them share only once. */
    public static double of(List<Expression> expressions, Flow input) {
        double nanos = 0;
        Set<Expression> seen = null;
        Deque<Expression> open = null;
        for (int i = 0; i < expressions.size(); i++) {
            Expression value = expressions.get(i).unwrapped();
            if (value.calls() == 1) {
                nanos += ofCall(value, input);
            } else if (value.calls() > 1) {
                seen = seen == null ? new HashSet<>() : seen;
                open = open == null ? new ArrayDeque<>() : open;
                open.push(value);
                while (!open.isEmpty()) {
                    Expression part = open.pop();
                    if (part.calls() > 0 && seen.add(part)) {
                        nanos += ofCall(part, input);
                        if (part.kind() == Expression.Kind.FIELD
                                && isParsedByField(part.children().get(0))) {
                            seen.remove(part.children().get(0));
                        }
                        if (CollectionFunctions.takesLambda(part)) {
                            open.push(part.children().get(0));
                        } else {
                            part.children().forEach(open::push);
                        }
                    }
                }
            }
        }
        return nanos;
    }

    public static double of(Expression expression, Flow input) {
        return of(List.of(expression), input);
    }

    /** The factor by which an operator's work may differ, since a plan does not show what a UDF or a pattern does. */
    public static Amount doubt(Node node) {
        if (node instanceof OpaqueCode || node.costlyCalls().stream().anyMatch(Expression::isUserCode)) {
            return Amount.between(0.3, 1, 30);
        }
        return node.costlyCalls().isEmpty() ? Amount.ONE : Amount.between(0.3, 1, 3);
    }

    /** Spark gives each field its own parser with a narrower schema, so the calls only look alike. */
    private static boolean isParsedByField(Expression call) {
        return call.name().equals("from_json") || call.name().equals("from_csv");
    }

    private static double ofCall(Expression call, Flow input) {
        return switch (call.kind()) {
            case JVM_UDF, LAMBDA -> JVM_FUNCTION + 5 * textBytes(call, input);
            case PANDAS_UDF -> PANDAS_FUNCTION + 2 * textBytes(call, input) + 18 * nestedBytes(call, input);
            case PYTHON_UDF -> PYTHON_FUNCTION + 3 * textBytes(call, input) + 40 * nestedBytes(call, input);
            case RUNTIME_FILTER -> 2 * TEXT_CALL;
            case STRING_MATCH -> TEXT_CALL + (call.name().equals("contains") ? textBytes(call, input) : 0);
            case IN -> CALL * Math.min(10, Comparisons.listed(call));
            case CAST -> cast(call, input);
            case OPERATOR ->
                !reads(call, input).isDecimal() ? CALL : call.name().equals("/") ? DECIMAL_DIVISION : DECIMAL_CALL;
            case FUNCTION -> function(call, input);
            default -> CALL;
        };
    }

    private static double cast(Expression cast, Flow input) {
        ColumnType from = reads(cast, input);
        ColumnType to = ColumnType.of(cast);
        if ((from == ColumnType.TEXT) != (to == ColumnType.TEXT)) {
            return from == ColumnType.TIMESTAMP || to == ColumnType.TIMESTAMP ? FORMAT : FORMAT / 4;
        }
        if (from == ColumnType.FLOAT && to.isDecimal()) {
            return FORMAT / 2;
        }
        return from.isDecimal() || to.isDecimal() ? DECIMAL_CALL : from == ColumnType.TIMESTAMP ? TIME_CALL : CALL;
    }

    private static double function(Expression call, Flow input) {
        String name = call.name();
        double bytes = textBytes(call, input);
        if (CollectionFunctions.takesLambda(call)) {
            return withLambda(call, input);
        } else if (call.isCostly()) {
            return costly(call, bytes);
        }
        return switch (name) {
            case "if", "case", "coalesce", "named_struct", "abs", "least", "greatest", "size" -> CALL;
            case "trim", "substring", "left", "hash", "xxhash64", "get", "element_at", "getarrayitem" ->
                TEXT_CALL + 0.3 * bytes;
            case "split", "translate", "str_to_map" -> 60 + 1.5 * bytes;
            case "like", "ilike" -> 60 + 6 * bytes;
            case "sort_array", "array_distinct", "array_union", "array_intersect", "array_except" ->
                LAMBDA_CALL
                        * CollectionFunctions.elements(
                                ComputedColumns.of(call.children().get(0), input));
            case "md5", "sha", "sha1", "sha2", "aes_encrypt", "aes_decrypt" -> 200 + 2 * bytes;

            case "levenshtein" -> bytes * bytes;
            case "to_json", "to_csv", "format_string", "format_number", "uuid" -> FORMAT + 5 * bytes;
            case "date_format",
                    "from_unixtime",
                    "unix_timestamp",
                    "to_unix_timestamp",
                    "to_timestamp",
                    "gettimestamp" -> FORMAT;
            case "hour",
                    "minute",
                    "second",
                    "round",
                    "bround",
                    "from_utc_timestamp",
                    "to_utc_timestamp",
                    "date_trunc" -> FORMAT / 3;

            default -> bytes > 0 ? TEXT_CALL + 2 * bytes : TIME_CALL;
        };
    }

    private static double costly(Expression call, double bytes) {
        String function = call.name();
        if (function.contains("xpath") || function.contains("xml")) {
            return 20_000;
        } else if (function.equals("regexp_replace") || function.equals("regexp_extract_all")) {
            return 150 + 12 * bytes;
        }
        if (!FunctionTraits.matchesPattern(function)) {
            return 950 + 4 * bytes;
        }
        String pattern = Expr.value(
                        call.children().get(Math.min(1, call.children().size() - 1)))
                .toString();
        return 80 + (FOUND_QUICKLY.matcher(pattern).lookingAt() ? 2 : 16) * bytes;
    }

    private static double withLambda(Expression call, Flow input) {
        ColumnEstimate collection = ComputedColumns.of(call.children().get(0), input);
        double elements = CollectionFunctions.elements(collection);
        List<Expression> lambdas = call.children().subList(1, call.children().size());
        double each = LAMBDA_CALL + of(lambdas, CollectionFunctions.insideLambda(collection, input));
        return each * elements * (call.name().equals("array_sort") ? Math.max(1, RowWidths.bits(elements)) : 1);
    }

    /** The type of the first column under the call, as a stand-in for those of its arguments. */
    private static ColumnType reads(Expression call, Flow input) {
        Expression part = firstOperand(call);
        ColumnEstimate column = part.kind() == Expression.Kind.COLUMN ? input.find(part.id()) : null;
        return column != null ? column.type() : ColumnType.of(part);
    }

    private static double textBytes(Expression call, Flow input) {
        return bytes(call, input, ColumnType::isVariable);
    }

    /** Python makes an object of each element and field. */
    private static double nestedBytes(Expression call, Flow input) {
        return bytes(call, input, ColumnType.COMPLEX::equals);
    }

    private static double bytes(Expression call, Flow input, Predicate<ColumnType> counted) {
        double bytes = 0;
        for (Expression argument : call.children()) {
            // A long chain of calls is judged by its first column, so that it takes linear time.
            Expression part = argument.calls() <= LONGEST_FOLLOWED ? argument : firstOperand(argument);
            ColumnEstimate value = part.isConstant() && part.kind() != Expression.Kind.FUNCTION
                    ? null
                    : ComputedColumns.of(part, input);
            bytes += value != null && counted.test(value.type())
                    ? value.width() * (1 - value.nulls().share())
                    : 0;
        }
        return bytes;
    }

    /** Looks only a few levels down, so that a long chain of calls takes linear time. */
    private static Expression firstOperand(Expression call) {
        Expression part = call;
        for (int depth = 0; depth < 6 && !part.children().isEmpty(); depth++) {
            List<Expression> operands = part.children();
            part = operands.get(operands.get(0).kind() == Expression.Kind.LITERAL ? operands.size() - 1 : 0);
            if (part.kind() == Expression.Kind.CAST && ColumnType.of(part) != ColumnType.TEXT) {
                break;
            }
        }
        return part;
    }
}
