package dev.planunit.internal.analysis;

import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.plan.Expand;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Generate;
import dev.planunit.plan.Join;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Union;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells the {@code IS NOT NULL} checks that drop rows by themselves from those that Spark infers. */
public final class NullChecks {
    private NullChecks() {}

    /** The scan's data columns that are checked for null, and that no other condition, join or explode takes. */
    public static Set<String> written(Plan plan, Scan scan) {
        List<Expression> conditions = new ArrayList<>(ScanNode.of(scan).handedFilters());
        FilterPlacement.filterOf(plan, scan)
                .ifPresent(filter -> conditions.addAll(filter.condition().conjuncts()));
        Set<String> checked = new HashSet<>();
        Set<String> tested = new HashSet<>();
        for (Expression condition : conditions) {
            for (Expression column : condition.references()) {
                String path = column.path().orElseThrow();
                if (Predicates.isNullCheck(condition)) {
                    checked.add(path);
                } else {
                    tested.add(root(path));
                }
            }
        }
        // Names settle nearly all checks, and following the columns is costly.
        checked.removeIf(path -> tested.contains(root(path))
                || joinedNames(plan).contains(root(path))
                || PartitionColumns.contain(scan, path));
        if (checked.isEmpty()) {
            return checked;
        }
        boolean traceable = true;
        for (Node node : RowPaths.above(plan, scan)) {
            traceable &= !(node instanceof Union || node instanceof Expand);
            if (node instanceof Join
                    || node instanceof Generate
                    || (node instanceof Filter && FilterPlacement.scanOf(node).isEmpty())) {
                if (!traceable) {
                    return Set.of();
                }
                node.expressions().stream()
                        .flatMap(used -> Lineage.of(plan).sources(node, used).stream())
                        .filter(source -> source.scan().equals(scan))
                        .forEach(source -> tested.add(root(source.path())));
            }
        }
        checked.removeIf(path -> tested.contains(root(path)));
        return checked;
    }

    private static Set<String> joinedNames(Plan plan) {
        return PlanAnalysis.of(plan)
                .answer(
                        NullChecks.class,
                        known -> known.nodes(Join.class).stream()
                                .flatMap(join -> join.expressions().stream())
                                .flatMap(used -> used.references().stream())
                                .map(column -> root(column.path().orElseThrow()))
                                .collect(Collectors.toSet()));
    }

    private static String root(String path) {
        int dot = path.indexOf('.');
        return (dot < 0 ? path : path.substring(0, dot)).toLowerCase(Locale.ROOT);
    }
}
