package dev.planunit.internal.spark.disk;

import java.io.IOException;
import java.io.OutputStream;
import java.util.function.BiConsumer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/** Hadoop's local file system, except that a guard sees each change first and may throw to prevent it. */
public class GuardedDisk extends RawLocalFileSystem {
    private static volatile BiConsumer<String, Path> guard = (verb, path) -> {};

    /** The guard gets a verb and the path, on the thread that asks for the change. */
    public static void guardWith(BiConsumer<String, Path> check) {
        guard = check;
    }

    // Every create and append opens its stream here, after making the folders.
    @Override
    protected OutputStream createOutputStreamWithMode(Path path, boolean append, @Nullable FsPermission permission)
            throws IOException {
        guard.accept("write", path);
        return super.createOutputStreamWithMode(path, append, permission);
    }

    @Override
    public boolean mkdirs(Path path) throws IOException {
        guard.accept("write to", path);
        return super.mkdirs(path);
    }

    @Override
    public boolean mkdirs(Path path, FsPermission permission) throws IOException {
        guard.accept("write to", path);
        return super.mkdirs(path, permission);
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        guard.accept("delete", path);
        return super.delete(path, recursive);
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        guard.accept("rename", from);
        return super.rename(from, to);
    }

    @Override
    public boolean truncate(Path path, long length) throws IOException {
        guard.accept("truncate", path);
        return super.truncate(path, length);
    }

    @Override
    public void createSymlink(Path target, Path link, boolean createParent) throws IOException {
        guard.accept("write", link);
        super.createSymlink(target, link, createParent);
    }

    @Override
    public void setOwner(Path path, String user, String group) throws IOException {
        guard.accept("change", path);
        super.setOwner(path, user, group);
    }

    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
        guard.accept("change", path);
        super.setPermission(path, permission);
    }

    @Override
    public void setTimes(Path path, long modified, long accessed) throws IOException {
        guard.accept("change", path);
        super.setTimes(path, modified, accessed);
    }
}
