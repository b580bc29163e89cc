package dev.planunit.internal.rules.scan;

import dev.planunit.internal.analysis.EmptySelections;
import dev.planunit.internal.analysis.FilterPlacement;
import dev.planunit.internal.analysis.Lineage;
import dev.planunit.internal.analysis.PartitionColumns;
import dev.planunit.internal.analysis.Pruning;
import dev.planunit.internal.analysis.TimeRangeFilters;
import dev.planunit.internal.expression.Comparisons;
import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.message.FilterReasons;
import dev.planunit.internal.plan.PhysicalPlan;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Scans that read partitions which the query does not need. */
public final class PruningRules {
    public static final RuleDefinition LOST = new RuleDefinition(
            "partition-pruning-lost",
            "a filter that selects partitions should prune them",
            "every partition is listed and read to keep the rows of a few",
            "add a condition on the partition column alone",
            PruningRules::lost);

    public static final RuleDefinition FULL_SCAN = new RuleDefinition(
            "full-scan",
            "a scan of a partitioned table should prune partitions",
            "the query reads the table's whole history, and gets slower as that grows",
            "filter on a partition column, which changes the result",
            PruningRules::fullScans);

    public static final RuleDefinition NONE_SELECTED = new RuleDefinition(
            "no-partition-selected",
            "a scan should select some of the declared partitions",
            "Spark plans for an empty table, so the joins and sizes are not those of production",
            "declare the partitions that the query reads, such as 'today-1095..today'",
            PruningRules::emptySelections);

    /** These relate two columns to each other, so they select no partition however they are written. */
    private static final Set<String> DIFFERENCES =
            Set.of("-", "datediff", "date_diff", "months_between", "timestampdiff");

    private PruningRules() {}

    private static void lost(Inspection inspection) {
        List<Scan> scans = Partitions.prunableScans(inspection);
        if (!scans.isEmpty()) {
            acrossJoins(inspection, new HashSet<>(scans));
        }
        for (Scan scan : scans) {
            Set<String> reported = new HashSet<>();
            for (Expression filter : scan.partitionFilters().orElse(List.of())) {
                // Both ends of a range, joined with OR for AND.
                if (filter.kind() == Kind.OR
                        && filter.references().size() == 1
                        && !Comparisons.withConstants(filter).isEmpty()
                        && !Predicates.restrict(List.of(filter), path -> true)) {
                    Comparisons.columns(filter).stream()
                            .filter(column -> PartitionColumns.isUnused(scan, column) && reported.add(column))
                            .forEach(column -> report(inspection, scan, filter, column));
                }
            }
            for (Expression condition : FilterPlacement.conditions(inspection.plan(), scan)) {
                List<String> missed = new ArrayList<>();
                for (Expression comparison : selections(condition)) {
                    missed.addAll(testedColumns(comparison).stream()
                            .flatMap(column -> column.path().stream())
                            .filter(column -> PartitionColumns.couldPrune(scan, column, comparison))
                            .toList());
                }
                missed.removeIf(column -> !PartitionColumns.isUnused(scan, column));
                if (missed.isEmpty() && TimeRangeFilters.isSelectedBy(condition, scan)) {
                    Partitions.unusedTimeColumn(inspection, scan)
                            .filter(column -> Comparisons.columns(condition).stream()
                                    .anyMatch(tested -> PartitionColumns.mayFollowFrom(scan, column, tested)))
                            .filter(column -> !TimeRangeFilters.isRepeatedForPartitions(scan, condition))
                            .ifPresent(missed::add);
                }
                missed.stream().filter(reported::add).forEach(column -> report(inspection, scan, condition, column));
            }
        }
    }

    /** An OR or a coalesce over two tables, as after a full join with USING, can run only once they are joined. */
    private static void acrossJoins(Inspection inspection, Set<Scan> unreported) {
        Plan plan = inspection.plan();
        for (Join join : plan.nodes(Join.class)) {
            if (join.type() == JoinType.INNER || join.type() == JoinType.CROSS) {
                join.condition().ifPresent(condition -> acrossTables(inspection, join, condition, unreported));
            } else if (plan.parent(join).orElse(join) instanceof Filter filter) {
                acrossTables(inspection, filter, filter.condition(), unreported);
            }
        }
    }

