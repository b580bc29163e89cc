package dev.planunit.internal.why;

import dev.planunit.plan.Estimate;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Input;
import dev.planunit.plan.Join;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;

/** Tells Spark's real size estimates from those that it makes up. */
public final class Estimates {
    private Estimates() {}

    /** The size of a join's side as the planner saw it. */
    public static Fact<Long> bytes(Plan plan, Join join, Join.Side side) {
        return bytes(plan, join.child(side), join.operand(side).estimate());
    }

    /** The size of what the node puts out. */
    public static Fact<Long> bytes(Plan plan, Node node) {
        return bytes(plan, node, node.estimate());
    }

    private static Fact<Long> bytes(Plan plan, Node node, Fact<Estimate> estimate) {
        // For a source of unknown size Spark assumes 8 EB, and scales that by the width of the selected columns.
        if (estimate.isKnown() && estimate.value().bytes() > 1L << 53) {
            for (Node source : plan.nodesFeeding(node, Node.class)) {
                if (source instanceof Scan scan && !scan.table().volume().isKnown()) {
                    return Fact.unknown("Spark has no size for " + scan.table().name());
                } else if (source instanceof Input input
                        && (input.kind() == Input.Kind.RDD || input.kind() == Input.Kind.RDD_OF_QUERY)) {
                    return Fact.unknown("Spark has no size for an RDD");
                }
            }
        }
        return estimate.map(Estimate::bytes);
    }
}
