package dev.planunit.internal.spark.job;

import dev.planunit.internal.spark.hooks.ListenerTap;
import dev.planunit.internal.spark.hooks.Owner;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Follows the executions of one job. {@link Owner} decides which ones those are. */
public abstract class Watch extends Owner {
    protected Watch(@Nullable SparkSession spark, Reach reach) {
        super(spark, reach);
    }

    /** Called before the execution does any work. Throwing prevents it. */
    protected abstract void started(Execution execution);

    protected void ended(Execution execution) {}

    /** Called when a query or command that Spark has analyzed fails, be it in planning or in running. */
    protected void failed(Throwable error) {}

    /** Called before a table, database or function changes in a real catalog. */
    protected void beforeCatalogChange() {}

    /** Makes the context report its executions to watches, until the result is run. */
    protected static Runnable listenTo(SparkContext context) {
        return ListenerTap.install(context, new ExecutionTap());
    }
}
