package dev.planunit.internal.outline.fromplan;

import dev.planunit.internal.analysis.Lineage;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.outline.Detail.CostlyCall;
import dev.planunit.internal.outline.DetailCodec;
import dev.planunit.internal.outline.Shape;
import dev.planunit.internal.outline.Shape.Call;
import dev.planunit.internal.outline.Shape.Logic;
import dev.planunit.internal.outline.Shape.Name;
import dev.planunit.internal.outline.Shape.Not;
import dev.planunit.internal.outline.Shape.Relation;
import dev.planunit.internal.outline.Shape.Suffix;
import dev.planunit.internal.outline.Shape.Suffixed;
import dev.planunit.internal.outline.Shape.Symbol;
import dev.planunit.internal.outline.Shape.Test;
import dev.planunit.internal.outline.ShapeCodec;
import dev.planunit.internal.outline.Vocabulary;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Join;
import dev.planunit.plan.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Turns expressions into their {@linkplain Shape shapes}. */
final class Shapes {
    private static final int DEEPEST_LOGIC = 4;
    private static final Map<String, String> MIRRORED = Map.of("<", ">", "<=", ">=", ">", "<", ">=", "<=");
    private static final List<String> INTEGERS = List.of("tinyint", "smallint", "int", "bigint");

    private final ColumnShapes columns;

    Shapes(Lineage lineage) {
        columns = new ColumnShapes(lineage);
    }

    /** Keys whose order does not matter. Constants are left out, as some Spark versions drop them. */
    List<Shape> keys(Node user, List<Expression> keys) {
        return ShapeCodec.sorted(order(user, keys));
    }

    List<Shape> order(Node user, List<Expression> keys) {
        Set<Shape> shapes = new LinkedHashSet<>();
        for (Expression key : keys) {
            Shape shape = operand(user, key);
            if (shape != Symbol.CONSTANT) {
                boolean descends = key.kind() == Kind.SORT_KEY && key.name().equals("desc");
                shapes.add(descends ? new Suffixed(shape, Suffix.DESCENDING) : shape);
            }
        }
        return List.copyOf(shapes);
    }

