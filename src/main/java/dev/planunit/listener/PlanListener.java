package dev.planunit.listener;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.spark.job.ApplicationWatch;
import dev.planunit.internal.text.Secrets;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.util.QueryExecutionListener;

/**
 * Records the outline and the findings of each action and write of an application, for the command line's {@code
 * diff}, {@code check} and {@code report}. A fault in it is printed and never fails the job.
 *
 * <pre>{@code
 * spark-submit --jars planunit-0.2.0.jar \
 *   --conf spark.sql.queryExecutionListeners=dev.planunit.listener.PlanListener \
 *   --conf spark.planunit.dir=plans job.py
 * }</pre>
 */
public final class PlanListener implements QueryExecutionListener {

    private static final class State {
        final Set<SparkContext> recorded = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    }

    /** Spark calls this for each session, before its first query. */
    public PlanListener() {
        try {
            SparkContext context = ApplicationWatch.context();
            if (state().recorded.add(context)) {
                record(context, new Recording(context.getConf()));
            }
        } catch (Exception | LinkageError e) {
            report(e);
        }
    }

    private static void record(SparkContext context, Recording recording) {
        context.addSparkListener(new SparkListener() {
            @Override
            public void onApplicationEnd(SparkListenerApplicationEnd end) {
                guarded(recording.records()::ended);
            }
        });
        Consumer<Throwable> faults = fault -> {
            report(fault);
            guarded(() -> recording
                    .records()
                    .missed("Not every plan was recorded: " + Objects.toString(fault.getMessage(), fault.toString())));
        };
        try {
            ApplicationWatch.start(context, recording::add, faults);
        } catch (RuntimeException | LinkageError e) {
            faults.accept(e);
        }
    }

    private static void guarded(Runnable write) {
        try {
            write.run();
        } catch (RuntimeException e) {
            report(e);
        }
    }

    private static void report(Throwable fault) {
        String cause = fault.getCause() == null ? "" : " (" + fault.getCause() + ")";
        System.err.println(Secrets.redact("PlanUnit could not record, and the job goes on: " + fault + cause));
    }

    // These two come late, from another thread, and not at all when Spark's queue is full or the application exits.

    @Override
    public void onSuccess(String action, QueryExecution query, long nanos) {}

    @Override
    public void onFailure(String action, QueryExecution query, Exception failure) {}

    private static State state() {
        return Jvm.part(State.class, State::new);
    }
}
