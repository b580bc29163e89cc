package dev.planunit.internal.spark.read;

import dev.planunit.internal.spark.compat.Scala;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SparkPlan;

/** Walks logical plans without recursion, visiting a shared subtree once. */
final class LogicalPlans {
    private static final Set<String> PLAIN =
            Set.of("Project", "Filter", "Join", "Aggregate", "Sort", "SubqueryAlias", "UnresolvedRelation");

    private LogicalPlans() {}

    static List<LogicalPlan> children(LogicalPlan plan) {
        return Trees.children(plan, LogicalPlan.class);
    }

    /** Subqueries, common table expressions and the queries of commands. */
    static List<LogicalPlan> inner(LogicalPlan plan) {
        // Listing an operator's subqueries is costly, and most operators can hold nothing else.
        boolean onlySubqueries = plan.analyzed() ? !(plan instanceof Command) : PLAIN.contains(Trees.nameOf(plan));
        if (onlySubqueries && !Subqueries.occurIn(plan)) {
            return List.of();
        }
        List<LogicalPlan> inner = new ArrayList<>();
        for (Object candidate : Scala.list(plan, "innerChildren", Object.class)) {
            if (candidate instanceof LogicalPlan logical) {
                inner.add(logical);
            }
        }
        return inner;
    }

    static List<LogicalPlan> all(LogicalPlan root) {
        List<LogicalPlan> found = new ArrayList<>(List.of(root));
        Set<LogicalPlan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int i = 0; i < found.size(); i++) {
            for (List<LogicalPlan> below : List.of(children(found.get(i)), inner(found.get(i)))) {
                for (LogicalPlan plan : below) {
                    if (seen.add(plan)) {
                        found.add(plan);
                    }
                }
            }
        }
        return found;
    }

    /** The leaf under a chain of operators that have one child each. */
    static Optional<LogicalPlan> onlyLeaf(LogicalPlan top) {
        LogicalPlan plan = top;
        List<LogicalPlan> children = children(plan);
        while (children.size() == 1) {
            plan = children.get(0);
            children = children(plan);
        }
        return children.isEmpty() ? Optional.of(plan) : Optional.empty();
    }

    /** The logical operator from which the planner made this physical one. */
    static Optional<LogicalPlan> linkOf(SparkPlan plan) {
        return Scala.optional(plan.logicalLink(), LogicalPlan.class);
    }
}
