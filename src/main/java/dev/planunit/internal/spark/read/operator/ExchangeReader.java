package dev.planunit.internal.spark.read.operator;

import dev.planunit.internal.analysis.RowChanges;
import dev.planunit.internal.model.node.ShuffleReadNode;
import dev.planunit.internal.model.node.UnknownNode;
import dev.planunit.internal.spark.compat.CommandView;
import dev.planunit.internal.spark.compat.OperatorView;
import dev.planunit.internal.spark.compat.QueryView;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.plan.Exchange.Origin;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Node;
import java.util.List;
import java.util.OptionalInt;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionByExpression;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.plans.physical.RangePartitioning;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.connector.distributions.UnspecifiedDistribution;
import org.apache.spark.sql.connector.write.RequiresDistributionAndOrdering;
import org.apache.spark.sql.execution.datasources.v2.V2CommandExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeLike;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeLike;

/** Reads shuffles and broadcasts, also those of plug-ins that implement Spark's exchange traits. */
final class ExchangeReader {
    private ExchangeReader() {}

    static Node read(ReadStep step) {
        if (!(step.plan instanceof ShuffleExchangeLike shuffle)) {
            return step.plan instanceof BroadcastExchangeLike ? step.broadcast() : new UnknownNode(step.operator());
        }
        Partitioning partitioning = step.plan.outputPartitioning();
        List<Expression> keys = partitioning instanceof TreeNode
                ? step.tree.expressions.readAll(TreeView.CHILDREN.of(partitioning))
                : List.of();
        OptionalInt partitions = OptionalInt.of(partitioning.numPartitions());
        return step.shuffle(
                TreeView.nameOf(partitioning),
                keys,
                partitions,
                origin(step, shuffle),
                TreeView.nameOf(shuffle.shuffleOrigin()));
    }

    static Node shuffleRead(ReadStep step) {
        return new ShuffleReadNode(
                step.operator(),
                step.get(OperatorView.IS_COALESCED),
                step.get(OperatorView.IS_SKEWED),
                step.get(OperatorView.IS_LOCAL),
                OptionalInt.of(step.get(OperatorView.PARTITION_SPECS).size()));
    }

    private static Origin origin(ReadStep step, ShuffleExchangeLike shuffle) {
        String origin = TreeView.nameOf(shuffle.shuffleOrigin());
        if (!origin.startsWith("REPARTITION") && !origin.startsWith("REBALANCE")) {
            return Origin.REQUIRED;
        } else if (servesWrite(step) || followsMerge(step)) {
            // A V2 table asks for its distribution by adding the same operators that an author would.
            return Origin.WRITE;
        } else if (origin.startsWith("REBALANCE")) {
            return Origin.REBALANCE;
        }
        boolean byRange = step.plan.outputPartitioning() instanceof RangePartitioning;
        return byRange && comesFromOrderBy(step.tree.query) ? Origin.ORDER_BY : Origin.REPARTITION;
    }

    /** The optimizer turns a global sort under a local one into a repartition, which the analyzed plan then lacks. */
    private static boolean comesFromOrderBy(Query query) {
        return query.analyzedOperators().stream().anyMatch(plan -> plan instanceof Sort sort && sort.global())
                && query.analyzedOperators().stream()
                        .filter(RepartitionByExpression.class::isInstance)
                        .flatMap(plan -> QueryView.REPARTITION_KEYS.of(plan).stream())
                        .noneMatch(SortOrder.class::isInstance);
    }

    /** No author can put a repartition between a MERGE's clauses and its write. */
    private static boolean followsMerge(ReadStep shuffle) {
        return RowChanges.appliesClauses(shuffle.inputs.get(0));
    }

    private static boolean servesWrite(ReadStep shuffle) {
        ReadStep above = shuffle.parent;
        while (above != null && !(above.plan instanceof ShuffleExchangeLike || above.plan instanceof V2CommandExec)) {
            above = above.parent;
        }
        return above != null
                && CommandView.V2_WRITE.find(above.plan).orElse(null) instanceof RequiresDistributionAndOrdering write
                && !(write.requiredDistribution() instanceof UnspecifiedDistribution);
    }
}
