package dev.planunit.internal.spark.hooks;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.spark.compat.Scala;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.internal.SharedState;
import org.jspecify.annotations.Nullable;

/**
 * A running test or job, and the one place that decides for which of them a thread is working.
 *
 * <p>What a thread has inherited proves little, since a pool works for whoever hands it a task. So a dry run claims every
 * thread that is not known to work for another test: by its call stack, by the query that it helps with, or by the
 * session or warehouse that it acts on.
 */
public class Owner {
    /** What it claims, apart from the thread that opened it. */
    public enum Reach {
        /** Nothing. This is a test, whose session and warehouse no other test uses. */
        TEST,
        /** Any thread that acts on its session, or on one made from it, and is not running another test. */
        SESSION,
        /** Those, and the threads that it starts. */
        STARTED_THREADS,
        /** Any thread that is not known to work for another test. */
        UNCLAIMED_THREADS,
        /** Every thread. */
        APPLICATION
    }

    private static final String TASK_MARK = "dev.planunit.owners";
    private static final String ROOT_QUERY = "spark.sql.execution.root.id";

    private static final class Owners {
        @SuppressWarnings("ThreadLocalUsage") // A JVM has one instance.
        final InheritableThreadLocal<@Nullable Owner> innermost = new InheritableThreadLocal<>();

        final List<Owner> open = new CopyOnWriteArrayList<>();
    }

    private final String id = UUID.randomUUID().toString();
    private final Thread thread = Thread.currentThread();
    private final @Nullable Owner outer = enclosing();
    private final @Nullable SharedState sessions;
    private final Reach reach;
    private final Set<String> queriesOfOthers = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Set<Thread> stragglers;

    /** Without a session, it follows threads alone. */
    public Owner(@Nullable SparkSession spark, Reach reach) {
        this.sessions = spark == null ? null : spark.sharedState();
        this.reach = reach;
    }

    private static Owners owners() {
        return Jvm.part(Owners.class, Owners::new);
    }

    /** A worker of JUnit's pool inherits from whichever test made the pool grow. */
    private static @Nullable Owner enclosing() {
        Owner owner = owners().innermost.get();
        boolean isStray = owner != null && owner.thread != Thread.currentThread() && Role.ofThisThread() == Role.TEST;
        return isStray ? null : owner;
    }

    /** Returns the undo that closes this owner, which must run on the same thread. */
    public final Runnable open() {
        owners().open.add(this);
        if (reach != Reach.APPLICATION) {
            owners().innermost.set(this);
        }
        return () -> {
            owners().open.remove(this);
            leaveThread();
        };
    }

    /** Lets go of the thread that opened it. While work is left on these threads, it keeps its claim on all others. */
    protected final void outlast(Set<Thread> threads) {
        stragglers = threads;
        leaveThread();
    }

    private void leaveThread() {
        if (owners().innermost.get() == this) {
            owners().innermost.set(outer);
        }
    }

    /** The open owners of a kind, outermost first. */
    public static <T> List<T> all(Class<T> kind) {
        return matching(kind, owner -> true);
    }

    /** Those for which this thread acts on the session, or if that is null, on the one that Spark has set for it. */
    public static <T> List<T> of(Class<T> kind, @Nullable SparkSession spark) {
        return matching(kind, owner -> owner.claims(usersOf(spark)));
    }

    /** Those for which this thread changes the file at this qualified path. */
    public static <T> List<T> ofChange(Class<T> kind, String path) {
        return matching(
                kind,
                owner -> owner.claims(user -> user.reach == Reach.TEST
                        && user.sessions != null
                        && path.startsWith(user.sessions.conf().get("spark.sql.warehouse.dir") + "/")));
    }

    /** Those whose query starts on this thread. The others remember it, since Spark's threads will help with it. */
    public static <T extends Owner> List<T> ofQuery(Class<T> kind, SparkSession spark, long queryId) {
        List<T> found = of(kind, spark);
        matching(Owner.class, owner -> owner.reach == Reach.UNCLAIMED_THREADS && !found.contains(owner))
                .forEach(owner -> owner.queriesOfOthers.add(String.valueOf(queryId)));
        return found;
    }

