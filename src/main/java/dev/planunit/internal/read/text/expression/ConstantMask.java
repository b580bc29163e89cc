package dev.planunit.internal.read.text.expression;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.read.text.syntax.Lists;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.internal.text.Secrets;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Masks the constants in one plan of an event log, which are production's data. Each expression passes it on its way
 * out of a parser, and keeps only what is known to be a name, a number or a date. A masked expression equals the
 * original and keeps its {@linkplain Expr#unmaskedName constants} for the analysis, so no verdict depends on the mask.
 */
public final class ConstantMask {
    private static final Pattern FUNCTION_NAME = Pattern.compile("[\\p{L}\\p{N}_$.<>]*+");
    private static final Pattern QUOTED_PART = Pattern.compile("(?s)'.*'");

    private final boolean active;
    private final ShownNames names = new ShownNames();
    private final Set<Long> listedColumns = new HashSet<>();
    private final Map<String, String> storedTypes = new HashMap<>();

    /** @param active false to let everything pass */
    public ConstantMask(boolean active) {
        this.active = active;
    }

    /** Notes a column that an operator lists, which proves that it is one. */
    void addListed(Expression column) {
        listedColumns.add(column.id());
    }

    /** The same for the columns in a list such as {@code [a#1, f(b#2) AS c#3]}. */
    public void addListed(Span list) {
        Lists.named(list).forEach(item -> KnownColumns.asColumn(item).ifPresent(this::addListed));
    }

    /** Notes a column or field that a scan reads. Its type is empty if the text does not tell. */
    public void addStored(String path, String type) {
        storedTypes.put(path, type);
        names.addStored(path);
        List.of(path.split("\\.")).forEach(names::addStored);
    }

    public TableName table(TableName name) {
        return active ? new MaskedTableName(name) : name;
    }

    /** Masks a piece of SQL that a source reports. Unlike Spark's own expressions, it has its strings in quotes. */
    public String sql(String text) {
        return active ? QUOTED_PART.matcher(text).replaceAll("'" + Secrets.MASK + "'") : text;
    }

    /** @param mayBeConstant whether the expression stands where a constant is as likely as a column */
    Expression apply(Expression expression, boolean mayBeConstant) {
        return active ? mask(expression, expression, mayBeConstant) : expression;
    }

    private Expression mask(Expression part, Expression call, boolean mayBeConstant) {
        // The string Brand#23 is parsed as a column, and a longer one with such a word in it as a call.
        boolean mayBeMisread = mayBeConstant && !readsKnownColumn(part);
        if (part.kind() == Kind.COLUMN && !mayBeMisread) {
            addListed(part);
        }
        notePivotValues(part);
        String name = shownName(part, call, mayBeMisread);
        boolean changed = !name.equals(part.name());
        List<Expression> children = new ArrayList<>();
        for (Expression child : part.children()) {
            Expression shown = mask(child, part, mayBeMisread || mayBeConstant(part, children.size()));
            changed |= shown != child;
            children.add(shown);
        }
        return changed ? Expr.masked(part, name, children) : part;
    }

    private boolean mayBeConstant(Expression call, int position) {
        if (call.kind() == Kind.AND || call.kind() == Kind.OR) {
            return false;
        }
        return position > 0 || call.kind() == Kind.ALIAS || (call.children().size() > 1 && readsKnownColumn(call));
    }

    private boolean readsKnownColumn(Expression part) {
        return part.references().stream()
                .map(Expr::rootColumn)
                .anyMatch(
                        column -> column.id() < 0 ? names.isKnown(column.name()) : listedColumns.contains(column.id()));
    }

    private String shownName(Expression part, Expression call, boolean mayBeMisread) {
        String name = Expr.unmaskedName(part);
        return switch (part.kind()) {
            case LITERAL -> ShownLiterals.of(name, call, testedType(call));
            case UNKNOWN -> names.ofExpression(name);
            case ALIAS -> aliasName(name, part.children().get(0));
            case COLUMN, FIELD -> mayBeMisread ? Secrets.MASK : columnName(name, part);
            case JVM_UDF -> mayBeMisread ? Secrets.MASK : functionName(name);
            case FUNCTION, AGGREGATE, PYTHON_UDF, PANDAS_UDF -> functionName(name);
            case AND, OR, NOT, COMPARISON, IN, IS_NULL, IS_NOT_NULL, STRING_MATCH, OPERATOR -> name;
            case CAST, SORT_KEY, LAMBDA, SUBQUERY, RUNTIME_FILTER, DYNAMIC_PRUNING -> name;
        };
    }

    private String columnName(String name, Expression column) {
        // A source's filter may test a column that the scan does not put out, and which is therefore not known.
        boolean inSourceFilter = column.id() < 0 && !name.contains("'");
        return inSourceFilter ? name : names.ofColumn(name);
    }

    private static String functionName(String name) {
        return FUNCTION_NAME.matcher(name).matches() ? name : Secrets.MASK;
    }

    private String aliasName(String name, Expression value) {
        String constant = value.kind() == Kind.LITERAL ? ShownLiterals.unquoted(Expr.unmaskedName(value)) : "";
        // If the constant has the word AS in it, its end is taken for the name.
        boolean namedAfterConstant = constant.equals(name) || constant.contains(" AS " + name);
        boolean isPivoted = value.references().stream()
                .anyMatch(column -> Expr.unmaskedName(column).startsWith("__pivot_"));
        if (namedAfterConstant || isPivoted) {
            names.addValue(name);
        }
        return names.ofColumn(name);
    }

    /** Spark computes a pivot with {@code pivotfirst}, or else with one {@code <=>} for each value. */
    private void notePivotValues(Expression call) {
        if (call.name().equals("pivotfirst") || call.name().equals("<=>")) {
            call.children().stream()
                    .filter(operand -> operand.kind() == Kind.LITERAL)
                    .forEach(value -> names.addPivotValue(ShownLiterals.unquoted(Expr.unmaskedName(value))));
        }
    }

    private String testedType(Expression call) {
        if (call.kind() != Kind.COMPARISON && call.kind() != Kind.IN) {
            return "";
        }
        for (Expression operand : call.children()) {
            if (operand.kind() != Kind.LITERAL) {
                String stored = operand.path().map(storedTypes::get).orElse("");
                return operand.type().isEmpty() ? stored : operand.type();
            }
        }
        return "";
    }
}
