package dev.planunit.internal.spark.table.files;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Relates a qualified local path to the declared locations, so that no other spelling leads to the real files. */
public final class LocalPaths {
    private LocalPaths() {}

    public static boolean isLocal(Path path) {
        return "file".equalsIgnoreCase(path.toUri().getScheme());
    }

    static Path withoutLinks(Path path) {
        try {
            return new Path(new File(path.toUri().getPath()).getCanonicalFile().toURI());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The declared location that holds the path, as it is written or where its links lead. */
    static Optional<Mount> holding(Locations locations, Path path) {
        if (!locations.hasScheme("file")) {
            return Optional.empty();
        }
        return locations.holding(path).or(() -> {
            Path real = withoutLinks(path);
            int shift = path.depth() - real.depth();
            return locations.holding(real).map(mount -> mount.atDepth(mount.depth() + shift));
        });
    }

    static void refuseIfWithin(Locations locations, Path path) {
        Optional<Mount> mount = holding(locations, path);
        if (mount.isPresent()) {
            throw mount.get().refuseWrite();
        }
    }

    static void refuseIfAbove(Locations locations, Path path) {
        Path real = withoutLinks(path);
        List<Path> below = locations.below(real);
        if (!below.isEmpty()) {
            throw holding(locations, new Path(real, below.get(0))).orElseThrow().refuseWrite();
        }
    }
}
