package dev.planunit.internal.spark.hooks;

import dev.planunit.internal.jvm.Jvm;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** Finds the tasks that wait for a thread in the JDK's pools and timers, whose fields are closed to reflection. */
final class Pools {
    private static final int TIMER_TASK_SCHEDULED = 1;

    /**
     * @param origin the class that holds its code
     * @param cancel null if it is due
     */
    record Task(
            Object identity,
            Class<?> origin,
            boolean periodic,
            @Nullable Runnable cancel) {}

    private Pools() {}

    /** Tries the fields out. On a JDK that has renamed one, every pool or timer would look empty. */
    static boolean findsWaitingTasks() {
        CompletableFuture<Thread> worker = new CompletableFuture<>();
        CompletableFuture<Thread> ticker = new CompletableFuture<>();
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        Timer timer = new Timer(true);
        try {
            pool.execute(new Probe(worker));
            timer.schedule(new Probe(ticker), 0);
            var unused = pool.schedule(new Probe(worker), 1, TimeUnit.DAYS);
            timer.schedule(new Probe(ticker), TimeUnit.DAYS.toMillis(1));
            return Stream.of(worker.join(), ticker.join())
                    .allMatch(thread -> waitingFor(thread, of(thread)).anyMatch(task -> task.origin == Pools.class));
        } finally {
            pool.shutdownNow();
            timer.cancel();
        }
    }

    /** A task that tells on which thread it runs. */
    private static final class Probe extends TimerTask {
        private final CompletableFuture<Thread> thread;

        Probe(CompletableFuture<Thread> thread) {
            this.thread = thread;
        }

        @Override
        public void run() {
            thread.complete(Thread.currentThread());
        }
    }

    /** No API leads from a thread to its pool. A pool's thread runs a Worker, which is an inner class of the pool. */
    static @Nullable ThreadPoolExecutor of(Thread thread) {
        Object worker =
                Runtime.version().feature() < 19 ? read(thread, "target") : read(read(thread, "holder"), "task");
        return read(worker, "this$0") instanceof ThreadPoolExecutor pool ? pool : null;
    }

    static Stream<Task> waitingFor(Thread thread, @Nullable ThreadPoolExecutor pool) {
        if (pool != null) {
            return Arrays.stream(pool.getQueue().toArray())
                    .filter(task -> !(task instanceof Future<?> future && future.isDone()))
                    .map(task -> task instanceof RunnableScheduledFuture<?> later
                                    && (later.isPeriodic() || later.getDelay(TimeUnit.NANOSECONDS) > 0)
                            ? new Task(task, origin(task), later.isPeriodic(), () -> later.cancel(false))
                            : new Task(task, origin(task), false, null));
        } else if (read(read(thread, "queue"), "queue") instanceof TimerTask[] tasks) {
            return Arrays.stream(tasks.clone())
                    .filter(task ->
                            task != null && Platform.getInt(task, timerOffset(task, "state")) == TIMER_TASK_SCHEDULED)
                    .map(task -> {
                        boolean periodic = Platform.getLong(task, timerOffset(task, "period")) != 0;
                        boolean due = !periodic && task.scheduledExecutionTime() <= System.currentTimeMillis();
                        return new Task(task, origin(task), periodic, due ? null : task::cancel);
                    });
        }
        return thread instanceof ForkJoinWorkerThread worker && worker.getPool().hasQueuedSubmissions()
                ? Stream.of(new Task(new Object(), Object.class, false, null))
                : Stream.empty();
    }

    /** A pool without a queue hands a task straight to a thread, which looks idle until the system lets it run. */
    static void letItTakeItsTask(Thread thread) {
        long waits = timesParked(thread);
        if (Arrays.stream(thread.getStackTrace())
                .anyMatch(frame -> frame.getMethodName().equals("getTask"))) {
            LockSupport.unpark(thread);
            while (thread.isAlive() && !isActive(thread) && timesParked(thread) == waits) {
                LockSupport.parkNanos(100_000);
            }
        }
    }

    @SuppressWarnings("deprecation") // Java 17 has no other way to a thread's id.
    private static long timesParked(Thread thread) {
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId());
        return info == null ? -1 : info.getWaitedCount();
    }

    static boolean isActive(Thread thread) {
        return EnumSet.of(Thread.State.RUNNABLE, Thread.State.BLOCKED).contains(thread.getState());
    }

    /** Looks through the JDK's wrappers. */
    private static Class<?> origin(Object task) {
        return Stream.of("callable", "task", "action", "fn")
                .map(field -> read(task, field))
                .filter(Objects::nonNull)
                .findFirst()
                .<Class<?>>map(Pools::origin)
                .orElse(task.getClass().getNestHost());
    }

    private static @Nullable Object read(@Nullable Object owner, String field) {
        long offset = owner == null ? -1 : offset(owner, field);
        return offset < 0 ? null : Platform.getObjectVolatile(owner, offset);
    }

    private static long timerOffset(TimerTask task, String field) {
        long offset = offset(task, field);
        Jvm.prove("read TimerTask." + field, () -> offset >= 0);
        return offset;
    }

    /** Negative if the JDK's part of the object has no such field. */
    private static long offset(Object owner, String name) {
        return Stream.<Class<?>>iterate(owner.getClass(), Objects::nonNull, Class::getSuperclass)
                .filter(type -> type.getName().startsWith("java.") && !type.isHidden())
                .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
                .filter(field -> field.getName().equals(name) && !Modifier.isStatic(field.getModifiers()))
                .findFirst()
                .map(RawFields::offset)
                .orElse(-1L);
    }
}
