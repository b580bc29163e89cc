package dev.planunit.internal.spark.read.operator;

import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.node.JoinNode;
import dev.planunit.internal.model.node.JoinOperand;
import dev.planunit.internal.model.node.UnknownNode;
import dev.planunit.internal.read.Expressions;
import dev.planunit.internal.read.OperatorCatalog;
import dev.planunit.internal.read.OperatorCatalog.Pruning;
import dev.planunit.internal.spark.compat.JoinView;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.read.query.LogicalPlans;
import dev.planunit.internal.spark.read.query.SizeEstimates;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Join.Side;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.HintInfo;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;

/** Reads a join, with the estimates and hints from which the planner chose its strategy. */
final class JoinReader {
    private static final Map<String, JoinStrategy> HINTS = Map.of(
            "BROADCAST", JoinStrategy.BROADCAST_HASH,
            "SHUFFLE_MERGE", JoinStrategy.SORT_MERGE,
            "SHUFFLE_HASH", JoinStrategy.SHUFFLED_HASH,
            "SHUFFLE_REPLICATE_NL", JoinStrategy.CARTESIAN_PRODUCT);

    private JoinReader() {}

    static Node read(ReadStep step) {
        JoinStrategy strategy = step.type().variant(JoinStrategy.class);
        List<Expression> leftKeys = step.expressions(JoinView.LEFT_KEYS);
        List<Expression> rightKeys = step.expressions(JoinView.RIGHT_KEYS);
        List<Expression> condition = Expressions.allOf(Expressions.concat(
                        OperatorCatalog.isAsOfJoin(step.type().name())
                                ? List.of(step.tree.expressions.read(step.get(JoinView.MATCH_CONDITION)))
                                : List.of(),
                        step.expressions(JoinView.CONDITION)))
                .stream()
                .toList();
        Operator operator = step.operator(Expressions.concat(leftKeys, rightKeys, condition));
        Join logical = LogicalPlans.linkOf(step.plan).orElse(null) instanceof Join link ? link : null;
        // A Cartesian product calls itself inner even where the author asked for a cross join.
        Object typed = strategy == JoinStrategy.CARTESIAN_PRODUCT && logical != null ? logical : step.plan;
        Optional<JoinType> type = JoinNode.parseType(JoinView.TYPE.of(typed).toString());
        if (type.isEmpty()) {
            return new UnknownNode(operator);
        }
        boolean builds = strategy.broadcasts() || strategy == JoinStrategy.SHUFFLED_HASH;
        return new JoinNode(
                operator,
                strategy,
                type.get(),
                operand(step, logical, 0, leftKeys),
                operand(step, logical, 1, rightKeys),
                condition.isEmpty() ? Optional.empty() : Optional.of(condition.get(0)),
                builds ? Optional.of(buildSide(step)) : Optional.empty(),
                strategy == JoinStrategy.BROADCAST_HASH && step.get(JoinView.IS_NULL_AWARE),
                JoinView.IS_SKEWED.find(step.plan).orElse(false));
    }

    /**
     * Whether a pruning subquery will deliver keys. An initial adaptive plan holds one for every candidate join, and
     * AQE drops it later unless it finds a broadcast to borrow or judges it worth a query of its own.
     */
    static boolean willPrune(SparkPlan subquery, ReadStep scan) {
        return !OperatorCatalog.ofClass(subquery.getClass()).is(Pruning.UNDECIDED)
                || !JoinView.PRUNES_ONLY_BY_BROADCAST.of(subquery)
                || findsBroadcast(subquery, scan);
    }

    /** Whether a join above the step broadcasts the very keys that an adaptive pruning subquery needs. */
    static boolean findsBroadcast(SparkPlan subquery, ReadStep step) {
        Set<Expression> needed = new HashSet<>(step.tree.expressions.readAll(JoinView.PRUNING_KEYS.of(subquery)));
        for (ReadStep above = step.parent; above != null; above = above.parent) {
            if (above.type().is(JoinStrategy.BROADCAST_HASH)) {
                var keys = buildSide(above) == Side.LEFT ? JoinView.LEFT_KEYS : JoinView.RIGHT_KEYS;
                if (needed.equals(new HashSet<>(above.expressions(keys)))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static Side buildSide(ReadStep join) {
        return join.get(JoinView.BUILD_SIDE).toString().equals("BuildLeft") ? Side.LEFT : Side.RIGHT;
    }

    private static JoinOperand operand(ReadStep step, @Nullable Join logical, int child, List<Expression> keys) {
        if (logical == null) {
            SparkPlan input = TreeView.children(step.plan, SparkPlan.class).get(child);
            return new JoinOperand(keys, SizeEstimates.of(step.tree.query, input), Optional.empty());
        }
        Optional<JoinStrategy> hint = Scala.optional(
                        child == 0 ? logical.hint().leftHint() : logical.hint().rightHint(), HintInfo.class)
                .flatMap(info -> Scala.optional(info.strategy(), Object.class))
                .map(strategy -> HINTS.get(TreeView.nameOf(strategy)));
        return new JoinOperand(
                keys, SizeEstimates.of(step.tree.query, child == 0 ? logical.left() : logical.right()), hint);
    }
}
