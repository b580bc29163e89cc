package dev.planunit.rule;

import dev.planunit.internal.text.Words;
import dev.planunit.internal.why.Chains;
import dev.planunit.internal.why.ExchangeReasons;
import dev.planunit.internal.why.Explanation;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Cause;
import dev.planunit.plan.Coalesce;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Generate;
import dev.planunit.plan.Join;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Reuse;
import dev.planunit.plan.Scan;
import dev.planunit.plan.ShuffleRead;
import dev.planunit.plan.Sort;
import dev.planunit.plan.Union;
import dev.planunit.plan.Window;
import dev.planunit.plan.WindowGroupLimit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Work that one task does alone. Each place belongs to at most one of these rules. */
final class SingleTaskRules {
    static final Rule WINDOW = BuiltIn.rule(
            "window-without-partition",
            "a window should be partitioned by a column",
            "one task sorts and holds all rows",
            "partition the window by a column; for the top rows use orderBy(...).limit(n)",
            inspection -> windows(inspection, false));

    static final Rule COLLAPSED = BuiltIn.rule(
            "parallelism-collapsed",
            "coalesce and repartition should not put heavy work into one task",
            "the rest of the cluster waits while one core works",
            "do the work first, then use repartition(1) or a REBALANCE hint for the output",
            SingleTaskRules::collapsed);

    static final Rule JDBC = BuiltIn.rule(
            "jdbc-single-partition",
            "a whole JDBC table should be read over several connections",
            "one task fetches every row through one connection",
            "set partitionColumn, lowerBound, upperBound and numPartitions",
            inspection -> jdbc(inspection, false));

    static final Rule OTHER = BuiltIn.rule(
            "single-task",
            "an unbounded number of rows should not pass through one task",
            "one task's time and memory limit the whole query",
            "keep the rows spread out, or declare the table small",
            SingleTaskRules::others);

    private static final int FEW_TASKS = 4;
    private static final Pattern KEEPS_ALL_VALUES =
            Pattern.compile("collect_(list|set)|array_agg|percentile(_cont|_disc)?|median|listagg");

    private SingleTaskRules() {}

    /** Groups are often few, so a window over an aggregate's result is left to the rule that depends on intent. */
    private static void windows(Inspection inspection, boolean overGroups) {
        for (Window window : inspection.nodes(Window.class)) {
            if (!window.isUnpartitioned()) {
                continue;
            }
            Node input = Chains.below(window, node -> Chains.isTransport(node) || Chains.isRowWise(node));
            boolean sharesTask = input instanceof Window lower && lower.isUnpartitioned();
            if (!sharesTask
                    && !(input instanceof WindowGroupLimit)
                    && isGrouped(input) == overGroups
                    && !inspection.smallness().fitsOneTask(window)) {
                inspection.report(
                        window,
                        "A window puts all " + (overGroups ? "groups" : "rows") + " into one task.",
                        () -> ExchangeReasons.unpartitioned(window));
            }
        }
    }

    private static void collapsed(Inspection inspection) {
        Plan plan = inspection.plan();
        for (Coalesce coalesce : inspection.nodes(Coalesce.class)) {
            if (coalesce.partitions() > FEW_TASKS) {
                continue;
            }
            heavyWorkBelow(coalesce)
                    .or(() -> coalesce.partitions() == 1 ? heavyWorkAbove(plan, coalesce) : Optional.empty())
                    .ifPresent(work -> report(inspection, coalesce, "coalesce", coalesce.partitions(), work));
        }
        for (Exchange shuffle : inspection.nodes(Exchange.class)) {
            if (shuffle.isSingleTask() && shuffle.origin() == Exchange.Origin.REPARTITION) {
                heavyWorkAbove(plan, shuffle).ifPresent(work -> report(inspection, shuffle, "repartition", 1, work));
            }
        }
    }

    private static void report(Inspection inspection, Node node, String call, int tasks, Node work) {
        if (!inspection.smallness().fitsOneTask(work) || !inspection.smallness().fitsOneTask(node)) {
            inspection.report(
                    node,
                    "A " + call + " makes " + inspection.plan().describe(work) + " run in " + Words.count(tasks, "task")
                            + ".",
                    () -> Explanation.because(
                                    node instanceof Coalesce
                                            ? "coalesce adds no shuffle, so it limits its whole stage"
                                            : "all steps up to the next shuffle run in its one partition")
                            .marking(work));
        }
    }