    /** Makes the tasks of a Spark job with these properties its own. */
    protected final void claimTasks(Properties properties) {
        properties.setProperty(TASK_MARK, id);
    }

    /** Whether this thread runs within an open owner of that kind on the session, or was started within one. */
    public static boolean isWithin(Class<?> kind, SparkSession spark) {
        return chain(enclosing())
                .anyMatch(owner -> kind.isInstance(owner)
                        && owner.sessions == spark.sharedState()
                        && owners().open.contains(owner));
    }

    protected final boolean isOnItsThread() {
        return Thread.currentThread() == thread;
    }

    /** Whether this thread, which it claims, cannot be working for another test. */
    protected final boolean isSurelyOwn() {
        return isOnItsThread() || (isInherited() && TaskContext.get() == null && !Role.areTestsOverlapping());
    }

    /** Whether this thread, which it claims by its session, may just as well be working for another test. */
    protected final boolean isInDoubt() {
        return !isInherited()
                && chain(this).noneMatch(owner -> owner.reach == Reach.TEST && owner.sessions == sessions)
                && Role.areTestsOverlapping();
    }

    private static <T> List<T> matching(Class<T> kind, Predicate<Owner> test) {
        return owners().open.stream()
                .filter(kind::isInstance)
                .filter(test)
                .map(kind::cast)
                .toList();
    }

    private static Predicate<Owner> usersOf(@Nullable SparkSession spark) {
        return owner -> owner.sessions != null
                && owner.sessions == Patches.sharedStateIfBuilt(spark == null ? setBySpark() : spark);
    }

    /** Otherwise the active session of a pool's thread is that of whichever test started the thread. */
    private static @Nullable SparkSession setBySpark() {
        return Call.SESSION_SET_BY_SPARK.isRunning()
                ? Scala.optional(SparkSession.getActiveSession(), SparkSession.class)
                        .orElse(null)
                : null;
    }

    /** @param usesTarget tells the owners of what the thread acts on */
    private boolean claims(Predicate<Owner> usesTarget) {
        Thread current = Thread.currentThread();
        Set<Thread> left = stragglers;
        TaskContext task = TaskContext.get();
        if (left != null && (left.isEmpty() || isOnItsThread() || left.contains(current))) {
            return left.contains(current);
        } else if (reach == Reach.APPLICATION || isOnItsThread()) {
            return true;
        } else if (task != null && reach == Reach.UNCLAIMED_THREADS) {
            return id.equals(task.getLocalProperty(TASK_MARK));
        }
        Role role = Role.ofThisThread();
        if (role == Role.TEST) {
            return false;
        } else if (reach != Reach.UNCLAIMED_THREADS) {
            return usesTarget.test(this) || (reach == Reach.STARTED_THREADS && isInherited());
        } else if (role == Role.DEDICATED) {
            return isInherited();
        }
        return !helpsWithAnothersQuery()
                && (usesTarget.test(this)
                        || owners().open.stream().filter(this::isUnrelated).noneMatch(usesTarget));
    }

    private boolean helpsWithAnothersQuery() {
        String query = Objects.requireNonNull(sessions).sparkContext().getLocalProperty(ROOT_QUERY);
        return query != null
                && queriesOfOthers.contains(query)
                && SQLExecution.getQueryExecution(Long.parseLong(query)) != null;
    }

    private boolean isInherited() {
        return chain(owners().innermost.get()).anyMatch(this::equals);
    }

    private boolean isUnrelated(Owner other) {
        return chain(this).noneMatch(other::equals) && chain(other).noneMatch(this::equals);
    }

    private static Stream<Owner> chain(@Nullable Owner innermost) {
        return Stream.iterate(innermost, Objects::nonNull, owner -> owner.outer);
    }
}
