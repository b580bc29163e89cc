package dev.planunit.internal.analysis;

import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.DateTexts;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.expression.Comparisons;
import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.expression.Predicates;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Scan;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Recognises a condition that keeps the rows of some period, however the table stores its times. */
public final class TimeRangeFilters {
    private static final Pattern TIME_OF_DAY = Pattern.compile("'?[HhKkmsSa:. ]+'?");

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
                .filter(test -> periodOf(test).isPresent())
                .allMatch(test -> IntStream.of(1, -1)
                        .filter(end -> Comparisons.openEnd(test) != -end)
                        .allMatch(end -> bounds.stream().anyMatch(bound -> repeats(bound, test, end))));
    }

    /** Whether the bound limits the time on that side about where the test does. A month or an hour alone does not. */
    private static boolean repeats(Expression bound, Expression test, int end) {
        if (Comparisons.openEnd(bound) != end && Comparisons.openEnd(bound) != Comparisons.openEnd(test)) {
            return false;
        }
        Bounds tested = periodOf(test).orElseThrow();
        double edge = (end == 1 ? tested.min() : tested.max()).number();
        double margin = Thresholds.PARTITION_FILTER_MARGIN_DAYS;
        return periodOf(bound)
                .map(days -> days.min().number() - margin <= edge
                        && edge <= days.max().number() + margin)
                .orElseGet(() ->
                        constants(bound).noneMatch(value -> value.toString().matches("\\d\\d?")));
    }

    /** Returns the year, month or day that the constant of a test names. */
    private static Optional<Bounds> periodOf(Expression test) {
        return constants(test)
                .flatMap(value -> DateTexts.periodIn(value.toString()).stream())
                .findFirst();
    }

    static Stream<Value> constants(Expression test) {
        return test.children().stream()
                .map(Expr::value)
                .flatMap(value -> value instanceof Value.Listed list ? list.shown().stream() : Stream.of(value));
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
        return constants(test).anyMatch(value -> DateTexts.startsWithDate(value.toString()));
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
