package dev.planunit.internal.spark.table.files;

import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.hooks.Patches;
import dev.planunit.internal.spark.session.CatalogSettings;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;

/** The declared locations that some code can see, each an entry in the {@link CatalogSettings} of its catalog. */
public final class Locations {
    static final Locations NONE = new Locations(List.of());

    private static final String PREFIX = CatalogSettings.PREFIX + "location.";

    private final List<Map<String, String>> catalogs;

    private Locations(List<Map<String, String>> catalogs) {
        this.catalogs = catalogs;
    }

    public static Locations of(SparkSession spark) {
        return new Locations(List.of(CatalogSettings.of(spark.sharedState())));
    }

    /** Those of the session that made this configuration, or else this thread's. */
    static Locations of(Configuration conf) {
        String id = conf.getRaw(CatalogSettings.ID);
        return id == null ? ofThisThread() : new Locations(CatalogSettings.withIds(id));
    }

    static Locations ofThisThread() {
        TaskContext task = TaskContext.get();
        return new Locations(
                task == null
                        ? catalogsOfThisThread().toList()
                        : CatalogSettings.withIds(
                                Objects.requireNonNullElse(task.getLocalProperty(CatalogSettings.ID), "")));
    }

    static Locations ofAllSessions() {
        return new Locations(CatalogSettings.all());
    }

    /** A pool's thread may have no active session, or that of an earlier test, so the default one counts too. */
    static Stream<Map<String, String>> catalogsOfThisThread() {
        return Stream.of(SparkSession.getActiveSession(), SparkSession.getDefaultSession())
                .flatMap(session -> Scala.optional(session, SparkSession.class).stream())
                .map(Patches::sharedStateIfBuilt)
                .filter(Objects::nonNull)
                .distinct()
                .map(CatalogSettings::of);
    }

    /** The key of a location's entry: one spelling for each place, and no password. */
    static String key(Path path) {
        URI uri = path.toUri();
        String place = uri.getPath().endsWith("/")
                ? uri.getPath().substring(0, uri.getPath().length() - 1)
                : uri.getPath();
        return rootKey(uri.getScheme(), Objects.requireNonNullElse(uri.getAuthority(), "")) + place;
    }

    private static String rootKey(String scheme, String authority) {
        return PREFIX + (scheme + "://" + authority.replaceFirst(".*:.*@", "")).toLowerCase(Locale.ROOT);
    }

    boolean isEmpty() {
        return keysFrom(PREFIX).findAny().isEmpty();
    }

    boolean hasScheme(String scheme) {
        return keysFrom(rootKey(scheme, "")).findAny().isPresent();
    }

    boolean hasRoot(String scheme, String authority) {
        String root = rootKey(scheme, authority);
        return keysFrom(root).anyMatch(key -> key.equals(root) || key.startsWith(root + "/"));
    }

    /** The innermost declared location that holds this qualified path. */
    public Optional<Mount> holding(Path path) {
        if (Mount.SCHEME.equals(path.toUri().getScheme())) {
            return Mount.ofCatalogPath(path);
        }
        String key = key(path);
        for (int depth = path.depth(); depth >= 0; depth--) {
            for (Map<String, String> catalog : catalogs) {
                String address = catalog.get(key);
                if (address != null) {
                    return Mount.parse(address, depth);
                }
            }
            key = key.substring(0, key.lastIndexOf('/'));
        }
        return Optional.empty();
    }

    /** The declared locations below this directory, relative to it. */
    List<Path> below(Path directory) {
        String prefix = key(directory) + "/";
        return keysFrom(prefix)
                .sorted()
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

    public Stream<Mount> mounts() {
        return catalogs.stream()
                .flatMap(catalog -> catalog.entrySet().stream())
                .filter(entry -> entry.getKey().startsWith(PREFIX))
                .flatMap(entry -> Mount.parse(entry.getValue(), 0).stream());
    }

    private Stream<String> keysFrom(String prefix) {
        return catalogs.stream().flatMap(catalog -> catalog.keySet().stream()).filter(key -> key.startsWith(prefix));
    }
}
