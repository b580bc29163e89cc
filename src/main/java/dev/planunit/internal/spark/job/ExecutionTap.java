package dev.planunit.internal.spark.job;

import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.hooks.Owner;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogEvent;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;

/** Tells the watches of each SQL execution on the thread that runs it, after planning and before any work. */
final class ExecutionTap implements Consumer<SparkListenerEvent> {
    private final Map<Long, Execution> running = new ConcurrentHashMap<>();

    @Override
    public void accept(SparkListenerEvent event) {
        if (event instanceof SparkListenerSQLExecutionStart start) {
            started(start);
        } else if (event instanceof SparkListenerSQLExecutionEnd end) {
            Execution execution = running.remove(end.executionId());
            if (execution != null) {
                execution.end(end.executionFailure().isEmpty());
            }
            if (end.executionFailure().isDefined() && end.qe() != null && isAnalyzed(end.qe())) {
                Owner.of(Watch.class, Execution.sessionOf(end.qe()))
                        .forEach(watch -> watch.failed(end.executionFailure().get()));
            }
        } else if (event instanceof ExternalCatalogEvent
                && event.getClass().getName().endsWith("PreEvent")) {
            Owner.of(
                            Watch.class,
                            Scala.optional(SparkSession.getActiveSession(), SparkSession.class)
                                    .orElse(null))
                    .forEach(Watch::beforeCatalogChange);
        }
    }

    private void started(SparkListenerSQLExecutionStart start) {
        QueryExecution query = SQLExecution.getQueryExecution(start.executionId());
        if (query == null) {
            return;
        }
        Execution root = start.rootExecutionId().isDefined()
                ? running.get((Long) start.rootExecutionId().get())
                : null;
        List<Watch> watches = root != null
                ? root.watches()
                : Owner.ofQuery(Watch.class, Execution.sessionOf(query), start.executionId());
        if (!watches.isEmpty() && isPlanned(query)) {
            Execution execution = new Execution(
                    start.executionId(), query, root == null ? null : root.innermostOnThisThread(), watches);
            running.put(start.executionId(), execution);
            execution.start();
        }
    }

    /** Spark 4 also announces a query that failed in analysis. It keeps that failure, so the query cannot run. */
    private static boolean isPlanned(QueryExecution query) {
        return succeeds(query::executedPlan);
    }

    private static boolean isAnalyzed(QueryExecution query) {
        return succeeds(query::analyzed);
    }

    private static boolean succeeds(Callable<?> phase) {
        try {
            return phase.call() != null;
        } catch (Exception e) {
            return false;
        }
    }
}
