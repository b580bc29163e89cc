package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.spark.hooks.FileOverlay;
import dev.planunit.internal.spark.table.files.TailStream;
import dev.planunit.internal.text.Secrets;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.BiConsumer;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** What a job has deleted, created and renamed through Hadoop. It sees those changes, and nobody else does. */
final class PretendedFiles implements FileOverlay {
    private enum Action {
        CREATE,
        MKDIRS,
        DELETE,
        RENAME,
        CHANGE,
        /** A skipped write, whose files are declared. */
        WRITE,
        /** A file that the test says production has. */
        ASSUME
    }

    /** @param source the old name of what was renamed; else the same as the path */
    private record Step(Action action, Path path, Path source, ByteArrayOutputStream content) {
        boolean makesFile() {
            return action == Action.CREATE || action == Action.ASSUME;
        }

        /** The earlier name of something in what was renamed. */
        Path before(Path renamed) {
            return source.suffix(renamed.toString().substring(path.toString().length()));
        }
    }

    /**
     * @param real where the file system has it; null if it is deleted or created
     * @param leadsToNewFile whether it is a folder, even if the file system lacks it
     */
    private record Place(@Nullable Path real, @Nullable ByteArrayOutputStream content, boolean leadsToNewFile) {}

    /** The latest first. */
    private final Deque<Step> steps = new ConcurrentLinkedDeque<>();

    private final Runnable beforeRemoval;
    private final BiConsumer<Path, Path> onRename;

    PretendedFiles(Runnable beforeRemoval, BiConsumer<Path, Path> onRename) {
        this.beforeRemoval = beforeRemoval;
        this.onRename = onRename;
    }

    boolean isEmpty() {
        return steps.isEmpty();
    }

    /** In the order in which they were made. */
    List<String> changes() {
        List<String> changes = new ArrayList<>();
        for (Step step : steps) {
            boolean isTheJobs = step.action != Action.WRITE && step.action != Action.ASSUME;
            if (isTheJobs && !ChecksumFileSystem.isChecksumFile(step.path)) {
                String from = step.action == Action.RENAME ? step.source + " to " : "";
                changes.add(Secrets.redact(step.action.name().toLowerCase(Locale.ROOT) + " " + from + step.path));
            }
        }
        Collections.reverse(changes);
        return changes;
    }

    /** What is declared at the path shows again, if an earlier change hid it. */
    void written(Path path) {
        if (!isEmpty()) {
            add(Action.WRITE, path, path);
        }
    }

    /** Shows an empty file at the path. */
    void assume(Path path) {
        add(Action.ASSUME, path, path);
    }

    /** Whether the job has created this path, or renamed something to it or to a folder above it. */
    boolean isMadeByJob(Path path) {
        return steps.stream()
                .filter(step -> step.action != Action.CHANGE && step.action != Action.DELETE)
                .anyMatch(step -> isWithin(path, step.path));
    }

    boolean isDeleted(Path path) {
        return locate(path).real == null;
    }

    @Override
    public OutputStream create(Path path) {
        return add(Action.CREATE, path, path).content;
    }

    @Override
    public boolean mkdirs(Path path, boolean exists) {
        if (!exists) {
            add(Action.MKDIRS, path, path);
        }
        return true;
    }

    /** It succeeds also where nothing is declared, since production may have the file. */
    @Override
    public boolean delete(Path path) {
        beforeRemoval.run();
        add(Action.DELETE, path, path);
        return true;
    }

    @Override
    public boolean rename(Path from, Path to) {
        beforeRemoval.run();
        add(Action.RENAME, to, from);
        onRename.accept(plain(from), plain(to));
        return true;
    }

    @Override
    public void change(Path path) {
        if (!isDeleted(path)) {
            add(Action.CHANGE, path, path);
        }
    }

