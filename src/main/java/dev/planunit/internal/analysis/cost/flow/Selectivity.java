package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.internal.analysis.cost.flow.ValueShares.Share;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.expression.Comparisons;
import dev.planunit.internal.expression.Expr;
import dev.planunit.plan.Expression;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The share of the rows that meet some conditions, and what those leave of the columns that they test. Conditions on
 * different columns are taken to be independent.
 */
public final class Selectivity {
    private static final Amount EQUAL_COLUMNS = Amount.between(0.001, 0.1, 1);

    private static final Amount ONE_BOUND = Amount.between(0.01, 0.4, 1);
    private static final Amount TWO_BOUNDS = Amount.between(0.002, 0.2, 1);

    private static final Amount NULLS = Amount.between(0, 0.02, 0.2);
    private static final Amount ANYTHING = Amount.between(0.01, 0.5, 1);

    private static final Value TRUE = new Value.Opaque("true");
    private static final int DEEPEST = 12;

    private final Flow input;
    private final int depth;
    private final Map<Long, ColumnEstimate> tested = new HashMap<>(4);
    private final Map<Expression, Limits> limits = new LinkedHashMap<>(4);

    private Amount share = Amount.ONE;
    private boolean isGuess;
    private double ceiling = 1;
    private double levels = 1;
    private double finestLevel = 1;
    /** The stretch of a calendar that the conditions on its periods leave. */
    private double locatingShare = 1;

    private ColumnEstimate.@Nullable Source calendar;

    /** The comparisons of one value, which are judged together. A side without a readable constant is not a number. */
    private static final class Limits {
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
        limits.forEach(this::addRange);
        if (levels < finestLevel) {
            keep(Amount.between(1, Hierarchies.combine(finestLevel, levels) / levels, finestLevel / levels));
        }
    }

    public static Selectivity of(List<Expression> conditions, Flow input) {
        return new Selectivity(conditions, input, 0);
    }

    public Amount share() {
        return share;
    }

    /** Whether no declaration tells the share of some condition. */
    public boolean isGuess() {
        return isGuess;
    }

    /** The most that the guessed conditions can keep on any data. */
    public double ceiling() {
        return ceiling;
    }

    /** Whether a value has to lie between two others of the row, as in a join on a period. */
    public boolean hasBand() {
        return limits.values().stream()
                .anyMatch(range -> range.byColumns && Double.isNaN(range.from) && Double.isNaN(range.to));
    }

    /** The input's columns in the rows that are kept. */
    public Flow applied(Amount kept) {
        double run = kept.likely() < input.rows.likely()
                ? tested.values().stream()
                        .mapToDouble(ColumnEstimate::run)
                        .min()
                        .orElse(1)
                : 1;
        Flow flow = input.thinnedTo(kept, run).mapColumns(this::narrowed);
        return calendar == null ? flow : Calendars.narrowed(flow, input, calendar, locatingShare);
    }

    private ColumnEstimate narrowed(ColumnEstimate thinned) {
        ColumnEstimate narrowed = tested.get(thinned.id());
        if (narrowed == null) {
            return thinned;
        }
        return narrowed.withDistinct(Math.min(narrowed.distinct(), thinned.distinct()))
                .with(thinned.origin())
                .withRun(thinned.run());
    }

    private void add(Expression condition) {
        List<Expression> operands = condition.children();
        switch (condition.kind()) {
            case IS_NOT_NULL -> remember(operands.get(0), notNull(column(operands.get(0))));
            case IS_NULL -> {
                ColumnEstimate column = column(operands.get(0));
                isGuess |= !column.nulls().isKnown();
                keep(nulls(column));
                remember(
                        operands.get(0),
                        column.with(new ColumnEstimate.Nulls(1, column.nulls().isKnown())));
            }
            case IN -> oneOf(operands.get(0), Comparisons.listedValues(condition));
            case COLUMN -> oneOf(condition, List.of(TRUE));
            case COMPARISON -> compare(condition.name(), operands.get(0), operands.get(1));
            case STRING_MATCH -> matching(condition);
            case NOT -> not(operands.get(0));
            case OR -> either(condition.outermost(part -> part.kind() != Expression.Kind.OR));
            case LITERAL -> keep(condition.name().equalsIgnoreCase("true") ? Amount.ONE : Amount.ZERO);
            case RUNTIME_FILTER, DYNAMIC_PRUNING -> {}
            default -> keep(condition.name().endsWith("like") ? kept(ValueShares.ofUnknownPattern()) : guess(ANYTHING));
        }
    }

