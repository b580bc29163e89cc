package dev.planunit.internal.analysis.cost;

import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.expression.Expr;
import dev.planunit.plan.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Works out the values of an expression from those of the columns that it reads. */
final class ComputedColumns {
    /** A larger expression is judged by its columns alone, which bounds both the time and the depth of the recursion. */
    private static final int LARGEST_FOLLOWED = 40;

    private static final Map<String, Integer> FIXED_WIDTHS = Map.of("md5", 32, "sha1", 40, "sha2", 64, "uuid", 36);

    private ComputedColumns() {}

    static List<Column> of(List<Expression> expressions, Flow input) {
        List<Column> columns = new ArrayList<>(expressions.size());
        for (int i = 0; i < expressions.size(); i++) {
            columns.add(of(expressions.get(i), input));
        }
        return columns;
    }

    static Column of(Expression expression, Flow input) {
        return switch (expression.kind()) {
            case COLUMN -> {
                Column found = input.find(expression.id());
                yield found != null ? found : new Column(expression, input.rows.likely());
            }
            case ALIAS ->
                typed(of(expression.children().get(0), input), expression.type())
                        .as(expression);
            case SORT_KEY -> of(expression.children().get(0), input);
            case LITERAL -> constant(expression);
            case SUBQUERY ->
                input.subqueryValue != null && expression.children().isEmpty()
                        ? input.subqueryValue
                        : call(expression, of(expression.children(), input), input);
            default ->
                Periods.isTimeWindow(expression)
                        ? Periods.window(expression, combined(of(expression.references(), input), input), input)
                        : expression.calls() > LARGEST_FOLLOWED
                                ? combined(of(expression.references(), input), input)
                                : call(expression, of(expression.children(), input), input);
        };
    }

    private static Column constant(Expression literal) {
        Value value = Expr.value(literal);
        boolean text = value instanceof Value.Text;
        Column column = new Column(text ? ColumnType.TEXT : ColumnType.INT, 1);
        column.setKnown(1);
        column.nullsKnown = true;
        column.nullShare = value.equals(Value.NULL) ? 1 : 0;
        if (text) {
            column.width = value.toString().length();
        } else {
            column.min = value.number();
            column.max = column.min;
        }
        return column;
    }

    private static Column typed(Column value, String sql) {
        ColumnType type = sql.isEmpty() ? value.type : ColumnType.of(SqlType.of(sql));
        if (type == value.type) {
            return value;
        }
        Column column = value.copy();
        column.type = type;
        column.width = type.isVariable() && value.type.isVariable() ? value.width : type.width;
        if (type == ColumnType.BOOLEAN) {
            column.setKnown(Math.min(2, value.distinct));
        } else if (type == ColumnType.DATE && value.type == ColumnType.TIMESTAMP) {
            Periods.truncate(column, 1);
        } else if (type.isDiscrete() && !value.type.isDiscrete() && value.hasBounds()) {
            column.limitTo(Math.ceil(value.max - value.min));
        }
        return column;
    }

    private static Column call(Expression call, List<Column> arguments, Flow input) {
        Column result = combined(arguments, input);
        switch (call.kind()) {
            case CAST -> {
                result.min = arguments.get(0).min;
                result.max = arguments.get(0).max;
                return typed(result, call.type());
            }
            case COMPARISON, AND, OR, NOT, IN, IS_NULL, IS_NOT_NULL, STRING_MATCH -> {
                return typed(result, "boolean");
            }
            case FIELD -> {
                // The scan has already left out the fields that the query does not use.
                result.width = Math.max(ColumnType.TEXT.width, result.width / 2);
                result.basis = Column.Basis.GUESSED;
            }
            case OPERATOR, FUNCTION -> {
                if (!call.isDeterministic() && arguments.stream().allMatch(argument -> argument.distinct == 1)) {
                    random(call, result, input);
                } else if (!arguments.isEmpty() && !Periods.describe(call, arguments, result)) {
                    NullShares.describe(call, arguments, result, input);
                    builtIn(call, arguments, result);
                }
            }
            default -> {}
        }
        return result;
    }

    /** A function of which nothing is known has a value for each combination of its arguments. */
    private static Column combined(List<Column> arguments, Flow input) {
        Column main = null;
        double combinations = 1;
        double listed = 1;
        for (Column argument : arguments) {
            combinations *= argument.distinct;
            listed *= argument.sureGroups();
            main = main == null || argument.distinct > main.distinct ? argument : main;
        }
        Column result = main == null ? constant(Expr.literal("")) : main.copy();
        result.distinct = Math.max(result.distinct, Math.min(combinations, input.rows.likely()));
        result.domain = Math.max(result.domain, result.distinct);
        result.fullDomain = Math.max(result.fullDomain, result.domain);
        result.listed = listed;
        result.id = -1;
        result.run = Groups.run(arguments);
        result.min = Double.NaN;
        result.max = Double.NaN;
        result.elements = Double.NaN;
        return result;
    }

