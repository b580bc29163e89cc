package dev.planunit.internal.spark.read.query;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.plan.Plan;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.RDDOperationScope;
import scala.Option;

/**
 * Knows which query filled each checkpoint of the running jobs. Spark cuts that link, but an RDD keeps the scope that its
 * thread had when it was made.
 */
public final class Checkpoints {
    private static final String SCOPE = "spark.rdd.scope";

    private final Map<String, Plan> queries = new ConcurrentHashMap<>();

    private Checkpoints() {}

    /** Gives the RDDs that this thread makes to the query, until the result is run. The job's end forgets the query. */
    public static Runnable fillBy(Plan query, SparkContext context, Undo jobsEnd) {
        String id = UUID.randomUUID().toString();
        queries().put(id, query);
        jobsEnd.add(() -> queries().remove(id));
        String former = context.getLocalProperty(SCOPE);
        context.setLocalProperty(SCOPE, new RDDOperationScope("checkpoint", Option.empty(), id).toJson());
        return () -> context.setLocalProperty(SCOPE, former);
    }

    public static Optional<Plan> queryOf(RDD<?> rows) {
        return Scala.optional(rows.scope(), RDDOperationScope.class)
                .flatMap(scope -> Scala.optional(scope.parent(), RDDOperationScope.class))
                .map(scope -> queries().get(scope.id()));
    }

    private static Map<String, Plan> queries() {
        return Jvm.part(Checkpoints.class, Checkpoints::new).queries;
    }
}
