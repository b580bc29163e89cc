package dev.planunit.internal.rules.shuffle;

import dev.planunit.internal.analysis.OperatorTraits;
import dev.planunit.internal.analysis.RowPaths;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.defect.RawRowShuffles;
import dev.planunit.internal.message.Names;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Expand;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Node;
import dev.planunit.plan.Sort;

/** Aggregations that cost more than they look. All of these can be intended. */
public final class AggregateRules {
    public static final RuleDefinition NO_PARTIAL = new RuleDefinition(
            "no-partial-aggregation",
            "an aggregation should reduce rows before it shuffles them",
            "every input row crosses the network, and a large group must fit one task",
            "use groupBy(...).agg(...) or an Aggregator",
            AggregateRules::noPartial);

    public static final RuleDefinition DISTINCT = new RuleDefinition(
            "multiple-distinct-aggregates",
            "a query should not count several columns distinctly at once",
            "each row is copied once for each distinct aggregate before the shuffle",
            "use approx_count_distinct, which changes the result a little",
            inspection -> expands(inspection, Fault.DISTINCT));

    public static final RuleDefinition GROUPING_SETS = new RuleDefinition(
            "grouping-sets",
            "a CUBE or ROLLUP should start from aggregated rows",
            "each row is copied once for each grouping set",
            "aggregate by all the columns first, or list only the sets that are needed",
            inspection -> expands(inspection, Fault.GROUPING_SETS));

    public static final RuleDefinition MULTIPLICATION = new RuleDefinition(
            "row-multiplication",
            "no step should make eight or more copies of each row",
            "the steps above process that many times the input",
            "aggregate by the finest groups first, such as the slide of a time window",
            inspection -> expands(inspection, Fault.MULTIPLICATION));

    public static final RuleDefinition SORT = new RuleDefinition(
            "sort-aggregate",
            "an aggregate should find its groups by hashing",
            "all input rows are sorted, before the shuffle and after it",
            "take max, min and first of numbers or dates, not of strings or structs, and group by keys without a collation",
            AggregateRules::sortAggregates);

    public static final RuleDefinition OBJECT_HASH = new RuleDefinition(
            "object-hash-aggregate",
            "a grouped aggregate should keep its state in fixed-width fields",
            "it runs outside generated code, and each task falls back to sorting after 128 groups",
            "avoid collect_list, collect_set, percentiles and Aggregators where a plain aggregate does the job",
            AggregateRules::objectHashAggregates);

    private enum Fault {
        DISTINCT,
        GROUPING_SETS,
        MULTIPLICATION,
        NONE
    }

    private AggregateRules() {}

    private static void noPartial(Inspection inspection) {
        inspection.needs(Aggregate.class);
        inspection.reportUnlessSmall(RawRowShuffles.find(inspection.plan()));
    }

    private static void expands(Inspection inspection, Fault wanted) {
        for (Expand expand : inspection.nodes(Expand.class)) {
            Node input = RowPaths.firstBelow(expand, OperatorTraits::isRowWise);
            if (fault(expand) == wanted
                    && !(input instanceof Aggregate)
                    && !inspection.sizes().fitsOneTask(input)) {
                inspection.report(expand, "Each row is copied " + expand.copies() + " times.", () -> Explanation.NONE);
            }
        }
    }

    private static Fault fault(Expand expand) {
        if (expand.purpose() == Expand.Purpose.DISTINCT_AGGREGATES) {
            return expand.copies() > 1 ? Fault.DISTINCT : Fault.NONE;
        } else if (expand.copies() >= Thresholds.MANY_ROW_COPIES) {
            return Fault.MULTIPLICATION;
        }
        return expand.purpose() == Expand.Purpose.GROUPING_SETS && expand.copies() >= Thresholds.MANY_GROUPING_SETS
                ? Fault.GROUPING_SETS
                : Fault.NONE;
    }

    private static void objectHashAggregates(Inspection inspection) {
        for (Aggregate aggregate : inspection.nodes(Aggregate.class)) {
            if (aggregate.strategy() == Aggregate.Strategy.OBJECT_HASH
                    && !aggregate.keys().isEmpty()
                    && !isLaterStep(aggregate)
                    && !inspection.sizes().inputFitsOneTask(aggregate)) {
                inspection.report(
                        aggregate,
                        "The aggregate by " + Names.joined(aggregate.keys()) + " keeps an object for each group.",
                        () -> Explanation.NONE);
            }
        }
    }

    /** One aggregation is several operators, of which only the first is reported. */
    private static boolean isLaterStep(Aggregate aggregate) {
        return RowPaths.firstBelow(aggregate, OperatorTraits::isTransport) instanceof Aggregate earlier
                && earlier.strategy() == aggregate.strategy()
                && OperatorTraits.isPartialAggregate(earlier);
    }

    private static void sortAggregates(Inspection inspection) {
        for (Aggregate aggregate : inspection.nodes(Aggregate.class)) {
            // A global aggregate, and one whose input comes sorted, needs no Sort.
            if (aggregate.strategy() != Aggregate.Strategy.SORT
                    || !(aggregate.children().get(0) instanceof Sort sort)) {
                continue;
            }
            if (!isLaterStep(aggregate) && !inspection.sizes().fitsOneTask(sort)) {
                inspection.report(
                        aggregate,
                        "The aggregate by " + Names.joined(aggregate.keys()) + " sorts its input.",
                        () -> Explanation.because(
                                        "a hash aggregate needs results of a fixed width, and keys that compare as bytes")
                                .marking(sort));
            }
        }
    }
}
