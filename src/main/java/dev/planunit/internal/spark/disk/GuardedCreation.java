package dev.planunit.internal.spark.disk;

import dev.planunit.internal.spark.compat.Fields;
import dev.planunit.internal.spark.compat.Reflect;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsTracer;
import org.apache.hadoop.tracing.TraceScope;
import org.apache.hadoop.tracing.Tracer;
import org.jspecify.annotations.Nullable;

/**
 * Hears of each file system that Hadoop is about to make. Hadoop tells its tracer the scheme, and then looks up the
 * configured class, where {@link GuardedClasses} answers with the stand-in that was chosen here.
 */
public final class GuardedCreation extends Tracer {
    private record Choice(String scheme, Class<? extends FileSystem> standIn) {}

    private static final ThreadLocal<@Nullable Choice> PENDING = new ThreadLocal<>();

    private GuardedCreation() {
        super("planunit");
    }

    @SuppressWarnings("LockOnNonEnclosingClassLiteral") // Hadoop reads the field under this lock.
    static void install(Configuration... configurations) {
        synchronized (FsTracer.class) {
            Fields.replace(Reflect.create(FsTracer.class), "instance", new GuardedCreation());
        }
        // Hadoop looks no class up for the schemes of its services, unless a configuration names it.
        Map<?, ?> services =
                (Map<?, ?>) Objects.requireNonNull(Reflect.field(new GuardedDisk(), "SERVICE_FILE_SYSTEMS"));
        for (Configuration conf : configurations) {
            services.forEach((scheme, type) -> conf.setIfUnset("fs." + scheme + ".impl", ((Class<?>) type).getName()));
            GuardedClasses.cover(conf.getClassLoader());
        }
    }

    /** Lets this thread have the file system that it is making, which must be one that touches nothing. */
    public static void allow() {
        PENDING.remove();
    }

    static boolean isPending() {
        return PENDING.get() != null;
    }

    static Class<? extends FileSystem> takeStandIn() {
        Class<? extends FileSystem> standIn =
                Objects.requireNonNull(PENDING.get()).standIn();
        PENDING.remove();
        return standIn;
    }

    /** Hadoop has gone on without the stand-in. */
    static void refuseIfPending() {
        Choice choice = PENDING.get();
        if (choice != null) {
            PENDING.remove();
            throw new IllegalStateException("PlanUnit cannot stand in for " + choice.scheme()
                    + " files under a Hadoop configuration of the job's own that sets fs." + choice.scheme()
                    + ".impl.disable.cache. Start from the SparkContext's configuration, or leave that setting out.");
        }
    }

    @Override
    public TraceScope newScope(String description) {
        return description.equals("FileSystem#createFileSystem") ? new Creation() : super.newScope(description);
    }

    private static final class Creation extends TraceScope {
        Creation() {
            super(null);
        }

        @Override
        public void addKVAnnotation(String key, @Nullable String scheme) {
            if (key.equals("scheme") && scheme != null) {
                Guards.standIn(scheme, null).filter(standIn -> !isForTheCache()).ifPresent(standIn -> {
                    GuardedClasses.cover(Thread.currentThread().getContextClassLoader());
                    PENDING.set(new Choice(scheme, standIn));
                });
            }
        }

        /** The cache has asked the guards already, and must not get a stand-in to keep. */
        private static boolean isForTheCache() {
            return StackWalker.getInstance()
                    .walk(frames -> frames.map(StackWalker.StackFrame::getClassName)
                            .dropWhile(name -> !name.equals(FileSystem.class.getName()))
                            .takeWhile(name -> name.startsWith(FileSystem.class.getName()))
                            .anyMatch(name -> name.endsWith("$Cache")));
        }

        @Override
        public void close() {
            refuseIfPending();
        }
    }
}
