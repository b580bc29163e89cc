package dev.planunit.internal.model;

import dev.planunit.plan.Join;
import dev.planunit.plan.Node;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Write;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A {@code MERGE}, {@code UPDATE} or {@code DELETE}.
 *
 * @param targetColumns the ids by which its scan of the target differs from any in its source
 * @param bySource whether it has a clause {@code WHEN NOT MATCHED BY SOURCE}
 * @param searchesFirst whether the format finds the files to rewrite by a query of its own
 */
public record RowChange(Write.Statement statement, Set<Long> targetColumns, boolean bySource, boolean searchesFirst) {
    /** Where the target stands among the scans below a write. */
    public Optional<Scan> targetScan(Write write) {
        List<Scan> scans = below(write, Scan.class);
        return scans.stream()
                .filter(this::isTarget)
                .findFirst()
                // An UPDATE that sets every column of every row reads none.
                .or(() -> scans.stream().findFirst().filter(scan -> statement != Write.Statement.MERGE));
    }

    /** The topmost join with the target on one side. */
    public Optional<Join> join(Write write) {
        return below(write, Join.class).stream()
                .findFirst()
                .filter(join -> statement == Write.Statement.MERGE
                        && below(join, Scan.class).stream().anyMatch(this::isTarget));
    }

    private boolean isTarget(Scan scan) {
        return scan.expressions().stream().anyMatch(column -> targetColumns.contains(column.id()));
    }

    private static <N> List<N> below(Node top, Class<N> kind) {
        return PlanWalk.down(top, node -> true).stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }
}
