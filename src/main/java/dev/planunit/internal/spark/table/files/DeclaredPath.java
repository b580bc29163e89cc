package dev.planunit.internal.spark.table.files;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.data.layout.Layout.Directory;
import dev.planunit.internal.data.layout.PartitionColumn;
import dev.planunit.internal.text.Secrets;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.jspecify.annotations.Nullable;

/** A made-up directory or file of a declared table, and the answers that a file system gives about it. */
public final class DeclaredPath {
    /** Listed in place of a text file while Spark infers a schema, which would else go through every declared byte. */
    private static final String SAMPLE = "sample";

    /** Jobs wait for this file in a folder of their input. Spark skips it, so listings need not have it. */
    private static final String MARKER = "_SUCCESS";

    private static final long BLOCK_BYTES = 128 << 20;
    private static final BlockLocation[] NO_HOSTS = {};

    private final Mount mount;
    private final Layout layout;
    private final Path path;
    private final Configuration conf;
    private Directory directory;
    private int file = -1;
    private boolean sample;
    private boolean marker;
    private @Nullable LogPath inLog;

    DeclaredPath(Mount mount, Path path, Configuration conf) throws FileNotFoundException {
        this.mount = mount;
        this.layout = mount.layout();
        this.path = path;
        this.conf = conf;
        directory = layout.root();
        String[] segments = path.toUri().getPath().split("/");
        int first = mount.depth() + 1;
        if (mount.log() != null && first < segments.length && segments[first].equals(LogPath.FOLDER)) {
            inLog = LogPath.of(mount.log(), path, List.of(segments).subList(first + 1, segments.length));
            return;
        }
        for (int i = first; i < segments.length; i++) {
            if (!descend(segments[i])) {
                throw new FileNotFoundException(
                        Secrets.redact(path + " is not among the partitions and files declared for " + mount.name()));
            }
        }
    }

    public static String directoryName(PartitionColumn column, int position) {
        return ExternalCatalogUtils.escapePathName(column.name()) + "="
                + ExternalCatalogUtils.escapePathName(column.values().get(position));
    }

    static FileStatus directoryStatus(Path path) {
        return new LocatedFileStatus(new FileStatus(0, true, 1, BLOCK_BYTES, 0, path), NO_HOSTS);
    }

    FileStatus status() {
        if (inLog != null) {
            return inLog.status();
        } else if (marker) {
            return fileStatus(path, 0);
        } else if (file < 0) {
            return directoryStatus(path);
        }
        return fileStatus(path, sample ? SchemaSamples.text(layout, conf).length : directory.fileBytes(file));
    }

    FileStatus[] list() {
        if (inLog != null) {
            return inLog.list();
        } else if (file >= 0 && !sample && hasSample() && SchemaSamples.isInferringSchema(layout.format())) {
            return file > 0
                    ? new FileStatus[0]
                    : new FileStatus[] {fileStatus(new Path(path, SAMPLE), SchemaSamples.text(layout, conf).length)};
        } else if (file >= 0 || marker) {
            return new FileStatus[] {status()};
        } else if (layout.holdsFiles(directory)) {
            FileStatus[] files = new FileStatus[directory.files()];
            Arrays.setAll(files, i -> fileStatus(new Path(path, layout.fileName(i)), directory.fileBytes(i)));
            return files;
        }
        PartitionColumn column = layout.partitionColumns().get(directory.depth());
        return Arrays.stream(layout.positions(directory))
                .mapToObj(i -> directoryStatus(new Path(path, directoryName(column, i))))
                .toArray(FileStatus[]::new);
    }

    /** Only schema inference gets any bytes. A scan would take a file that holds just a schema for an empty table. */
    FSDataInputStream open() throws IOException {
        if (inLog != null) {
            return inLog.open();
        }
        Optional<byte[]> header =
                file < 0 || layout.dataSchema().isEmpty() ? Optional.empty() : SchemaSamples.avroHeader(layout);
        if (header.isPresent()) {
            return new FSDataInputStream(new TailStream(header.get(), header.get().length));
        } else if (file < 0
                || layout.format() == TableFormat.HIVE
                || layout.dataSchema().isEmpty()
                || !(sample || SchemaSamples.isInferringSchema(layout.format()))) {
            throw mount.refuseRead();
        } else if (layout.format().isText()) {
            byte[] text = SchemaSamples.text(layout, conf);
            return new FSDataInputStream(new TailStream(text, text.length));
        }
        byte[] footer = SchemaSamples.footer(layout);
        if (footer.length > directory.fileBytes(file)) {
            throw Mount.refusal("The files of " + mount.name() + " are too small to hold its schema, which takes "
                    + footer.length + " bytes in each. Declare a larger size, or read it with a schema.");
        }
        return new FSDataInputStream(new TailStream(footer, directory.fileBytes(file)));
    }

    private boolean hasSample() {
        return (layout.format() == TableFormat.CSV || layout.format() == TableFormat.JSON)
                && !layout.dataSchema().isEmpty();
    }

    private boolean descend(String name) {
        if (marker) {
            return false;
        } else if (file < 0 && name.equals(MARKER)) {
            marker = layout.bytes() > 0;
            return marker;
        } else if (file >= 0) {
            sample = !sample && hasSample() && name.equals(SAMPLE);
            return sample;
        } else if (layout.holdsFiles(directory)) {
            file = layout.fileNumber(directory, name);
            return file >= 0;
        }
        PartitionColumn column = layout.partitionColumns().get(directory.depth());
        int position = column.values()
                .positionOf(ExternalCatalogUtils.unescapePathName(name.substring(name.indexOf('=') + 1)));
        if (!layout.hasChild(directory, position) || !name.equals(directoryName(column, position))) {
            return false;
        }
        directory = layout.child(directory, position);
        return true;
    }

    // With its block locations in place, Spark does not ask for them file by file.
    static FileStatus fileStatus(Path path, long bytes) {
        return new LocatedFileStatus(new FileStatus(bytes, false, 1, BLOCK_BYTES, 0, path), NO_HOSTS);
    }
}
