package dev.planunit.internal.spark.disk;

import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * The guards of this JVM. A job can set any key of a Hadoop configuration, so they depend on none. They sit in each of
 * the ways in which Hadoop hands out a file system:
 *
 * <ul>
 *   <li>from its cache ({@link GuardedCache});
 *   <li>newly made, where the cache is switched off ({@link GuardedCreation});
 *   <li>through its second API ({@link GuardedFileContext}).
 * </ul>
 *
 * The hooks stay in place, and pass everything through on threads to which no guard applies.
 */
public final class Guards {
    /** What a guard is there for, in the order in which they are asked. */
    public enum Purpose {
        DRY_RUNS,
        DECLARED_LOCATIONS
    }

    private static final Map<Purpose, Guard> GUARDS = new ConcurrentSkipListMap<>();

    private Guards() {}

    public static void install(Purpose purpose, Guard guard, SparkSession spark) {
        GUARDS.put(purpose, guard);
        GuardedCache.install();
        GuardedCreation.install(
                spark.sparkContext().hadoopConfiguration(), spark.sharedState().hadoopConf());
        SchedulerGuard.install(spark.sparkContext());
    }

    /** Extends the guards to configurations that are made under this new context class loader. */
    public static void cover(ClassLoader loader) {
        if (!GUARDS.isEmpty()) {
            GuardedClasses.cover(loader);
        }
    }

    static Collection<Guard> all() {
        return GUARDS.values();
    }

    static Optional<Class<? extends FileSystem>> standIn(String scheme, @Nullable String authority) {
        for (Guard guard : all()) {
            Optional<Class<? extends FileSystem>> standIn = guard.standIn(scheme.toLowerCase(Locale.ROOT), authority);
            if (standIn.isPresent()) {
                return standIn;
            }
        }
        return Optional.empty();
    }
}
