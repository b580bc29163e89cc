package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Node;
import dev.planunit.plan.Project;
import dev.planunit.plan.Subquery;

public record SubqueryNode(Operator operator, Subquery.Kind kind) implements Subquery, ModelNode {
    /** The kind of a subquery that is not for pruning, by what its plan computes. */
    public static Kind kindOfValue(Node plan) {
        Node top = plan;
        while (top instanceof Project) {
            top = top.children().get(0);
        }
        boolean bloom = top instanceof Aggregate aggregate
                && aggregate.functions().stream()
                        .anyMatch(function -> function.name().equals("bloom_filter_agg"));
        return bloom ? Kind.RUNTIME_FILTER : Kind.SCALAR;
    }
}
