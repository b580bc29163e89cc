package dev.planunit.internal.spark.table.files;

import dev.planunit.internal.spark.hooks.FileOverlay;
import dev.planunit.internal.spark.hooks.Guard;
import dev.planunit.internal.spark.hooks.Guards;
import dev.planunit.internal.text.Secrets;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.impl.OpenFileParameters;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * A file system that lists the made-up files of declared tables and does nothing else. It serves PlanUnit's own scheme,
 * as a Hadoop service, and stands in for the remote file systems of declared locations.
 */
public final class DeclaredFileSystem extends FileSystem {
    private static final URI OWN_ROOT = URI.create(Mount.SCHEME + ":///");

    private URI uri = OWN_ROOT;
    private Locations locations = Locations.NONE;

    /** The file system that shows the declared locations of a scheme. PlanUnit's own scheme needs no stand-in. */
    public static Optional<Class<? extends FileSystem>> standInFor(String scheme) {
        return switch (scheme) {
            case Mount.SCHEME -> Optional.empty();
            case "file" -> Optional.of(DeclaredLocalFileSystem.class);
            default -> Optional.of(DeclaredFileSystem.class);
        };
    }

    @Override
    public void initialize(URI name, Configuration conf) throws IOException {
        super.initialize(name, conf);
        setConf(conf);
        if (!Mount.SCHEME.equals(name.getScheme())) {
            uri = new Path(name.getScheme(), name.getAuthority(), "/").toUri();
            locations = Locations.of(conf);
        }
    }

    @Override
    public String getScheme() {
        return uri.getScheme();
    }

    @Override
    public URI getUri() {
        return uri;
    }

    @Override
    public Path getWorkingDirectory() {
        return new Path(uri);
    }

    @Override
    public void setWorkingDirectory(Path directory) {}

    // Hadoop's version builds each path anew.
    @Override
    public Path makeQualified(Path path) {
        return Mount.SCHEME.equals(path.toUri().getScheme())
                ? path
                : LogPath.shared(locations, super.makeQualified(path));
    }

    @Override
    protected void checkPath(Path path) {
        // Any path is safe here, and Hadoop's complaint about a foreign one would show its password.
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        Optional<FileOverlay> overlay = overlayFor(path, Guard.Look.STATUS);
        return overlay.isEmpty()
                ? declaredStatus(path)
                : overlay.get().status(makeQualified(path), this::declaredStatus);
    }

    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
        Optional<FileOverlay> overlay = overlayFor(path, Guard.Look.LISTING);
        return overlay.isEmpty()
                ? declaredList(path)
                : overlay.get().list(makeQualified(path), this::declaredStatus, this::declaredList);
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        Optional<FileOverlay> overlay = overlayFor(path, Guard.Look.STATUS);
        return overlay.isEmpty() ? openDeclared(path) : overlay.get().open(makeQualified(path), this::openDeclared);
    }

    /** A table in the catalog keeps its files whatever a dry run pretends, as a write to it does not bring them back. */
    private Optional<FileOverlay> overlayFor(Path path, Guard.Look look) {
        if (uri.equals(OWN_ROOT)) {
            return Optional.empty();
        }
        Guards.beforeLook(this, path, look);
        return Guards.overlay();
    }

    private FileOverlay pretending(Path path) {
        return Guards.pretending().orElseThrow(() -> refuseWrite(path));
    }

    private FileStatus declaredStatus(Path path) throws IOException {
        Path qualified = makeQualified(path);
        Optional<Mount> mount = locations.holding(qualified);
        if (mount.isPresent()) {
            return new DeclaredPath(mount.get(), qualified, getConf()).status();
        } else if (locations.below(qualified).isEmpty()) {
            throw new FileNotFoundException(undeclared(qualified));
        }
        return DeclaredPath.directoryStatus(qualified);
    }

    private FileStatus[] declaredList(Path path) throws IOException {
        Path qualified = makeQualified(path);
        Optional<Mount> mount = locations.holding(qualified);
        if (mount.isPresent()) {
            return new DeclaredPath(mount.get(), qualified, getConf()).list();
        }
        FileStatus[] children = locations.directoriesIn(qualified);
        if (children.length == 0) {
            throw new FileNotFoundException(undeclared(qualified));
        }
        return children;
    }

    private FSDataInputStream openDeclared(Path path) throws IOException {
        Path qualified = makeQualified(path);
        Mount mount = locations.holding(qualified).orElseThrow(() -> new FileNotFoundException(undeclared(qualified)));
        return new DeclaredPath(mount, qualified, getConf()).open();
    }

    // Hadoop's own version would hand a refusal on as an IOException, which Spark can be told to ignore.
    @Override
    protected CompletableFuture<FSDataInputStream> openFileWithOptions(Path path, OpenFileParameters parameters)
            throws IOException {
        return CompletableFuture.completedFuture(open(path, 0));
    }

    @Override
    public boolean mkdirs(Path path, FsPermission permission) throws IOException {
        return exists(path) || pretending(path).mkdirs(makeQualified(path), false);
    }

    @Override
    public FSDataOutputStream create(
            Path path,
            FsPermission permission,
            boolean overwrite,
            int buffer,
            short copies,
            long block,
            Progressable progress) {
        return append(path, buffer, progress);
    }

    @Override
    public FSDataOutputStream append(Path path, int bufferSize, Progressable progress) {
        return new FSDataOutputStream(pretending(path).create(makeQualified(path)), null);
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        return pretending(from).rename(makeQualified(from), FileOverlay.destination(this, from, to));
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        // Iceberg cleans up after a refused write, and would try again for seconds.
        if (uri.equals(OWN_ROOT) && path.getName().endsWith(".parquet") && !exists(path)) {
            return false;
        }
        return pretending(path).delete(makeQualified(path));
    }

    private RuntimeException refuseWrite(Path path) {
        Path qualified = makeQualified(path);
        return locations
                .holding(qualified)
                .map(Mount::refuseWrite)
                .orElseGet(() -> Mount.refusal("Cannot write: " + undeclared(qualified)));
    }

    private String undeclared(Path path) {
        return Secrets.redact("no table is declared at " + path + ", and PlanUnit does not connect to " + getScheme()
                + " addresses in a dry run, or once a table is declared at one");
    }
}
