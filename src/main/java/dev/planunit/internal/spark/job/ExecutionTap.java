package dev.planunit.internal.spark.job;

import dev.planunit.internal.spark.compat.Reflect;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.AsyncEventQueue;
import org.apache.spark.scheduler.LiveListenerBus;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogEvent;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;

/**
 * Hears of each SQL execution on the thread that runs it, after planning and before any work.
 *
 * <p>An ordinary listener hears later, on another thread, and loses events when its queue is full. It could neither
 * tell whose query it is nor stop it. The bus hands events to its queues directly, so this is a queue that keeps none.
 */
final class ExecutionTap extends AsyncEventQueue {
    private final Map<Long, Execution> running = new ConcurrentHashMap<>();

    private ExecutionTap(SparkContext context, LiveListenerBus bus) {
        super("planunit", context.conf(), bus.metrics(), bus);
        // The bus discards a queue that has no listener.
        addListener(new SparkListener() {});
    }

    static void install(SparkContext context) {
        LiveListenerBus bus = context.listenerBus();
        synchronized (bus) {
            List<?> queues = (List<?>) Reflect.call(bus, "queues");
            if (queues.stream().noneMatch(ExecutionTap.class::isInstance)) {
                Reflect.run(queues, "add", 0, new ExecutionTap(context, bus));
            }
        }
    }

    @Override
    public void post(SparkListenerEvent event) {
        if (event instanceof SparkListenerSQLExecutionStart start) {
            started(start);
        } else if (event instanceof SparkListenerSQLExecutionEnd end) {
            Execution execution = running.remove(end.executionId());
            if (execution != null) {
                execution.end(end.executionFailure().isEmpty());
            }
        } else if (event instanceof ExternalCatalogEvent
                && event.getClass().getName().endsWith("PreEvent")) {
            Watch.ofThisThread().forEach(Watch::beforeCatalogChange);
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
        List<Watch> watches = root != null ? root.watches() : Watch.of(Execution.sessionOf(query));
        if (!watches.isEmpty() && isPlanned(query)) {
            Execution execution = new Execution(
                    start.executionId(), query, root == null ? null : root.innermostOnThisThread(), watches);
            running.put(start.executionId(), execution);
            execution.start();
        }
    }

    /** Spark 4 also announces a query that failed in analysis. It keeps that failure, so the query cannot run. */
    private static boolean isPlanned(QueryExecution query) {
        try {
            return query.executedPlan() != null;
        } catch (Exception e) {
            return false;
        }
    }

    @Override
    public void start(SparkContext context) {}

    @Override
    public void stop() {}
}