    private static void acrossTables(Inspection inspection, Node node, Expression conditions, Set<Scan> unreported) {
        Lineage lineage = Lineage.of(inspection.plan());
        for (Expression condition : conditions.conjuncts()) {
            List<Lineage.Source> missed = selections(condition).stream()
                    .flatMap(comparison -> testedColumns(comparison).stream()
                            .flatMap(column -> lineage.source(node, column).stream())
                            .filter(source -> PartitionColumns.couldPrune(source.scan(), source.path(), comparison)))
                    .filter(source -> PartitionColumns.isUnused(source.scan(), source.path()))
                    .toList();
            for (Lineage.Source source : missed) {
                boolean ofOneTable = condition.references().stream()
                        .allMatch(column -> lineage.source(node, column)
                                .filter(other -> other.scan() == source.scan())
                                .isPresent());
                if (!ofOneTable && unreported.remove(source.scan())) {
                    report(inspection, source.scan(), condition, source.path());
                }
            }
        }
    }

    /** Spark moves a comparison of a CASE with a constant into its branches. */
    private static List<Expression> selections(Expression condition) {
        List<Expression> found = new ArrayList<>(Comparisons.withConstants(condition));
        for (Expression choice : condition.outermost(part -> part.kind() == Kind.FUNCTION)) {
            List<Expression> parts = choice.name().matches("case|if") ? choice.children() : List.of();
            for (int i = 0; i < parts.size(); i++) {
                if (i % 2 == 1 || i == parts.size() - 1) {
                    found.addAll(Comparisons.withConstants(parts.get(i)));
                }
            }
        }
        return found;
    }

    /** The columns by which the author meant to select. */
    private static List<Expression> testedColumns(Expression comparison) {
        Expression tested = Comparisons.tested(comparison);
        List<Expression> columns = tested.references();
        return columns.size() > 1
                        && !tested.outermost(PruningRules::isDifference).isEmpty()
                ? List.of()
                : columns;
    }

    private static boolean isDifference(Expression part) {
        return DIFFERENCES.contains(part.name()) && !part.children().isEmpty();
    }

    private static void report(Inspection inspection, Scan scan, Expression condition, String column) {
        Partitions.report(
                inspection,
                scan,
                column,
                "The filter " + condition + " prunes no partition of "
                        + scan.table().name() + " by " + column + ".",
                () -> FilterReasons.whyNotPruned(inspection.plan(), scan, column));
    }

    private static void emptySelections(Inspection inspection) {
        for (Scan scan : inspection.nodes(Scan.class)) {
            EmptySelections.of(scan)
                    .filter(why -> !PhysicalPlan.of(inspection.plan())
                            .job()
                            .looksIntoTargets()
                            .contains(scan))
                    .ifPresent(why -> inspection.report(
                            scan,
                            "The scan of " + scan.table().name() + " selects no partition.",
                            () -> Explanation.because(why)));
        }
    }

    private static void fullScans(Inspection inspection) {
        for (Scan scan : inspection.scansThatMatter()) {
            if (!inspection
                            .known(scan.table().partitionColumns())
                            .orElse(List.of())
                            .isEmpty()
                    && scan.dynamicPruning().orElse(List.of()).isEmpty()
                    && !Pruning.isEffective(scan).orElse(false)) {
                Partitions.report(
                        inspection,
                        scan,
                        "",
                        "The scan of " + scan.table().name() + " reads "
                                + (PartitionColumns.of(scan).stream()
                                                .anyMatch(column ->
                                                        Pruning.of(scan, column).orElse(Pruning.NONE)
                                                                == Pruning.KEEPS_MOST)
                                        ? "nearly "
                                        : "")
                                + "every partition.",
                        () -> FilterReasons.whyNoneSkipped(inspection.plan(), scan));
            }
        }
    }
}
