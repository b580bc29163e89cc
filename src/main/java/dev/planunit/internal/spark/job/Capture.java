package dev.planunit.internal.spark.job;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.connect.ConnectPlans;
import dev.planunit.internal.spark.session.ActiveSession;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Plan;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SharedState;
import org.jspecify.annotations.Nullable;

/** Runs a job and collects the plan of each action and write, in the order in which they start. */
public class Capture extends Watch {
    private static final Duration THREAD_LIMIT = Duration.ofSeconds(60);

    /** A pool's thread could not tell which of two jobs on one session it works for, so they take turns. */
    private static final Map<SharedState, Semaphore> TURNS = Collections.synchronizedMap(new WeakHashMap<>());

    protected final SparkSession spark;
    private final List<Execution> executions = new CopyOnWriteArrayList<>();
    private final JobThreads threads = new JobThreads();

    public Capture(SparkSession spark) {
        super(requireClassic(spark));
        this.spark = spark;
    }

    private static SparkSession requireClassic(SparkSession spark) {
        if (spark == null) {
            throw new IllegalArgumentException("The session must not be null");
        } else if (ConnectPlans.isConnect(spark)) {
            throw new IllegalArgumentException("A Spark Connect session runs its queries on the server, out of"
                    + " PlanUnit's sight. Use a local session, or add the PlanListener to the server.");
        }
        return spark;
    }

    /** Use an instance once. */
    public final List<Plan> run(Runnable job) {
        listenTo(spark.sparkContext());
        Semaphore turn = isWithinCaptureOf(spark.sharedState())
                ? new Semaphore(1)
                : TURNS.computeIfAbsent(spark.sharedState(), sessions -> new Semaphore(1, true));
        turn.acquireUninterruptibly();
        ActiveSession active = new ActiveSession(spark, false);
        try {
            follow(job);
        } finally {
            active.close();
            turn.release();
        }
        return executions.stream()
                .flatMap(execution -> execution.plans().stream())
                .toList();
    }

    private void follow(Runnable job) {
        prepare();
        Throwable failure = null;
        open();
        threads.startMarking();
        try {
            job.run();
        } catch (Throwable e) {
            failure = e;
        }
        threads.stopMarking();
        List<String> busy = threads.await(THREAD_LIMIT, failure != null);
        if (!busy.isEmpty()) {
            abandon();
            throw new IllegalStateException(
                    "The job returned, but its threads were still at work " + THREAD_LIMIT.toSeconds()
                            + " seconds later: " + Words.list(busy) + ". Let the job wait for them.",
                    failure);
        }
        close();
        conclude(failure);
    }

    /** Called before the job. If it throws, it must leave nothing to undo. */
    protected void prepare() {}

    /** Called after the job and its threads, with what the job threw. */
    protected void conclude(@Nullable Throwable failure) {
        if (failure != null) {
            throw Reflect.rethrow(failure);
        }
    }

    /** Called instead of {@link #conclude} if threads of the job do not end. */
    protected void abandon() {
        close();
    }

    @Override
    protected void started(Execution execution) {
        if (execution.isRoot()) {
            executions.add(execution);
            threads.noteHelper();
        }
    }
}
