package dev.planunit.plan;

import dev.planunit.internal.text.Words;
import java.util.List;
import java.util.Optional;

/** Decides whether the absence of an operator from a plan says anything about the query. */
final class Evidence {
    private Evidence() {}

    static Optional<String> blindSpot(Plan plan, Class<? extends Node> kind) {
        for (Node node : plan.nodes(Node.class)) {
            if (node.mayHide(kind)) {
                return Optional.of(hiding(node));
            }
        }
        List<Input> inputs = plan.nodes(Input.class);
        boolean readsData = !plan.nodes(Scan.class).isEmpty()
                || inputs.stream()
                        .anyMatch(input -> input.kind() == Input.Kind.RANGE || input.kind() == Input.Kind.RDD);
        if (readsData) {
            return Optional.empty();
        } else if (inputs.isEmpty()) {
            return Optional.of("the statement runs no query");
        } else if (inputs.stream().anyMatch(input -> input.kind() == Input.Kind.EMPTY)) {
            return Optional.of("Spark found the result to be empty and reduced the plan to local rows");
        }
        List<TableName> tables = plan.context().tables().orElse(List.of());
        if (!tables.isEmpty()) {
            return Optional.of("Spark reduced the plan to local rows without scanning "
                    + Words.list(
                            tables.stream().map(TableName::label).distinct().toList()));
        }
        return plan.nodes(Node.class).stream().allMatch(Evidence::isRowWise)
                ? Optional.of("Spark reduced the plan to local rows, as it does with an in-memory DataFrame")
                : Optional.empty();
    }

    private static boolean isRowWise(Node node) {
        return node instanceof Input
                || node instanceof Project
                || node instanceof Filter
                || node instanceof Limit
                || node instanceof Union
                || node instanceof Cache
                || node instanceof Write;
    }

    private static String hiding(Node node) {
        if (node.gap().isPresent()) {
            return node.gap().get();
        } else if (node instanceof Input) {
            return "the plan starts from an RDD, which hides the query and shuffles that made it";
        } else if (node instanceof Cache) {
            return "the plan does not show how the cache is filled";
        } else if (node instanceof Write) {
            return node.name() + " plans its work only when it runs; use Plans.capture";
        } else if (node instanceof UnknownOperator) {
            return "PlanUnit does not know the operator " + node.name();
        }
        return "the text does not show all that " + node.name()
                + " computes; use the output of explain(\"formatted\") with a high spark.sql.debug.maxToStringFields";
    }
}
