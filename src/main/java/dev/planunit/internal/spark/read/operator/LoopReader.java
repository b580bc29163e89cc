package dev.planunit.internal.spark.read.operator;

import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.node.ExchangeNode;
import dev.planunit.internal.model.node.UnionNode;
import dev.planunit.internal.model.node.UnknownNode;
import dev.planunit.internal.spark.compat.OperatorView;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.plan.Codegen;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import java.util.List;
import java.util.OptionalInt;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.LogicalRDD;
import scala.runtime.AbstractPartialFunction;

/**
 * Reads a recursive CTE. Spark holds its two parts as logical plans and plans each round when the one before has run,
 * so this plans the first round, and one later round on rows of unknown size.
 */
final class LoopReader {
    private static final String PREVIOUS_ROUND = "the previous round";

    private LoopReader() {}

    static Node read(ReadStep step) {
        if (step.tree.hasRun) {
            // Spark keeps neither the plans nor the metrics of the rounds that it ran.
            return new UnknownNode(step.operator());
        }
        LogicalPlan later = step.get(OperatorView.LOOP_RECURSION).transformWithSubqueries(new StandIn(step));
        List<Node> rounds = List.of(round(step, step.get(OperatorView.LOOP_ANCHOR)), round(step, later));
        return new UnionNode(step.builder(List.of()).children(rounds).build());
    }

    static boolean isPreviousRound(RDD<?> rows) {
        return PREVIOUS_ROUND.equals(rows.name());
    }

    /** Spark stores each round's rows through a round-robin shuffle. */
    private static Node round(ReadStep step, LogicalPlan query) {
        return new ExchangeNode(
                Operator.named("Exchange")
                        .children(List.of(step.tree.readSeparateQuery(query)))
                        .codegen(Fact.of(Codegen.BOUNDARY))
                        .build(),
                ExchangeKind.RoundRobinPartitioning,
                List.of(),
                OptionalInt.of(step.tree.query.conf().numShufflePartitions()),
                Exchange.Origin.REQUIRED);
    }

    /** Replaces the CTE's references to itself. */
    private static final class StandIn extends AbstractPartialFunction<LogicalPlan, LogicalPlan> {
        private final SparkSession spark;
        private final Long loopId;

        StandIn(ReadStep loop) {
            spark = loop.tree.query.session();
            loopId = loop.get(OperatorView.LOOP_ID);
        }

        @Override
        public boolean isDefinedAt(LogicalPlan plan) {
            return TreeView.nameOf(plan).equals("UnionLoopRef")
                    && OperatorView.LOOP_ID.of(plan).equals(loopId);
        }

        @Override
        public LogicalPlan apply(LogicalPlan reference) {
            var none = JavaSparkContext.fromSparkContext(spark.sparkContext()).<Row>emptyRDD();
            LogicalRDD rows = (LogicalRDD) spark.createDataFrame(none, reference.schema())
                    .queryExecution()
                    .analyzed();
            rows.rdd().setName(PREVIOUS_ROUND);
            var own = TreeView.OUTPUT.of(rows);
            var wanted = TreeView.OUTPUT.of(reference);
            return (LogicalPlan) rows.mapExpressions(column -> wanted.get(own.indexOf(column)));
        }
    }
}
