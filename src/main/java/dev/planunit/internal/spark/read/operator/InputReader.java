package dev.planunit.internal.spark.read.operator;

import dev.planunit.internal.analysis.Evidence;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.node.InputNode;
import dev.planunit.internal.read.Sources;
import dev.planunit.internal.spark.compat.OperatorView;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.read.query.Checkpoints;
import dev.planunit.internal.spark.read.query.SizeEstimates;
import dev.planunit.plan.Input;
import dev.planunit.plan.Node;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.spark.Dependency;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.rdd.RDD;

/** Reads the leaves that are not tables. */
final class InputReader {
    private static final Set<String> READS_A_SOURCE = Set.of("FileScanRDD", "DataSourceRDD", "JDBCRDD");

    private InputReader() {}

    static Node read(ReadStep step) {
        Input.Kind kind = step.type().variant(Input.Kind.class);
        Operator.Builder operator = step.builder(step.output());
        if (kind == Input.Kind.RDD) {
            // Older Spark lines scan the one row of a query without FROM as an RDD.
            boolean oneRow = step.plan.nodeName().contains("OneRowRelation");
            RDD<?> rdd = (RDD<?>) step.get(OperatorView.INPUT_RDD);
            kind = oneRow ? Input.Kind.ONE_ROW : kindOf(rdd, operator);
            if (!step.tree.hasRun) {
                Checkpoints.queryOf(rdd).ifPresent(operator::filledBy);
            }
        }
        OptionalLong rows =
                switch (kind) {
                    case LOCAL_ROWS ->
                        OptionalLong.of(step.get(OperatorView.LOCAL_ROWS).size());
                    case RANGE -> OptionalLong.of(SizeEstimates.clamp(step.get(OperatorView.RANGE_SIZE)));
                    default -> Sources.rowsOf(kind);
                };
        boolean empty = kind == Input.Kind.LOCAL_ROWS && rows.getAsLong() == 0;
        if (kind == Input.Kind.LOCAL_ROWS
                && rows.getAsLong() == 1
                && MetadataAnswers.isOne(step.plan, step.tree.query)) {
            kind = Input.Kind.METADATA;
        }
        return new InputNode(operator.build(), empty ? Input.Kind.EMPTY : kind, rows);
    }

    /** A checkpoint is no round trip through the RDD API, but it hides its query just as well. */
    private static Input.Kind kindOf(RDD<?> top, Operator.Builder operator) {
        if (LoopReader.isPreviousRound(top)) {
            return Input.Kind.PREVIOUS_ROUND;
        } else if (isMicroBatch(top)) {
            return Input.Kind.RDD;
        }
        Deque<RDD<?>> open = new ArrayDeque<>(List.of(top));
        Set<Integer> seen = new HashSet<>();
        while (!open.isEmpty()) {
            RDD<?> rdd = open.pop();
            if (OperatorView.CHECKPOINT.of(rdd).isPresent()) {
                operator.truncation(Evidence.CHECKPOINT);
                continue;
            } else if (READS_A_SOURCE.contains(TreeView.nameOf(rdd))) {
                return Input.Kind.RDD_OF_QUERY;
            }
            for (Object held : OperatorView.RDD_DEPENDENCIES.of(rdd)) {
                Dependency<?> dependency = (Dependency<?>) held;
                if (dependency instanceof ShuffleDependency) {
                    return Input.Kind.RDD_OF_QUERY;
                } else if (seen.add(dependency.rdd().id())) {
                    open.push(dependency.rdd());
                }
            }
        }
        return Input.Kind.RDD;
    }

    /** Spark hands a micro-batch to foreachBatch as its rows, without converting them. It has a plan of its own. */
    private static boolean isMicroBatch(RDD<?> rows) {
        return TreeView.nameOf(rows).equals("SQLExecutionRDD")
                && rows.creationSite().longForm().contains("DataStreamWriter");
    }
}