    private void not(Expression condition) {
        List<Expression> operands = condition.children();
        boolean isEquality = condition.kind() == Expression.Kind.COMPARISON
                && condition.name().equals("=");
        if (condition.kind() == Expression.Kind.COLUMN) {
            noneOf(condition, List.of(TRUE));
        } else if (condition.kind() == Expression.Kind.IN) {
            noneOf(operands.get(0), Comparisons.listedValues(condition));
        } else if (isEquality && Comparisons.variables(condition).size() == 1) {
            noneOf(
                    Comparisons.tested(condition),
                    List.of(Expr.value(operands.get(operands.get(0).isConstant() ? 0 : 1))));
        } else {
            keep(nested(condition).map(kept -> Math.max(0.01, 1 - kept)));
        }
    }

    private static Predicate<Value> pattern(Expression match) {
        String part = Expr.value(match.children().get(1)).toString();
        return switch (match.name()) {
            case "startswith" -> value -> value.toString().startsWith(part);
            case "endswith" -> value -> value.toString().endsWith(part);
            default -> value -> value.toString().contains(part);
        };
    }

    private void matching(Expression match) {
        Expression value = match.children().get(0);
        Predicate<Value> pattern = pattern(match);
        ColumnEstimate column =
                comparedWith(value, List.of(Expr.value(match.children().get(1))));
        Amount kept = kept(ValueShares.ofPattern(column, pattern));
        keep(kept);
        remember(value, column.with(column.frequencies().where(pattern, kept.likely())));
    }

    private Amount nested(Expression condition) {
        return depth == DEEPEST ? guess(ANYTHING) : within(condition).share;
    }

    private Selectivity within(Expression condition) {
        Selectivity inner = new Selectivity(condition.conjuncts(), input, depth + 1);
        isGuess |= inner.isGuess;
        return inner;
    }

    private Amount kept(Share found) {
        isGuess |= found.ceiling().isPresent();
        ceiling = Math.min(ceiling, found.ceiling().orElse(1));
        return found.kept();
    }

    private Amount guess(Amount kept) {
        isGuess = true;
        return kept;
    }

    private void either(List<Expression> alternatives) {
        Amount dropped = Amount.ONE;
        Amount sum = Amount.ZERO;
        double locating = 0;
        for (Expression alternative : alternatives) {
            Selectivity one = depth == DEEPEST ? null : within(alternative);
            Amount kept = one == null ? guess(ANYTHING) : one.share;
            dropped = dropped.times(kept.map(part -> 1 - part));
            sum = sum.plus(kept);
            locating += one == null ? 1 : one.locatingShare;
            calendar = one == null || one.calendar == null ? calendar : one.calendar;
        }
        // Tests of one column ask for different values, so no row passes two of them.
        boolean testOneColumn = alternatives.stream()
                        .flatMap(test -> test.references().stream())
                        .distinct()
                        .count()
                == 1;
        keep(testOneColumn && !isGuess ? sum.min(Amount.ONE) : dropped.map(rest -> 1 - rest));
        locatingShare *= Math.min(1, locating);
    }

