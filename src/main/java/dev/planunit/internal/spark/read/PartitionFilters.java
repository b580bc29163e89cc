package dev.planunit.internal.spark.read;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.plan.Expression;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.DynamicPruningExpression;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * A scan's partition filters, split by when they apply.
 *
 * @param fixed the conditions that the query states
 * @param dynamicKeys the partition expressions that a join will prune
 * @param evaluable Catalyst's form of those conditions that need no subquery's result
 */
record PartitionFilters(List<Expression> fixed, List<Expression> dynamicKeys, List<Object> evaluable) {
    static PartitionFilters of(Step step, Object catalystFilters) {
        PartitionFilters split = new PartitionFilters(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (var filter : Scala.list(catalystFilters, org.apache.spark.sql.catalyst.expressions.Expression.class)) {
            Expression read = step.tree().expressions().read(filter);
            if (!(filter instanceof DynamicPruningExpression dynamic)) {
                split.fixed.add(read);
                if (!Subqueries.occurIn(filter)) {
                    split.evaluable.add(filter);
                }
            } else if (read.kind() == Expression.Kind.DYNAMIC_PRUNING
                    && willPrune((SparkPlan) Reflect.call(dynamic.child(), "plan"), step)) {
                split.dynamicKeys.addAll(read.children());
            }
        }
        return new PartitionFilters(
                List.copyOf(split.fixed), List.copyOf(split.dynamicKeys), List.copyOf(split.evaluable));
    }

    /**
     * Whether a pruning subquery will deliver keys. An initial adaptive plan holds one for every candidate join, and
     * AQE drops it later unless it finds a broadcast to borrow.
     */
    private static boolean willPrune(SparkPlan subquery, Step scan) {
        return !Step.typeOf(subquery).equals("SubqueryAdaptiveBroadcast")
                || !(Boolean) Reflect.call(subquery, "onlyInBroadcast")
                || JoinReader.findsBroadcast(subquery, scan);
    }
}
