package dev.planunit.internal.analysis;

import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.read.OperatorCatalog;
import dev.planunit.internal.read.OperatorKind;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Cache;
import dev.planunit.plan.Engine;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Input;
import dev.planunit.plan.Join;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Node;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Project;
import dev.planunit.plan.Scan;
import dev.planunit.plan.TableName;
import dev.planunit.plan.Union;
import dev.planunit.plan.UnknownOperator;
import dev.planunit.plan.Write;
import java.util.List;
import java.util.Optional;

/** Decides whether the absence of an operator from a plan says anything about the query. */
public final class Evidence {

    public static final String CHECKPOINT =
            "the plan starts from a checkpoint, which hides the scans and shuffles that filled it; check the Dataset before checkpoint(), or the job with Plans.capture";

    private Evidence() {}

    /** Whether operators of this kind may run within the node without showing in the plan. */
    public static boolean mayHide(Node node, Class<? extends Node> kind) {
        boolean truncated = Operator.of(node).truncation().isPresent();
        if (node instanceof UnknownOperator) {
            return OperatorCatalog.mayBe(node.name(), node.children().size(), kind);
        } else if (node instanceof Cache) {
            return node.children().isEmpty();
        } else if (node instanceof Write write) {
            return !write.complete();
        } else if (node instanceof Input input) {
            // A plan text does not show an RDD's lineage.
            return input.kind() == Input.Kind.RDD_OF_QUERY || truncated;
        } else if (node instanceof Scan) {
            // A name that a text cut short may be that of any table.
            return kind == Scan.class && truncated;
        }
        // A UDF may sit in the part of a list that a text cut off.
        return kind == OpaqueCode.class
                && node.expressions().stream().anyMatch(part -> part.contains(Expression.Kind.UNKNOWN));
    }

    /**
     * Why finding no operator of this kind would prove nothing, as a clause; empty if the plan can be trusted on that.
     * A check that something is absent, or occurs at most so often, fails on a blind spot.
     */
    public static Optional<String> blindSpot(Plan plan, Class<? extends Node> kind) {
        for (Node node : plan.nodes(Node.class)) {
            if (mayHide(node, kind)) {
                return Optional.of(hiding(node));
            }
        }
        List<Input> inputs = plan.nodes(Input.class);
        boolean readsData = readsTables(plan)
                || inputs.stream()
                        .anyMatch(input -> input.kind() == Input.Kind.RANGE || input.kind() == Input.Kind.RDD);
        if (readsData) {
            return kind == Join.class || kind == Exchange.class ? EmptySelections.underAJoin(plan) : Optional.empty();
        } else if (inputs.isEmpty()) {
            return Optional.of("the statement runs no query");
        } else if (inputs.stream().anyMatch(input -> input.kind() == Input.Kind.EMPTY)) {
            return Optional.of("Spark found the result to be empty and reduced the plan to local rows");
        }
        List<TableName> tables = QueryFacts.of(plan).tables().orElse(List.of());
        if (!tables.isEmpty()) {
            return Optional.of("Spark reduced the plan to local rows without scanning "
                    + Words.list(
                            tables.stream().map(TableName::label).distinct().toList()));
        }
        return plan.nodes(Node.class).stream().allMatch(Evidence::isRowWise)
                ? Optional.of("Spark reduced the plan to local rows, as it does with an in-memory DataFrame")
                : Optional.empty();
    }

    /** Whether it scans a declared table, or reads a checkpoint of one. */
    public static boolean readsDeclaredTable(Plan plan) {
        return PlanAnalysis.of(plan)
                .answer(
                        Evidence.class,
                        same -> plan.nodes(Scan.class).stream()
                                        .anyMatch(scan -> scan.table().sizeDeclared())
                                || checkpointQueries(plan).stream().anyMatch(Evidence::readsDeclaredTable));
    }

    /** The job's earlier queries whose checkpoints the plan reads. */
    public static List<Plan> checkpointQueries(Plan plan) {
        return plan.nodes(Input.class).stream()
                .flatMap(input -> Operator.of(input).filledBy().stream())
                .toList();
    }

    /** Whether it scans a table, or needs only a table's metadata, as for a count or a DELETE of whole partitions. */
    public static boolean readsTables(Plan plan) {
        return !plan.nodes(Scan.class).isEmpty()
                || plan.nodes(Input.class).stream().anyMatch(input -> input.kind() == Input.Kind.METADATA)
                || (plan.root() instanceof Write write
                        && write.children().isEmpty()
                        && write.statement().equals(Optional.of(Write.Statement.DELETE)));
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
        if (Operator.of(node).truncation().isPresent()) {
            return Operator.of(node).truncation().get();
        } else if (node instanceof Input) {
            return "the plan starts from an RDD, which hides the query and shuffles that made it";
        } else if (node instanceof Cache) {
            return "the plan does not show how the cache is filled";
        } else if (node instanceof Write) {
            return node.name() + " plans its work only when it runs; use Plans.capture";
        } else if (node instanceof UnknownOperator
                && node.engine() != Engine.SPARK
                && !OperatorCatalog.ofName(node.name()).is(OperatorKind.UNKNOWN)) {
            return "the arguments of " + node.name() + " are missing, or in a form that PlanUnit cannot read";
        } else if (node instanceof UnknownOperator) {
            return "PlanUnit does not know the operator " + node.name()
                    + OperatorCatalog.whyDeclined(node.name())
                            .map(why -> ", which " + why)
                            .orElse("");
        }
        return "the text does not show all that " + node.name()
                + " computes; use the output of explain(\"formatted\") with a high spark.sql.debug.maxToStringFields";
    }
}
