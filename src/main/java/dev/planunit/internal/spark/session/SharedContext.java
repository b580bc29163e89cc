package dev.planunit.internal.spark.session;

import dev.planunit.internal.spark.compat.Reflect;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.SparkEnv;
import org.apache.spark.metrics.MetricsConfig;
import org.apache.spark.scheduler.LiveListenerBus;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SharedState;
import org.apache.spark.util.ShutdownHookManager;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * The SparkContext of PlanUnit's sessions. It runs until the JVM ends, whatever a job's {@code spark.stop()} says.
 *
 * <p>Spark knows it as the active context only while a session uses it. In between, the project's other tests can
 * start a context of their own, with their own master and extensions, as they did without PlanUnit.
 */
final class SharedContext extends SparkContext {
    /** More than one, since on one core Spark plans no shuffle over a range. */
    static final int PARALLELISM = 2;

    private static final Set<SharedState> OURS =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private static @Nullable SharedContext started;
    private static int users;

    private SharedContext(SparkConf conf) {
        super(conf);
    }

    /** The running context, whoever started it, or a new one. Pair it with {@link #release}. */
    static synchronized SparkContext acquire() {
        JvmFlags.require();
        SparkContext running = started == null ? active() : resume(started);
        SparkContext context = running == null ? start() : running;
        users++;
        return context;
    }

    static synchronized void release() {
        if (--users == 0 && started != null && active() == started) {
            SparkContext$.MODULE$.clearActiveContext();
        }
    }

    private static @Nullable SparkContext active() {
        Option<SparkContext> active = SparkContext$.MODULE$.getActive();
        return active.isDefined() && !active.get().isStopped() ? active.get() : null;
    }

    private static @Nullable SparkContext resume(SharedContext own) {
        // Spark holds this lock while getOrCreate() starts a context for another thread.
        synchronized (Reflect.call(SparkContext$.MODULE$, "SPARK_CONTEXT_CONSTRUCTOR_LOCK")) {
            if (active() == null && !own.isStopped()) {
                SparkContext$.MODULE$.setActiveContext(own);
                SparkEnv.set(own.env());
            }
            return active();
        }
    }

    static void remember(SparkSession session) {
        OURS.add(session.sharedState());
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
                // Nobody reads the history of jobs, and it would grow with every test.
                .setIfMissing("spark.ui.retainedJobs", "10")
                .setIfMissing("spark.ui.retainedStages", "10");
        warmup.continueWithCatalyst();
        try {
            SharedContext context = new SharedContext(conf);
            started = context;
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
        if (Reflect.field(env.metricsSystem(), "metricsConfig") instanceof MetricsConfig metrics) {
            metrics.getInstance("driver").remove("sink.servlet.class");
        }
        return env;
    }

    @Override
    public void stop(int exitCode) {
        if (ShutdownHookManager.inShutdown()) {
            super.stop(exitCode);
            return;
        }
        // A test that built its own session on this context expects the builder to give it a new one next time.
        if (isForeign(SparkSession.getActiveSession())) {
            SparkSession.clearActiveSession();
        }
        if (isForeign(SparkSession.getDefaultSession())) {
            SparkSession.clearDefaultSession();
        }
    }

    private static boolean isForeign(Option<SparkSession> session) {
        return session.isDefined() && !OURS.contains(session.get().sharedState());
    }
}
