package dev.planunit.internal.spark.dryrun;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a call of the job has missed the table or path that it reads, in which case its error says no more than
 * that. Spark checks paths on threads that it starts for the call, so those count for the thread that started them.
 */
final class MissedReads {
    private record Count(Thread owner, AtomicInteger misses) {}

    @SuppressWarnings("ThreadLocalUsage") // It ends with the dry run.
    private final ThreadLocal<@Nullable Count> counts = new InheritableThreadLocal<>();

    void add() {
        Count count = counts.get();
        if (count != null) {
            count.misses.incrementAndGet();
        }
    }

    /** Returns a test of whether this thread has missed a read since this call. */
    BooleanSupplier fromNow() {
        Count count = counts.get();
        if (count == null || count.owner != Thread.currentThread()) {
            count = new Count(Thread.currentThread(), new AtomicInteger());
            counts.set(count);
        }
        AtomicInteger misses = count.misses;
        int before = misses.get();
        return () -> misses.get() > before;
    }
}
