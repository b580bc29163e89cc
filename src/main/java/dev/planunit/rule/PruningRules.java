package dev.planunit.rule;

import dev.planunit.internal.why.FilterReasons;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Lineage;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Scans that read partitions which the query does not need. */
final class PruningRules {
    static final Rule LOST = BuiltIn.rule(
            "partition-pruning-lost",
            "a filter that selects partitions should prune them",
            "every partition is listed and read to keep the rows of a few",
            "add a condition on the partition column alone",
            PruningRules::lost);

    static final Rule FULL_SCAN = BuiltIn.rule(
            "full-scan",
            "a scan of a partitioned table should prune partitions",
            "the query reads the table's whole history, and gets slower as that grows",
            "filter on a partition column",
            PruningRules::fullScans);

    /** These relate two columns to each other, so they select no partition however they are written. */
    private static final Set<String> DIFFERENCES =
            Set.of("-", "datediff", "date_diff", "months_between", "timestampdiff");

    private PruningRules() {}

    private static void lost(Inspection inspection) {
        Plan plan = inspection.plan();
        List<Scan> scans = partitionedScans(inspection);
        if (!scans.isEmpty()) {
            acrossJoins(inspection, new HashSet<>(scans));
        }
        for (Scan scan : scans) {
            if (!(plan.parent(scan).orElse(scan) instanceof Filter filter)) {
                continue;
            }
            Set<String> reported = new HashSet<>();
            for (Expression condition : filter.conditions()) {
                for (Expression comparison : selections(condition)) {
                    missedColumn(scan, condition, Comparisons.tested(comparison))
                            .filter(reported::add)
                            .ifPresent(column -> report(inspection, scan, condition, column));
                }
            }
        }
    }

    /** An OR or a coalesce over two tables, as after a full join with USING, can run only once they are joined. */
    private static void acrossJoins(Inspection inspection, Set<Scan> unreported) {
        Plan plan = inspection.plan();
        for (Join join : plan.nodes(Join.class)) {
            if (join.type() == JoinType.INNER) {
                join.condition().ifPresent(condition -> acrossTables(inspection, join, condition, unreported));
            } else if (plan.parent(join).orElse(join) instanceof Filter filter) {
                acrossTables(inspection, filter, filter.condition(), unreported);
            }
        }
    }

    private static void acrossTables(Inspection inspection, Node node, Expression conditions, Set<Scan> unreported) {
        Lineage lineage = inspection.plan().lineage();
        for (Expression condition : conditions.conjuncts()) {
            List<Lineage.Source> tested = Comparisons.withConstants(condition).stream()
                    .map(Comparisons::tested)
                    .filter(value -> value.outermost(PruningRules::isDifference).isEmpty())
                    .flatMap(value -> value.references().stream())
                    .flatMap(column -> lineage.source(node, column).stream())
                    .toList();
            if (tested.stream().map(Lineage.Source::scan).distinct().count() < 2) {
                continue;
            }
            for (Lineage.Source source : tested) {
                Scan scan = source.scan();
                if (Partitions.isPartitionColumn(scan, source.path())
                        && !Partitions.prunesOn(scan, source.path())
                        && unreported.remove(scan)) {
                    report(inspection, scan, condition, source.path());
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

    /** The partition column by which the author meant to select when testing this value, if Spark does not. */
    private static Optional<String> missedColumn(Scan scan, Expression condition, Expression tested) {
        List<String> columns = Comparisons.columns(tested);
        if (columns.size() > 1 && !tested.outermost(PruningRules::isDifference).isEmpty()) {
            return Optional.empty();
        }
        List<String> partitionColumns = columns.stream()
                .filter(column -> Partitions.isPartitionColumn(scan, column))
                .toList();
        if (!partitionColumns.isEmpty()) {
            return partitionColumns.stream()
                    .filter(column -> !Partitions.prunesOn(scan, column))
                    .findFirst();
        }
        boolean selectsPeriod = condition.kind() != Kind.NOT
                && Comparisons.columns(condition).stream().allMatch(column -> Partitions.isTemporal(scan, column))
                && columns.size() == 1
                && tested.outermost(PruningRules::recurs).isEmpty();
        return selectsPeriod ? Partitions.unusedTimeColumn(scan) : Optional.empty();
    }

    private static boolean isDifference(Expression part) {
        return DIFFERENCES.contains(part.name()) && !part.children().isEmpty();
    }

    /** A time of day occurs in every partition. */
    private static boolean recurs(Expression part) {
        return part.kind() == Kind.FUNCTION && part.name().matches("hour|minute|second");
    }

    private static void report(Inspection inspection, Scan scan, Expression condition, String column) {
        Partitions.whyUnknown(scan)
                .ifPresentOrElse(
                        why -> inspection.undecided(scan, why),
                        () -> inspection.report(
                                scan,
                                column,
                                "The filter " + condition + " prunes no partition of "
                                        + scan.table().name() + " by " + column + ".",
                                () -> FilterReasons.whyNotPruned(inspection.plan(), scan, column)));
    }

    private static void fullScans(Inspection inspection) {
        for (Scan scan : partitionedScans(inspection)) {
            if (scan.prunes().orElse(false)
                    || !scan.dynamicPruning().orElse(List.of()).isEmpty()) {
                continue;
            }
            Partitions.whyUnknown(scan)
                    .ifPresentOrElse(
                            why -> inspection.undecided(scan, why),
                            () -> inspection.report(
                                    scan,
                                    "The scan of " + scan.table().name() + " reads every partition.",
                                    () -> FilterReasons.whyNotPruned(inspection.plan(), scan)));
        }
    }

    static List<Scan> partitionedScans(Inspection inspection) {
        return inspection.scansThatMatter().stream()
                .filter(scan -> !inspection
                        .known(scan.table().partitionColumns())
                        .orElse(List.of())
                        .isEmpty())
                .toList();
    }
}
