package dev.planunit.internal.spark.table;

import dev.planunit.internal.spark.compat.Scala;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;

/**
 * The locations declared in one session. Each is an entry of the session's configuration, so it is copied when the
 * session is forked and reaches file systems through Hadoop's configuration, also inside tasks.
 */
final class Locations {
    static final String PREFIX = "dev.planunit.location.";

    private final Function<String, @Nullable String> lookup;
    private final Supplier<Map<String, String>> all;

    private Locations(Function<String, @Nullable String> lookup, Supplier<Map<String, String>> all) {
        this.lookup = lookup;
        this.all = all;
    }

    static Locations of(Configuration conf) {
        return new Locations(conf::getRaw, () -> conf.getValByRegex("^" + PREFIX));
    }

    static Locations of(SQLConf conf) {
        return new Locations(
                key -> conf.getConfString(key, null), () -> Scala.map(conf.getAllConfs(), String.class, String.class));
    }

    /** The configuration key for a qualified path: one spelling for each place, and no password. */
    static String key(Path path) {
        URI uri = path.toUri();
        String authority = uri.getAuthority() == null ? "" : uri.getAuthority().replaceFirst(".*:.*@", "");
        return PREFIX
                + (uri.getScheme() + "://" + authority).toLowerCase(Locale.ROOT)
                + uri.getPath().replaceFirst("/$", "");
    }

    /** The innermost declared location that holds this qualified path. */
    Optional<Mount> holding(Path path) {
        if (Mount.SCHEME.equals(path.toUri().getScheme())) {
            return Mount.ofCatalogPath(path);
        }
        String key = key(path);
        for (int depth = path.depth(); depth >= 0; depth--) {
            String address = lookup.apply(key);
            if (address != null) {
                return Mount.parse(address, depth);
            }
            key = key.substring(0, key.lastIndexOf('/'));
        }
        return Optional.empty();
    }

    /** The directories directly in this one that are declared locations or lead to one. */
    FileStatus[] directoriesIn(Path directory) {
        return below(directory).stream()
                .map(relative -> relative.split("/", 2)[0])
                .distinct()
                .map(name -> DeclaredPath.directoryStatus(new Path(directory, new Path(null, null, name))))
                .toArray(FileStatus[]::new);
    }

    /** The declared locations below this directory, relative to it. */
    Set<String> below(Path directory) {
        String prefix = key(directory) + "/";
        Set<String> found = new TreeSet<>();
        for (String key : all.get().keySet()) {
            if (key.startsWith(prefix)) {
                found.add(key.substring(prefix.length()));
            }
        }
        return found;
    }
}