    @Override
    public FileStatus status(Path path, Lookup<FileStatus> real) throws IOException {
        Place place = locate(path);
        try {
            if (place.content != null) {
                return new FileStatus(place.content.size(), false, 1, 1 << 20, 0, path);
            }
            return at(path, real.at(require(place, path)), place);
        } catch (FileNotFoundException e) {
            if (place.leadsToNewFile) {
                return new FileStatus(0, true, 1, 0, 0, path);
            }
            throw e;
        }
    }

    @Override
    public FileStatus[] list(Path path, Lookup<FileStatus> realStatus, Lookup<FileStatus[]> real) throws IOException {
        Place place = locate(path);
        if (place.content != null) {
            return new FileStatus[] {status(path, realStatus)};
        }
        Map<Path, FileStatus> children = new TreeMap<>();
        try {
            for (FileStatus child : real.at(require(place, path))) {
                Path shown = child.getPath().equals(place.real)
                        ? path
                        : new Path(path, child.getPath().getName());
                Place own = locate(shown);
                if (own.real != null
                        && own.real.getName().equals(child.getPath().getName())) {
                    children.put(shown, at(shown, child, own));
                }
            }
        } catch (FileNotFoundException e) {
            if (!place.leadsToNewFile) {
                throw e;
            }
        }
        for (String name : namesChangedIn(path)) {
            Path child = new Path(path, name);
            try {
                children.put(child, status(child, realStatus));
            } catch (FileNotFoundException e) {
                children.remove(child);
            }
        }
        return children.values().toArray(FileStatus[]::new);
    }

    @Override
    public FSDataInputStream open(Path path, Lookup<FSDataInputStream> real) throws IOException {
        Place place = locate(path);
        return place.content != null
                ? new FSDataInputStream(new TailStream(place.content.toByteArray(), place.content.size()))
                : real.at(require(place, path));
    }

    /** Also under the names that the folder had before. */
    private Set<String> namesChangedIn(Path folder) {
        Set<String> names = new HashSet<>();
        Path path = plain(folder);
        for (Step step : steps) {
            if (step.action == Action.RENAME && isWithin(path, step.path)) {
                path = step.before(path);
            } else if (isWithin(step.path, path) && !step.path.equals(path)) {
                names.add(step.path.toUri().getPath().split("/", -1)[path.depth() + 1]);
            }
        }
        return names;
    }

    private Step add(Action action, Path path, Path source) {
        Step step = new Step(action, plain(path), plain(source), new ByteArrayOutputStream());
        steps.addFirst(step);
        return step;
    }

    private Place locate(Path wanted) {
        Path path = plain(wanted);
        boolean leadsToNewFile = false;
        for (Step step : steps) {
            if (step.action == Action.WRITE && isWithin(path, step.path)) {
                break;
            } else if (step.makesFile() && path.equals(step.path)) {
                return new Place(null, step.content, false);
            } else if (step.action == Action.RENAME && isWithin(path, step.path)) {
                path = step.before(path);
            } else if ((step.action == Action.RENAME || step.action == Action.DELETE) && isWithin(path, step.source)) {
                return new Place(null, null, leadsToNewFile);
            } else if (step.action != Action.DELETE && step.action != Action.CHANGE) {
                leadsToNewFile |= isWithin(step.path, path);
            }
        }
        return new Place(path, null, leadsToNewFile);
    }

    /** Without the slash that a folder's URI ends in. */
    private static Path plain(Path path) {
        return new Path(path.toString());
    }

    static boolean isWithin(Path path, Path folder) {
        String prefix = folder.toString();
        return path.equals(folder) || path.toString().startsWith(prefix.endsWith("/") ? prefix : prefix + "/");
    }

    private static Path require(Place place, Path path) throws FileNotFoundException {
        if (place.real == null) {
            throw new FileNotFoundException(Secrets.redact("The job has deleted or renamed " + path));
        }
        return place.real;
    }

    private static FileStatus at(Path path, FileStatus real, Place place) {
        return plain(path).equals(place.real)
                ? real
                : new FileStatus(
                        real.getLen(), real.isDirectory(), 1, real.getBlockSize(), real.getModificationTime(), path);
    }
}
