package dev.planunit.internal.spark.hooks;

import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.spark.compat.Reflect;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's JVM-wide cache of file systems. A guarded thread finds its stand-in there, and each local file system has a
 * {@link GuardedDisk} under it, for code that has kept one.
 */
@SuppressWarnings("serial") // Hadoop never serializes its cache.
final class GuardedCache extends HashMap<Object, FileSystem> {
    private final Undo unguard = new Undo();

    private GuardedCache() {}

    static void install(Undo undo) {
        Object cache = cache();
        GuardedCache guarded = new GuardedCache();
        synchronized (cache) {
            Map<Object, FileSystem> original = Fields.get(cache, "map");
            original.forEach(guarded::put);
            Runnable restore = Fields.replace(cache, "map", guarded);
            undo.add(() -> {
                synchronized (cache) {
                    original.clear();
                    original.putAll(guarded);
                    restore.run();
                    guarded.unguard.run();
                }
            });
        }
    }

    /** Returns an undo that withdraws each {@code deleteOnExit} asked for from now on. */
    static Runnable saveDeletionsOnExit() {
        Object cache = cache();
        Undo undo = new Undo();
        synchronized (cache) {
            for (FileSystem fileSystem :
                    Fields.<Map<Object, FileSystem>>get(cache, "map").values()) {
                Set<Path> paths = Fields.get(fileSystem, "deleteOnExit");
                Set<Path> before = Set.copyOf(paths);
                undo.add(() -> paths.retainAll(before));
            }
        }
        return undo;
    }

    private static Object cache() {
        return Fields.get(new GuardedDisk(), "CACHE");
    }

    @Override
    public @Nullable FileSystem put(Object key, FileSystem fileSystem) {
        guardDisk(fileSystem, unguard);
        return super.put(key, fileSystem);
    }

    @Override
    public @Nullable FileSystem get(Object key) {
        String scheme = String.valueOf(Reflect.field(key, "scheme"));
        String authority = String.valueOf(Reflect.field(key, "authority"));
        return Guards.standIn(scheme, authority)
                .map(standIn -> initialized(
                        (FileSystem) Reflect.create(standIn),
                        new Path(scheme + "://" + authority + "/").toUri(),
                        new Configuration(false)))
                .orElse(super.get(key));
    }

    static void guardDisk(FileSystem fileSystem, Undo unguard) {
        if (fileSystem instanceof FilterFileSystem layer) {
            guardDisk(layer, "fs", layer.getRawFileSystem(), unguard);
        }
    }

    /** @param below what the holder has in that field */
    static void guardDisk(Object holder, String field, FileSystem below, Undo unguard) {
        if (below.getClass() != RawLocalFileSystem.class) {
            guardDisk(below, unguard);
            return;
        }
        FileSystem disk = initialized(new GuardedDisk(), below.getUri(), below.getConf());
        disk.setWorkingDirectory(below.getWorkingDirectory());
        Fields.replace(holder, field, disk);
        unguard.add(() -> {
            below.setWorkingDirectory(disk.getWorkingDirectory());
            Fields.replace(holder, field, below);
        });
    }

    private static FileSystem initialized(FileSystem fileSystem, URI uri, Configuration conf) {
        try {
            fileSystem.initialize(uri, conf);
            return fileSystem;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
