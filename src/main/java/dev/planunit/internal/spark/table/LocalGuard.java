package dev.planunit.internal.spark.table;

import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.disk.GuardedCache;
import dev.planunit.internal.spark.disk.GuardedDisk;
import dev.planunit.internal.spark.disk.GuardedDisk.Purpose;
import dev.planunit.internal.spark.session.SharedStates;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/**
 * Protects what is really at local declared locations, also from code whose configuration knows nothing of them: a
 * session from before the declaration, or a job that tidies up with the context's configuration.
 */
final class LocalGuard {
    private LocalGuard() {}

    static void install() {
        GuardedDisk.guardWith(Purpose.DECLARED_LOCATIONS, LocalGuard::check);
        GuardedCache.install();
    }

    /** A pool's thread may have no active session, or that of an earlier test, so the default one counts too. */
    private static void check(String verb, Path path) {
        Stream.of(SparkSession.getActiveSession(), SparkSession.getDefaultSession())
                .flatMap(session -> Scala.optional(session, SparkSession.class).stream())
                .map(SharedStates::ifBuilt)
                .filter(Objects::nonNull)
                .distinct()
                .map(shared -> Locations.of(shared.hadoopConf()))
                .forEach(locations -> {
                    refuseIfWithin(locations, path);
                    if (GuardedDisk.REMOVING.contains(verb)) {
                        refuseIfAbove(locations, path);
                    }
                });
    }

    /** The same place without symbolic links, so that no other spelling of a path leads to the real files. */
    static Path withoutLinks(Path path) {
        try {
            return new Path(new File(path.toUri().getPath()).getCanonicalFile().toURI());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The declared location that holds this qualified path, as it is written or where its links lead. */
    static Optional<Mount> holding(Locations locations, Path path) {
        return locations.holding(path).or(() -> {
            Path real = withoutLinks(path);
            int shift = path.depth() - real.depth();
            return locations.holding(real).map(mount -> new Mount(mount.name(), mount.layout(), mount.depth() + shift));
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