    private static void random(Expression call, Column result, Flow input) {
        result.setKnown(input.rows.likely());
        result.source = new Column.Source("");
        result.run = 1;
        result.sourceRows = result.distinct;
        result.population = result.distinct;
        result.type = call.name().equals("uuid") ? ColumnType.TEXT : ColumnType.FLOAT;
        result.width = FIXED_WIDTHS.getOrDefault(call.name(), 8);
        if (call.name().startsWith("rand")) {
            result.min = 0;
            result.max = 1;
        }
    }

    private static void builtIn(Expression call, List<Column> arguments, Column result) {
        Column first = arguments.get(0);
        Column last = arguments.get(arguments.size() - 1);
        double constant = last.min == last.max ? last.min : Double.NaN;
        switch (call.name()) {
            case "+", "date_add", "dateadd" -> bound(result, first.min + last.min, first.max + last.max);
            case "-", "date_sub", "datediff" -> bound(result, first.min - last.max, first.max - last.min);
            case "*" -> bound(result, first.min * last.min, first.max * last.max);
            case "/" -> bound(result, first.min / constant, first.max / constant);
            case "div" -> {
                bound(result, first.min / constant, first.max / constant);
                result.limitTo(Math.ceil(result.max - result.min));
            }
            case "%", "pmod" -> {
                result.limitTo(Math.abs(constant));
                bound(result, 0, Math.abs(constant) - 1);
            }
            case "floor", "ceil" -> result.limitTo(Math.ceil(first.max - first.min));
            case "coalesce" -> result.distinct = Math.min(result.distinct, first.distinct + last.distinct);
            case "if", "case" -> choice(arguments, result);
            case "substring", "left", "right" -> {
                if (constant < first.width) {
                    result.width = Math.max(1, constant);
                    result.distinct = Math.min(result.distinct, Math.pow(10, result.width));
                    result.domain = Math.min(result.domain, Math.pow(10, result.width));
                }
            }
            case "char_padding", "rpad", "lpad" ->
                result.width =
                        arguments.size() > 1 && arguments.get(1).hasBounds() ? arguments.get(1).max : result.width;
            case "repeat" -> result.width = first.width * (constant > 0 ? constant : 1);
            case "concat", "concat_ws", "array", "named_struct", "struct", "map", "to_json", "format_string" -> {
                result.type = call.name().startsWith("concat") ? ColumnType.TEXT : ColumnType.COMPLEX;
                result.width = arguments.stream()
                        .mapToDouble(argument -> argument.width)
                        .sum();
                result.elements = call.name().equals("array") ? arguments.size() : Double.NaN;
            }
            case "sequence" -> {
                Column end = arguments.get(Math.min(1, arguments.size() - 1));
                double steps = (end.min + end.max - first.min - first.max) / 2;
                result.type = ColumnType.COMPLEX;
                result.elements = 1 + Math.abs(steps / (arguments.size() > 2 ? constant : 1));
                result.width = result.elements > 0 ? result.elements * first.width : ColumnType.COMPLEX.width;
            }
            case "array_repeat" -> {
                result.type = ColumnType.COMPLEX;
                result.elements = (last.min + last.max) / 2;
                result.width = first.width * (result.elements > 0 ? result.elements : 1);
            }
            default -> {
                if (FIXED_WIDTHS.containsKey(call.name())) {
                    result.type = ColumnType.TEXT;
                    result.width = FIXED_WIDTHS.get(call.name());
                } else if (call.isCostly() && !call.name().startsWith("from_")) {
                    // What is picked out of a document or a text is a small part of it.
                    result.width = Math.min(result.width, ColumnType.TEXT.width);
                    result.basis = Column.Basis.GUESSED;
                }
            }
        }
    }

    /** The arguments are conditions and values in turn, and last the value for all other rows. */
    private static void choice(List<Column> arguments, Column result) {
        double values = 0;
        double width = 0;
        boolean known = true;
        for (int i = 0; i < arguments.size(); i++) {
            Column value = arguments.get(i);
            if ((i % 2 == 1 || i == arguments.size() - 1) && value.nullShare < 1) {
                values += value.distinct;
                known &= value.isKnown();
                result.type = value.type;
                width = Math.max(width, value.width);
            }
        }
        result.width = width;
        result.distinct = Math.max(1, values);
        if (known) {
            result.setKnown(values);
        }
    }

    private static void bound(Column column, double first, double last) {
        column.min = Math.min(first, last);
        column.max = Math.max(first, last);
    }
}
