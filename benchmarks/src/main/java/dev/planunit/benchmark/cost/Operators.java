package dev.planunit.benchmark.cost;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import scala.collection.JavaConverters;

/** Spark's physical operators, read without PlanUnit, which is what is being judged. */
final class Operators {
    private Operators() {}

    /** Parents before children, with subqueries, and what is reused only once. */
    static List<SparkPlan> of(SparkPlan root) {
        List<SparkPlan> operators = new ArrayList<>();
        collect(root, Collections.newSetFromMap(new IdentityHashMap<>()), operators);
        return operators;
    }

    /** The joins and shuffles, to check that the plan that is estimated is the one that ran. */
    static String shape(SparkPlan root) {
        return of(root).stream()
                .map(SparkPlan::nodeName)
                .filter(name -> name.matches(".*Join|CartesianProduct|Exchange"))
                .sorted()
                .collect(Collectors.joining(" "));
    }

    private static void collect(SparkPlan operator, Set<SparkPlan> seen, List<SparkPlan> operators) {
        if (operator instanceof ReusedExchangeExec || !seen.add(operator)) {
            return;
        }
        operators.add(operator);
        if (operator instanceof AdaptiveSparkPlanExec adaptive) {
            collect(adaptive.executedPlan(), seen, operators);
        } else if (operator instanceof QueryStageExec stage) {
            collect(stage.plan(), seen, operators);
        }
        JavaConverters.seqAsJavaList(operator.children()).forEach(child -> collect(child, seen, operators));
        JavaConverters.seqAsJavaList(operator.subqueries()).forEach(child -> collect(child, seen, operators));
    }
}