    private void compare(String operator, Expression left, Expression right) {
        Expression value = left.isConstant() ? right : left;
        Expression other = left.isConstant() ? left : right;
        boolean isEquality = operator.equals("=") || operator.equals("<=>");
        // Spark adds this below an explode, whose rows per array already allow for empty ones.
        boolean dropsEmptyArrays = value.kind() == Expression.Kind.FUNCTION
                && value.name().equals("size")
                && other.name().equals("0");
        if (isEquality && other.isConstant()) {
            oneOf(value, List.of(Expr.value(other)));
        } else if (isEquality) {
            ColumnEstimate first = column(left);
            ColumnEstimate second = column(right);
            double values = Math.max(first.values().domain(), second.values().domain());
            double chance = first.frequencies().matchChance(second.frequencies(), values);
            isGuess |= !first.frequencies().isKnown() && !second.frequencies().isKnown();
            keep(first.isKnown() && second.isKnown() ? ValueShares.roughly(chance) : guess(EQUAL_COLUMNS));
        } else if (!dropsEmptyArrays) {
            // Spark keeps the operands of a band in the order written: a <= x AND x <= b.
            boolean boundsRight = left.isConstant() || (!right.isConstant() && limits.containsKey(right));
            Limits range = limits.computeIfAbsent(boundsRight ? right : left, key -> new Limits());
            double at = other.isConstant() && other.contains(Expression.Kind.SUBQUERY)
                    ? ComputedColumns.of(other, input).range().constant()
                    : Expr.value(other).number();
            double least = column(value).type().isDiscrete() ? 1 : Math.ulp(at);
            double step = operator.length() == 1 ? least : 0;
            range.byColumns |= !other.isConstant();
            if (operator.startsWith(boundsRight ? "<" : ">")) {
                range.from = Math.max(range.from, at + step);
            } else {
                range.to = Math.min(range.to, at - step);
            }
        }
    }

    /** A subquery, another column or a text with a collation may equal any value, so no frequent one is known by name. */
    private ColumnEstimate comparedWith(Expression value, List<Value> constants) {
        ColumnEstimate column = notNull(column(value));
        return constants.stream().allMatch(Selectivity::isPlain)
                ? column
                : column.with(column.frequencies().hidden());
    }

    private static boolean isPlain(Value constant) {
        return constant instanceof Value.Text text
                ? !text.text().contains("' collate ") && !text.text().endsWith("..")
                : !constant.equals(Expr.NO_CONSTANT);
    }

    private void oneOf(Expression value, List<Value> constants) {
        ColumnEstimate column = comparedWith(value, constants);
        double count = constants.size();
        Amount kept = kept(ValueShares.ofValues(column, constants));
        keep(kept);
        double valuesKept =
                column.isKnown() ? Math.min(1, count / column.values().domain()) : kept.likely();
        if (Hierarchies.mayBeLevel(column)) {
            levels *= kept.likely();
            finestLevel = Math.min(finestLevel, kept.likely());
        }
        locate(column, valuesKept);
        DistinctValues left = column.values().narrowed(valuesKept);
        left = left.withDistinct(column.isKnown() ? Math.min(count, left.domain()) : count)
                .withListed(Math.min(left.listed(), count));
        Frequencies frequencies =
                column.frequencies().where(declared -> ValueShares.isAmong(declared, constants), kept.likely());
        remember(
                value,
                column.with(left)
                        .with(column.range().withoutStart())
                        .with(count == 1 ? Frequencies.only(constants.get(0)) : frequencies));
    }

    private void noneOf(Expression value, List<Value> constants) {
        ColumnEstimate column = comparedWith(value, constants);
        Amount kept = kept(ValueShares.ofValues(column, constants).complement());
        keep(kept);
        Frequencies frequencies =
                column.frequencies().where(declared -> !ValueShares.isAmong(declared, constants), kept.likely());
        double valuesKept =
                column.isKnown() ? 1 - constants.size() / column.values().domain() : 1;
        remember(value, column.with(column.values().narrowed(valuesKept)).with(frequencies));
    }

