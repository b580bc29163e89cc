package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.disk.GuardedCache;
import dev.planunit.internal.spark.disk.GuardedDisk;
import dev.planunit.internal.spark.disk.GuardedDisk.Purpose;
import dev.planunit.internal.spark.job.Origin;
import dev.planunit.internal.spark.table.DeclaredFileSystem;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SharedState;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Keeps a dry run's threads from changing files through Hadoop, as jobs, table formats and RDD writers do outside any
 * query. The local disk becomes read-only for them, and every remote file system is the one of the declared tables.
 * Other threads notice nothing of it.
 */
final class FileGuard {
    private static final String CONTEXT_KEYS = "^fs\\.AbstractFileSystem\\.[^.]+\\.impl$";
    private static final String UNCACHED_KEYS = "^fs\\.[^.]+\\.impl\\.disable\\.cache$";

    private FileGuard() {}

    /** Gives what undoes it for new sessions. This one's settings are the caller's to restore. */
    static Runnable install(SparkSession spark) {
        GuardedDisk.guardWith(Purpose.DRY_RUNS, FileGuard::check);
        GuardedCache.answerWith(FileGuard::fileSystem);
        GuardedCache.install();
        Runnable undo = saveSharedSettings(spark.sharedState());
        settings(spark.sessionState().newHadoopConf()).forEach((key, value) -> {
            spark.sharedState().conf().set(key, value);
            spark.sessionState().conf().setConfString(key, value);
        });
        return undo;
    }

    /** New sessions start from these. Declaring a written path adds to them as well. */
    private static Runnable saveSharedSettings(SharedState shared) {
        SparkConf before = shared.conf().clone();
        Configuration hadoopBefore = new Configuration(shared.hadoopConf());
        return () -> {
            for (Tuple2<String, String> entry : shared.conf().getAll()) {
                String key = entry._1();
                if (!before.contains(key)) {
                    shared.conf().remove(key);
                } else if (!before.get(key).equals(entry._2())) {
                    shared.conf().set(key, before.get(key));
                } else {
                    continue;
                }
                if (hadoopBefore.getRaw(key) == null) {
                    shared.hadoopConf().unset(key);
                } else {
                    shared.hadoopConf().set(key, hadoopBefore.getRaw(key));
                }
            }
        };
    }

    /** Closes the two ways around the cache: switching it off, and Hadoop's second API, which has none. */
    private static Map<String, String> settings(Configuration hadoop) {
        Map<String, String> settings = new HashMap<>();
        hadoop.getValByRegex(CONTEXT_KEYS)
                .keySet()
                .forEach(key -> settings.put(key, GuardedFileContext.class.getName()));
        for (String key : hadoop.getValByRegex(UNCACHED_KEYS).keySet()) {
            String implementation = hadoop.get(key.replace(".disable.cache", ""), "");
            if (!implementation.startsWith(DeclaredFileSystem.class.getPackageName())) {
                settings.put(key, "false");
            }
        }
        return settings;
    }

    static void check(String verb, Path path) {
        DryRun.current().ifPresent(run -> {
            boolean streaming = Origin.isWithin("DataStreamWriter", "startInternal");
            throw run.refuse(
                    streaming ? "starts a streaming query" : "tries to " + verb + " " + path + " outside a query");
        });
    }

    private static @Nullable FileSystem fileSystem(Object key, @Nullable FileSystem cached) {
        Optional<DryRun> run = DryRun.current();
        if (run.isEmpty()) {
            return cached;
        }
        String scheme = String.valueOf(Reflect.field(key, "scheme"));
        if (!scheme.equals("file")) {
            return GuardedCache.initialized(
                    new DeclaredFileSystem(),
                    new Path(scheme + "://" + Reflect.field(key, "authority") + "/").toUri(),
                    run.get().session().sessionState().newHadoopConf());
        } else if (cached != null && !GuardedCache.guardDisk(cached)) {
            throw run.get()
                    .refuse("reaches local files through " + cached.getClass().getName());
        }
        return cached;
    }
}
