package dev.planunit.internal.spark.table.files;

import dev.planunit.internal.spark.hooks.GuardedDisk;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.impl.OpenFileParameters;

/** The local file system of a session with local declared locations: made-up files there, the real ones elsewhere. */
public final class DeclaredLocalFileSystem extends LocalFileSystem {
    private final Disk disk;

    public DeclaredLocalFileSystem() {
        this(new Disk());
    }

    private DeclaredLocalFileSystem(Disk disk) {
        super(disk);
        this.disk = disk;
    }

    @Override
    public Path makeQualified(Path path) {
        return LogPath.shared(disk.locations, super.makeQualified(path));
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        return disk.holding(path).isPresent() ? disk.open(path, bufferSize) : super.open(path, bufferSize);
    }

    // Hadoop's own version would hand a refusal on as an IOException, which Spark can be told to ignore.
    @Override
    protected CompletableFuture<FSDataInputStream> openFileWithOptions(Path path, OpenFileParameters parameters)
            throws IOException {
        return CompletableFuture.completedFuture(open(path, parameters.getBufferSize()));
    }

    private static final class Disk extends GuardedDisk {
        private Locations locations = Locations.NONE;

        @Override
        public void initialize(URI uri, Configuration conf) throws IOException {
            super.initialize(uri, conf);
            locations = Locations.of(conf);
        }

        /** Every real operation starts here, so whatever is not answered below is refused. */
        @Override
        public File pathToFile(Path path) {
            LocalPaths.refuseIfWithin(locations, makeQualified(path));
            return super.pathToFile(path);
        }

        @Override
        protected FileStatus realStatus(Path path) throws IOException {
            Optional<Mount> mount = holding(path);
            if (mount.isPresent()) {
                return declared(mount.get(), path).status();
            }
            return super.pathToFile(path).exists()
                            || locations.below(makeQualified(path)).isEmpty()
                    ? super.realStatus(path)
                    : DeclaredPath.directoryStatus(makeQualified(path));
        }

        @Override
        protected FileStatus[] realList(Path path) throws IOException {
            Optional<Mount> mount = holding(path);
            if (mount.isPresent()) {
                return declared(mount.get(), path).list();
            }
            Map<Path, FileStatus> children = new TreeMap<>();
            Arrays.stream(locations.directoriesIn(makeQualified(path)))
                    .forEach(child -> children.put(child.getPath(), child));
            if (children.isEmpty() || super.pathToFile(path).exists()) {
                Arrays.stream(super.realList(path)).forEach(child -> children.put(child.getPath(), child));
            }
            return children.values().toArray(FileStatus[]::new);
        }

        @Override
        protected FSDataInputStream realOpen(Path path, int bufferSize) throws IOException {
            Optional<Mount> mount = holding(path);
            return mount.isPresent() ? declared(mount.get(), path).open() : super.realOpen(path, bufferSize);
        }

        @Override
        protected void beforeRemoval(String verb, Path path) {
            LocalPaths.refuseIfAbove(locations, makeQualified(path));
            super.beforeRemoval(verb, path);
        }

        private DeclaredPath declared(Mount mount, Path path) throws IOException {
            return new DeclaredPath(mount, makeQualified(path), getConf());
        }

        private Optional<Mount> holding(Path path) {
            return LocalPaths.holding(locations, makeQualified(path));
        }
    }
}
