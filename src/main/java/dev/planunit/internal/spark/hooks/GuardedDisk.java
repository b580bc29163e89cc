package dev.planunit.internal.spark.hooks;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.functional.CallableRaisingIOE;
import org.jspecify.annotations.Nullable;

/** Hadoop's local file system, except that the guards see each read and change first and may prevent or pretend it. */
public class GuardedDisk extends RawLocalFileSystem {
    /** The verbs that also affect everything below the path. */
    public static final Set<String> REMOVING = Set.of("delete", "rename");

    @SuppressWarnings("ThreadLocalUsage") // It has a value only during a call.
    private final ThreadLocal<Boolean> belowOverlay = ThreadLocal.withInitial(() -> false);

    private void check(String verb, Path path) {
        Guards.all().forEach(guard -> guard.beforeChange(verb, makeQualified(path)));
    }

    private void checkRead(Path path) {
        Guards.all().forEach(guard -> guard.beforeRead(makeQualified(path)));
    }

    /** False if the change is only pretended. */
    private boolean mayChange(String verb, Path path) {
        Optional<FileOverlay> overlay = Guards.pretending();
        overlay.ifPresentOrElse(files -> files.change(makeQualified(path)), () -> check(verb, path));
        return overlay.isEmpty();
    }

    protected FileStatus realStatus(Path path) throws IOException {
        return super.getFileStatus(path);
    }

    protected FileStatus[] realList(Path path) throws IOException {
        checkRead(path);
        return super.listStatus(path);
    }

    protected FSDataInputStream realOpen(Path path, int bufferSize) throws IOException {
        checkRead(path);
        return super.open(path, bufferSize);
    }

    /** Called before a path and all below it are really deleted or renamed. */
    protected void beforeRemoval(String verb, Path path) {
        check(verb, path);
    }

    @Override
    public final FileStatus getFileStatus(Path path) throws IOException {
        Optional<FileOverlay> overlay = overlayFor(path, Guard.Look.STATUS);
        return overlay.isEmpty()
                ? realStatus(path)
                : overlay.get().status(makeQualified(path), real -> bare(() -> realStatus(real)));
    }

    @Override
    public final FileStatus[] listStatus(Path path) throws IOException {
        Optional<FileOverlay> overlay = overlayFor(path, Guard.Look.LISTING);
        return overlay.isEmpty()
                ? realList(path)
                : overlay.get()
                        .list(
                                makeQualified(path),
                                real -> bare(() -> realStatus(real)),
                                real -> bare(() -> realList(real)));
    }

    @Override
    public final FSDataInputStream open(Path path, int bufferSize) throws IOException {
        Optional<FileOverlay> overlay = overlayFor(path, Guard.Look.STATUS);
        return overlay.isEmpty()
                ? realOpen(path, bufferSize)
                : overlay.get().open(makeQualified(path), real -> bare(() -> realOpen(real, bufferSize)));
    }

    private Optional<FileOverlay> overlayFor(Path path, Guard.Look look) {
        if (belowOverlay.get()) {
            return Optional.empty();
        }
        Guards.beforeLook(this, path, look);
        return Guards.overlay();
    }

    /** Hadoop's own methods call each other, and must then see the real files. */
    private <T> T bare(CallableRaisingIOE<T> lookup) throws IOException {
        belowOverlay.set(true);
        try {
            return lookup.apply();
        } finally {
            belowOverlay.remove();
        }
    }

    @Override
    public boolean exists(Path path) throws IOException {
        try {
            return getFileStatus(path) != null;
        } catch (FileNotFoundException e) {
            return false;
        }
    }

    // Every create and append opens its stream here, after making the folders.
    @Override
    protected OutputStream createOutputStreamWithMode(Path path, boolean append, @Nullable FsPermission permission)
            throws IOException {
        Optional<FileOverlay> overlay = Guards.pretending();
        if (overlay.isPresent()) {
            return overlay.get().create(makeQualified(path));
        }
        check("write", path);
        return super.createOutputStreamWithMode(path, append, permission);
    }

    @Override
    public boolean mkdirs(Path path) throws IOException {
        return mkdirs(path, null);
    }

    @Override
    public boolean mkdirs(Path path, @Nullable FsPermission permission) throws IOException {
        Optional<FileOverlay> overlay = Guards.pretending();
        if (overlay.isPresent()) {
            return overlay.get().mkdirs(makeQualified(path), exists(path));
        }
        check("write to", path);
        return super.mkdirs(path, permission);
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        Optional<FileOverlay> overlay = Guards.pretending();
        if (overlay.isPresent()) {
            return overlay.get().delete(makeQualified(path));
        }
        beforeRemoval("delete", path);
        return super.delete(path, recursive);
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        Optional<FileOverlay> overlay = Guards.pretending();
        if (overlay.isPresent()) {
            return overlay.get().rename(makeQualified(from), FileOverlay.destination(this, from, to));
        }
        beforeRemoval("rename", from);
        check("write", to);
        return super.rename(from, to);
    }

    @Override
    public boolean truncate(Path path, long length) throws IOException {
        return !mayChange("truncate", path) || super.truncate(path, length);
    }

    @Override
    public void createSymlink(Path target, Path link, boolean createParent) throws IOException {
        if (mayChange("write", link)) {
            super.createSymlink(target, link, createParent);
        }
    }

    @Override
    public void setOwner(Path path, String user, String group) throws IOException {
        if (mayChange("change", path)) {
            super.setOwner(path, user, group);
        }
    }

    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
        if (mayChange("change", path)) {
            super.setPermission(path, permission);
        }
    }

    @Override
    public void setTimes(Path path, long modified, long accessed) throws IOException {
        if (mayChange("change", path)) {
            super.setTimes(path, modified, accessed);
        }
    }
}
