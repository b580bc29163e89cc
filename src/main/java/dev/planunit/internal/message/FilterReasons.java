package dev.planunit.internal.message;

import dev.planunit.internal.analysis.ConditionAbove;
import dev.planunit.internal.analysis.FilterPlacement;
import dev.planunit.internal.analysis.Lineage;
import dev.planunit.internal.analysis.PartitionColumns;
import dev.planunit.internal.analysis.Pruning;
import dev.planunit.internal.analysis.RowPaths;
import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.model.ScanSelection;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Join;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Why a scan reads more rows than the query needs. */
public final class FilterReasons {
    private FilterReasons() {}

    /** Why no partition filter rules out any partition. */
    public static Explanation whyNotPruned(Plan plan, Scan scan) {
        List<String> columns = PartitionColumns.of(scan);
        if (columns.isEmpty()) {
            return notPartitioned(scan).marking(scan);
        }
        List<ConditionAbove> conditions = ConditionAbove.all(plan, scan);
        String tested = columns.stream()
                .filter(column -> conditions.stream().anyMatch(condition -> condition.tests(scan, column)))
                .findFirst()
                .orElse(columns.get(0));
        return whyNotPruned(plan, scan, tested);
    }

    /** Why no partition filter restricts this column. */
    public static Explanation whyNotPruned(Plan plan, Scan scan, String column) {
        String volume = Names.volume(scan);
        return pruningObstacle(plan, scan, column)
                .cost(volume.isEmpty() ? "" : "the scan reads " + volume)
                .marking(scan);
    }

    /** For a scan that keeps every value of a column although it filters on it. */
    private static Explanation whyAllKept(Scan scan, String column) {
        return Explanation.because("every " + column + " that is declared for "
                        + scan.table().name() + " meets " + Names.conditions(filtersOn(scan, column)))
                .cost("the scan reads " + Names.volume(scan))
                .advice("narrow the filter, or declare all the partitions that production has")
                .marking(scan);
    }

    private static List<Expression> filtersOn(Scan scan, String column) {
        return scan.partitionFilters().value().stream()
                .filter(filter -> !Predicates.isNullCheck(filter) && mentions(scan, filter, column))
                .toList();
    }

    /** For a scan that excludes too little of a column. */
    private static Explanation whyMostKept(Scan scan, String column) {
        String volume = Names.volume(scan);
        return Explanation.because("<> and NOT IN keep every " + column + " but those that they name")
                .cost(volume.isEmpty() ? "" : "the scan reads " + volume)
                .advice("select the values that are needed, with =, IN or a range")
                .note(
                        ScanNode.of(scan).keptShares().isKnown()
                                ? ""
                                : "an exclusion counts if it drops a tenth of the values; declare production's partitions to show that")
                .marking(scan);
    }

    /** Why the source gets no filter on this column. */
    public static Explanation whyNotPushed(Plan plan, Scan scan, String column) {
        if (Pruning.restricts(scan, column).orElse(false)) {
            return Explanation.because(column + " is a partition column, so its filter selects partitions instead")
                    .advice("assert hasPartitionFilter(\"" + column + "\")")
                    .marking(scan);
        }
        List<ConditionAbove> conditions = ConditionAbove.all(plan, scan);
        return tooWide(scan, scan.pushedFilters(), column)
                .or(() -> onColumn(conditions, scan, column)
                        .map(condition -> condition.isRightAbove(scan)
                                ? PushdownReasons.whyNotTaken(scan, condition.expression())
                                        .marking(condition.node())
                                : BlockerReasons.whyFarFromScan(plan, scan, condition)))
                .orElseGet(() -> noFilter(plan, scan, column, scan.pushedFilters())
                        .advice("filter on " + column + " itself, compared with a constant"))
                .marking(scan);
    }

    /** Why the source did not take one of the scan's residual filters. */
    public static Explanation whyResidual(Plan plan, Scan scan, Expression condition) {
        return PushdownReasons.whyNotTaken(scan, condition)
                .marking(FilterPlacement.filterOf(plan, scan).stream().toList())
                .marking(scan);
    }

