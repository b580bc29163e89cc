package dev.planunit.internal.rules.shuffle;

import dev.planunit.internal.analysis.OperatorTraits;
import dev.planunit.internal.analysis.RowPaths;
import dev.planunit.internal.expression.FunctionTraits;
import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.message.ExchangeReasons;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Cause;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Window;
import dev.planunit.plan.WindowGroupLimit;
import java.util.List;
import java.util.OptionalInt;

/** Work that one task does alone. Each place belongs to at most one of these rules. */
public final class SingleTaskRules {
    public static final RuleDefinition WINDOW = new RuleDefinition(
            "window-without-partition",
            "a window should be partitioned by a column",
            "one task sorts and holds all rows",
            "partition the window by a column, which changes the result; for the top rows use orderBy(...).limit(n)",
            inspection -> windows(inspection, false));

    public static final RuleDefinition JDBC = new RuleDefinition(
            "jdbc-single-partition",
            "a whole JDBC table should be read over several connections",
            "one task fetches every row through one connection",
            "set partitionColumn, lowerBound, upperBound and numPartitions",
            inspection -> jdbc(inspection, false));

    public static final RuleDefinition OTHER = new RuleDefinition(
            "single-task",
            "an unbounded number of rows should not pass through one task",
            "one task's time and memory limit the whole query",
            "keep the rows spread out; percentile_approx does, but changes the result",
            SingleTaskRules::others);

    private SingleTaskRules() {}

    /** Groups are often few, so a window over an aggregate's result is left to the rule that depends on intent. */
    private static void windows(Inspection inspection, boolean overGroups) {
        for (Window window : inspection.nodes(Window.class)) {
            if (!window.isUnpartitioned()) {
                continue;
            }
            Node input = RowPaths.firstBelow(
                    window, node -> OperatorTraits.isTransport(node) || OperatorTraits.isRowWise(node));
            boolean sharesTask = input instanceof Window lower && lower.isUnpartitioned();
            if (!sharesTask
                    && !(input instanceof WindowGroupLimit)
                    && OperatorTraits.isGrouped(input) == overGroups
                    && !inspection.sizes().fitsOneTask(window)) {
                inspection.report(
                        window,
                        "A window puts all " + (overGroups ? "groups" : "rows") + " into one task.",
                        () -> ExchangeReasons.unpartitioned(window));
            }
        }
    }

    /** A filter may leave the database little to send, so that case depends on intent. */
    private static void jdbc(Inspection inspection, boolean filtered) {
        for (Scan scan : inspection.scansThatMatter()) {
            Scan.Reader reader = scan.reader();
            if (reader.connections().equals(OptionalInt.of(1))
                    && reader.pushedAggregates().orElse(List.of()).isEmpty()
                    && reader.pushedLimit().orElse(OptionalInt.empty()).isEmpty()
                    && !(RowPaths.firstAbove(inspection.plan(), scan, OperatorTraits::isRowWise)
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

    /** A source without a name is a query of the author's, which may well filter. */
    private static boolean isFilteredInDatabase(Scan scan) {
        return scan.table().identity().identifier().isEmpty()
                || ScanNode.of(scan).handedFilters().stream().anyMatch(filter -> !Predicates.isNullCheck(filter));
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
                    && !inspection.sizes().fitsOneTask(source(shuffle))) {
                inspection.report(
                        shuffle,
                        "A shuffle " + ExchangeReasons.purpose(plan, shuffle) + " sends all rows to one task.",
                        () -> Explanation.NONE);
            }
        }
    }

    /** Spark estimates a global aggregate at one short row, however many values it collects. */
    private static Node source(Exchange shuffle) {
        return RowPaths.firstBelow(shuffle, node -> OperatorTraits.isTransport(node) || keepsAllValues(node));
    }

    private static boolean keepsAllValues(Node node) {
        return node instanceof Aggregate aggregate
                && aggregate.functions().stream()
                        .flatMap(function -> function.outermost(part -> part.kind() == Kind.AGGREGATE).stream())
                        .anyMatch(function -> FunctionTraits.keepsAllValues(function.name()));
    }

    private static boolean carriesAllRows(Plan plan, Exchange shuffle) {
        Cause cause = plan.causeOf(shuffle);
        return switch (cause.kind()) {
            case AGGREGATE -> keepsAllValues(cause.node().orElseThrow());
            case WINDOW, LIMIT -> false;
            case REPARTITION -> CoalesceRules.heavyWorkAbove(plan, shuffle).isEmpty();
            default -> true;
        };
    }
}
