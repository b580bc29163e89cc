package dev.planunit.internal.analysis;

import dev.planunit.internal.expression.Comparisons;
import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.expression.Predicates;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Scan;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Recognises a condition that keeps the rows of some period, however the table stores its times. */
public final class TimeRangeFilters {
    private static final Pattern DAY = Pattern.compile("(DATE |TIMESTAMP(_NTZ)? )?'\\d{4}-\\d\\d(-\\d\\d.*|-?')");
    private static final Pattern TIME_OF_DAY = Pattern.compile("'?[HhKkmsSa:. ]+'?");

    private static final Pattern DATE = Pattern.compile("(\\d{4})(?:[-/]?(\\d\\d)(?:[-/]?(\\d\\d))?)?");
    /** A partition filter may be wider than the one on the time, for late rows and time zones. */
    private static final int MARGIN_DAYS = 45;

    private TimeRangeFilters() {}

    public static boolean isSelectedBy(Expression condition, Scan scan) {
        if (condition.kind() != Kind.OR) {
            return hasBound(condition, scan);
        }
        // Rows without a time are few.
        List<Expression> branches = condition.outermost(part -> part.kind() != Kind.OR).stream()
                .filter(branch -> branch.kind() != Kind.IS_NULL || !isTemporal(branch, scan))
                .toList();
        return !branches.isEmpty() && branches.stream().allMatch(branch -> hasBound(branch, scan));
    }

    /**
     * Whether the partition filters name about the same period as the scan's other filters. They then keep nearly all
     * partitions because the query needs them. A bound that cannot be read counts as the same.
     */
    public static boolean isRepeatedForPartitions(Scan scan, Expression condition) {
        List<Expression> partitionFilters = scan.partitionFilters().orElse(List.of());
        if (!Predicates.select(partitionFilters, path -> PartitionColumns.isTime(scan, path))) {
            return false;
        }
        List<Expression> bounds = partitionFilters.stream()
                .flatMap(filter -> Comparisons.withConstants(filter).stream())
                .toList();
        return Comparisons.withConstants(condition).stream()
                .filter(test -> Days.namedBy(test).isPresent())
                .allMatch(test -> IntStream.of(1, -1)
                        .filter(end -> Comparisons.openEnd(test) != -end)
                        .allMatch(end -> bounds.stream().anyMatch(bound -> repeats(bound, test, end))));
    }

    /** Whether the bound limits the time on that side about where the test does. A month or an hour alone does not. */
    private static boolean repeats(Expression bound, Expression test, int end) {
        if (Comparisons.openEnd(bound) != end && Comparisons.openEnd(bound) != Comparisons.openEnd(test)) {
            return false;
        }
        Days tested = Days.namedBy(test).orElseThrow();
        int edge = end == 1 ? tested.first() : tested.last();
        return Days.namedBy(bound)
                .map(days -> days.first() - MARGIN_DAYS <= edge && edge <= days.last() + MARGIN_DAYS)
                .orElse(bound.children().stream()
                        .noneMatch(side -> Expr.unmaskedName(side).matches("'?\\d\\d?\\D?")));
    }

    /** The year, month or day that a constant names, in a count of days that is close enough to tell near from far. */
    private record Days(int first, int last) {
        static Optional<Days> namedBy(Expression test) {
            return test.children().stream()
                    .filter(side -> side.kind() == Kind.LITERAL)
                    .flatMap(side -> DATE.matcher(Expr.unmaskedName(side)).results())
                    .map(date -> new Days(count(date, "1", "1"), count(date, "12", "31")))
                    .findFirst();
        }

        private static int count(MatchResult date, String month, String day) {
            return 372 * Integer.parseInt(date.group(1))
                    + 31 * Integer.parseInt(Objects.requireNonNullElse(date.group(2), month))
                    + Integer.parseInt(Objects.requireNonNullElse(date.group(3), day));
        }
    }

    private static boolean hasBound(Expression condition, Scan scan) {
        return condition.conjuncts().stream()
                .filter(part -> part.kind() != Kind.OR)
                .flatMap(part -> Comparisons.withConstants(part).stream())
                .anyMatch(test -> test.references().size() == 1
                        && (isTemporal(test, scan) || namesADay(test))
                        && test.outermost(TimeRangeFilters::recurs).isEmpty());
    }

    private static boolean isTemporal(Expression test, Scan scan) {
        return Comparisons.columns(test).stream().allMatch(column -> PartitionColumns.isTemporal(scan, column));
    }

    private static boolean namesADay(Expression test) {
        return test.children().stream()
                .anyMatch(side -> side.kind() == Kind.LITERAL
                        && DAY.matcher(Expr.unmaskedName(side)).matches());
    }

    /** A time of day occurs in every partition. */
    private static boolean recurs(Expression part) {
        return part.kind() == Kind.FUNCTION
                && switch (part.name()) {
                    case "hour", "minute", "second" -> true;
                    case "date_format" ->
                        part.children().stream()
                                .anyMatch(format -> format.kind() == Kind.LITERAL
                                        && TIME_OF_DAY
                                                .matcher(Expr.unmaskedName(format))
                                                .matches());
                    default -> false;
                };
    }
}
