package dev.planunit.assertion;

import dev.planunit.internal.analysis.RowPaths;
import dev.planunit.internal.message.ExchangeReasons;
import dev.planunit.internal.message.JoinReasons;
import dev.planunit.internal.message.Names;
import dev.planunit.internal.text.Numbers;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Coalesce;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Expand;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Input;
import dev.planunit.plan.Join;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Sort;
import dev.planunit.plan.Window;

/** Why a plan has an {@link Operation}, or lacks one. */
final class OperationReasons {
    private OperationReasons() {}

    static Explanation whyPresent(Plan plan, Node node) {
        if (node instanceof Exchange exchange) {
            return ExchangeReasons.explain(plan, exchange);
        } else if (node instanceof Join join) {
            return JoinReasons.whyChosen(plan, join);
        } else if (node instanceof Window window && window.isUnpartitioned()) {
            return ExchangeReasons.unpartitioned(window);
        } else if (node instanceof Aggregate aggregate && aggregate.strategy() == Aggregate.Strategy.SORT) {
            return sortAggregate(aggregate);
        } else if (node instanceof Expand expand) {
            return expand(expand);
        } else if (node instanceof Coalesce coalesce) {
            return Explanation.NONE
                    .cost("everything below the coalesce, down to the next shuffle, runs in "
                            + Words.count(coalesce.partitions(), "task"))
                    .advice("use repartition or a REBALANCE hint");
        } else if (node instanceof Limit limit && limit.kind() == Limit.Kind.GLOBAL) {
            return Explanation.because(
                            "the limit is not the last step, so one task counts its rows and runs the steps above it")
                    .advice("move the limit to the end of the query");
        } else if (node instanceof Sort sort && sort.global()) {
            boolean undone = RowPaths.above(plan, sort).stream().anyMatch(Exchange.class::isInstance);
            return Explanation.because("the query orders all rows by " + Names.joined(sort.keys())
                            + (undone ? ", and a later exchange destroys that order" : ""))
                    .advice(undone ? "drop the sort" : "drop the sort, add a limit to it, or use sortWithinPartitions");
        } else if (node instanceof Input input && input.kind() == Input.Kind.RDD_OF_QUERY) {
            return Explanation.because(
                            "the rows of a query went through an RDD, which no later filter or select can pass")
                    .advice("stay with DataFrames");
        }
        return node.costlyCalls().stream()
                .filter(Expression::isUserCode)
                .findFirst()
                .map(call -> Explanation.because(
                                node.name() + " calls " + call + ", which the optimizer cannot see into")
                        .advice("use built-in functions")
                        .where(call))
                .orElse(Explanation.NONE);
    }

    static Explanation whyAbsent(Plan plan, Operation operation) {
        return switch (operation) {
            case HASH_AGGREGATE ->
                Expectation.explaining(plan.nodes(Aggregate.class), aggregate -> whyPresent(plan, aggregate));
            case WINDOW_GROUP_LIMIT ->
                Explanation.because(
                                "Spark, from 3.5, limits groups only for a filter with <, <= or = on row_number, rank or dense_rank, up to spark.sql.optimizer.windowGroupLimitThreshold")
                        .advice("write the filter as rank <= n")
                        .marking(plan.nodes(Window.class));
            case TOP_N ->
                Explanation.because("Spark plans a top-N only for a limit that directly follows a global sort")
                        .marking(plan.nodes(Sort.class));
            default -> Explanation.NONE;
        };
    }

    private static Explanation sortAggregate(Aggregate aggregate) {
        if (aggregate.keys().stream().anyMatch(key -> key.type().contains("collate"))) {
            return Explanation.because("a hash aggregate cannot compare keys under a collation")
                    .advice("group by a normalized value, such as lower(...)");
        } else if (aggregate.name().equals("MergingSessions")) {
            return Explanation.because("a session window merges its rows in the order of their time");
        } else if (aggregate.functions().stream().allMatch(OperationReasons::keepsNumbers)) {
            return Explanation.because(
                    "Spark may replace a hash aggregate whose rows are already sorted by its keys, which costs no further sort");
        }
        return Explanation.because("a hash aggregate needs state of fixed size, and one of "
                        + Names.joined(aggregate.functions()) + " keeps a string, array or struct")
                .advice("group by that column instead, or join it on afterwards");
    }

    private static boolean keepsNumbers(Expression function) {
        return function.name().matches("(count|sum|avg)(_distinct)?")
                || (function.name().matches("min|max|first|last")
                        && function.children().stream()
                                .allMatch(value -> value.type()
                                        .matches("\\w*int|float|double|decimal.*|date|timestamp.*|boolean")));
    }

    private static Explanation expand(Expand expand) {
        Explanation cost =
                Explanation.NONE.cost("each row is copied " + Numbers.times(expand.copies()) + " before the shuffle");
        return switch (expand.purpose()) {
            case DISTINCT_AGGREGATES ->
                cost.why("the query has distinct aggregates over different columns")
                        .advice("use approx_count_distinct, or aggregate each column on its own");
            case GROUPING_SETS ->
                cost.why("the query has a CUBE, ROLLUP or GROUPING SETS")
                        .advice("aggregate to the finest level first, or list only the sets that are needed");
            case OTHER -> cost;
        };
    }
}
