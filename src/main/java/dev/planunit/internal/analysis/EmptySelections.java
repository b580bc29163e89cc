package dev.planunit.internal.analysis;

import dev.planunit.internal.model.PlanWalk;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Join;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Volume;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the scans that select none of their table's declared partitions, as when {@code current_date()} has left the
 * declared range. Spark then plans for an empty table, which says nothing of production.
 */
public final class EmptySelections {
    public static final String ADVICE =
            "declare the partitions that the query reads, such as 'today-1095..today'; for a"
                    + " date after today, give the job the test's Clock or set planunit.today";

    private EmptySelections() {}

    /** A clause that says what the scan asks for and what is declared; empty if it selects something. */
    public static Optional<String> of(Scan scan) {
        if (!scan.table().sizeDeclared() || ScanNode.of(scan).selection().isKnown()) {
            return Optional.empty();
        }
        return isEmpty(scan.selected()) && !isEmpty(scan.table().volume())
                ? Optional.of(ScanNode.of(scan).selection().whyUnknown())
                : Optional.empty();
    }

    /** The same for the first such scan whose rows flow into the node. */
    public static Optional<String> below(Plan plan, Node node) {
        return Optional.ofNullable(reached(plan).get(node));
    }

    /** The same for the first such scan that feeds a join, whose strategy and shuffles Spark chose by its size. */
    public static Optional<String> underAJoin(Plan plan) {
        return plan.nodes(Join.class).stream()
                .flatMap(join -> below(plan, join).stream())
                .findFirst();
    }

    public static boolean isEmpty(Fact<Volume> volume) {
        return volume.map(data -> data.files() == 0 && data.bytes() == 0).orElse(false);
    }

    private static Map<Node, String> reached(Plan plan) {
        return PlanAnalysis.of(plan).answer(EmptySelections.class, ignored -> {
            Map<Node, String> reasons = new IdentityHashMap<>();
            for (Scan scan : plan.nodes(Scan.class)) {
                of(scan).ifPresent(why -> PlanWalk.<Node>reach(
                        List.of(scan),
                        node -> reasons.putIfAbsent(node, why) == null ? RowPaths.users(plan, node) : List.of()));
            }
            return reasons;
        });
    }
}
