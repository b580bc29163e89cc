package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.spark.disk.GuardedCreation;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** A file system that has nothing and agrees to everything, for a catalog whose tables are only names. */
final class NoFiles extends FileSystem {
    /** A configuration under which every scheme is this file system. */
    static Configuration configuration() {
        return new Configuration(false) {
            @Override
            public Class<?> getClass(String key, Class<?> fallback) {
                if (!key.matches("fs\\..+\\.impl")) {
                    return super.getClass(key, fallback);
                }
                GuardedCreation.allow();
                return NoFiles.class;
            }

            @Override
            public boolean getBoolean(String key, boolean fallback) {
                return key.endsWith(".impl.disable.cache") || super.getBoolean(key, fallback);
            }
        };
    }

    @Override
    public URI getUri() {
        return URI.create("nothing:///");
    }

    @Override
    public boolean mkdirs(Path path, FsPermission permission) {
        return true;
    }

    @Override
    public boolean rename(Path from, Path to) {
        return true;
    }

    @Override
    public boolean delete(Path path, boolean recursive) {
        return true;
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        throw new FileNotFoundException();
    }

    @Override
    public FileStatus[] listStatus(Path path) {
        return new FileStatus[0];
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        throw new FileNotFoundException();
    }

    @Override
    public FSDataOutputStream create(
            Path path,
            FsPermission permission,
            boolean overwrite,
            int buffer,
            short copies,
            long block,
            Progressable progress)
            throws IOException {
        throw new FileNotFoundException();
    }

    @Override
    public FSDataOutputStream append(Path path, int bufferSize, Progressable progress) throws IOException {
        throw new FileNotFoundException();
    }

    @Override
    public Path getWorkingDirectory() {
        return new Path(getUri());
    }

    @Override
    public void setWorkingDirectory(Path directory) {}
}
