package dev.planunit.rule;

import dev.planunit.internal.why.Chains;
import dev.planunit.internal.why.DynamicPruningReasons;
import dev.planunit.plan.Cache;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Lineage;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Project;
import dev.planunit.plan.Scan;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Joins to a filtered dimension that leave all partitions of the fact table to be read. */
final class DynamicPruningRules {
    static final Rule LOST = BuiltIn.rule(
            "dynamic-pruning-lost",
            "a join to a filtered dimension should prune the partitions of the other table",
            "every partition is read, although the join keeps the rows of a few",
            "join on the partition column itself, filter the dimension with a plain comparison, and broadcast it",
            DynamicPruningRules::lost);

    private DynamicPruningRules() {}

    private static void lost(Inspection inspection) {
        Set<Scan> unreported = new HashSet<>(PruningRules.partitionedScans(inspection));
        if (unreported.isEmpty()) {
            return;
        }
        for (Join join : inspection.nodes(Join.class)) {
            for (Join.Side side : Join.Side.values()) {
                for (int i = 0;
                        dropsUnmatched(join, side)
                                && i < join.operand(side).keys().size();
                        i++) {
                    inspectKey(inspection, join, side, i, unreported);
                }
            }
        }
    }

    private static void inspectKey(Inspection inspection, Join join, Join.Side side, int key, Set<Scan> unreported) {
        Plan plan = inspection.plan();
        for (Lineage.Source source :
                plan.lineage().sources(join, join.operand(side).keys().get(key))) {
            Scan scan = source.scan();
            Optional<String> column = unreported.contains(scan) ? missedColumn(source) : Optional.empty();
            if (column.isEmpty()) {
                continue;
            }
            Optional<Scan> dimension = plan
                    .lineage()
                    .sources(join, join.operand(side.other()).keys().get(key))
                    .stream()
                    .map(Lineage.Source::scan)
                    .filter(other -> Partitions.columns(other).isEmpty() && isFiltered(plan, other))
                    .findFirst();
            if (dimension.isPresent()) {
                unreported.remove(scan);
                String message =
                        "The join to the filtered " + dimension.get().table().name() + " prunes no partition of "
                                + scan.table().name() + ".";
                Partitions.whyUnknown(scan)
                        .ifPresentOrElse(
                                why -> inspection.undecided(scan, why),
                                () -> inspection.report(
                                        scan,
                                        column.get(),
                                        message,
                                        () -> DynamicPruningReasons.whyAbsent(plan, scan, column.get())));
            }
        }
    }

    /** The key is a partition column, or a time from which the partition column would follow. */
    private static Optional<String> missedColumn(Lineage.Source key) {
        if (Partitions.isPartitionColumn(key.scan(), key.path())) {
            return Optional.of(key.path()).filter(column -> !Partitions.prunesOn(key.scan(), column));
        }
        return Partitions.isTemporal(key.scan(), key.path())
                ? Partitions.unusedTimeColumn(key.scan())
                : Optional.empty();
    }

    private static boolean isFiltered(Plan plan, Scan scan) {
        return Chains.above(plan, scan, node -> isUnfiltered(node) || node instanceof Cache)
                        .filter(Filter.class::isInstance)
                        .isPresent()
                || scan.pushedFilters().orElse(List.of()).stream()
                        .anyMatch(filter -> filter.kind() != Kind.IS_NOT_NULL);
    }

    private static boolean isUnfiltered(Node node) {
        return node instanceof Project
                || (node instanceof Filter filter && filter.conditions().isEmpty());
    }

    private static boolean dropsUnmatched(Join join, Join.Side side) {
        return switch (join.type()) {
            case INNER, CROSS, LEFT_SEMI -> side == Join.Side.LEFT || join.type() != JoinType.LEFT_SEMI;
            case LEFT_OUTER -> side == Join.Side.RIGHT;
            case RIGHT_OUTER -> side == Join.Side.LEFT;
            default -> false;
        };
    }
}
