package dev.planunit.internal.spark.hooks;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.spark.compat.Reflect;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsTracer;
import org.apache.hadoop.tracing.TraceScope;
import org.apache.hadoop.tracing.Tracer;
import org.jspecify.annotations.Nullable;

/**
 * Hears of each file system that Hadoop is about to make. Hadoop tells its tracer the scheme, and then looks up the
 * configured class, where {@link GuardedClasses} answers with the stand-in that was chosen here. The tracer is also
 * the only one that Hadoop tells the pattern of a glob.
 */
public final class GuardedCreation extends Tracer {
    private record Choice(String scheme, Class<? extends FileSystem> standIn) {}

    @SuppressWarnings("ThreadLocalUsage") // A JVM has one instance.
    private final ThreadLocal<@Nullable Choice> pending = new ThreadLocal<>();

    @SuppressWarnings("ThreadLocalUsage") // A JVM has one instance.
    private final ThreadLocal<@Nullable Glob> glob = new ThreadLocal<>();

    private GuardedCreation() {
        super("planunit");
    }

    private static GuardedCreation instance() {
        return Jvm.part(GuardedCreation.class, GuardedCreation::new);
    }

    @SuppressWarnings("LockOnNonEnclosingClassLiteral") // Hadoop reads the field under this lock.
    static void install(Undo undo) {
        undo.add(GuardedClasses::remove);
        synchronized (FsTracer.class) {
            undo.add(Fields.replace(Reflect.create(FsTracer.class), "instance", instance()));
        }
    }

    /** Hadoop looks no class up for the schemes of its services, unless a configuration names it. */
    static void cover(Configuration conf, Undo undo) {
        GuardedClasses.cover(conf.getClassLoader());
        Fields.<Map<String, Class<?>>>get(new GuardedDisk(), "SERVICE_FILE_SYSTEMS")
                .forEach((scheme, type) -> {
                    String key = "fs." + scheme + ".impl";
                    if (conf.get(key) == null) {
                        conf.set(key, type.getName());
                        undo.add(() -> {
                            if (type.getName().equals(conf.get(key))) {
                                conf.unset(key);
                            }
                        });
                    }
                });
    }

    /** Lets this thread have the file system that it is making, which must be one that touches nothing. */
    public static void allow() {
        instance().pending.remove();
    }

    static boolean isPending() {
        return instance().pending.get() != null;
    }

    static Class<? extends FileSystem> takeStandIn() {
        Class<? extends FileSystem> standIn =
                Objects.requireNonNull(instance().pending.get()).standIn();
        instance().pending.remove();
        return standIn;
    }

    /** Hadoop has gone on without the stand-in. */
    static void refuseIfPending() {
        Choice choice = instance().pending.get();
        if (choice != null) {
            instance().pending.remove();
            throw new IllegalStateException("PlanUnit cannot stand in for " + choice.scheme()
                    + " files under a Hadoop configuration of the job's own that sets fs." + choice.scheme()
                    + ".impl.disable.cache. Start from the SparkContext's configuration, or leave that setting out.");
        }
    }

    static boolean isExpandingGlob() {
        return instance().glob.get() != null;
    }

    /** The pattern of the glob that this thread is expanding, the first time that it is asked for. */
    static Optional<String> takeGlob() {
        Glob current = Objects.requireNonNull(instance().glob.get());
        Optional<String> pattern = Optional.ofNullable(current.pattern);
        current.pattern = null;
        return pattern;
    }

    @Override
    public TraceScope newScope(String description) {
        return switch (description) {
            case "FileSystem#createFileSystem" -> new Creation();
            case "Globber#glob" -> new Glob();
            default -> super.newScope(description);
        };
    }

    private static final class Glob extends TraceScope {
        private final @Nullable Glob outer = instance().glob.get();
        private @Nullable String pattern;

        Glob() {
            super(null);
        }

        @Override
        public void addKVAnnotation(String key, @Nullable String value) {
            pattern = value;
            instance().glob.set(this);
        }

        @Override
        public void close() {
            instance().glob.set(outer);
        }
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
                    instance().pending.set(new Choice(scheme, standIn));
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
