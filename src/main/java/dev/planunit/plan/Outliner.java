package dev.planunit.plan;

import java.util.stream.Collectors;

/** Turns a plan into its outline. */
final class Outliner {
    private Outliner() {}

    static String outline(Plan plan) {
        return plan.nodes(Node.class).stream()
                .map(node -> headline(plan, node) + "\n")
                .collect(Collectors.joining());
    }

    static String headline(Plan plan, Node node) {
        return node instanceof Scan scan ? "Scan " + String.join(", ", plan.tableNames(scan)) : node.name();
    }
}