    static Explanation notPartitionColumn(Scan scan, String column) {
        List<String> columns = PartitionColumns.of(scan);
        return columns.isEmpty()
                ? notPartitioned(scan)
                : Explanation.because(
                        scan.table().name() + " is partitioned by " + Words.list(columns) + ", not by " + column);
    }

    private static Explanation notPartitioned(Scan scan) {
        return scan.table().partitionColumns().isKnown()
                ? Explanation.because(scan.table().name() + " is not partitioned")
                        .advice("give the test's table the partitioning that it has in production")
                : Explanation.because("the scan has no partition filter");
    }

    private static Explanation pruningObstacle(Plan plan, Scan scan, String column) {
        if (scan.table().partitionColumns().isKnown() && !PartitionColumns.contain(scan, column)) {
            return notPartitionColumn(scan, column)
                    .advice(
                            scan.pushesFilterOn(column).orElse(false)
                                    ? "assert hasPushedFilter(\"" + column + "\"): the filter reaches the reader"
                                    : "");
        }
        if (Pruning.restricts(scan, column).orElse(false)) {
            return Explanation.because(Names.conditions(filtersOn(scan, column)) + " keeps nearly every " + column)
                    .advice("bound " + column + " to the period that the query needs");
        }
        return tooWide(scan, scan.partitionFilters(), column)
                .or(() -> onColumn(ConditionAbove.all(plan, scan), scan, column)
                        .map(condition -> condition.isRightAbove(scan)
                                ? whyNoPartitionFilter(scan, column, condition).marking(condition.node())
                                : BlockerReasons.whyFarFromScan(plan, scan, condition)))
                .orElseGet(() -> Pruning.isDynamic(scan, column).orElse(false)
                        ? Explanation.because(
                                        column + " is pruned only while the query runs, by the other side of a join")
                                .advice("assert hasDynamicPartitionFilter(\"" + column + "\"), or filter on " + column
                                        + " as well")
                        : noFilter(plan, scan, column, scan.partitionFilters())
                                .advice("add a condition on " + column + " itself"));
    }

    private static Explanation whyNoPartitionFilter(Scan scan, String column, ConditionAbove condition) {
        Expression expression = condition.expression();
        List<String> dataColumns = condition.columns().stream()
                .filter(other -> !PartitionColumns.contain(scan, other))
                .toList();
        if (dataColumns.isEmpty() || expression.contains(Expression.Kind.LAMBDA)) {
            return PushdownReasons.whyNotTaken(scan, expression);
        }
        String others = (dataColumns.size() == 1 ? "the data column " : "the data columns ") + Words.list(dataColumns);
        String reason = expression.kind() == Expression.Kind.OR
                ? expression + " is an OR with " + others + ", so a row of any partition can match"
                : expression + " mixes " + column + " with " + others
                        + ", so it cannot be decided for a whole partition";
        return Explanation.because(reason)
                .advice("add a condition on " + column + " alone, joined to the rest with AND")
                .where(expression);
    }

    private static Optional<ConditionAbove> onColumn(List<ConditionAbove> conditions, Scan scan, String column) {
        // A lambda takes in every column, so a condition that names the column is the likelier subject.
        return conditions.stream()
                .filter(condition -> condition.tests(scan, column))
                .min(Comparator.comparing(condition -> condition.expression().contains(Expression.Kind.LAMBDA)));
    }

    /** A filter that the scan takes and that names the column, although it does not restrict it. */
    private static Optional<Explanation> tooWide(Scan scan, Fact<List<Expression>> taken, String column) {
        return taken.orElse(List.of()).stream()
                .filter(filter -> !Predicates.isNullCheck(filter) && mentions(scan, filter, column))
                .findFirst()
                .map(filter -> (filter.kind() == Expression.Kind.OR
                                        && filter.references().size() > 1
                                ? Explanation.because(filter + " is an OR with a branch that allows any " + column)
                                        .advice("restrict " + column + " in every branch, or outside the OR")
                                : Explanation.because(filter + " holds for any " + column)
                                        .advice(
                                                filter.kind() == Expression.Kind.OR
                                                        ? "check whether the OR should be an AND"
                                                        : "compare " + column + " with a value"))
                        .where(filter));
    }

