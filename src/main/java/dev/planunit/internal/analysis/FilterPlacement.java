package dev.planunit.internal.analysis;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Project;
import dev.planunit.plan.Scan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Where the conditions on a table run. */
public final class FilterPlacement {
    private static final Pattern METADATA = Pattern.compile("_+metadata");

    private FilterPlacement() {}

    /** The filter that Spark planned together with the scan, for the conditions that it could not leave to the source. */
    public static Optional<Filter> filterOf(Plan plan, Scan scan) {
        return RowPaths.firstAbove(plan, scan, FilterPlacement::buildsMetadata)
                .flatMap(node -> node instanceof Filter filter ? Optional.of(filter) : Optional.empty());
    }

    /** The scan of which the node is {@linkplain #filterOf the filter}. */
    public static Optional<Scan> scanOf(Node node) {
        return node instanceof Filter && RowPaths.firstBelow(node, FilterPlacement::buildsMetadata) instanceof Scan scan
                ? Optional.of(scan)
                : Optional.empty();
    }

    /** Spark puts this between a scan and its filter if the query, or Delta's deletion vectors, need {@code _metadata}. */
    private static boolean buildsMetadata(Node node) {
        return node instanceof Project
                && node.children().get(0) instanceof Scan
                && node.expressions().stream().anyMatch(item -> item.kind() == Expression.Kind.ALIAS)
                && node.expressions().stream()
                        .allMatch(item -> item.kind() == Expression.Kind.COLUMN || isMetadata(item));
    }

    private static boolean isMetadata(Expression column) {
        return METADATA.matcher(column.name()).matches();
    }

    /** The conditions of the scan's filter on the table's columns. Those on {@code _metadata} pick files. */
    public static List<Expression> conditions(Plan plan, Scan scan) {
        List<Expression> conditions =
                new ArrayList<>(filterOf(plan, scan).map(Filter::conditions).orElse(List.of()));
        conditions.removeIf(condition -> !condition.references().isEmpty()
                && condition.references().stream().allMatch(column -> isMetadata(Expr.rootColumn(column))));
        return conditions;
    }

    /** The conditions that Spark applies right above the scan, and by which the source skips nothing. */
    public static Fact<List<Expression>> residual(Plan plan, Scan scan) {
        if (filterOf(plan, scan).isEmpty()) {
            return Fact.of(List.of());
        }
        List<Expression> all = conditions(plan, scan);
        return scan.pushedFilters().map(pushed -> {
            Set<Expression> untaken = new HashSet<>(Predicates.without(
                    Predicates.without(all, pushed), scan.partitionFilters().orElse(List.of())));
            return all.stream()
                    .filter(condition -> untaken.contains(condition)
                            || ScanNode.of(scan).ignored(condition).isPresent())
                    .toList();
        });
    }
}
