package dev.planunit.internal.spark.job;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.spark.hooks.Owner.Reach;
import dev.planunit.internal.spark.session.SharedContext;
import dev.planunit.plan.Plan;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.util.QueryExecutionListener;
import org.jspecify.annotations.Nullable;

/** Collects the plans of a test that knows nothing of PlanUnit, and may not even have started Spark yet. */
public final class Observation extends Watch {
    private static final String LISTENERS = "spark.sql.queryExecutionListeners";

    private final List<Execution> executions = new CopyOnWriteArrayList<>();
    private final Undo end = new Undo();

    private Observation(@Nullable SparkSession spark, boolean alone) {
        // A thread that a test starts may belong to a pool that goes on to work for another test.
        super(spark, alone || spark == null ? Reach.STARTED_THREADS : Reach.SESSION);
    }

    /**
     * Starts on this thread, and must be finished on it.
     *
     * @param spark the session that only this test uses, if one is known
     * @param alone whether no other test runs meanwhile
     */
    public static Observation start(@Nullable SparkSession spark, boolean alone) {
        Observation observation = new Observation(spark, alone);
        observation.end.add(Jvm.share(LISTENERS, Observation::announce));
        observation.end.add(observation.open());
        observation.listenToRunningContexts();
        return observation;
    }

    public void finish() {
        end.run();
    }

    public List<Plan> plans() {
        return executions.stream()
                .flatMap(execution -> execution.plans().stream())
                .toList();
    }

    @Override
    protected void started(Execution execution) {
        if (execution.isRoot()) {
            executions.add(execution);
        }
    }

    private void listenToRunningContexts() {
        SharedContext.running().forEach(context -> end.add(listenTo(context)));
    }

    /** A context that starts during a test takes its settings from the system properties. */
    private static void announce(Undo undo) {
        String former = System.getProperty(LISTENERS);
        System.setProperty(LISTENERS, (former == null ? "" : former + ",") + LateContext.class.getName());
        undo.add(() -> System.getProperties().compute(LISTENERS, (key, value) -> former));
    }

    /** Spark creates one for each session, before its first query. */
    public static final class LateContext implements QueryExecutionListener {
        public LateContext() {
            all(Observation.class).forEach(Observation::listenToRunningContexts);
        }

        @Override
        public void onSuccess(String action, QueryExecution query, long nanos) {}

        @Override
        public void onFailure(String action, QueryExecution query, Exception failure) {}
    }
}
