package dev.planunit.internal.expression;

import dev.planunit.internal.data.Value;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Recognizes conditions that by their form hold for every value but null. Spark leaves them in the plan. */
final class Tautologies {
    private static final Pattern EMPTY = Pattern.compile("''|\"\"");
    private static final Pattern ANY_LIKE = Pattern.compile("'%+'");
    private static final Pattern ANY_REGEX = Pattern.compile("'(\\^?\\.\\*\\$?|\\^)?'");

    private Tautologies() {}

    /** For a condition that is no AND or OR: {@code d = d}, {@code d LIKE '%'}, {@code d >= ''}. */
    static boolean alwaysHolds(Expression test) {
        if (test.children().size() != 2) {
            return false;
        }
        Expression left = test.children().get(0);
        Expression right = test.children().get(1);
        return switch (test.kind()) {
            case COMPARISON ->
                (test.name().contains("=") && left.equals(right) && isComparable(left))
                        || (test.name().equals(">=") && isLiteral(right, EMPTY));
            case STRING_MATCH -> isLiteral(right, EMPTY);
            case FUNCTION ->
                switch (test.name()) {
                    case "like", "ilike" -> isLiteral(right, ANY_LIKE);
                    case "rlike", "regexp", "regexp_like" -> isLiteral(right, ANY_REGEX);
                    default -> false;
                };
            default -> false;
        };
    }

    /** For the branches of an OR: {@code p OR NOT p}, {@code d >= 1 OR d <= 7}, {@code d != 1 OR d != 2}. */
    static boolean leaveNoGap(List<Expression> branches) {
        Set<Expression> all = new HashSet<>(branches);
        Map<Expression, List<List<Bound>>> rangesByOperand = new HashMap<>();
        for (Expression branch : branches) {
            if (branch.kind() == Kind.NOT && all.contains(branch.children().get(0)) && isComparable(branch)) {
                return true;
            }
            List<Expression> parts = branch.conjuncts();
            List<Bound> range =
                    parts.stream().flatMap(part -> Bound.of(part).stream()).toList();
            if (range.size() == parts.size()
                    && range.stream().map(Bound::operand).distinct().count() == 1) {
                rangesByOperand
                        .computeIfAbsent(range.get(0).operand(), operand -> new ArrayList<>())
                        .add(range);
            }
        }
        return rangesByOperand.values().stream().anyMatch(Tautologies::coverAllValues);
    }

    /** Tries one value at each limit, between each two and beyond the outer ones. The limits get the odd places. */
    private static boolean coverAllValues(List<List<Bound>> ranges) {
        List<Value> limits =
                ranges.stream().flatMap(List::stream).map(Bound::limit).toList();
        if (limits.get(0) instanceof Value.Opaque
                || !limits.stream().allMatch(limits.get(0).getClass()::isInstance)) {
            return false;
        }
        Map<Value, Integer> places = new TreeMap<>();
        limits.stream().sorted().forEach(limit -> places.putIfAbsent(limit, 2 * places.size() + 1));
        for (int place = 0; place <= 2 * places.size(); place++) {
            int tried = place;
            if (ranges.stream()
                    .noneMatch(range -> range.stream()
                            .allMatch(bound -> bound.accepts(tried - places.getOrDefault(bound.limit(), 0))))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isLiteral(Expression value, Pattern form) {
        return value.kind() == Kind.LITERAL
                && form.matcher(Expr.unmaskedName(value)).matches();
    }

    /** Whether two copies of it are sure to have one value. All subqueries look alike in the model. */
    private static boolean isComparable(Expression value) {
        return value.isDeterministic()
                && value.outermost(part ->
                                part.kind() == Kind.SUBQUERY || part.kind() == Kind.UNKNOWN || part.isUserCode())
                        .isEmpty();
    }

    /** A comparison with a constant, as the sides of that limit on which it holds. */
    private record Bound(Expression operand, Value limit, boolean below, boolean at, boolean above) {
        static Optional<Bound> of(Expression condition) {
            boolean negated = condition.kind() == Kind.NOT;
            Expression test = negated ? condition.children().get(0) : condition;
            if (test.kind() != Kind.COMPARISON) {
                return Optional.empty();
            }
            boolean flipped = test.children().get(0).kind() == Kind.LITERAL;
            Expression operand = test.children().get(flipped ? 1 : 0);
            Expression limit = test.children().get(flipped ? 0 : 1);
            String sign = test.name().replace("<=>", "=");
            return limit.kind() == Kind.LITERAL && isComparable(operand)
                    ? Optional.of(new Bound(
                            operand,
                            Expr.value(limit),
                            sign.contains(flipped ? ">" : "<") != negated,
                            sign.contains("=") != negated,
                            sign.contains(flipped ? "<" : ">") != negated))
                    : Optional.empty();
        }

        boolean accepts(int distanceFromLimit) {
            return distanceFromLimit < 0 ? below : distanceFromLimit == 0 ? at : above;
        }
    }
}
