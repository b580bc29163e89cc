package dev.planunit.internal.why;

import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Subquery;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Follows rows upwards through a plan. */
public final class Flow {
    private Flow() {}

    /** The operators above the node, nearest first, up to the top of its query or subquery. */
    public static List<Node> above(Plan plan, Node node) {
        List<Node> path = new ArrayList<>();
        for (Node step = node; !(step instanceof Subquery) && plan.parent(step).isPresent(); path.add(step)) {
            step = plan.parent(step).get();
        }
        return path;
    }

    /** The given nodes and all operators that their rows reach. Reuse is followed; a subquery's rows end with it. */
    public static Set<Node> from(Plan plan, List<? extends Node> sources) {
        Set<Node> reached = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Node> open = new ArrayDeque<>(sources);
        while (!open.isEmpty()) {
            Node node = open.pop();
            if (reached.add(node) && !(node instanceof Subquery)) {
                plan.parent(node).ifPresent(open::push);
                open.addAll(plan.reusesOf(node));
            }
        }
        return reached;
    }
}
