package dev.planunit.internal.rules.scan;

import dev.planunit.internal.analysis.JoinTraits;
import dev.planunit.internal.analysis.Lineage;
import dev.planunit.internal.analysis.PartitionColumns;
import dev.planunit.internal.analysis.Pruning;
import dev.planunit.internal.analysis.RowPaths;
import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.message.DynamicPruningReasons;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.plan.Cache;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Project;
import dev.planunit.plan.Scan;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Joins to a filtered dimension, or to a few rows, that leave all partitions of the fact table to be read. */
public final class DynamicPruningRules {
    public static final RuleDefinition LOST = new RuleDefinition(
            "dynamic-pruning-lost",
            "a join to a filtered dimension should prune the partitions of the other table",
            "every partition is read, although the join keeps the rows of a few",
            "join on the partition column itself, filter the dimension with a plain comparison, and broadcast it",
            inspection -> new DynamicPruningRules(inspection).inspect());

    private final Inspection inspection;
    private final Plan plan;
    private final Set<Scan> unreported;

    private DynamicPruningRules(Inspection inspection) {
        this.inspection = inspection;
        plan = inspection.plan();
        unreported = new HashSet<>(Partitions.prunableScans(inspection));
    }

    private void inspect() {
        for (Join join : unreported.isEmpty() ? List.<Join>of() : inspection.nodes(Join.class)) {
            for (Join.Side side : Join.Side.values()) {
                boolean subquery = join.type() == JoinType.LEFT_SEMI && side == Join.Side.RIGHT;
                if (JoinTraits.dropsUnmatched(join, side) && !subquery) {
                    inspectKeys(join, side);
                    inspectRanges(join, side);
                }
            }
        }
    }

    private void inspectKeys(Join join, Join.Side side) {
        List<Expression> keys = join.operand(side).keys();
        for (int i = 0; i < keys.size(); i++) {
            for (Lineage.Source source : Lineage.of(plan).sources(join, keys.get(i))) {
                inspectSource(
                        join, side, source, join.operand(side.other()).keys().get(i));
            }
        }
    }

    /** Beside equality keys, a range picks the version of a row that was valid at the time, and no period. */
    private void inspectRanges(Join join, Join.Side side) {
        if (!join.strategy().comparesAllPairs() || join.condition().isEmpty()) {
            return;
        }
        for (Expression test : join.condition().get().conjuncts()) {
            for (int i = 0; test.kind() == Kind.COMPARISON && i < 2; i++) {
                for (Lineage.Source source :
                        Lineage.of(plan).sources(join, test.children().get(i))) {
                    if (unreported.contains(source.scan())
                            && plan.nodesFeeding(join.child(side), Scan.class).contains(source.scan())) {
                        inspectSource(join, side, source, test.children().get(1 - i));
                    }
                }
            }
        }
    }

    private void inspectSource(Join join, Join.Side side, Lineage.Source source, Expression otherKey) {
        Scan scan = source.scan();
        String column = unreported.contains(scan) ? missedColumn(source).orElse(null) : null;
        if (column == null) {
            return;
        }
        boolean fewRows = inspection.sizes().hasFewRows(join.child(side.other()));
        for (Lineage.Source other : Lineage.of(plan).sources(join, otherKey)) {
            Scan dimension = other.scan();
            if ((fewRows || (PartitionColumns.of(dimension).isEmpty() && isFiltered(plan, dimension)))
                    && unreported.remove(scan)) {
                Partitions.report(
                        inspection,
                        scan,
                        column,
                        "The join to " + (fewRows ? "a few rows of " : "the filtered ")
                                + dimension.table().name() + " prunes no partition of "
                                + scan.table().name() + ".",
                        () -> DynamicPruningReasons.whyAbsent(plan, scan, column)
                                .advice(
                                        fewRows
                                                ? "compare " + column
                                                        + " with a scalar subquery, or with values that you fetch first"
                                                : ""));
            }
        }
    }

    /** The key is a partition column, or a time from which the partition column would follow. */
    private Optional<String> missedColumn(Lineage.Source key) {
        if (PartitionColumns.contain(key.scan(), key.path())) {
            return Optional.of(key.path()).filter(column -> !Pruning.selects(key.scan(), column));
        }
        return PartitionColumns.isTemporal(key.scan(), key.path())
                ? Partitions.unusedTimeColumn(inspection, key.scan())
                : Optional.empty();
    }

    private static boolean isFiltered(Plan plan, Scan scan) {
        return RowPaths.firstAbove(plan, scan, node -> isUnfiltered(node) || node instanceof Cache)
                        .filter(Filter.class::isInstance)
                        .isPresent()
                || scan.pushedFilters().orElse(List.of()).stream().anyMatch(filter -> !Predicates.isNullCheck(filter));
    }

    private static boolean isUnfiltered(Node node) {
        return node instanceof Project
                || (node instanceof Filter filter && filter.conditions().isEmpty());
    }
}
