package dev.planunit.internal.analysis.cost;

import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.operator.CacheCostRule;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Cache;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Reuse;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A job fills a cache once, although the plan of each query that reads it shows that work. In the job's totals these queries
 * pay equal shares, so that their order does not matter.
 */
public final class SharedCaches {
    public static final SharedCaches NONE = new SharedCaches(List.of());

    private final Map<Object, Integer> readers = new IdentityHashMap<>();
    private final Map<Node, Double> shares = new IdentityHashMap<>();

    public SharedCaches(List<Plan> job) {
        for (Plan plan : job) {
            plan.nodes(Cache.class)
                    .forEach(cache -> filled(plan, cache).ifPresent(id -> readers.merge(id, 1, Integer::sum)));
        }
        job.stream().filter(this::areReadBy).forEach(this::divide);
    }

    /** Whether the plan reads a cache that another query reads too. */
    public boolean areReadBy(Plan plan) {
        return plan.nodes(Cache.class).stream()
                .anyMatch(cache -> filled(plan, cache).map(readers::get).orElse(1) > 1);
    }

    /** The part of an operator's cost that its query pays. */
    public double shareOf(Node node) {
        return shares.getOrDefault(node, 1.0);
    }

    /** What a query whose cost is known adds to the job's total. */
    public Amount total(Plan plan, PlanCost cost, Measure measure) {
        return plan.nodes(Node.class).stream()
                .map(node -> cost.of(node).value().get(measure).times(shareOf(node)))
                .reduce(Amount.ZERO, Amount::plus);
    }

    private void divide(Plan plan) {
        PlanCost cost = PlanCost.of(plan);
        for (Node node : plan.nodes(Node.class)) {
            double own = shareOf(node);
            double below = filled(plan, node)
                    .map(readers::get)
                    .map(count -> 1.0 / count)
                    .orElse(own);
            node.children().forEach(child -> shares.put(child, below));
            node.subqueries().forEach(subquery -> shares.put(subquery, own));
            if (below != own && cost.of(node).isKnown()) {
                double storing = CacheCostRule.storingShare(
                        cost.of(node.children().get(0)).value().flow(),
                        cost.of(node).value().flow());
                shares.put(node, storing * below + (1 - storing) * own);
            }
        }
    }

    /** The cache that the node fills, if it is the plan's first use of one. */
    private static Optional<Object> filled(Plan plan, Node node) {
        return Operator.of(node)
                .cacheIdentity()
                .filter(id -> plan.runs(node) && !(node.children().get(0) instanceof Reuse));
    }
}
