package dev.planunit.internal.analysis.cost;

import dev.planunit.internal.expression.Comparisons;
import dev.planunit.internal.expression.Expr;
import dev.planunit.plan.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The share of the rows that meet some conditions, and what those leave of the columns that they test. Conditions on
 * different columns are taken to be independent.
 */
final class Selectivity {
    private static final Amount ONE_VALUE = Amount.between(0.001, 0.1, 0.6);
    private static final Amount ONE_KEY = Amount.between(1e-7, 0.001, 0.1);
    private static final Amount ONE_BOUND = Amount.between(0.01, 0.4, 1);
    private static final Amount TWO_BOUNDS = Amount.between(0.002, 0.2, 1);
    private static final Amount PATTERN = Amount.between(0.001, 0.15, 0.9);
    private static final Amount NULLS = Amount.between(0, 0.02, 0.2);
    private static final Amount ANYTHING = Amount.between(0.01, 0.5, 1);

    private static final int DEEPEST = 12;

    private final Flow input;
    private final int depth;
    private final Map<Long, Column> tested = new HashMap<>(4);
    private final Map<Expression, Bounds> bounds = new LinkedHashMap<>(4);

    private Amount share = Amount.ONE;
    private boolean isGuess;
    private double levels = 1;
    private double finestLevel = 1;
    /** The stretch of a calendar that the conditions on its periods leave. */
    private double locatingShare = 1;

    private Column.@Nullable Source calendar;

    /** The comparisons of one value, which are judged together. A side without a readable constant is not a number. */
    private static final class Bounds {
        double from = Double.NEGATIVE_INFINITY;
        double to = Double.POSITIVE_INFINITY;
        boolean byColumns;
    }

    private Selectivity(List<Expression> conditions, Flow input, int depth) {
        this.input = input;
        this.depth = depth;
        for (Expression condition : conditions) {
            add(condition);
        }
        bounds.forEach(this::addRange);
        if (levels < finestLevel) {
            keep(Amount.between(1, Hierarchies.combine(finestLevel, levels) / levels, finestLevel / levels));
        }
    }

    static Selectivity of(List<Expression> conditions, Flow input) {
        return new Selectivity(conditions, input, 0);
    }

    Amount share() {
        return share;
    }

    /** Whether no declaration tells the share of some condition. */
    boolean isGuess() {
        return isGuess;
    }

    /** Whether a value has to lie between two others of the row, as in a join on a period. */
    boolean hasBand() {
        return bounds.values().stream()
                .anyMatch(range -> range.byColumns && Double.isNaN(range.from) && Double.isNaN(range.to));
    }

