package dev.planunit.assertion;

import dev.planunit.internal.analysis.BlockedFilter;
import dev.planunit.internal.analysis.EmptySelections;
import dev.planunit.internal.analysis.FilterPlacement;
import dev.planunit.internal.analysis.Lineage;
import dev.planunit.internal.analysis.Pruning;
import dev.planunit.internal.analysis.RowPaths;
import dev.planunit.internal.defect.Residuals;
import dev.planunit.internal.message.BlockerReasons;
import dev.planunit.internal.message.DynamicPruningReasons;
import dev.planunit.internal.message.FailureMessage;
import dev.planunit.internal.message.FilterReasons;
import dev.planunit.internal.message.Names;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The checks on which rows a scan reads. */
final class ScanFilterChecks {
    private ScanFilterChecks() {}

    static Optional<FailureMessage> hasPartitionFilter(Plan plan, Scan scan, String column) {
        Expectation expected = ScanChecks.expect(scan, "to have a partition filter on " + column);
        return Lookups.hasColumn(expected, scan, column)
                .or(() -> expected.given(Pruning.of(scan, column), scan, pruning -> {
                    Explanation why = FilterReasons.whyNotEffective(plan, scan, column);
                    return switch (pruning) {
                        case NONE -> expected.but(has(scan.partitionFilters()), why);
                        case KEEPS_ALL -> expected.but("its filter rules out no " + column, why);
                        case KEEPS_MOST -> expected.but("its filter only excludes values of " + column, why);
                        case EFFECTIVE -> expected.unlessEmptySelection(EmptySelections.of(scan), scan);
                    };
                }));
    }

    static Optional<FailureMessage> hasDynamicPartitionFilter(Plan plan, Scan scan, String column) {
        Expectation expected = ScanChecks.expect(scan, "to be pruned on " + column + " by a join");
        return restricts(
                expected,
                scan,
                column,
                Pruning.isDynamic(scan, column),
                () -> expected.but(
                        "it has no dynamic partition filter on it",
                        DynamicPruningReasons.whyAbsent(plan, scan, column)));
    }

    static Optional<FailureMessage> hasPushedFilter(Plan plan, Scan scan, String column) {
        Expectation expected = ScanChecks.expect(scan, "to have a pushed filter on " + column);
        return restricts(
                expected,
                scan,
                column,
                scan.pushesFilterOn(column),
                () -> expected.but(has(scan.pushedFilters()), FilterReasons.whyNotPushed(plan, scan, column)));
    }

    static Optional<FailureMessage> hasNoResidualFilter(Plan plan, Scan scan) {
        Expectation expected = ScanChecks.expect(scan, "to leave no filter for Spark to apply");
        return expected.given(FilterPlacement.residual(plan, scan), scan, known -> {
            if (!known.isEmpty() && known.stream().allMatch(condition -> condition.contains(Expression.Kind.UNKNOWN))) {
                return expected.cannotTell(
                        "the text is ambiguous or cut short in " + Names.conditions(known), List.of(scan));
            }
            Map<Expression, Supplier<Explanation>> found = Residuals.of(plan, scan);
            List<Expression> left = List.copyOf(found.keySet());
            Explanation why =
                    found.values().stream().limit(3).map(Supplier::get).reduce(Explanation.NONE, Explanation::and);
            return left.isEmpty()
                    ? expected.given(
                            ScanNode.of(scan).inDoubt(), scan, sure -> expected.unlessBlindTo(Filter.class, plan))
                    : expected.but(
                            "the source does not "
                                    + (left.stream()
                                                    .allMatch(condition -> ScanNode.of(scan)
                                                            .ignored(condition)
                                                            .isPresent())
                                            ? "use "
                                            : "get ")
                                    + Names.conditions(left),
                            why.marking(scan));
        });
    }

    static Optional<FailureMessage> isFilteredBelow(Plan plan, Scan scan, Class<? extends Node> kind, String column) {
        String operator = kind.getSimpleName().toLowerCase(Locale.ROOT);
        Expectation expected = new Expectation(
                "the filter on " + column + " of " + scan.table().name() + " to sit below the " + operator);
        List<Node> above = RowPaths.above(plan, scan);
        List<Node> below =
                above.stream().takeWhile(node -> !kind.isInstance(node)).toList();
        if (below.size() == above.size()) {
            return expected.but("its rows reach no " + operator, scan);
        }
        boolean filtered = Pruning.restricts(scan, column).orElse(false)
                || scan.pushesFilterOn(column).orElse(false)
                || below.stream().anyMatch(node -> node instanceof Filter filter && tests(plan, filter, scan, column));
        return Lookups.hasColumn(expected, scan, column)
                .or(() -> blocked(plan, scan)
                        .filter(late -> !below.contains(late.filter())
                                && late.columns().stream()
                                        .anyMatch(path -> scan.table().columnMatches(column, path)))
                        .findFirst()
                        .flatMap(late ->
                                expected.but(late.condition() + " runs later", BlockerReasons.whyBlocked(plan, late))))
                .or(() -> filtered
                        ? Optional.empty()
                        : expected.but("there is none below it", FilterReasons.whyNotPushed(plan, scan, column)));
    }

    private static Optional<FailureMessage> restricts(
            Expectation expected,
            Scan scan,
            String column,
            Fact<Boolean> restricted,
            Supplier<Optional<FailureMessage>> failure) {
        return Lookups.hasColumn(expected, scan, column)
                .or(() -> expected.given(restricted, scan, holds -> holds ? Optional.empty() : failure.get()));
    }

    private static String has(Fact<List<Expression>> filters) {
        return filters.value().isEmpty() ? "it has none" : "it has only " + Names.conditions(filters.value());
    }

    private static Stream<BlockedFilter> blocked(Plan plan, Scan scan) {
        return BlockedFilter.allIn(plan).stream()
                .filter(blocked -> blocked.scan().equals(scan));
    }

    private static boolean tests(Plan plan, Filter filter, Scan scan, String column) {
        return filter.conditions().stream()
                .flatMap(condition -> Lineage.of(plan).sources(filter, condition).stream())
                .anyMatch(source -> source.scan().equals(scan) && scan.table().columnMatches(column, source.path()));
    }
}
