package dev.planunit.internal.spark.disk;

import dev.planunit.internal.spark.compat.Fields;
import dev.planunit.internal.spark.compat.Reflect;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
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
    private GuardedCache() {}

    static void install() {
        Object cache = Objects.requireNonNull(Reflect.field(new GuardedDisk(), "CACHE"));
        synchronized (cache) {
            if (Reflect.field(cache, "map") instanceof Map<?, ?> entries && !(entries instanceof GuardedCache)) {
                GuardedCache guarded = new GuardedCache();
                entries.forEach((key, fileSystem) -> guarded.put(key, (FileSystem) fileSystem));
                Fields.replace(cache, "map", guarded);
            }
        }
    }

    @Override
    public @Nullable FileSystem put(Object key, FileSystem fileSystem) {
        guardDisk(fileSystem);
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

    private static void guardDisk(FileSystem fileSystem) {
        if (!(fileSystem instanceof FilterFileSystem layer)) {
            return;
        }
        FileSystem below = layer.getRawFileSystem();
        if (below.getClass() != RawLocalFileSystem.class) {
            guardDisk(below);
            return;
        }
        FileSystem disk = initialized(new GuardedDisk(), below.getUri(), below.getConf());
        disk.setWorkingDirectory(below.getWorkingDirectory());
        Fields.replace(layer, "fs", disk);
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
