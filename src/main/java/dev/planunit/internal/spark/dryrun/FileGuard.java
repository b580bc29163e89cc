package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.disk.GuardedDisk;
import dev.planunit.internal.spark.job.Origin;
import dev.planunit.internal.spark.table.DeclaredFileSystem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SharedState;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Keeps a dry run's threads from changing files through Hadoop, as jobs, table formats and RDD writers do outside any
 * query. The local disk becomes read-only for them, and every remote file system is the one of the declared tables.
 *
 * <p>Code gets its file system from a JVM-wide cache, whatever configuration it brings, so the guard sits in that
 * cache. It stays there, and other threads notice nothing of it.
 */
final class FileGuard {
    private static final String CONTEXT_KEYS = "^fs\\.AbstractFileSystem\\.[^.]+\\.impl$";
    private static final String UNCACHED_KEYS = "^fs\\.[^.]+\\.impl\\.disable\\.cache$";

    private FileGuard() {}

    /** Gives what undoes it for new sessions. This one's settings are the caller's to restore. */
    static Runnable install(SparkSession spark) {
        GuardedDisk.guardWith(FileGuard::check);
        Object cache = Objects.requireNonNull(Reflect.field(new GuardedDisk(), "CACHE"));
        synchronized (cache) {
            if (Reflect.field(cache, "map") instanceof Map<?, ?> entries && !(entries instanceof GuardedCache)) {
                GuardedCache guarded = new GuardedCache();
                entries.forEach((key, fileSystem) -> guarded.put(key, (FileSystem) fileSystem));
                Fields.replace(cache, "map", guarded);
            }
        }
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

    @SuppressWarnings("serial") // Hadoop never serializes its cache.
    private static final class GuardedCache extends HashMap<Object, FileSystem> {
        @Override
        public @Nullable FileSystem put(Object key, FileSystem fileSystem) {
            guardDisk(fileSystem);
            return super.put(key, fileSystem);
        }

        @Override
        public @Nullable FileSystem get(Object key) {
            FileSystem cached = super.get(key);
            Optional<DryRun> run = DryRun.current();
            if (run.isEmpty()) {
                return cached;
            }
            String scheme = String.valueOf(Reflect.field(key, "scheme"));
            if (!scheme.equals("file")) {
                return declaredOnly(
                        new Path(scheme + "://" + Reflect.field(key, "authority") + "/").toUri(), run.get());
            } else if (cached != null && !guardDisk(cached)) {
                throw run.get()
                        .refuse("reaches local files through "
                                + cached.getClass().getName());
            }
            return cached;
        }

        private static FileSystem declaredOnly(URI root, DryRun run) {
            FileSystem standIn = new DeclaredFileSystem();
            initialize(standIn, root, run.session().sessionState().newHadoopConf());
            return standIn;
        }

        /** Replaces the raw disk under Hadoop's layers, so that whoever holds the file system already is guarded too. */
        private static boolean guardDisk(FileSystem fileSystem) {
            if (!(fileSystem instanceof FilterFileSystem layer)) {
                return fileSystem instanceof GuardedDisk;
            }
            FileSystem below = layer.getRawFileSystem();
            if (below.getClass() != RawLocalFileSystem.class) {
                return guardDisk(below);
            }
            FileSystem disk = new GuardedDisk();
            initialize(disk, below.getUri(), below.getConf());
            disk.setWorkingDirectory(below.getWorkingDirectory());
            Fields.replace(layer, "fs", disk);
            return true;
        }

        private static void initialize(FileSystem fileSystem, URI uri, Configuration conf) {
            try {
                fileSystem.initialize(uri, conf);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
