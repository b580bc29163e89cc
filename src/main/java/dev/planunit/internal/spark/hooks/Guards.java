package dev.planunit.internal.spark.hooks;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.jvm.Undo;
import java.net.URI;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.AbstractFileSystem;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.local.LocalFs;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * The guards of this JVM. A job can set any key of a Hadoop configuration, so they depend on none. They sit in Spark's
 * scheduler and in each of the ways in which Hadoop hands out a file system:
 *
 * <ul>
 *   <li>from its cache ({@link GuardedCache});
 *   <li>newly made, where the cache is switched off ({@link GuardedCreation});
 *   <li>through its second API ({@link GuardedFileContext}).
 * </ul>
 */
public final class Guards {
    private final Deque<Guard> active = new ConcurrentLinkedDeque<>();

    private Guards() {}

    /**
     * Installs the guard, unless an equal one is in place. The result ends this use of it.
     *
     * @param first whether it is asked before the others
     */
    public static Runnable install(Guard guard, boolean first, SparkSession spark) {
        SparkContext context = spark.sparkContext();
        List<Configuration> configurations =
                List.of(context.hadoopConfiguration(), spark.sharedState().hadoopConf());
        return Undo.of(undo -> {
            undo.add(Jvm.share(Guards.class, hadoop -> {
                GuardedCache.install(hadoop);
                GuardedCreation.install(hadoop);
                Jvm.prove("guard file systems", () -> new Probe().seesFileSystems());
            }));
            configurations.forEach(conf -> undo.add(Jvm.share(conf, named -> GuardedCreation.cover(conf, named))));
            undo.add(coverScheduler(context));
            undo.add(Jvm.share(guard, listed -> listed.add(add(guard, first))));
        });
    }

    /** Shows the guards the Spark jobs of this context, until the result is run. */
    public static Runnable coverScheduler(SparkContext context) {
        return Jvm.share(context.dagScheduler(), undo -> GuardedScheduler.install(context, undo));
    }

    private static Runnable add(Guard guard, boolean first) {
        if (first) {
            all().addFirst(guard);
        } else {
            all().addLast(guard);
        }
        return () -> all().remove(guard);
    }

    /** Extends the guards to configurations that are made under this new context class loader. */
    static void cover(ClassLoader loader) {
        if (!all().isEmpty()) {
            GuardedClasses.cover(loader);
        }
    }

    /** No guard hears of {@code deleteOnExit}, so the result withdraws each such call made from now on. */
    public static Runnable saveDeletionsOnExit() {
        return GuardedCache.saveDeletionsOnExit();
    }

    /** Throws unless the guards can stop a Spark job. It submits one, so only those who rely on that ask. */
    public static void proveScheduler(SparkContext context) {
        Jvm.prove("hold back Spark jobs", () -> new Probe().sees(() -> GuardedScheduler.submitEmptyJob(context)));
    }

    public static Optional<FileOverlay> overlay() {
        return all().stream().flatMap(guard -> guard.overlay().stream()).findFirst();
    }

    public static Optional<FileOverlay> pretending() {
        return all().stream().flatMap(guard -> guard.pretending().stream()).findFirst();
    }

    /** Tells the guards of a look at a path. Of the many that Hadoop takes for a glob, they hear once, as that glob. */
    public static void beforeLook(FileSystem files, Path path, Guard.Look look) {
        if (GuardedCreation.isExpandingGlob()) {
            GuardedCreation.takeGlob().ifPresent(pattern -> announce(files, new Path(pattern), Guard.Look.GLOB));
        } else {
            announce(files, path, look);
        }
    }

    private static void announce(FileSystem files, Path path, Guard.Look look) {
        all().forEach(guard -> guard.beforeLook(files, files.makeQualified(path), look));
    }

    static Deque<Guard> all() {
        return Jvm.part(Guards.class, Guards::new).active;
    }

    static Optional<Class<? extends FileSystem>> standIn(String scheme, @Nullable String authority) {
        return all().stream()
                .flatMap(guard -> guard.standIn(scheme.toLowerCase(Locale.ROOT), authority).stream())
                .findFirst();
    }

    /** A guard that stops whatever its thread asks for. */
    private static final class Probe implements Guard {
        private static final URI ADDRESS = URI.create("planunit-probe://nowhere/");

        private final Thread thread = Thread.currentThread();
        private boolean stopped;

        boolean seesFileSystems() {
            Configuration conf = new Configuration(false);
            GuardedClasses.cover(conf.getClassLoader());
            conf.setClass("fs.planunit-probe.impl", RawLocalFileSystem.class, FileSystem.class);
            conf.setClass("fs.AbstractFileSystem.planunit-probe.impl", LocalFs.class, AbstractFileSystem.class);
            Callable<?> change = () -> {
                FileSystem.get(ADDRESS, conf).setTimes(new Path("/planunit-probe"), -1, -1);
                return conf;
            };
            boolean cached = sees(change);
            conf.setBoolean("fs.planunit-probe.impl.disable.cache", true);
            return cached && sees(change) && sees(() -> AbstractFileSystem.createFileSystem(ADDRESS, conf));
        }

        boolean sees(Callable<?> request) {
            stopped = false;
            Runnable removal = add(this, true);
            try {
                request.call();
                return false;
            } catch (Exception e) {
                return stopped;
            } finally {
                removal.run();
            }
        }

        @Override
        public boolean applies() {
            return Thread.currentThread() == thread;
        }

        @Override
        public Optional<Class<? extends FileSystem>> standIn(String scheme, @Nullable String authority) {
            return applies() ? Optional.of(GuardedDisk.class) : Optional.empty();
        }

        @Override
        public void beforeChange(String verb, Path path) {
            beforeSparkJob(new Properties());
        }

        @Override
        public void beforeSparkJob(Properties properties) {
            if (applies()) {
                stopped = true;
                throw new IllegalStateException("Stopped");
            }
        }
    }
}
