package dev.planunit.internal.spark.session;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SharedState;
import org.apache.spark.util.ShutdownHookManager;
import org.apache.spark.util.Utils;
import scala.Option;

/** The JVM's one SparkContext. While PlanUnit's sessions use it, a job's {@code spark.stop()} leaves it running. */
final class SharedContext extends SparkContext {
    /** More than one, since on one core Spark plans no shuffle over a range. */
    static final int PARALLELISM = 2;

    private static final AtomicInteger USERS = new AtomicInteger();
    private static final Set<SharedState> OURS =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private SharedContext(SparkConf conf) {
        super(conf);
    }

    /** The running context, whoever started it, or a new one. Pair it with {@link #release}. */
    static synchronized SparkContext acquire() {
        JvmFlags.require();

        Option<SparkContext> running = SparkContext$.MODULE$.getActive();
        SparkContext context = running.isDefined() && !running.get().isStopped() ? running.get() : start();
        USERS.incrementAndGet();
        return context;
    }

    static void release() {
        USERS.decrementAndGet();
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
                // Nobody reads the history of jobs, and it would grow with every test.
                .setIfMissing("spark.ui.retainedJobs", "10")
                .setIfMissing("spark.ui.retainedStages", "10");
        warmup.continueWithCatalyst();
        try {
            SparkContext context = new SharedContext(conf);
            // The other thread has more to do, and every session needs the file systems.
            FileSystem.getLocal(context.hadoopConfiguration());
            return context;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            warmup.await();
        }
    }

    @Override
    public void stop(int exitCode) {
        if (USERS.get() == 0 || ShutdownHookManager.inShutdown()) {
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
