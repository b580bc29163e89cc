package dev.planunit.internal.spark.job;

import dev.planunit.plan.Plan;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.util.QueryExecutionListener;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Collects the plans of a test that knows nothing of PlanUnit, and may not even have started Spark yet. */
public final class Observation extends Watch {
    private static final String LISTENERS = "spark.sql.queryExecutionListeners";

    private static int observing;
    private static @Nullable String formerListeners;

    private final List<Execution> executions = new CopyOnWriteArrayList<>();
    private final boolean alone;

    private Observation(@Nullable SparkSession spark, boolean alone) {
        super(spark);
        this.alone = alone;
    }

    /**
     * Starts on this thread, and must be finished on it.
     *
     * @param spark the session that only this test uses, if one is known
     * @param alone whether no other test runs meanwhile
     */
    public static Observation start(@Nullable SparkSession spark, boolean alone) {
        listenToRunningContext();
        announce(1);
        Observation observation = new Observation(spark, alone);
        observation.open();
        return observation;
    }

    public void finish() {
        close();
        announce(-1);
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

    @Override
    protected boolean followsThreadsAnywhere() {
        return alone || super.followsThreadsAnywhere();
    }

    /** Makes the context of this JVM report its executions, if there is one. */
    public static void listenToRunningContext() {
        Option<SparkContext> running = SparkContext$.MODULE$.getActive();
        if (running.isDefined()) {
            listenTo(running.get());
        }
    }

    /** A context that starts during a test takes its settings from the system properties. */
    private static synchronized void announce(int change) {
        if (observing == 0) {
            formerListeners = System.getProperty(LISTENERS);
            String own = LateContext.class.getName();
            System.setProperty(LISTENERS, formerListeners == null ? own : formerListeners + "," + own);
        }
        observing += change;
        if (observing == 0 && formerListeners == null) {
            System.clearProperty(LISTENERS);
        } else if (observing == 0) {
            System.setProperty(LISTENERS, formerListeners);
        }
    }

    /** Spark creates one for each session, before its first query. */
    public static final class LateContext implements QueryExecutionListener {
        public LateContext() {
            listenToRunningContext();
        }

        @Override
        public void onSuccess(String action, QueryExecution query, long nanos) {}

        @Override
        public void onFailure(String action, QueryExecution query, Exception failure) {}
    }
}
