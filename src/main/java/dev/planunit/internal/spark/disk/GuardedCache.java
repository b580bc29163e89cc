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
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's JVM-wide cache of file systems, with a {@link GuardedDisk} under each local one. Code gets its file system
 * from that cache whatever configuration it brings. Once installed, it stays.
 */
@SuppressWarnings("serial") // Hadoop never serializes its cache.
public final class GuardedCache extends HashMap<Object, FileSystem> {
    /** Chooses what the cache answers, given Hadoop's key and what it holds. */
    public interface LookUp {
        @Nullable
        FileSystem answer(Object key, @Nullable FileSystem cached);
    }

    private static volatile LookUp lookUp = (key, cached) -> cached;

    private GuardedCache() {}

    public static void install() {
        Object cache = Objects.requireNonNull(Reflect.field(new GuardedDisk(), "CACHE"));
        synchronized (cache) {
            if (Reflect.field(cache, "map") instanceof Map<?, ?> entries && !(entries instanceof GuardedCache)) {
                GuardedCache guarded = new GuardedCache();
                entries.forEach((key, fileSystem) -> guarded.put(key, (FileSystem) fileSystem));
                Fields.replace(cache, "map", guarded);
            }
        }
    }

    public static void answerWith(LookUp answers) {
        lookUp = answers;
    }

    @Override
    public @Nullable FileSystem put(Object key, FileSystem fileSystem) {
        guardDisk(fileSystem);
        return super.put(key, fileSystem);
    }

    @Override
    public @Nullable FileSystem get(Object key) {
        return lookUp.answer(key, super.get(key));
    }

    /**
     * Replaces the raw disk under Hadoop's layers, so that whoever holds the file system already is guarded too. False
     * if there is none.
     */
    public static boolean guardDisk(FileSystem fileSystem) {
        if (!(fileSystem instanceof FilterFileSystem layer)) {
            return fileSystem instanceof GuardedDisk;
        }
        FileSystem below = layer.getRawFileSystem();
        if (below.getClass() != RawLocalFileSystem.class) {
            return guardDisk(below);
        }
        FileSystem disk = initialized(new GuardedDisk(), below.getUri(), below.getConf());
        disk.setWorkingDirectory(below.getWorkingDirectory());
        Fields.replace(layer, "fs", disk);
        return true;
    }

    public static FileSystem initialized(FileSystem fileSystem, URI uri, Configuration conf) {
        try {
            fileSystem.initialize(uri, conf);
            return fileSystem;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
