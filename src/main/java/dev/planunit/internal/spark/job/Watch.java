package dev.planunit.internal.spark.job;

import dev.planunit.internal.spark.session.SharedStates;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SharedState;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Follows the executions of one job, and decides which ones are that job's: all on the thread that opened the watch,
 * and those on its session and the sessions made from it, on any thread that is not running another test.
 */
public abstract class Watch {
    private static final InheritableThreadLocal<@Nullable Watch> INNERMOST = new InheritableThreadLocal<>();
    private static final List<Watch> OPEN = new CopyOnWriteArrayList<>();
    private static final List<Watch> EVERYWHERE = new CopyOnWriteArrayList<>();

    private final Thread thread = Thread.currentThread();
    private final @Nullable Watch outer = INNERMOST.get();
    private final @Nullable SharedState sessions;

    /** @param spark null to follow threads alone */
    protected Watch(@Nullable SparkSession spark) {
        sessions = spark == null ? null : spark.sharedState();
    }

    /** Called before the execution does any work. Throwing prevents it. */
    protected abstract void started(Execution execution);

    protected void ended(Execution execution) {}

    /** Called before a table, database or function changes in a real catalog. */
    protected void beforeCatalogChange() {}

    /**
     * Whether it follows the threads that the job starts onto unrelated sessions. Such a thread may belong to a pool
     * that has gone on to work for another test.
     */
    protected boolean followsThreadsAnywhere() {
        return sessions == null;
    }

    /** Makes the context report its executions to watches. */
    public static void listenTo(SparkContext context) {
        ExecutionTap.install(context);
    }

    /** Starts following. Close it on the same thread. */
    protected final void open() {
        OPEN.add(this);
        INNERMOST.set(this);
    }

    /** Follows every execution of this JVM from now on. */
    protected final void openEverywhere() {
        EVERYWHERE.add(this);
    }

    protected final void close() {
        OPEN.remove(this);
        EVERYWHERE.remove(this);
        if (INNERMOST.get() == this) {
            INNERMOST.set(outer);
        }
    }

    /** The watches of whatever job this thread is working for, outermost first. */
    public static List<Watch> ofThisThread() {
        if (OPEN.isEmpty()) {
            return List.of();
        }
        Option<SparkSession> active = SparkSession.getActiveSession();
        return of(active.isDefined() ? active.get() : null);
    }

    /** The watches that an execution of this thread on this session belongs to, outermost first. */
    public static List<Watch> of(@Nullable SparkSession spark) {
        List<Watch> inherited = new ArrayList<>();
        for (Watch watch = INNERMOST.get(); watch != null; watch = watch.outer) {
            inherited.add(watch);
        }
        Object shared = spark == null ? null : SharedStates.ifBuilt(spark);
        List<Watch> found = new ArrayList<>(EVERYWHERE);
        for (Watch watch : OPEN) {
            boolean sameSessions = shared != null && watch.sessions == shared;
            boolean reached = sameSessions || (inherited.contains(watch) && watch.followsThreadsAnywhere());
            if (watch.thread == Thread.currentThread() || (reached && !runsAnotherTest())) {
                found.add(watch);
            }
        }
        return found;
    }

    /** Whether the thread runs within a capture on these sessions, or was started within one. */
    static boolean isWithinCaptureOf(SharedState sessions) {
        for (Watch watch = INNERMOST.get(); watch != null; watch = watch.outer) {
            if (watch instanceof Capture && watch.sessions == sessions && OPEN.contains(watch)) {
                return true;
            }
        }
        return false;
    }

    /** A worker of JUnit's pool that waits within a test may steal the task of a job's parallel stream. */
    private static boolean runsAnotherTest() {
        return StackWalker.getInstance()
                .walk(frames -> frames.map(StackWalker.StackFrame::getClassName)
                        .takeWhile(name -> !name.equals("java.util.concurrent.ForkJoinTask"))
                        .anyMatch(name -> name.startsWith("org.junit.platform.engine.")
                                || name.startsWith("org.junit.jupiter.engine.")));
    }
}
