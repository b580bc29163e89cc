package dev.planunit.internal.spark.hooks;

import dev.planunit.internal.jvm.Caller;
import dev.planunit.internal.jvm.Jvm;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The work that a job leaves to other threads. A thread inherits its context class loader, and unlike a thread-local
 * that can be read from outside, so an empty loader marks those that the job starts. On all others, work counts if it
 * was not there before the job and is the project's code: libraries start threads that run for good.
 */
public final class JobThreads {
    private static final Duration POLL = Duration.ofMillis(5);
    private static final long LONG_WAIT = Duration.ofSeconds(60).dividedBy(POLL);
    private static final long SHORT_WAIT = Duration.ofSeconds(2).dividedBy(POLL);
    private static final Pattern PLATFORM = Pattern.compile("(java|jdk|sun|scala)\\.");
    private static final Pattern IDLE =
            Pattern.compile("java.util.concurrent.(ThreadPoolExecutor.getTask|ForkJoinPool.awaitWork)");
    private static final Pattern SPARK = Pattern.compile("org\\.(apache\\.spark|sparkproject)\\.");

    /**
     * @param identity equal for the same piece of work at another time
     * @param cancel null unless it is scheduled for later
     */
    private record Work(
            Thread thread, Object identity, @Nullable Runnable cancel) {}

    private final ClassLoader original = Thread.currentThread().getContextClassLoader();
    private final ClassLoader mark;
    private final Thread own = Thread.currentThread();
    private final boolean onAllThreads;
    private final Set<Object> earlier = new HashSet<>();
    private final ProjectClasses project;

    /** Unless {@code onAllThreads}, it follows only the new threads that would keep an application alive */
    public JobThreads(boolean onAllThreads, ClassLoader classes) {
        mark = new ClassLoader("planunit-job", classes) {};
        this.onAllThreads = onAllThreads;
        project = new ProjectClasses(mark, Caller.find().className());
        Jvm.prove("see the tasks that wait in pools and timers", Pools::findsWaitingTasks);
        for (Work work : work(threads())) {
            earlier.add(work.identity);
            if (work.cancel == null) {
                // A periodic task is not in its queue while it runs.
                earlier.add(poolOrTimer(work.thread));
            }
        }
    }

    /** Marks the threads that this one starts, until the result is run. */
    public Runnable mark() {
        Guards.cover(mark);
        Thread.currentThread().setContextClassLoader(mark);
        return () -> Thread.currentThread().setContextClassLoader(original);
    }

    /** Waits for work that is under way, cancels what is scheduled, and gives the threads that had work left. */
    public Set<Thread> await() {
        // Twice, since work can pass from a thread that has not been looked at to one that has.
        for (int round = 0, quiet = 0; ; round++) {
            List<Work> left = work(threads());
            List<Work> running =
                    left.stream().filter(work -> work.cancel == null).toList();
            quiet = running.isEmpty() ? quiet + 1 : 0;
            if (quiet == 2 || (quiet == 0 && round >= SHORT_WAIT && (round >= LONG_WAIT || !mayTakeLong(running)))) {
                left.stream()
                        .filter(work -> work.cancel != null && !Role.areTestsOverlapping())
                        .forEach(work -> Objects.requireNonNull(work.cancel).run());
                return left.stream().map(Work::thread).collect(Collectors.toSet());
            } else if (quiet == 0) {
                LockSupport.parkNanos(POLL.toNanos());
            }
        }
    }

    /** Runs the action once no thread has any more of the job's work: at once, or else on another thread. */
    public void whenDone(Runnable action) {
        if (IntStream.range(0, 2).allMatch(look -> work(threads()).isEmpty())) {
            action.run();
        } else {
            CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(() -> whenDone(action));
        }
    }

    /** An application would wait for its own threads, and the work may be that of another test. */
    private boolean mayTakeLong(List<Work> running) {
        return running.stream().map(Work::thread).anyMatch(this::keepsAnApplicationAlive) || Role.areTestsOverlapping();
    }