    /** The input's columns in the rows that are kept. */
    Flow applied(Amount kept) {
        double run = kept.likely() < input.rows.likely()
                ? tested.values().stream()
                        .mapToDouble(column -> column.run)
                        .min()
                        .orElse(1)
                : 1;
        Flow thinned = input.thinnedTo(kept, run);
        List<Column> columns = new ArrayList<>(thinned.columns);
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            Column narrowed = tested.get(column.id);
            if (narrowed != null) {
                narrowed.distinct = Math.min(narrowed.distinct, column.distinct);
                narrowed.sourceRows = column.sourceRows;
                narrowed.run = column.run;
                column = narrowed;
            }
            columns.set(i, column);
        }
        Flow flow = thinned.withColumns(columns);
        return calendar == null ? flow : Calendars.narrowed(flow, input, calendar, locatingShare);
    }

    private void add(Expression condition) {
        List<Expression> operands = condition.children();
        switch (condition.kind()) {
            case IS_NOT_NULL -> notNull(column(operands.get(0)));
            case IS_NULL -> {
                Column column = column(operands.get(0));
                isGuess |= !column.nullsKnown;
                keep(nulls(column));
                column.nullShare = 1;
            }
            case IN -> oneOf(operands.get(0), Comparisons.listed(condition));
            case COMPARISON -> compare(condition.name(), operands.get(0), operands.get(1));
            case STRING_MATCH -> keep(guess(PATTERN));
            case NOT -> keep(nested(operands.get(0)).map(kept -> Math.max(0.01, 1 - kept)));
            case OR -> either(condition.outermost(part -> part.kind() != Expression.Kind.OR));
            case LITERAL -> keep(condition.name().equalsIgnoreCase("true") ? Amount.ONE : Amount.ZERO);
            case RUNTIME_FILTER, DYNAMIC_PRUNING -> {}
            default -> keep(guess(condition.name().endsWith("like") ? PATTERN : ANYTHING));
        }
    }

    private Amount nested(Expression condition) {
        return depth == DEEPEST ? guess(ANYTHING) : within(condition).share;
    }

    private Selectivity within(Expression condition) {
        Selectivity inner = new Selectivity(condition.conjuncts(), input, depth + 1);
        isGuess |= inner.isGuess;
        return inner;
    }

    private Amount guess(Amount kept) {
        isGuess = true;
        return kept;
    }

    private void either(List<Expression> alternatives) {
        Amount dropped = Amount.ONE;
        double locating = 0;
        for (Expression alternative : alternatives) {
            Selectivity one = depth == DEEPEST ? null : within(alternative);
            dropped = dropped.times((one == null ? guess(ANYTHING) : one.share).map(kept -> 1 - kept));
            locating += one == null ? 1 : one.locatingShare;
            calendar = one == null || one.calendar == null ? calendar : one.calendar;
        }
        keep(dropped.map(rest -> 1 - rest));
        locatingShare *= Math.min(1, locating);
    }

    private void compare(String operator, Expression left, Expression right) {
        boolean flipped = left.isConstant();
        Expression value = flipped ? right : left;
        Expression other = flipped ? left : right;
        boolean equality = operator.equals("=") || operator.equals("<=>");
        if (equality && other.isConstant()) {
            oneOf(value, 1);
        } else if (equality) {
            Column first = column(left);
            Column second = column(right);
            keep(
                    first.isKnown() && second.isKnown()
                            ? roughly(1 / Math.max(first.domain, second.domain))
                            : guess(ONE_VALUE));
        } else if (value.kind() == Expression.Kind.FUNCTION
                && value.name().equals("size")
                && other.name().equals("0")) {
            // Spark adds this below an explode, whose rows per array already allow for empty ones.
            keep(Amount.ONE);
        } else {
            // Spark keeps the operands of a band in the order written: a <= x AND x <= b.
            boolean turned = !other.isConstant() && bounds.containsKey(other);
            Bounds range = bounds.computeIfAbsent(turned ? other : value, key -> new Bounds());
            boolean lower = operator.startsWith(">") != (flipped != turned);
            double at = other.isConstant() && other.contains(Expression.Kind.SUBQUERY)
                    ? valueOf(other)
                    : Expr.value(other).number();
            double step = operator.length() == 1 && column(value).type.isDiscrete() ? 1 : 0;
            range.byColumns |= !other.isConstant();
            if (lower) {
                range.from = Math.max(range.from, at + step);
            } else {
                range.to = Math.min(range.to, at - step);
            }
        }
    }

    private double valueOf(Expression constant) {
        Column value = ComputedColumns.of(constant, input);
        return value.min == value.max ? value.min : Double.NaN;
    }

    /** A value outside the declared bounds counts like any other, since bounds go stale as a table grows. */
    private void oneOf(Expression value, double count) {
        Column column = column(value);
        notNull(column);
        if (column.isKnown()) {
            double kept = Math.min(1, count / column.domain);
            if (Hierarchies.mayBeLevel(column)) {
                levels *= kept;
                finestLevel = Math.min(finestLevel, kept);
            }
            keep(roughly(kept));
            locate(column, kept);
            column.narrow(kept);
        } else {
            Amount one = guess(KeyNames.suggestKey(column.name) ? ONE_KEY : ONE_VALUE);
            Amount kept = one.map(each -> 1 - Math.pow(1 - each, count));
            keep(kept.lacking(column.lacks("distinctCount")));
            column.narrow(kept.likely());
        }
        column.distinct = Math.min(count, column.isKnown() ? column.domain : count);
        column.listed = Math.min(column.listed, count);
        column.min = Double.NaN;
    }

    private void addRange(Expression value, Bounds range) {
        Column column = column(value);
        boolean closed = !Double.isInfinite(range.from) && !Double.isInfinite(range.to);
        double step = column.type.isDiscrete() ? 1 : (column.max - column.min) / column.domain;
        double all = column.max - column.min + step;
        double overlap = Math.min(range.to, column.max) - Math.max(range.from, column.min) + step;
        // A range beyond the bounds is taken to be as densely filled as those are.
        double kept = Math.min(1, (overlap > 0 || !closed ? overlap : range.to - range.from + step) / all);
        notNull(column);
        if (kept > 0) {
            keep(roughly(kept));
            locate(column, kept);
            column.narrow(kept);
            column.min = overlap > 0 ? Math.max(range.from, column.min) : range.from;
            column.max = overlap > 0 ? Math.min(range.to, column.max) : range.to;
        } else {
            Amount guess = guess(closed ? TWO_BOUNDS : ONE_BOUND);
            keep(range.byColumns || column.hasBounds() ? guess : guess.lacking(column.lacks("min and max")));
            if (!column.hasBounds() && (column.type == ColumnType.DATE || column.type == ColumnType.TIMESTAMP)) {
                keepPeriod(column, range);
            }
        }
    }

    /** How many rows a period holds is a guess without statistics, but how many days it has is not. */
    private static void keepPeriod(Column time, Bounds period) {
        time.min = Double.isFinite(period.from) ? period.from : time.min;
        time.max = Double.isFinite(period.to) ? period.to : time.max;
        if (time.type == ColumnType.DATE && time.hasBounds()) {
            time.listed = Math.min(time.listed, time.max - time.min + 1);
            time.distinct = Math.min(time.distinct, time.listed);
        }
    }

    private void notNull(Column column) {
        if (column.nullsKnown) {
            keep(Amount.of(1 - column.nullShare));
        } else {
            keep(Amount.between(0.8, 1 - column.nullShare, 1).lacking(column.lacks("nullCount")));
        }
        column.nullShare = 0;
        column.nullsKnown = true;
    }

    private static Amount nulls(Column column) {
        return column.nullsKnown || column.nullShare > 0
                ? Amount.of(column.nullShare)
                : NULLS.lacking(column.lacks("nullCount"));
    }

    private void locate(Column column, double kept) {
        if (column.isPeriod) {
            calendar = column.source;
            locatingShare *= kept;
        }
    }

    /** Statistics do not show that some values are more frequent than others. */
    private static Amount roughly(double kept) {
        return Amount.between(kept * (1 + kept) / 2, kept, kept * (2 - kept));
    }

    private void keep(Amount kept) {
        share = share.times(kept);
    }

    /** The value's column as the conditions so far have left it. It is this object's own, and may be changed. */
    private Column column(Expression value) {
        if (value.kind() == Expression.Kind.COLUMN) {
            return tested.computeIfAbsent(
                    value.id(), id -> ComputedColumns.of(value, input).copy());
        }
        Column computed = ComputedColumns.of(value, input).copy();
        // The null check that Spark infers for the column is counted on its own.
        if (value.references().stream().anyMatch(read -> tested.containsKey(read.id()))) {
            computed.nullShare = 0;
            computed.nullsKnown = true;
        }
        return computed;
    }
}
