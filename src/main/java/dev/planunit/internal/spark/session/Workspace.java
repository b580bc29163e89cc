package dev.planunit.internal.spark.session;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.planunit.internal.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.apache.spark.util.ShutdownHookManager;

/** The folder of one session. Nothing outside it is ever restored or deleted, and links are not followed. */
final class Workspace {
    private record Entry(Path path, boolean isFolder, long size, FileTime modified) {}

    private final Path folder;
    private final Map<Entry, Path> backups = new HashMap<>();

    Workspace(Path outputDir) {
        // Random, since forks share the output folder.
        folder = outputDir
                .toAbsolutePath()
                .normalize()
                .resolve("spark")
                .resolve(Long.toHexString(ThreadLocalRandom.current().nextLong()));
        ShutdownHookManager.registerShutdownDeleteDir(folder.toFile());
    }

    Path folder() {
        return folder;
    }

    /** As Spark takes it. */
    String warehouseLocation() {
        return location(warehouse());
    }

    /** With its scheme, or Hadoop would look for it on the default file system, which may be a cluster's. */
    static String location(Path local) {
        return new org.apache.hadoop.fs.Path(local.toUri()).toString();
    }

    private Path warehouse() {
        return folder.resolve("warehouse");
    }

    /** Saves the files of the warehouse. One that an earlier call saw unchanged is not copied again. */
    Saved save() {
        NavigableMap<Path, Entry> saved = list(warehouse());
        for (Entry entry : saved.values()) {
            if (!entry.isFolder && !backups.containsKey(entry)) {
                Path backup = folder.resolve("backup").resolve(String.valueOf(backups.size()));
                copy(entry.path, backup, entry);
                backups.put(entry, backup);
            }
        }
        return Saved.of(() -> list(warehouse()).equals(saved), () -> restore(saved));
    }

    void delete() {
        list(folder).descendingKeySet().forEach(Workspace::delete);
        ShutdownHookManager.removeShutdownDeleteDir(folder.toFile());
    }

    private void restore(NavigableMap<Path, Entry> saved) {
        NavigableMap<Path, Entry> now = list(warehouse());
        now.descendingMap().forEach((path, entry) -> {
            if (!entry.equals(saved.get(path))) {
                delete(path);
            }
        });
        saved.forEach((path, entry) -> {
            if (!entry.equals(now.get(path))) {
                copy(entry.isFolder ? path : Objects.requireNonNull(backups.get(entry)), path, entry);
            }
        });
    }

    private static NavigableMap<Path, Entry> list(Path root) {
        NavigableMap<Path, Entry> entries = new TreeMap<>();
        if (Files.exists(root)) {
            try (Stream<Path> paths = Files.walk(root)) {
                for (Path path : paths.toList()) {
                    BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
                    entries.put(
                            path,
                            file.isDirectory()
                                    ? new Entry(path, true, 0, FileTime.fromMillis(0))
                                    : new Entry(path, false, file.size(), file.lastModifiedTime()));
                }
            } catch (IOException e) {
                throw TextFiles.failure("list", root, e);
            }
        }
        return entries;
    }

    private static void copy(Path from, Path to, Entry entry) {
        try {
            Files.createDirectories(entry.isFolder ? to : to.getParent());
            if (!entry.isFolder) {
                Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES, NOFOLLOW_LINKS);
                if (!Files.isSymbolicLink(to)) {
                    // Copying attributes rounds the time to microseconds.
                    Files.setLastModifiedTime(to, entry.modified);
                }
            }
        } catch (IOException e) {
            throw TextFiles.failure("write", to, e);
        }
    }

    private static void delete(Path path) {
        try {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw TextFiles.failure("delete", path, e);
        }
    }
}