    private List<Thread> threads() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        ThreadGroup all = root;
        Thread[] threads = new Thread[2 * root.activeCount() + 16];
        return Arrays.stream(threads, 0, root.enumerate(threads))
                // The root group holds the JVM's own, some of which start late and show no stack.
                .filter(thread -> thread.getThreadGroup() != all)
                .filter(thread -> onAllThreads || keepsAnApplicationAlive(thread))
                .toList();
    }

    private boolean keepsAnApplicationAlive(Thread thread) {
        return !thread.isDaemon() && thread.getContextClassLoader() == mark;
    }

    private List<Work> work(Collection<Thread> threads) {
        List<Work> found = new ArrayList<>();
        for (Thread thread : threads) {
            ThreadPoolExecutor pool = Pools.of(thread);
            if (thread != own
                    && thread != Thread.currentThread()
                    && (pool == null
                            || !is(SPARK, pool.getThreadFactory().getClass().getName()))) {
                // The queue first, since a task moves from there to the thread.
                Pools.waitingFor(thread, pool)
                        .filter(task -> task.cancel() == null || mayBeTheJobs(task, thread))
                        .forEach(task -> found.add(new Work(thread, task.identity(), task.cancel())));
                running(thread, pool).ifPresent(identity -> found.add(new Work(thread, identity, null)));
            }
        }
        found.removeIf(work -> earlier.contains(work.identity));
        return found;
    }

    /** Libraries schedule periodic chores. A single task on a thread that the job started may wrap the job's code. */
    private boolean mayBeTheJobs(Pools.Task task, Thread thread) {
        boolean isProjects = project.contains(task.origin().getName());
        return task.periodic()
                ? isProjects && !earlier.contains(poolOrTimer(thread))
                : task.origin() != JobThreads.class && (isProjects || thread.getContextClassLoader() == mark);
    }

    private static Object poolOrTimer(Thread thread) {
        return Objects.requireNonNullElse(Pools.of(thread), thread);
    }

    /** What identifies the work that the thread is doing, if any. */
    private Optional<Object> running(Thread thread, @Nullable ThreadPoolExecutor pool) {
        if (pool != null && pool.getQueue() instanceof SynchronousQueue) {
            Pools.letItTakeItsTask(thread);
        }
        boolean wasActive = Pools.isActive(thread);
        List<StackTraceElement> stack = List.of(thread.getStackTrace());
        List<StackTraceElement> code = stack.stream()
                .filter(frame -> !is(PLATFORM, frame.getClassName()))
                .collect(Collectors.toList());
        Collections.reverse(code);
        boolean isAnothers = Role.of(stack.stream().map(StackTraceElement::getClassName)) != Role.UNKNOWN
                || (!code.isEmpty() && is(SPARK, code.get(0).getClassName()));
        if (!thread.isAlive() || (isAnothers && !keepsAnApplicationAlive(thread))) {
            return Optional.empty();
        }
        // A thread factory may have put the project's code around the loop of an idle worker.
        boolean isBetweenTasks =
                stack.stream().anyMatch(frame -> is(IDLE, frame.getClassName() + "." + frame.getMethodName()));
        Optional<StackTraceElement> task = code.stream()
                .filter(frame -> !isBetweenTasks)
                .filter(frame -> keepsAnApplicationAlive(thread) || project.contains(frame.getClassName()))
                .findFirst();
        if (task.isPresent() || stack.isEmpty()) {
            return Optional.of(List.of(thread, task.map(frame -> frame.getClassName() + frame.getMethodName())));
        }
        // It may be on its way to a task. A thread that waits for input is in a native method, and active too.
        boolean waitsForInput =
                stack.get(0).isNativeMethod() && !stack.get(0).getClassName().matches("java.lang.Object|.*Unsafe");
        return (wasActive || Pools.isActive(thread)) && !waitsForInput ? Optional.of(new Object()) : Optional.empty();
    }

    private static boolean is(Pattern prefix, String className) {
        return prefix.matcher(className).lookingAt();
    }
}
