package dev.planunit.internal.why;

import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Generate;
import dev.planunit.plan.Join;
import dev.planunit.plan.Node;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Project;
import dev.planunit.plan.Reuse;
import dev.planunit.plan.ShuffleRead;
import dev.planunit.plan.Sort;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Walks from an operator past those that do not matter to the question at hand. */
public final class Chains {
    private Chains() {}

    /** The nearest operator above the node that is not passed; empty at the top of the plan. */
    public static Optional<Node> above(Plan plan, Node node, Predicate<Node> passed) {
        Optional<Node> next = plan.parent(node);
        while (next.isPresent() && passed.test(next.get())) {
            next = plan.parent(next.get());
        }
        return next;
    }

    /** The node itself or the nearest one below it that is not passed, or that has no single input. */
    static Node from(Node node, Predicate<Node> passed) {
        Node next = node;
        while (next.children().size() == 1 && passed.test(next)) {
            next = next.children().get(0);
        }
        return next;
    }

    /** As {@link #from}, starting at the node's first input. */
    public static Node below(Node node, Predicate<Node> passed) {
        return node.children().isEmpty() ? node : from(node.children().get(0), passed);
    }

    /** Whether the operator only drops rows or computes columns. */
    public static boolean isRowWise(Node node) {
        return node instanceof Project || node instanceof Filter;
    }

    /** Whether the operator only moves or orders rows. */
    public static boolean isTransport(Node node) {
        return node instanceof Exchange || node instanceof ShuffleRead || node instanceof Sort;
    }

    public static boolean isPartialAggregate(Node node) {
        return node instanceof Aggregate aggregate && aggregate.step() == Aggregate.Step.PARTIAL;
    }

    /** Whether the operator runs user code, a parser or a regular expression for each row. */
    public static boolean isCostly(Node node) {
        return node instanceof OpaqueCode || !node.costlyCalls().isEmpty();
    }

    /** Whether the node puts out no more than the groups of aggregates. */
    public static boolean isGrouped(Node top) {
        Deque<Node> open = new ArrayDeque<>(List.of(top));
        while (!open.isEmpty()) {
            Node node = open.pop();
            if (node instanceof Reuse reuse) {
                open.push(reuse.original());
            } else if (node instanceof Join join && join.broadcastSide().isPresent()) {
                open.push(join.child(join.broadcastSide().get().other()));
            } else if (!(node instanceof Aggregate)) {
                if (node.children().isEmpty() || node instanceof Generate) {
                    return false;
                }
                node.children().forEach(open::push);
            }
        }
        return true;
    }
}
