package dev.planunit.internal.spark.job;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.connect.ConnectPlans;
import dev.planunit.internal.spark.hooks.JobThreads;
import dev.planunit.internal.spark.hooks.Owner.Reach;
import dev.planunit.internal.spark.read.operator.ShuffleSpills;
import dev.planunit.internal.spark.session.ActiveSession;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Plan;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SharedState;
import org.jspecify.annotations.Nullable;

/** Runs a job and collects the plan of each action and write, in the order in which they start. */
public class Capture extends Watch {
    /** A pool's thread could not tell which of two jobs on one session it works for, so they take turns. */
    private record Turns(Map<SharedState, Semaphore> bySessions) {}

    protected final SparkSession spark;
    private final boolean holdsThreads;
    private final List<Execution> executions = new CopyOnWriteArrayList<>();
    private final Undo checkpoints = new Undo();

    public Capture(SparkSession spark) {
        this(spark, Reach.SESSION);
    }

    protected Capture(SparkSession spark, Reach reach) {
        super(requireClassic(spark), reach);
        this.spark = spark;
        this.holdsThreads = reach == Reach.UNCLAIMED_THREADS;
    }

    /** Whether this thread is running a job on the session. */
    public static boolean isRunningOn(SparkSession spark) {
        return !of(Capture.class, spark).isEmpty();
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
        Semaphore turn = isWithin(Capture.class, spark)
                ? new Semaphore(1)
                : Jvm.part(Turns.class, () -> new Turns(Collections.synchronizedMap(new WeakHashMap<>())))
                        .bySessions
                        .computeIfAbsent(spark.sharedState(), sessions -> new Semaphore(1, true));
        turn.acquireUninterruptibly();
        try (ActiveSession unused = new ActiveSession(spark, false)) {
            follow(job);
        } finally {
            turn.release();
        }
        return executions.stream()
                .flatMap(execution -> execution.plans().stream())
                .toList();
    }

    private void follow(Runnable job) {
        JobThreads threads = new JobThreads(holdsThreads, classLoader());
        Undo hooks = Undo.of(undo -> {
            undo.add(listenTo(spark.sparkContext()));
            undo.add(checkpoints);
            undo.add(ShuffleSpills.follow(spark.sparkContext()));
            prepare(undo);
            undo.add(open());
        });
        Throwable failure = null;
        Runnable unmark = threads.mark();
        try {
            job.run();
        } catch (Throwable e) {
            failure = e;
        }
        unmark.run();
        Set<Thread> busy = threads.await();
        afterJob();
        // What these threads do from now on would otherwise be done for real.
        Set<Thread> held = holdsThreads ? busy : Set.of();
        outlast(held);
        try {
            conclude(failure);
        } finally {
            if (held.isEmpty()) {
                hooks.run();
            } else {
                threads.whenDone(hooks);
            }
        }
        if (!busy.isEmpty()) {
            throw new IllegalStateException("The job returned, but work is still running or scheduled on "
                    + Words.list(busy.stream().map(Thread::getName).sorted().toList())
                    + ". Let the job wait for it, or cancel it.");
        }
    }

    /** Where the job's threads look for classes. */
    protected ClassLoader classLoader() {
        return Thread.currentThread().getContextClassLoader();
    }

    /** How many plans the executions that have started give. */
    protected final int plansSoFar() {
        return executions.stream().mapToInt(Execution::planCount).sum();
    }

    /** Called before the job, to install what must stay as long as any of its threads is at work. */
    protected void prepare(Undo hooks) {}

    /** Called after the job and its threads, while this thread still works for it. It must not throw. */
    protected void afterJob() {}

    /** Called after that, with what the job threw. */
    protected void conclude(@Nullable Throwable failure) {
        if (failure != null) {
            throw Reflect.rethrow(failure);
        }
    }

    @Override
    protected void started(Execution execution) {
        execution.followCheckpoint(checkpoints);
        if (execution.isRoot()) {
            executions.add(execution);
        }
    }
}
