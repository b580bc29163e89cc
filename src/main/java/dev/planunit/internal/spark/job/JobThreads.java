package dev.planunit.internal.spark.job;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * The threads that a job starts. A thread inherits its context class loader, and unlike a thread-local that can be read
 * from outside, so an empty loader marks them.
 */
final class JobThreads {
    private static final Duration POLL = Duration.ofMillis(5);

    private final ClassLoader original = Thread.currentThread().getContextClassLoader();
    private final ClassLoader mark = new ClassLoader("planunit-job", original) {};

    void startMarking() {
        Thread.currentThread().setContextClassLoader(mark);
    }

    void stopMarking() {
        Thread.currentThread().setContextClassLoader(original);
    }

    /** Waits for the threads that would keep an application alive, and gives the names of those still at work. */
    List<String> await(Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        // Twice, since a pool's worker looks idle between two tasks.
        for (int quiet = 0; ; ) {
            List<Thread> threads = marked();
            List<String> busy = threads.stream()
                    .filter(thread -> !isIdle(thread))
                    .map(Thread::getName)
                    .toList();
            quiet = busy.isEmpty() ? quiet + 1 : 0;
            if (threads.isEmpty() || quiet == 2 || System.nanoTime() > deadline) {
                return busy;
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private List<Thread> marked() {
        Thread[] threads = new Thread[2 * Thread.activeCount() + 16];
        return Arrays.stream(threads, 0, Thread.enumerate(threads))
                .filter(thread -> !thread.isDaemon() && thread.getContextClassLoader() == mark)
                .toList();
    }

    private static boolean isIdle(Thread thread) {
        return thread.getState() != Thread.State.RUNNABLE
                && Arrays.stream(thread.getStackTrace())
                        .map(frame -> frame.getClassName() + "." + frame.getMethodName())
                        .anyMatch(method -> method.equals("java.util.concurrent.ThreadPoolExecutor.getTask")
                                || method.equals("java.util.TimerThread.mainLoop"));
    }
}