    List<Shape> joinKeys(Join join) {
        List<Shape> pairs = new ArrayList<>();
        List<Expression> left = join.left().keys();
        List<Expression> right = join.right().keys();
        for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
            pairs.add(new Test(joinKey(join, left.get(i)), Relation.EQUAL, joinKey(join, right.get(i))));
        }
        return ShapeCodec.sorted(pairs);
    }

    private Shape joinKey(Join join, Expression key) {
        // A cast that the author wrote, or the day of a timestamp, is a computed key and no mismatch of types.
        boolean meant = key.isWrittenCast()
                || (key.kind() == Kind.CAST
                        && Expr.sqlType(key).isDate()
                        && SqlType.of(storedType(key.children().get(0))).isTimestamp());
        return meant ? columns.of(join, key).shape() : operand(join, key);
    }

    /** Conditions that all hold, sorted and without the null checks that Spark adds. */
    List<Shape> conditions(Node user, List<Expression> conditions) {
        List<Shape> shapes = new ArrayList<>();
        for (Expression condition : conditions) {
            for (Expression part : condition.conjuncts()) {
                if (!Predicates.isNullCheck(part)) {
                    shapes.add(condition(user, part, 0));
                }
            }
        }
        return ShapeCodec.sorted(shapes);
    }

    /** The stored columns that go into the expression. */
    List<Name> inputs(Node user, Expression expression) {
        return columns.of(user, expression).inputs().stream().map(Name::new).toList();
    }

    /** The node's costly calls, such as {@code get_json_object(payload) x4}. */
    List<CostlyCall> calls(Node node) {
        List<Expression> calls = node.costlyCalls();
        if (calls.isEmpty()) {
            return List.of();
        }
        Map<CostlyCall, Integer> counts = new TreeMap<>(Comparator.comparing(DetailCodec::printItem));
        Map<List<Object>, Integer> repeats = new HashMap<>();
        Map<Expression, Integer> parses = parsesByField(node);
        for (Expression call : calls) {
            List<Expression> arguments = call.children().stream()
                    .filter(child -> !child.isConstant())
                    .toList();
            int times = repeats.merge(List.of(call.name(), arguments), parses.getOrDefault(call, 1), Integer::sum);
            counts.merge(call(node, call, arguments), times, Math::max);
        }
        List<CostlyCall> counted = new ArrayList<>();
        counts.forEach((once, times) -> counted.add(new CostlyCall(once.call(), once.isJvmUdf(), times)));
        return counted;
    }

    /** Spark cuts a parser's schema down to the field that is taken from it, so each field is a parse of its own. */
    private static Map<Expression, Integer> parsesByField(Node node) {
        Map<Expression, Integer> parses = new HashMap<>();
        node.expressions().stream()
                .flatMap(expression -> expression.find(part -> part.kind() == Kind.FIELD).stream())
                .distinct()
                .map(field -> field.children().get(0))
                .filter(parser ->
                        parser.name().equals("from_json") || parser.name().equals("from_csv"))
                .forEach(parser -> parses.merge(parser, 1, Integer::sum));
        return parses;
    }

    private CostlyCall call(Node user, Expression call, List<Expression> arguments) {
        String name = call.kind() == Kind.LAMBDA ? "lambda" : call.name();
        // A call on the result of other work is a further step, and must not look like a repeat.
        boolean chained = arguments.stream()
                .flatMap(argument -> argument.outermost(part -> part.isCostly() || Expr.isReference(part)).stream())
                .anyMatch(part -> !columns.of(user, part).function().isEmpty());
        ColumnShapes.Value value = columns.of(user, call);
        Call shape = chained ? new Call(name, List.of(value.calledAs(Call.COMPUTED))) : value.calledAs(name);
        return new CostlyCall(shape, call.kind() == Kind.JVM_UDF || call.kind() == Kind.LAMBDA, 1);
    }

    private Shape condition(Node user, Expression condition, int depth) {
        List<Expression> children = condition.children();
        if (depth > DEEPEST_LOGIC || children.isEmpty()) {
            return operand(user, condition);
        }
        Expression first = children.get(0);
        return switch (condition.kind()) {
            case AND, OR -> chain(user, condition, depth);
            case NOT ->
                first.kind() == Kind.COMPARISON && first.name().equals("=")
                        ? comparison(user, first, "!=")
                        : new Not(condition(user, first, depth + 1));
            case COMPARISON -> comparison(user, condition, condition.name());
            case IN -> new Test(operand(user, first), Relation.IN, Symbol.CONSTANT);
            case IS_NULL -> new Suffixed(operand(user, first), Suffix.IS_NULL);
            case IS_NOT_NULL -> new Suffixed(operand(user, first), Suffix.IS_NOT_NULL);
            case STRING_MATCH ->
                columns.of(user, first).function().isEmpty() && Expr.isReference(first)
                        ? columns.of(user, condition).calledAs(condition.name())
                        : operand(user, condition);
            case SUBQUERY -> new Test(operand(user, first), Relation.IN, new Call(Call.SUBQUERY, List.of()));
            default -> operand(user, condition);
        };
    }

    private Shape chain(Node user, Expression chain, int depth) {
        List<Shape> parts = ShapeCodec.sorted(chain.outermost(link -> link.kind() != chain.kind()).stream()
                .filter(part -> chain.kind() == Kind.OR || !Predicates.isNullCheck(part))
                .map(part -> condition(user, part, depth + 1))
                .toList());
        if (parts.isEmpty()) {
            return operand(user, chain);
        }
        boolean standsAlone = parts.size() == 1 && (depth > 0 || !(parts.get(0) instanceof Logic));
        return standsAlone ? parts.get(0) : new Logic(chain.kind() == Kind.OR, parts);
    }

    private Shape comparison(Node user, Expression comparison, String operator) {
        Shape left = operand(user, comparison.children().get(0));
        Shape right =
                operand(user, comparison.children().get(comparison.children().size() - 1));
        boolean mirror = left == Symbol.CONSTANT;
        return Vocabulary.meaning(Relation.class, mirror ? MIRRORED.getOrDefault(operator, operator) : operator)
                .<Shape>map(relation -> mirror ? new Test(right, relation, left) : new Test(left, relation, right))
                .orElseGet(() -> operand(user, comparison));
    }

    private Shape operand(Node user, Expression expression) {
        Expression value = expression.unwrapped();
        if (value.kind() == Kind.CAST && Expr.isReference(value.children().get(0))) {
            Expression column = value.children().get(0);
            int from = INTEGERS.indexOf(storedType(column));
            boolean widens = from >= 0 && from < INTEGERS.indexOf(value.type());
            return new Call(
                    widens ? Call.WIDEN : Call.CAST,
                    List.of(columns.of(user, column).shape()));
        }
        return columns.of(user, value).shape();
    }

    /** Empty for a field or a computed value, whose type a plan text does not show. */
    private static String storedType(Expression value) {
        return value.kind() == Kind.COLUMN ? value.type() : "";
    }
}
