package dev.planunit.internal.spark.read.expression;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.read.Expressions;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.text.FunctionNames;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.GetArrayStructFields;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.LeafExpression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.WindowSpecDefinition;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.ObjectType;

/** Converts Catalyst's expressions. A subtree that Catalyst shares is converted once and stays shared. */
public final class ExpressionReader {
    private static final Pattern ID_IN_NAME = Pattern.compile("#\\d+L?");

    private static final Set<String> USER_AGGREGATES = Set.of(
            "ScalaAggregator",
            "ScalaUDAF",
            "HiveUDAFFunction",
            "V2Aggregator",
            "SimpleTypedAggregateExpression",
            "ComplexTypedAggregateExpression");

    private final Map<Object, Expression> converted = new IdentityHashMap<>();
    private final Map<DataType, String> typeNames = new IdentityHashMap<>();

    public List<Expression> readAll(List<?> catalyst) {
        List<Expression> expressions = new ArrayList<>(catalyst.size());
        for (Object expression : catalyst) {
            expressions.add(read(expression));
        }
        return expressions;
    }

    public Expression read(Object catalyst) {
        Expression result = converted.get(catalyst);
        if (result != null) {
            return result;
        } else if (catalyst instanceof AttributeReference column) {
            String type = typeNames.computeIfAbsent(column.dataType(), Schemas::typeName);
            return remember(column, Expr.column(nameOf(column), column.exprId().id(), type));
        } else if (catalyst instanceof Literal literal) {
            return remember(literal, Expressions.literal(textOf(literal)));
        }
        // No recursion, since Spark joins a filter's conditions into a chain as deep as they are many.
        Deque<Call> open = new ArrayDeque<>(4);
        open.push(new Call(catalyst));
        while (true) {
            Call top = open.element();
            if (top.unvisited.hasNext()) {
                Object child = top.unvisited.next();
                if (!(child instanceof LeafExpression) && !converted.containsKey(child)) {
                    open.push(new Call(child));
                }
                continue;
            }
            result = remember(open.pop().catalyst, top.convert());
            if (open.isEmpty()) {
                return result;
            }
        }
    }

    private Expression remember(Object catalyst, Expression expression) {
        converted.put(catalyst, expression);
        return expression;
    }

    /** An expression that is neither a column nor a constant. It is converted after its children. */
    private final class Call {
        private final org.apache.spark.sql.catalyst.expressions.Expression catalyst;
        private final List<Object> children;
        private final Iterator<Object> unvisited;

        Call(Object expression) {
            catalyst = (org.apache.spark.sql.catalyst.expressions.Expression) expression;
            children = TreeView.children(catalyst, Object.class);
            unvisited = children.iterator();
        }

        Expression convert() {
            if (catalyst instanceof Alias alias) {
                String result = typeNames.computeIfAbsent(alias.dataType(), Schemas::typeName);
                return Expr.alias(child(0), nameOf(alias), alias.exprId().id(), result);
            }
            String type = TreeView.nameOf(catalyst);
            String lowerCase = type.toLowerCase(Locale.ROOT);
            return switch (type) {
                case "And", "Or", "Not", "IsNull", "IsNotNull", "StartsWith", "EndsWith", "Contains" ->
                    as(Expressions.kindOf(lowerCase), lowerCase, readAll(children));
                case "Cast" -> cast();
                case "GetStructField" ->
                    Schemas.isVariantPaths(((GetStructField) catalyst).child().dataType())
                            ? as(Kind.FUNCTION, Expressions.VARIANT_GET, readAll(children))
                            : field(((GetStructField) catalyst).extractFieldName());
                case "GetArrayStructFields" ->
                    field(((GetArrayStructFields) catalyst).field().name());
                case "In" ->
                    childrenFrom(1).stream().allMatch(Literal.class::isInstance)
                            ? in(childrenFrom(1))
                            : as(Kind.IN, "in", readAll(children));
                case "InSet" -> in(Scala.list(((InSet) catalyst).hset(), Object.class));
                case "SortOrder" ->
                    as(Kind.SORT_KEY, ((SortOrder) catalyst).isAscending() ? "asc" : "desc", List.of(child(0)));
                case "ScalarSubquery", "InSubqueryExec" -> as(Kind.SUBQUERY, "", readAll(children));
                // Pruning that Spark gave up on is left as a constant.
                case "DynamicPruningExpression" ->
                    child(0).kind() == Kind.SUBQUERY ? as(Kind.DYNAMIC_PRUNING, "", child(0).children()) : child(0);
                case "BloomFilterMightContain" -> as(Kind.RUNTIME_FILTER, "", child(1).references());
                case "WindowExpression" -> overFrame(child(0), (WindowSpecDefinition) children.get(1));
                // Without padding on read, Spark pads a CHAR column wherever it is compared.
                case "StringRPad" ->
                    isCharColumn(children.get(0))
                            ? as(Kind.FUNCTION, "char_padding", readAll(children))
                            : function(type);
                case "AggregateExpression" -> aggregate(child(0));
                default -> FunctionNames.isTransparent(lowerCase) ? child(0) : function(type);
            };
        }

