package dev.planunit.internal.spark.table.files;

import java.io.FileNotFoundException;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The log folder of a declared Delta table or a file in it, and the answers that a file system gives about it. */
record LogPath(TableLog log, Path path) {
    static final String FOLDER = "_delta_log";

    private static final String COMMIT = "00000000000000000000.json";
    private static final String CHECKSUM = "00000000000000000000.crc";

    /** @param below the names below the log folder */
    static LogPath of(TableLog log, Path path, List<String> below) throws FileNotFoundException {
        if (!List.of(List.of(), List.of(COMMIT), List.of(CHECKSUM)).contains(below)) {
            throw new FileNotFoundException("The log of a declared table has no " + String.join("/", below));
        }
        return new LogPath(log, path);
    }

    /**
     * Delta keeps one log for each qualified path, for the whole JVM, while each session may declare another table at a
     * location. So the log is named by its content, which also lets all sessions that declare the same table share it.
     */
    static Path shared(Locations locations, Path qualified) {
        if (!qualified.getName().equals(FOLDER)) {
            return qualified;
        }
        return locations
                .holding(qualified)
                .filter(mount -> mount.log() != null && mount.depth() + 1 == qualified.depth())
                .map(mount -> new Path(mount.catalogPath(), FOLDER))
                .orElse(qualified);
    }

    FileStatus status() {
        return switch (path.getName()) {
            case COMMIT -> DeclaredPath.fileStatus(path, log.mostCommitBytes());
            case CHECKSUM -> DeclaredPath.fileStatus(path, log.checksum().length);
            default -> DeclaredPath.directoryStatus(path);
        };
    }

    FileStatus[] list() {
        return (path.getName().equals(FOLDER)
                        ? List.of(new Path(path, CHECKSUM), new Path(path, COMMIT))
                        : List.of(path))
                .stream().map(file -> new LogPath(log, file).status()).toArray(FileStatus[]::new);
    }

    FSDataInputStream open() {
        byte[] bytes = path.getName().equals(COMMIT) ? log.commit() : log.checksum();
        return new FSDataInputStream(new TailStream(bytes, bytes.length));
    }
}
