package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.Values;
import dev.planunit.internal.expression.Expr;
import dev.planunit.plan.Expression;
import java.util.ArrayList;
import java.util.List;

/** Works out the values of an expression from those of the columns that it reads. */
public final class ComputedColumns {
    /** A larger expression is judged by its columns alone, which bounds both the time and the depth of the recursion. */
    private static final int LARGEST_FOLLOWED = 40;

    private ComputedColumns() {}

    public static List<ColumnEstimate> of(List<Expression> expressions, Flow input) {
        List<ColumnEstimate> columns = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            columns.add(of(expression, input));
        }
        return columns;
    }

    public static ColumnEstimate of(Expression expression, Flow input) {
        return switch (expression.kind()) {
            case COLUMN -> {
                ColumnEstimate found = input.find(expression.id());
                yield found != null ? found : ColumnEstimate.unknown(expression, input.rows.likely());
            }
            case ALIAS ->
                typed(of(expression.children().get(0), input), expression.type())
                        .as(expression);
            case SORT_KEY -> of(expression.children().get(0), input);
            case LITERAL -> constant(expression);
            case SUBQUERY ->
                input.subqueryValue != null && expression.children().isEmpty()
                        ? input.subqueryValue
                        : call(expression, input);
            default -> {
                if (input.element != null && CollectionFunctions.isElement(expression)) {
                    yield input.element;
                } else if (Periods.isTimeWindow(expression)) {
                    yield Periods.window(expression, combined(of(expression.references(), input), input), input);
                }
                yield expression.calls() > LARGEST_FOLLOWED
                        ? combined(of(expression.references(), input), input)
                        : call(expression, input);
            }
        };
    }

    private static ColumnEstimate constant(Expression literal) {
        Value value = Expr.value(literal);
        boolean isText = value instanceof Value.Text;
        ColumnEstimate column = ColumnEstimate.unknown(isText ? ColumnType.TEXT : ColumnType.INT, 1)
                .withKnownValues(1)
                .with(new ColumnEstimate.Nulls(value.equals(Values.NULL) ? 1 : 0, true))
                .with(Frequencies.only(value));
        return isText
                ? column.with(column.size().withWidth(value.toString().length()))
                : column.with(new Interval(value.number(), value.number()));
    }

    private static ColumnEstimate typed(ColumnEstimate value, String sql) {
        ColumnType type = sql.isEmpty() ? value.type() : ColumnType.of(SqlType.of(sql));
        if (type == value.type()) {
            return value;
        }
        boolean keepsWidth = type.isVariable() && value.type().isVariable();
        ColumnEstimate column = value.with(value.size().as(type, keepsWidth ? value.width() : type.width));
        if (type == ColumnType.BOOLEAN) {
            return column.withKnownValues(Math.min(2, value.distinct()));
        } else if (type == ColumnType.DATE && value.type() == ColumnType.TIMESTAMP) {
            return Periods.truncated(column, 1);
        }
        boolean dropsFraction =
                type.isDiscrete() && !value.type().isDiscrete() && value.range().isKnown();
        return dropsFraction
                ? column.with(column.values().atMost(Math.ceil(value.range().length())))
                : column;
    }

    private static ColumnEstimate call(Expression call, Flow input) {
        if (CollectionFunctions.takesLambda(call)) {
            ColumnEstimate collection = of(call.children().get(0), input);
            return CollectionFunctions.withLambda(call, collection, combined(List.of(collection), input), input);
        }
        List<ColumnEstimate> arguments = of(call.children(), input);
        ColumnEstimate result = combined(arguments, input);
        return switch (call.kind()) {
            case CAST -> cast(arguments.get(0), result, call);
            case COMPARISON, AND, OR, NOT, IN, IS_NULL, IS_NOT_NULL, STRING_MATCH ->
                typed(result.with(Frequencies.UNKNOWN), "boolean");
            // The scan has already left out the fields that the query does not use.
            case FIELD -> BuiltInFunctions.partOf(result, Math.max(ColumnType.TEXT.width, result.width() / 2));
            case OPERATOR, FUNCTION -> BuiltInFunctions.of(call, arguments, result, input);
            default -> result;
        };
    }

    /** A cast keeps the declared values, unless it reads or spells them, or cuts off a fraction or the time of day. */
    private static ColumnEstimate cast(ColumnEstimate value, ColumnEstimate result, Expression cast) {
        ColumnType to = ColumnType.of(cast);
        boolean staysFraction = value.type().isFraction() && to.isFraction();
        boolean keepsValues =
                value.type() == to || staysFraction || (value.type().isDiscrete() && to != ColumnType.BOOLEAN);
        ColumnEstimate ordered = result.with(value.range()).with(value.quantiles());
        return typed(keepsValues ? ordered.with(value.frequencies()) : ordered, cast.type());
    }

    /** A function of which nothing is known has a value for each combination of its arguments. */
    private static ColumnEstimate combined(List<ColumnEstimate> arguments, Flow input) {
        ColumnEstimate main = arguments.isEmpty() ? constant(Expr.literal("")) : arguments.get(0);
        double combinations = 1;
        double listed = 1;
        List<Frequencies> varying = new ArrayList<>(2);
        for (ColumnEstimate argument : arguments) {
            combinations *= argument.distinct();
            listed *= argument.sureGroups();
            main = argument.distinct() > main.distinct() ? argument : main;
            if (argument.distinct() > 1) {
                varying.add(argument.frequencies());
            }
        }
        double distinct = Math.max(main.distinct(), Math.min(combinations, input.rows.likely()));
        double domain = Math.max(main.values().domain(), distinct);
        double fullDomain = Math.max(main.values().fullDomain(), domain);
        return main.named(ColumnEstimate.NO_ID, main.label())
                .with(new DistinctValues(main.values().basis(), distinct, domain, fullDomain, listed))
                .with(main.size().withElements(Double.NaN))
                .with(Interval.UNKNOWN)
                .with(Quantiles.NONE)
                .with(varying.isEmpty() ? Frequencies.EVEN : Frequencies.ofFunction(varying))
                .withRun(Groups.run(arguments));
    }
}
