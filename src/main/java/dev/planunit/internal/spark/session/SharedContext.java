package dev.planunit.internal.spark.session;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.spark.compat.SessionView;
import dev.planunit.internal.spark.hooks.Call;
import dev.planunit.internal.spark.hooks.Patches;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.SparkEnv;
import org.apache.spark.scheduler.LiveListenerBus;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.internal.SharedState;
import org.apache.spark.util.ShutdownHookManager;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * The SparkContext of PlanUnit's sessions. It runs until the JVM ends, whatever a job's {@code spark.stop()} says.
 *
 * <p>Spark knows it as the active context only while it is in use: during a test class, a captured job or a step of a
 * query. In between, the project's other tests can start a context of their own, with their own master and extensions,
 * as they did without PlanUnit.
 */
public final class SharedContext extends SparkContext {
    /** More than one, since on one core Spark plans no shuffle over a range. */
    static final int PARALLELISM = 2;

    private final Set<SharedState> ours = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    private volatile boolean inUse;

    @SuppressWarnings("ThreadLocalUsage") // A JVM has one instance.
    private final ThreadLocal<@Nullable RunningQuery> runningQuery = new ThreadLocal<>();

    private record RunningQuery(@Nullable String idBefore, Runnable leave) {}

    private record Started(AtomicReference<@Nullable SharedContext> context) {}

    private SharedContext(SparkConf conf) {
        super(conf);
    }

    private static AtomicReference<@Nullable SharedContext> started() {
        return Jvm.part(Started.class, () -> new Started(new AtomicReference<>())).context;
    }

    /** Spark's active context, whoever started it, or else PlanUnit's. */
    static synchronized SparkContext get() {
        JvmFlags.require();
        return running().findFirst().orElseGet(SharedContext::start);
    }

    /** Spark's active context and PlanUnit's, as far as they exist. */
    public static Stream<SparkContext> running() {
        return Stream.of(active(), started().get()).filter(Objects::nonNull);
    }

    private static @Nullable SparkContext active() {
        Option<SparkContext> active = SparkContext$.MODULE$.getActive();
        return active.isDefined() && !active.get().stopped().get() ? active.get() : null;
    }

    /** If the context is PlanUnit's, makes Spark use it until the result is run. */
    static Runnable enter(SparkContext context) {
        return context instanceof SharedContext own ? Jvm.share(own, own::takeOver) : () -> {};
    }

    private void takeOver(Undo undo) {
        // Spark holds this lock while getOrCreate() starts a context for another thread.
        synchronized (SessionView.CONTEXT_LOCK.of(SparkContext$.MODULE$)) {
            if (active() == null) {
                SparkContext$.MODULE$.setActiveContext(this);
            }
            SparkEnv.set(env());
        }
        inUse = true;
        undo.add(() -> {
            inUse = false;
            SparkContext active = active();
            if (active == this) {
                SparkContext$.MODULE$.clearActiveContext();
            } else if (active != null) {
                SparkEnv.set(active.env());
            }
        });
    }

    /** Runs the action when a context other than PlanUnit's stops. */
    public static void whenStopped(SparkContext context, Runnable action) {
        if (context instanceof SharedContext) {
            return;
        }
        context.addSparkListener(new SparkListener() {
            @Override
            public void onApplicationEnd(SparkListenerApplicationEnd end) {
                action.run();
            }
        });
    }

    static void remember(SparkSession session) {
        if (session.sparkContext() instanceof SharedContext own) {
            own.ours.add(session.sharedState());
        }
    }

    private static SparkContext start() {
        Warmup warmup = new Warmup();
        try {
            QuietLogs.apply();
        } catch (NoClassDefFoundError e) {
            // The project has replaced Log4j, so it has its own logging configuration.
        }
        // Or Spark looks up the name of this machine, which can take seconds.
        Utils.setCustomHostname("localhost");
        SparkConf conf = new SparkConf()
                .setMaster("local[" + PARALLELISM + "]")
                .setAppName("PlanUnit")
                .set("spark.default.parallelism", String.valueOf(PARALLELISM))
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.driver.bindAddress", "127.0.0.1")
                .set("spark.ui.enabled", "false")
                .set("spark.ui.showConsoleProgress", "false")
                // A core-site.xml on the class path must not send a path without a scheme to the cluster.
                .setIfMissing("spark.hadoop.fs.defaultFS", "file:///")
                .setIfMissing("spark.metrics.staticSources.enabled", "false")
                .setIfMissing("spark.metrics.appStatusSource.enabled", "false")
                .setIfMissing("spark.metrics.executorMetricsSource.enabled", "false")
                // The cleaner asks whichever context is current, and would wait for minutes on one that has stopped.
                .set("spark.cleaner.referenceTracking.blocking", "false")
                // Nobody reads the history of jobs, and it would grow with every test.
                .setIfMissing("spark.ui.retainedJobs", "10")
                .setIfMissing("spark.ui.retainedStages", "10");
        warmup.continueWithCatalyst();
        try {
            SharedContext context = new SharedContext(conf);
            started().set(context);
            // The other thread has more to do, and every session needs the file systems.
            FileSystem.getLocal(context.hadoopConfiguration());
            return context;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            warmup.await();
        }
    }

    /** Only the UI would serve the metrics, and setting up their servlet loads Jetty and Jackson. No setting turns it off. */
    @Override
    public SparkEnv createSparkEnv(SparkConf conf, boolean isLocal, LiveListenerBus listenerBus) {
        SparkEnv env = super.createSparkEnv(conf, isLocal, listenerBus);
        Patches.removeMetricsServlet(env);
        Patches.useOwnBroadcastIds(env);
        return env;
    }

    /**
     * Spark sets a query's id when it starts and puts the earlier one back when it ends. That shows when the context is
     * in use by a session that Spark made itself, for {@code newSession()} or a stream.
     */
    @Override
    public void setLocalProperty(String key, @Nullable String value) {
        if (key.equals(SQLExecution.EXECUTION_ID_KEY())) {
            RunningQuery running = runningQuery.get();
            if (running == null && value != null && !value.equals(getLocalProperty(key))) {
                runningQuery.set(new RunningQuery(getLocalProperty(key), enter(this)));
            } else if (running != null && Objects.equals(value, running.idBefore)) {
                runningQuery.remove();
                running.leave.run();
            }
        }
        super.setLocalProperty(key, value);
    }

    /** Spark's builder passes over the active session if its context has stopped, and so leaves PlanUnit's alone. */
    @Override
    public boolean isStopped() {
        boolean isAskedByOtherTestsBuilder = !inUse && Call.SESSION_BUILDER.isRunning();
        return super.isStopped() || isAskedByOtherTestsBuilder;
    }

    /** Each use of RDDs starts here. Another context that has stopped meanwhile has left Spark without an environment. */
    @Override
    public void assertNotStopped() {
        if (SparkEnv.get() == null) {
            SparkEnv.set(env());
        }
        super.assertNotStopped();
    }

    @Override
    public void stop(int exitCode) {
        if (ShutdownHookManager.inShutdown()) {
            super.stop(exitCode);
            return;
        }
        // A test that built its own session on this context expects the builder to give it a new one next time.
        if (isForeign(SparkSession.getActiveSession())) {
            CatalogSettings.end(SparkSession.active().sharedState());
            SparkSession.clearActiveSession();
        }
        if (isForeign(SparkSession.getDefaultSession())) {
            SparkSession.clearDefaultSession();
        }
    }

    private boolean isForeign(Option<SparkSession> session) {
        return session.isDefined()
                && session.get().sparkContext() == this
                && !ours.contains(session.get().sharedState());
    }
}
