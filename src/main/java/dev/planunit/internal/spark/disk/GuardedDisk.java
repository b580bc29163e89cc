package dev.planunit.internal.spark.disk;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiConsumer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/** Hadoop's local file system, except that a guard sees each change first and may throw to prevent it. */
public class GuardedDisk extends RawLocalFileSystem {
    /** What a guard is there for, in the order in which they are asked. */
    public enum Purpose {
        DRY_RUNS,
        DECLARED_LOCATIONS
    }

    /** The verbs that also affect everything below the path. */
    public static final Set<String> REMOVING = Set.of("delete", "rename");

    private static final Map<Purpose, BiConsumer<String, Path>> GUARDS = new ConcurrentSkipListMap<>();

    /** The guard gets a verb and the qualified path, on the thread that asks for the change. */
    public static void guardWith(Purpose purpose, BiConsumer<String, Path> check) {
        GUARDS.put(purpose, check);
    }

    private void check(String verb, Path path) {
        GUARDS.values().forEach(guard -> guard.accept(verb, makeQualified(path)));
    }

    // Every create and append opens its stream here, after making the folders.
    @Override
    protected OutputStream createOutputStreamWithMode(Path path, boolean append, @Nullable FsPermission permission)
            throws IOException {
        check("write", path);
        return super.createOutputStreamWithMode(path, append, permission);
    }

    @Override
    public boolean mkdirs(Path path) throws IOException {
        check("write to", path);
        return super.mkdirs(path);
    }

    @Override
    public boolean mkdirs(Path path, FsPermission permission) throws IOException {
        check("write to", path);
        return super.mkdirs(path, permission);
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        check("delete", path);
        return super.delete(path, recursive);
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        check("rename", from);
        check("write", to);
        return super.rename(from, to);
    }

    @Override
    public boolean truncate(Path path, long length) throws IOException {
        check("truncate", path);
        return super.truncate(path, length);
    }

    @Override
    public void createSymlink(Path target, Path link, boolean createParent) throws IOException {
        check("write", link);
        super.createSymlink(target, link, createParent);
    }

    @Override
    public void setOwner(Path path, String user, String group) throws IOException {
        check("change", path);
        super.setOwner(path, user, group);
    }

    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
        check("change", path);
        super.setPermission(path, permission);
    }

    @Override
    public void setTimes(Path path, long modified, long accessed) throws IOException {
        check("change", path);
        super.setTimes(path, modified, accessed);
    }
}
