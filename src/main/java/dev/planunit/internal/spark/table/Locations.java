package dev.planunit.internal.spark.table;

import dev.planunit.internal.spark.compat.Scala;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.WeakHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;

/**
 * The declared locations that some code can see. Each is an entry of a session's configuration, so it is saved and
 * copied with the session and reaches file systems through Hadoop's configuration, also inside tasks.
 *
 * <p>The catalog and the sessions from {@code newSession()} do not get those entries, yet they see the tables. So they
 * look the locations up in the sessions with which they share the catalog.
 */
final class Locations {
    private static final String PREFIX = "dev.planunit.location.";
    private static final String CATALOG = "dev.planunit.catalog";

    /** The sessions that have declared a location, each with the id of its catalog. */
    private static final Map<SQLConf, String> DECLARING = new WeakHashMap<>();

    private final @Nullable Configuration hadoop;
    private final List<SQLConf> sessions = new ArrayList<>();

    private Locations(@Nullable Configuration hadoop, @Nullable SQLConf own, @Nullable String catalog) {
        this.hadoop = hadoop;
        if (own != null) {
            sessions.add(own);
        }
        if (catalog != null) {
            synchronized (DECLARING) {
                DECLARING.forEach((conf, id) -> {
                    if (id.equals(catalog)) {
                        sessions.add(conf);
                    }
                });
            }
        }
    }

    static Locations of(Configuration conf) {
        return new Locations(conf, null, conf.getRaw(CATALOG));
    }

    static Locations of(SparkSession spark) {
        return new Locations(
                null,
                spark.sessionState().conf(),
                spark.sharedState().hadoopConf().getRaw(CATALOG));
    }

    /** Those of the thread's active session, if it has one. */
    static Locations active() {
        return Scala.optional(SparkSession.getActiveSession(), SparkSession.class)
                .map(Locations::of)
                .orElseGet(() -> new Locations(null, SQLConf.get(), null));
    }

    static void add(SparkSession spark, Path location, String address) {
        spark.sessionState().conf().setConfString(key(location), address);
        publish(spark);
    }

    /** Publishes the locations that a session got by being copied from one with another catalog. */
    static void adopt(SparkSession spark) {
        Map<String, String> settings = Scala.map(spark.conf().getAll(), String.class, String.class);
        if (settings.keySet().stream().anyMatch(key -> key.startsWith(PREFIX))) {
            publish(spark);
            if (DeclaredLocalFileSystem.class.getName().equals(settings.get("fs.file.impl"))) {
                settings.keySet().stream()
                        .filter(key -> key.startsWith("fs.file.impl"))
                        .forEach(key -> share(spark, key, spark.conf().get(key)));
            }
        }
    }

    private static void publish(SparkSession spark) {
        synchronized (DECLARING) {
            String catalog = spark.sharedState()
                    .hadoopConf()
                    .get(CATALOG, UUID.randomUUID().toString());
            share(spark, CATALOG, catalog);
            DECLARING.put(spark.sessionState().conf(), catalog);
        }
    }

    /** Sets a key for the session's catalog and for the sessions that {@code newSession()} will make. */
    static void share(SparkSession spark, String key, String value) {
        spark.sharedState().hadoopConf().set(key, value);
        spark.sharedState().conf().set(key, value);
    }

    /** The innermost declared location that holds this qualified path. */
    Optional<Mount> holding(Path path) {
        if (Mount.SCHEME.equals(path.toUri().getScheme())) {
            return Mount.ofCatalogPath(path);
        }
        String key = key(path);
        for (int depth = path.depth(); depth >= 0; depth--) {
            String address = lookUp(key);
            if (address != null) {
                return Mount.parse(address, depth);
            }
            key = key.substring(0, key.lastIndexOf('/'));
        }
        return Optional.empty();
    }

    /** The declared locations below this directory, relative to it. */
    List<Path> below(Path directory) {
        String prefix = key(directory) + "/";
        Set<String> keys = new TreeSet<>();
        if (hadoop != null) {
            keys.addAll(hadoop.getValByRegex("^" + PREFIX).keySet());
        }
        sessions.forEach(conf -> keys.addAll(
                Scala.map(conf.getAllConfs(), String.class, String.class).keySet()));
        return keys.stream()
                .filter(key -> key.startsWith(prefix))
                .map(key -> new Path(null, null, key.substring(prefix.length())))
                .toList();
    }

    /** The directories directly in this one that are declared locations or lead to one. */
    FileStatus[] directoriesIn(Path directory) {
        return below(directory).stream()
                .map(relative -> Mount.ancestor(new Path(directory, relative), directory.depth() + 1))
                .distinct()
                .map(DeclaredPath::directoryStatus)
                .toArray(FileStatus[]::new);
    }

    private @Nullable String lookUp(String key) {
        String address = hadoop == null ? null : hadoop.getRaw(key);
        for (int i = 0; address == null && i < sessions.size(); i++) {
            address = sessions.get(i).settings().get(key);
        }
        return address;
    }

    /** One spelling for each place, and no password. */
    private static String key(Path path) {
        URI uri = path.toUri();
        String authority = uri.getAuthority() == null ? "" : uri.getAuthority().replaceFirst(".*:.*@", "");
        String place = uri.getPath().endsWith("/")
                ? uri.getPath().substring(0, uri.getPath().length() - 1)
                : uri.getPath();
        return PREFIX + (uri.getScheme() + "://" + authority).toLowerCase(Locale.ROOT) + place;
    }
}