    /** Coalescing an aggregate's result is the usual way to write one small file. */
    private static Optional<Node> heavyWorkBelow(Coalesce coalesce) {
        Node work = Chains.below(coalesce, node -> Chains.isRowWise(node) && !Chains.isCostly(node));
        boolean heavy = coalesce.partitions() == 1
                ? isHeavy(work) || work instanceof Scan || work instanceof Union || work instanceof Sort
                : Chains.isCostly(work);
        return Optional.of(work).filter(node -> heavy && !isGrouped(node));
    }

    private static Optional<Node> heavyWorkAbove(Plan plan, Node node) {
        return Chains.above(
                        plan,
                        node,
                        step -> !Chains.isCostly(step)
                                && (Chains.isRowWise(step) || step instanceof Sort || step instanceof ShuffleRead))
                .filter(work -> (isHeavy(work) || work instanceof Aggregate) && !isGrouped(node));
    }

    private static boolean isHeavy(Node node) {
        return Chains.isCostly(node) || node instanceof Join || node instanceof Generate || node instanceof Window;
    }

    /** Whether the node puts out no more than the groups of aggregates. */
    private static boolean isGrouped(Node top) {
        Deque<Node> open = new ArrayDeque<>(List.of(top));
        while (!open.isEmpty()) {
            Node node = open.pop();
            if (node instanceof Reuse reuse) {
                open.push(reuse.original());
            } else if (node instanceof Join join && join.broadcastSide().isPresent()) {
                open.push(join.child(join.broadcastSide().get().other()));
            } else if (!(node instanceof Aggregate)) {
                if (node.children().isEmpty() || node instanceof Generate) {
                    return false;
                }
                node.children().forEach(open::push);
            }
        }
        return true;
    }

    /** A filter may leave the database little to send, so that case depends on intent. */
    private static void jdbc(Inspection inspection, boolean filtered) {
        for (Scan scan : inspection.scansThatMatter()) {
            Scan.Reader reader = scan.reader();
            if (reader.connections().equals(OptionalInt.of(1))
                    && reader.pushedAggregates().orElse(List.of()).isEmpty()
                    && reader.pushedLimit().orElse(OptionalInt.empty()).isEmpty()
                    && !(Chains.above(inspection.plan(), scan, Chains::isRowWise)
                                            .orElse(scan)
                                    instanceof Limit limit
                            && limit.orderKeys().isEmpty())
                    && filtered == isFilteredInDatabase(scan)) {
                inspection.report(
                        scan,
                        scan.table().name() + " is read over one JDBC connection.",
                        () -> Explanation.NONE.advice(JDBC.fix()));
            }
        }
    }

    private static boolean isFilteredInDatabase(Scan scan) {
        return scan.pushedFilters().orElse(List.of()).stream().anyMatch(filter -> filter.kind() != Kind.IS_NOT_NULL);
    }

    private static void others(Inspection inspection) {
        Plan plan = inspection.plan();
        windows(inspection, true);
        if (!plan.nodes(Scan.class).isEmpty()) {
            jdbc(inspection, true);
        }
        for (Exchange shuffle : inspection.nodes(Exchange.class)) {
            if (shuffle.isSingleTask()
                    && carriesAllRows(plan, shuffle)
                    && !inspection.smallness().fitsOneTask(shuffle)) {
                inspection.report(
                        shuffle,
                        "A shuffle " + ExchangeReasons.purpose(plan, shuffle) + " sends all rows to one task.",
                        () -> Explanation.NONE);
            }
        }
    }

    private static boolean carriesAllRows(Plan plan, Exchange shuffle) {
        Cause cause = plan.causeOf(shuffle);
        if (cause.node().orElse(shuffle) instanceof Aggregate aggregate) {
            return aggregate.functions().stream()
                    .flatMap(function -> function.outermost(part -> part.kind() == Kind.AGGREGATE).stream())
                    .anyMatch(function ->
                            KEEPS_ALL_VALUES.matcher(function.name()).matches());
        }
        return switch (cause.kind()) {
            case WINDOW, LIMIT -> false;
            case REPARTITION -> heavyWorkAbove(plan, shuffle).isEmpty();
            default -> true;
        };
    }
}