        private Expression child(int index) {
            return read(children.get(index));
        }

        private List<Object> childrenFrom(int index) {
            return children.subList(index, children.size());
        }

        private Expression as(Kind kind, String name, List<Expression> operands) {
            return as(kind, name, 0, operands);
        }

        private Expression as(Kind kind, String name, long variant, List<Expression> operands) {
            // A subquery's plan may hold rand(), but its result is one value.
            boolean deterministic = kind == Kind.SUBQUERY || catalyst.deterministic();
            return Expr.call(kind, name, variant, operands, deterministic, Origins.of(catalyst));
        }

        private Expression cast() {
            boolean written = catalyst.getTagValue(Cast.USER_SPECIFIED_CAST()).isDefined();
            String type = Schemas.typeName(catalyst.dataType());
            Expression value = Expr.typed(
                    child(0), Schemas.typeName(((Cast) catalyst).child().dataType()));
            return Expr.cast(value, type, written ? Expr.CastAuthor.USER : Expr.CastAuthor.SPARK, Origins.of(catalyst));
        }

        private Expression function(String type) {
            FunctionIdentity function = FunctionIdentity.of(catalyst, type);
            List<Expression> arguments = readAll(childrenFrom(function.receivers()));
            if (function.kind() == Kind.LAMBDA) {
                // What matters is which columns the lambda takes, not how they are deserialized.
                arguments = Expr.of(Kind.LAMBDA, "", arguments).references();
            }
            return as(function.kind(), function.name(), function.id(), arguments);
        }

        private Expression field(String name) {
            // Spark merges scalar subqueries into one that returns a struct.
            return child(0).kind() == Kind.SUBQUERY
                    ? as(Kind.SUBQUERY, name, List.of())
                    : as(Kind.FIELD, name, List.of(child(0)));
        }

        private Expression in(List<Object> values) {
            Function<Object, String> sql =
                    value -> value instanceof Literal ? read(value).name() : String.valueOf(value);
            return as(Kind.IN, "in", List.of(child(0), Expressions.valueList(values, sql)));
        }

        private Expression aggregate(Expression function) {
            String name = function.name() + (((AggregateExpression) catalyst).isDistinct() ? "_distinct" : "");
            Expression call =
                    as(Kind.AGGREGATE, name, Expressions.concat(function.children(), readAll(childrenFrom(1))));
            return USER_AGGREGATES.contains(TreeView.nameOf(children.get(0))) ? Expr.userAggregate(call) : call;
        }

        /** The window's keys stand on its operator. Its frame, which may differ for each function, becomes the variant. */
        private Expression overFrame(Expression call, WindowSpecDefinition window) {
            if (call.kind() != Kind.AGGREGATE) {
                return call;
            }
            int frame = ((org.apache.spark.sql.catalyst.expressions.Expression) window.frameSpecification())
                    .sql()
                    .hashCode();
            Expression framed =
                    Expr.call(call.kind(), call.name(), frame, call.children(), call.isDeterministic(), call::origin);
            return Expr.isUserAggregate(call) ? Expr.userAggregate(framed) : framed;
        }
    }

    private static boolean isCharColumn(Object expression) {
        return expression instanceof AttributeReference column
                && CharVarcharUtils.getRawType(column.metadata()).exists(CharType.class::isInstance);
    }

    private static String textOf(Literal literal) {
        if (literal.dataType() instanceof DateType && literal.value() instanceof Integer day) {
            // Spark builds a formatter for each date that it prints.
            return "DATE '" + LocalDate.ofEpochDay(day) + "'";
        }
        return literal.dataType() instanceof ObjectType ? "object" : literal.sql();
    }

    /** Spark names an aggregate's result after the text of its function, ids included. */
    private static String nameOf(NamedExpression named) {
        String name = named.name();
        return name.indexOf('#') < 0 ? name : ID_IN_NAME.matcher(name).replaceAll("");
    }
}
