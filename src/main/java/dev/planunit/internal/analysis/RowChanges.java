package dev.planunit.internal.analysis;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.model.PlanWalk;
import dev.planunit.internal.model.node.WriteNode;
import dev.planunit.plan.Join;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext;
import dev.planunit.plan.Project;
import dev.planunit.plan.Reuse;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Subquery;
import dev.planunit.plan.Write;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;

/** Tells the operators that the author of a {@code MERGE}, {@code UPDATE} or {@code DELETE} wrote from the format's own. */
public final class RowChanges {
    private final Set<Node> formatsOwn = Collections.newSetFromMap(new IdentityHashMap<>());

    private RowChanges(Plan plan) {
        if (!(plan.root() instanceof Write write)) {
            return;
        }
        Optional<Subquery> search = write.targetScan().stream()
                .flatMap(scan -> scan.subqueries().stream())
                .filter(subquery -> WriteNode.of(write).change().orElseThrow().searchesFirst())
                .findFirst();
        // A MERGE's search repeats its join. The search of an UPDATE or DELETE is its WHERE clause, which the rewrite
        // of the files repeats inside out.
        search.ifPresent(subquery -> {
            boolean merges = write.mergeJoin().isPresent();
            PlanWalk.down(merges ? subquery : write, node -> !(node instanceof Reuse)).stream()
                    .filter(node -> merges || !(node instanceof Write || node instanceof Project))
                    .forEach(formatsOwn::add);
        });
    }

    /** Whether the operator only repeats another, because the format finds the files before it rewrites them. */
    public static boolean isFormatsOwn(Plan plan, Node node) {
        return PlanAnalysis.of(plan)
                .answer(RowChanges.class, RowChanges::new)
                .formatsOwn
                .contains(node);
    }

    /** Whether the operator applies a MERGE's clauses, and so puts out the target's own columns. */
    public static boolean appliesClauses(Node node) {
        return node.name().equals("MergeRows");
    }

    public static boolean isMergeJoin(Plan plan, Join join) {
        return plan.root() instanceof Write write && write.mergeJoin().orElse(null) == join;
    }

    /** Whether a hint on this side of a MERGE's join is meant for the search, which can always broadcast the source. */
    static boolean isSourceOfSearch(Plan plan, Join join, Join.Side side) {
        return isMergeJoin(plan, join)
                && plan.root() instanceof Write write
                && WriteNode.of(write).change().orElseThrow().searchesFirst()
                && side == sourceSide(plan, write, join);
    }

    public static Join.Side sourceSide(Plan plan, Write merge, Join join) {
        Scan target = merge.targetScan().orElseThrow();
        return plan.nodesFeeding(join.child(Join.Side.LEFT), Scan.class).contains(target)
                ? Join.Side.RIGHT
                : Join.Side.LEFT;
    }

    /** The plan before the run, if this one holds the queries that Delta ran in its place. */
    public static Plan asWritten(Plan plan) {
        boolean ranOtherQueries = plan.context().stage() == PlanContext.Stage.EXECUTED
                && plan.root() instanceof Write write
                && write.statement().isPresent()
                && TableFormat.of(write.table()) == TableFormat.DELTA;
        return ranOtherQueries ? plan.context().initial().orElse(plan) : plan;
    }
}
