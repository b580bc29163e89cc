package dev.planunit.internal.read.text.expression;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.read.Expressions;
import dev.planunit.internal.read.text.syntax.ColumnIds;
import dev.planunit.internal.read.text.syntax.Lists;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads an expression as Catalyst prints it. That form has no grammar, as neither strings nor column names are quoted,
 * so this works from the outside in: it finds the outermost operator, and what has no known shape is a string, unless
 * it holds a column, which makes it {@link Kind#UNKNOWN}.
 */
public final class ExpressionParser {
    private static final int MAX_DEPTH = 300;
    private static final int UNKNOWN_WIDTH = 200;
    private static final Pattern SORT_ORDER = Pattern.compile(" (ASC|DESC) NULLS (FIRST|LAST)$");
    private static final Pattern CASE_WORD = Pattern.compile(" (WHEN|THEN|ELSE) ");

    private final KnownColumns columns;
    private final ConstantMask mask;
    private final boolean allColumnsKnown;
    private int depth;

    /** @param allColumnsKnown whether the text has listed every column that the operator can refer to */
    public ExpressionParser(KnownColumns columns, ConstantMask mask, boolean allColumnsKnown) {
        this.columns = columns;
        this.mask = mask;
        this.allColumnsKnown = allColumnsKnown;
    }

    public static Expression unknown(String text) {
        return Expr.of(Kind.UNKNOWN, text);
    }

    /** For a place where a column is expected. */
    public Expression parse(Span text) {
        return masked(parse(text, false));
    }

    /** For a place where a constant is as likely as a column. */
    public Expression value(Span text) {
        Expression value = parse(text, true);
        return depth == 0 ? mask.apply(value, true) : value;
    }

    /** Masks a whole expression. A part is left as it is, since the parser goes on to read it. */
    public Expression masked(Expression expression) {
        return depth == 0 ? mask.apply(expression, false) : expression;
    }

    public ConstantMask mask() {
        return mask;
    }

    private Expression parse(Span text, boolean mayBeLiteral) {
        Optional<Expression> known = columns.find(text);
        if (known.isPresent()) {
            return known.get();
        } else if (depth == MAX_DEPTH || Lists.omitted(text) > 0) {
            return unreadable(text);
        }
        depth++;
        Expression parsed = text.isPair("(") ? infix(text) : keyword(text);
        if (parsed == null) {
            parsed = primary(text, mayBeLiteral);
        }
        depth--;
        return parsed;
    }

    /** Follows the left operands of one chain in a loop, since a generated condition can have thousands. */
    private @Nullable Expression infix(Span bracketed) {
        Span text = bracketed.inside();
        int at = operator(text);
        if (at < 0) {
            return text.contains('#') ? parse(text) : null;
        }
        String symbol = symbolAt(text, at);
        boolean logical = isLogical(symbol);
        List<Span> operands = new ArrayList<>();
        while (true) {
            operands.add(text.from(at + symbol.length() + 2));
            Span left = text.before(at);
            at = logical && left.isPair("(") ? operator(left.inside()) : -1;
            if (at < 0 || !symbolAt(left.inside(), at).equals(symbol)) {
                operands.add(left);
                break;
            }
            text = left.inside();
        }
        Collections.reverse(operands);
        List<Expression> parsed = new ArrayList<>();
        for (Span operand : operands) {
            parsed.add(parse(operand, !logical && !parsed.isEmpty()));
        }
        // Spark 2 prints these two as Java does.
        return Expressions.call(symbol.equals("&&") ? "and" : symbol.equals("||") ? "or" : symbol, parsed);
    }

    /** The position of the blank before the main operator. Any other is part of a string or of date arithmetic. */
    private static int operator(Span text) {
        int arithmetic = -1;
        boolean inPattern = false;
        int lastColumn = text.lastIndexOf('#');
        for (int i = text.find(" "); i >= 0; i = text.find(" ", i + 1)) {
            String symbol = symbolAt(text, i);
            if (isLogical(symbol)) {
                if (!inPattern || i < lastColumn) {
                    return i;
                }
            } else if (symbol.equals("LIKE") || symbol.equals("INSET")) {
                inPattern = true;
            } else if (!inPattern && Expressions.kindOf(symbol) == Kind.COMPARISON) {
                return i;
            } else if (!inPattern && arithmetic < 0 && Expressions.kindOf(symbol) == Kind.OPERATOR) {
                arithmetic = i;
            }
        }
        return arithmetic;
    }

    private static boolean isLogical(String symbol) {
        return switch (symbol) {
            case "AND", "OR", "&&", "||" -> true;
            default -> false;
        };
    }

    private static String symbolAt(Span text, int blank) {
        for (int end = blank + 1; end < Math.min(text.length(), blank + " INSET ".length()); end++) {
            if (text.charAt(end) == ' ') {
                return text.subSequence(blank + 1, end).toString();
            }
        }
        return "";
    }

    /** The forms that Spark prints without brackets around them. */
    private @Nullable Expression keyword(Span text) {
        Matcher order = SORT_ORDER.matcher(text).region(Math.max(0, text.length() - 20), text.length());
        if (order.find()) {
            return Expr.of(
                    Kind.SORT_KEY, order.group(1).equals("ASC") ? "asc" : "desc", parse(text.before(order.start())));
        } else if (text.isPair("CASE WHEN ")) {
            return Expressions.call(
                    "case", branches(text.subSequence("CASE WHEN ".length(), text.length() - " END".length())));
        } else if (!text.contains('#')) {
            return null;
        } else if (text.startsWith("NOT ")) {
            return Expressions.call("not", parse(text.from("NOT ".length())));
        } else if (text.startsWith("if (") && text.find(" else ") > text.after(3)) {
            int otherwise = text.find(" else ");
            return Expressions.call(
                    "if",
                    parse(text.subSequence(4, text.after(3) - 1)),
                    value(text.subSequence(text.after(3) + 1, otherwise)),
                    value(text.from(otherwise + " else ".length())));
        }
        for (int i = text.find(" "); i >= 0; i = text.find(" ", i + 1)) {
            String symbol = symbolAt(text, i);
            Span right = text.from(Math.min(text.length(), i + symbol.length() + 2));
            if (symbol.equals("IN") && right.isPair("(")) {
                return in(parse(text.before(i)), right.inside().split(","));
            } else if (symbol.equals("IN") && SubqueryNames.isName(right)) {
                return SubqueryNames.expression(right, List.of(parse(text.before(i))));
            } else if (symbol.equals("INSET")) {
                return Expressions.call("in", parse(text.before(i)), Literals.list(right.split(", ")));
            } else if (symbol.equals("LIKE")) {
                return Expressions.call("like", parse(text.before(i)), value(right));
            }
        }
        return dateArithmetic(text);
    }

    private Expression in(Expression tested, List<Span> items) {
        List<Expression> operands = new ArrayList<>(List.of(tested));
        items.stream().filter(item -> item.contains('#')).forEach(item -> operands.add(value(item)));
        operands.subList(1, operands.size()).removeIf(operand -> operand.kind() == Kind.LITERAL);
        if (operands.size() <= items.size()) {
            operands.add(Literals.list(items));
        }
        return Expressions.call("in", operands);
    }

    private @Nullable Expression dateArithmetic(Span text) {
        int at = Math.max(text.findLast(" + "), text.findLast(" - "));
        if (at < 0) {
            return null;
        }
        return Expressions.call(symbolAt(text, at), parse(text.before(at)), value(text.from(at + 3)));
    }

    private List<Expression> branches(Span text) {
        List<Expression> parts = new ArrayList<>();
        Matcher word = CASE_WORD.matcher(text);
        int from = 0;
        for (int i = text.find(" "); i >= 0; i = text.find(" ", Math.max(from, i + 1))) {
            if (word.region(i, text.length()).lookingAt()) {
                parts.add(parse(text.subSequence(from, i), !word.group(1).equals("THEN")));
                from = word.end();
            }
        }
        parts.add(value(text.from(from)));
        return parts;
    }

    private Expression primary(Span text, boolean mayBeLiteral) {
        if (text.startsWith("lambda ") && text.find(".") < 0) {
            return Expressions.call("element");
        } else if (text.startsWith("-") && text.contains('#')) {
            return Expressions.call("negative", parse(text.from(1)));
        } else if (SubqueryNames.isBarePruning(text)) {
            return Expr.of(Kind.DYNAMIC_PRUNING, "");
        } else if (SubqueryNames.isName(text)) {
            return SubqueryNames.expression(text, List.of());
        }
        Optional<Expression> column =
                KnownColumns.asColumn(text).filter(any -> text.find("#") == ColumnIds.idStart(text));
        if (column.isPresent()) {
            boolean literal = mayBeLiteral
                    && (allColumnsKnown || columns.hasId(column.get().id()));
            return literal ? Literals.of(text) : columns.add(column.get());
        }
        Expression parsed = CallParser.parse(text, this);
        if (parsed == null && text.contains('#')) {
            parsed = access(text);
        }
        if (parsed != null) {
            return parsed;
        }
        boolean holdsColumn = (mayBeLiteral && allColumnsKnown)
                ? !columns.within(text).isEmpty()
                : ColumnIds.ID.matcher(text).find();
        return holdsColumn ? unreadable(text) : Literals.of(text);
    }

    /** {@code items#1[0]} or {@code device#2.os}. */
    private @Nullable Expression access(Span text) {
        int index = text.lastPair(']');
        int dot = text.findLast(".");
        if (index > 0 && text.before(index).contains('#')) {
            Expression key = value(text.from(index).inside());
            String name = key.name().startsWith("'") ? "getmapvalue" : "getarrayitem";
            return Expressions.call(name, parse(text.before(index)), key);
        } else if (dot > 0 && text.before(dot).contains('#') && !text.from(dot).contains('#')) {
            Span field = text.from(dot + 1);
            Expression parent = parse(text.before(dot));
            // Merged subqueries give a struct whose fields are named after expressions.
            if (parent.kind() == Kind.SUBQUERY) {
                return parent;
            } else if (parent.type().equals("variant")) {
                return Expressions.call(Expressions.VARIANT_GET, parent);
            } else if (parent.kind() != Kind.UNKNOWN && parent.kind() != Kind.LITERAL && field.isBalanced()) {
                return Expr.of(Kind.FIELD, Secrets.redact(field.toString()), parent);
            }
        }
        return null;
    }

    private Expression unreadable(Span text) {
        String shown = ColumnIds.ID.matcher(Secrets.redact(text.toString())).replaceAll("");
        return Expr.of(Kind.UNKNOWN, Words.abbreviate(shown, UNKNOWN_WIDTH), columns.within(text));
    }

    /** An item of a select list: a column, or a value with {@code AS} and the column that it becomes. */
    private Expression named(Span text) {
        int as = text.findLast(" AS ");
        Optional<Expression> column = KnownColumns.asColumn(as < 0 ? text : text.from(as + " AS ".length()));
        if (column.isEmpty()) {
            return unreadable(text);
        }
        mask.addListed(column.get());
        Optional<Expression> known = columns.find(text);
        if (as < 0 || known.isPresent()) {
            return columns.add(known.orElse(column.get()));
        }
        // Pushing an aggregate into a source leaves an alias of an alias.
        Span source = text.before(as);
        int innerAlias = source.find(" AS ");
        boolean twice = innerAlias > 0 && ColumnIds.idStart(source) > 0;
        Expression value = parse(twice ? source.before(innerAlias) : source, true);
        return Expr.alias(value, column.get().name(), columns.add(column.get()).id());
    }

    /** A list such as {@code [a#1, (b#2 + 1) AS c#3]}. */
    public List<Expression> namedList(Span list) {
        return Lists.named(list).stream().map(this::named).map(this::masked).toList();
    }

    /** Gives a column of a scan its type, here and wherever it is met from now on. */
    public Expression stored(Expression column, Map<String, String> types) {
        String name = Expr.unmaskedName(column);
        String type = types.getOrDefault(name, "");
        mask.addStored(name, type);
        return masked(columns.add(Expr.column(name, column.id(), type)));
    }

    /** For an operator that PlanUnit does not know. */
    public List<Expression> namedOrPlainList(Span list) {
        return list.inside().find(" AS ") >= 0 ? namedList(list) : list(list);
    }

    /** A whole condition is never a string, so one that parses as a string was misread and is unknown. */
    public Expression condition(Span text) {
        Expression condition = parse(text);
        return condition.kind() == Kind.LITERAL && condition.name().startsWith("'")
                ? masked(unreadable(text))
                : condition;
    }

    /** The filters that a source reports; see {@link SourceFilterParser#parse}. */
    public List<Expression> sourceFilters(String list, boolean onlyHandled) {
        return SourceFilterParser.parse(list, onlyHandled).stream()
                .map(this::masked)
                .toList();
    }

    /** A list of keys or conditions. */
    public List<Expression> list(Span list) {
        return Lists.items(Lists.inside(list)).stream().map(this::parse).toList();
    }
}
