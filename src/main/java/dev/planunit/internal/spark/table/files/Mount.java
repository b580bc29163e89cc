package dev.planunit.internal.spark.table.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.spark.compat.Reflect;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;

/**
 * A declared table's files at some root.
 *
 * <p>The catalog never learns a declared location, because it creates and deletes directories with a configuration
 * that no session controls. It gets {@code planunit:/<layout>/<name>}, which means the same in every session.
 *
 * @param id follows from the layout and the log
 * @param name the table's name, or its location if there is no table
 * @param depth the number of path segments in the root
 * @param log null unless it is a Delta table
 */
public record Mount(
        String id,
        String name,
        Layout layout,
        int depth,
        @Nullable TableLog log) {
    public static final String SCHEME = "planunit";

    // Small, immutable and keyed by content: declaring the same table again adds nothing.
    private static final Map<String, Mount> LAYOUTS = new ConcurrentHashMap<>();

    /** The layout and name as one text, {@code <layout>/<name>}, which {@link #parse} reads back. */
    public static String address(String name, Layout layout, @Nullable TableLog log) {
        String id = UUID.nameUUIDFromBytes((layout + " " + log).getBytes(UTF_8))
                .toString()
                .replace("-", "");
        LAYOUTS.putIfAbsent(id, new Mount(id, name, layout, 0, log));
        return id + "/" + name;
    }

    public static Optional<Mount> parse(String address, int depth) {
        String[] parts = address.split("/", 2);
        return Optional.ofNullable(LAYOUTS.get(parts[0]))
                .map(files -> new Mount(parts[0], parts[1], files.layout, depth, files.log));
    }

    /** Its root in PlanUnit's own scheme. */
    public Path catalogPath() {
        return new Path(SCHEME, null, "/" + id + "/" + name.replaceAll("[^\\w.-]", "~"));
    }

    Mount atDepth(int other) {
        return new Mount(id, name, layout, other, log);
    }

    /** The mount that a path of PlanUnit's own scheme lies in. */
    public static Optional<Mount> ofCatalogPath(Path path) {
        String[] segments = path.toUri().getPath().split("/", 4);
        return segments.length < 3 ? Optional.empty() : parse(segments[1] + "/" + segments[2], 2);
    }

    /** The path cut to this many segments. */
    public static Path ancestor(Path path, int depth) {
        return path.depth() > depth ? ancestor(path.getParent(), depth) : path;
    }

    RuntimeException refuseRead() {
        return refusal("Cannot read rows of " + name + ": it is a declared table, which has a size but no data."
                + " Assert on the plan without running the query, or create a small real table"
                + " with Tables.table(name).create(...).");
    }

    RuntimeException refuseWrite() {
        return refusal("Cannot change the files of " + name + ": it is a declared table, which has a size but no data."
                + " Plan the write with Plans.ofSql or Plans.dryRun, or create a small real table"
                + " with Tables.table(name).create(...).");
    }

    /** Neither an I/O nor a runtime exception: {@code ignoreCorruptFiles} would turn those into an empty result. */
    static RuntimeException refusal(String message) {
        return Reflect.rethrow(new Refusal(message));
    }

    @SuppressWarnings("serial") // It never leaves the JVM.
    static final class Refusal extends SparkException {
        private Refusal(String message) {
            super(message);
        }

        /** Overrides a method of Spark 4, whose scans hide any other failure behind one that names only a file. */
        public String getCondition() {
            return "FAILED_READ_FILE.CANNOT_READ_FILE_FOOTER";
        }
    }
}