    private static Explanation noFilter(Plan plan, Scan scan, String column, Fact<List<Expression>> taken) {
        List<Node> above = RowPaths.above(plan, scan);
        for (Node node : above) {
            if (node instanceof Filter filter && filter.condition().contains(Expression.Kind.LAMBDA)) {
                return PushdownReasons.lambda().marking(node);
            }
        }
        // What a lambda puts out cannot be traced to a column, so any filter above it may be the one that was meant.
        Optional<Explanation> aboveCode = ConditionAbove.all(plan, scan).stream()
                .flatMap(condition -> BlockerReasons.aboveOpaqueCode(plan, scan, condition).stream())
                .findFirst();
        if (aboveCode.isPresent()) {
            return aboveCode.get();
        }
        Optional<Explanation> joinedOn = onlyJoinedOn(plan, scan, column, above);
        if (joinedOn.isPresent()) {
            return joinedOn.get();
        }
        boolean nullCheck = taken.orElse(List.of()).stream().anyMatch(filter -> mentions(scan, filter, column));
        if (nullCheck) {
            return Explanation.because(
                    "the only condition on " + column + " is IS NOT NULL, which rules out next to nothing");
        }
        List<String> siblings = Stream.concat(
                        Stream.of(scan.partitionFilters(), scan.pushedFilters())
                                .flatMap(filters -> filters.orElse(List.of()).stream())
                                .filter(filter -> !Predicates.isNullCheck(filter))
                                .flatMap(filter -> filter.references().stream())
                                .flatMap(reference -> reference.path().stream()),
                        ConditionAbove.all(plan, scan).stream().flatMap(condition -> condition.columns().stream()))
                .distinct()
                .toList();
        // Delta derives a filter on a generated partition column from one on its source.
        for (String key :
                ScanNode.of(scan).selection().map(ScanSelection::orderedBy).orElse(List.of())) {
            if (siblings.contains(key) && !scan.pushesFilterOn(key).orElse(true)) {
                return Explanation.because("the files of " + scan.table().name() + " are ordered by " + key
                                + ", and only a filter on the plain column skips any")
                        .advice("compare " + key + " itself with a constant");
            }
        }
        return Explanation.because(
                siblings.isEmpty()
                        ? "nothing filters this scan of " + scan.table().name()
                        : "the query filters on " + Words.list(siblings) + ", from which Spark derives nothing about "
                                + column);
    }

    private static Optional<Explanation> onlyJoinedOn(Plan plan, Scan scan, String column, List<Node> above) {
        return above.stream()
                .filter(node -> node instanceof Join join
                        && Stream.concat(join.left().keys().stream(), join.right().keys().stream())
                                .flatMap(key -> Lineage.of(plan).source(join, key).stream())
                                .anyMatch(source -> source.scan().equals(scan)
                                        && scan.table().columnMatches(column, source.path())))
                .findFirst()
                .map(join -> Explanation.because(column + " is only a key of " + Names.join(plan, (Join) join)
                                + ", which gives the scan at most IS NOT NULL")
                        .marking(join));
    }

    private static boolean mentions(Scan scan, Expression filter, String column) {
        return filter.references().stream()
                .flatMap(reference -> reference.path().stream())
                .anyMatch(path -> scan.table().columnMatches(column, path));
    }

    /** Why the partition filters do not count as pruning on the column; nothing if they do, or are unknown. */
    public static Explanation whyNotEffective(Plan plan, Scan scan, String column) {
        return switch (Pruning.of(scan, column).orElse(Pruning.EFFECTIVE)) {
            case NONE -> whyNotPruned(plan, scan, column);
            case KEEPS_ALL -> whyAllKept(scan, column);
            case KEEPS_MOST -> whyMostKept(scan, column);
            case EFFECTIVE -> Explanation.NONE;
        };
    }

    public static Explanation whyNoneSkipped(Plan plan, Scan scan) {
        return Pruning.filteredColumns(scan).stream()
                .map(column -> whyNotEffective(plan, scan, column))
                .reduce(Explanation::and)
                .orElseGet(() -> whyNotPruned(plan, scan));
    }
}
