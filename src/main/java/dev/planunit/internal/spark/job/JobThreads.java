package dev.planunit.internal.spark.job;

import dev.planunit.internal.spark.disk.Guards;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * The threads that a job starts. A thread inherits its context class loader, and unlike a thread-local that can be read
 * from outside, so an empty loader marks them.
 */
final class JobThreads {
    private static final Duration POLL = Duration.ofMillis(5);
    private static final String IDLE_POOL = "java.util.concurrent.ThreadPoolExecutor.getTask";

    private final ClassLoader original = Thread.currentThread().getContextClassLoader();
    private final ClassLoader mark = new ClassLoader("planunit-job", original) {};
    private final Set<Thread> helpers = ConcurrentHashMap.newKeySet();

    void startMarking() {
        Guards.cover(mark);
        Thread.currentThread().setContextClassLoader(mark);
    }

    void stopMarking() {
        Thread.currentThread().setContextClassLoader(original);
    }

    /** Notes that this thread runs a query of the job. */
    void noteHelper() {
        helpers.add(Thread.currentThread());
    }

    /**
     * Waits for the threads that would keep an application alive, and gives the names of those still at work.
     *
     * @param failed whether the job threw. It has then not waited for its futures and parallel streams, whose pools are
     *     of daemon threads, so their tasks count too
     */
    List<String> await(Duration limit, boolean failed) {
        if (failed) {
            all().filter(thread -> thread instanceof ForkJoinWorkerThread
                            && (isMarked(thread) || isWithin(thread.getStackTrace(), "org.apache.spark.sql.")))
                    .forEach(helpers::add);
        }
        long deadline = System.nanoTime() + limit.toNanos();
        // Twice, since a pool's worker looks idle between two tasks.
        for (int quiet = 0; ; ) {
            List<Thread> threads = Stream.concat(
                            all().filter(this::keepsAnApplicationAlive), failed ? helpers.stream() : Stream.empty())
                    .filter(thread -> thread != Thread.currentThread())
                    .distinct()
                    .toList();
            List<String> busy = threads.stream()
                    .filter(thread -> keepsAnApplicationAlive(thread) ? !isIdle(thread) : runsAPoolsTask(thread))
                    .map(Thread::getName)
                    .toList();
            quiet = busy.isEmpty() ? quiet + 1 : 0;
            if (threads.isEmpty() || quiet == 2 || System.nanoTime() > deadline) {
                return busy;
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private static Stream<Thread> all() {
        Thread[] threads = new Thread[2 * Thread.activeCount() + 16];
        return Arrays.stream(threads, 0, Thread.enumerate(threads));
    }

    private boolean isMarked(Thread thread) {
        return thread.getContextClassLoader() == mark;
    }

    private boolean keepsAnApplicationAlive(Thread thread) {
        return thread.isAlive() && !thread.isDaemon() && isMarked(thread);
    }

    private static boolean isIdle(Thread thread) {
        StackTraceElement[] stack = thread.getStackTrace();
        return thread.getState() != Thread.State.RUNNABLE && (isWithin(stack, IDLE_POOL) || waitsForATimer(stack));
    }

    /** A timer's task runs within the same loop, so only what is right above it tells. */
    private static boolean waitsForATimer(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .map(StackTraceElement::getClassName)
                .dropWhile(Object.class.getName()::equals)
                .limit(1)
                .anyMatch("java.util.TimerThread"::equals);
    }

    private static boolean runsAPoolsTask(Thread thread) {
        StackTraceElement[] stack = thread.getStackTrace();
        return isWithin(
                        stack,
                        "java.util.concurrent.ForkJoinTask.doExec",
                        "java.util.concurrent.ThreadPoolExecutor.runWorker")
                && !isWithin(stack, IDLE_POOL, "org.junit.platform.engine.");
    }

    private static boolean isWithin(StackTraceElement[] stack, String... prefixes) {
        return Arrays.stream(stack)
                .map(frame -> frame.getClassName() + "." + frame.getMethodName())
                .anyMatch(method -> Arrays.stream(prefixes).anyMatch(method::startsWith));
    }
}