    private void addRange(Expression value, Limits range) {
        ColumnEstimate column = notNull(column(value));
        Interval all = column.range();
        boolean isClosed = !Double.isInfinite(range.from) && !Double.isInfinite(range.to);
        double step =
                column.type().isDiscrete() ? 1 : all.length() / column.values().domain();
        double min = Math.max(range.from, all.min());
        double max = Math.min(range.to, all.max());
        Interval overlap = new Interval(min, max);
        // A range beyond the bounds is taken to be as densely filled as those are.
        Interval left = overlap.length() + step > 0 || !isClosed ? overlap : new Interval(range.from, range.to);
        double kept = Math.min(1, (left.length() + step) / (all.length() + step));
        if (kept > 0) {
            Amount rows = left == overlap ? kept(ValueShares.ofRange(column, left, kept)) : ValueShares.roughly(kept);
            keep(rows);
            locate(column, kept);
            Frequencies frequencies = column.frequencies().where(left::contains, rows.likely());
            // Few of the values of an amount or a duration lie in the long tail of its range.
            double valuesKept = column.quantiles().areKnown() && !column.type().isDiscrete() ? rows.likely() : kept;
            remember(
                    value,
                    column.with(column.values().narrowed(valuesKept)).with(left).with(frequencies));
        } else {
            Amount guess = guess(isClosed ? TWO_BOUNDS : ONE_BOUND);
            keep(range.byColumns || all.isKnown() ? guess : guess.lacking(column.lacks("min and max")));
            Interval asked = new Interval(range.from, range.to);
            ColumnEstimate within = asked.isKnown()
                    ? column.with(column.frequencies()
                            .where(
                                    asked::contains,
                                    Math.max(
                                            guess.likely(), column.frequencies().shareOfNamed(asked::contains))))
                    : column;
            remember(value, !all.isKnown() && column.type().isTime() ? withinPeriod(within, range) : within);
        }
    }

    /** How many rows a period holds is a guess without statistics, but how many days it has is not. */
    private static ColumnEstimate withinPeriod(ColumnEstimate time, Limits period) {
        Interval days = new Interval(
                Double.isFinite(period.from) ? period.from : time.range().min(),
                Double.isFinite(period.to) ? period.to : time.range().max());
        if (time.type() != ColumnType.DATE || !days.isKnown()) {
            return time.with(days);
        }
        double listed = Math.min(time.values().listed(), days.length() + 1);
        return time.with(days).with(time.values().withListed(listed).withDistinct(Math.min(time.distinct(), listed)));
    }

    private ColumnEstimate notNull(ColumnEstimate column) {
        double kept = 1 - column.nulls().share();
        keep(
                column.nulls().isKnown()
                        ? Amount.of(kept)
                        : Amount.between(0.8, kept, 1).lacking(column.lacks("nullCount")));
        return column.withoutNulls();
    }

    private static Amount nulls(ColumnEstimate column) {
        return column.nulls().isKnown() || column.nulls().share() > 0
                ? Amount.of(column.nulls().share())
                : NULLS.lacking(column.lacks("nullCount"));
    }

    private void locate(ColumnEstimate column, double kept) {
        if (Calendars.isPeriod(column)) {
            calendar = column.origin().source();
            locatingShare *= kept;
        }
    }

    private void keep(Amount kept) {
        share = share.times(kept);
    }

    /** The value's column as the conditions so far have left it. */
    private ColumnEstimate column(Expression value) {
        if (value.kind() == Expression.Kind.COLUMN) {
            return tested.computeIfAbsent(value.id(), id -> ComputedColumns.of(value, input));
        }
        ColumnEstimate computed = ComputedColumns.of(value, input);
        // The null check that Spark infers for the column is counted on its own.
        boolean readsTested = value.references().stream().anyMatch(read -> tested.containsKey(read.id()));
        return readsTested ? computed.withoutNulls() : computed;
    }

    private void remember(Expression value, ColumnEstimate narrowed) {
        if (value.kind() == Expression.Kind.COLUMN) {
            tested.put(value.id(), narrowed);
        }
    }
}
