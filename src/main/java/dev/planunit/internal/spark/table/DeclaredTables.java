package dev.planunit.internal.spark.table;

import dev.planunit.internal.data.TableStats;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.spark.compat.CatalogView;
import dev.planunit.internal.spark.table.files.Locations;
import dev.planunit.internal.spark.table.files.Mount;
import dev.planunit.internal.spark.table.files.TableLog;
import dev.planunit.internal.text.Secrets;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.jspecify.annotations.Nullable;

/** Finds the declarations behind the tables of files and the Delta tables that a session reads. */
public final class DeclaredTables {
    /**
     * What was declared of a whole table, before any pruning.
     *
     * @param name {@code sales.orders}, or {@code orders} in the default database; empty for files without a table
     * @param location as it was declared, without credentials
     */
    public record Declared(Optional<String> name, Optional<String> location, Layout layout, Optional<TableLog> log) {}

    private DeclaredTables() {}

    /** The declaration behind a file scan, given its catalog table if it has one, and its root paths. */
    public static Optional<Declared> find(SparkSession spark, @Nullable CatalogTable table, List<Path> rootPaths) {
        if (table != null && isDeclared(table)) {
            Optional<String> location = CatalogEntries.declaredLocation(table);
            return Mount.ofCatalogPath(new Path(table.location()))
                    .map(mount -> describe(Optional.of(TableNames.display(table.identifier())), location, mount));
        } else if (rootPaths.isEmpty() || rootPaths.get(0).toUri().getScheme() == null) {
            return Optional.empty();
        }
        Locations locations = Locations.of(spark);
        Path first = rootPaths.get(0);
        return locations
                .holding(first)
                .filter(mount -> rootPaths.stream()
                        .allMatch(path -> locations.holding(path).equals(Optional.of(mount))))
                .map(mount -> describe(
                        Optional.of(mount.name()).filter(name -> name.matches("([\\w-]+\\.){0,2}\\w+")),
                        Optional.of(asStated(Secrets.redact(
                                Mount.ancestor(first, mount.depth()).toString()))),
                        mount));
    }

    /** Delta knows a declared table by a path of PlanUnit's own. Gives the declared location for that, and else its input. */
    public static String asStated(String location) {
        return location.startsWith(Mount.SCHEME + ":/")
                ? Mount.ofCatalogPath(new Path(location))
                        .map(Mount::log)
                        .flatMap(TableLog::location)
                        .orElse(location)
                : location;
    }

    /** All that the session can read by name or by path, in an order that does not vary. */
    public static Stream<Layout> layouts(SparkSession spark) {
        ExternalCatalog catalog = spark.sessionState().catalog().externalCatalog();
        Stream<Mount> tables = CatalogView.DATABASES.of(spark.sessionState().catalog()).stream()
                .flatMap(database -> CatalogView.TABLES.of(catalog, database).stream()
                        .map(table -> catalog.getTable(database, table)))
                .filter(DeclaredTables::isDeclared)
                .flatMap(table -> Mount.ofCatalogPath(new Path(table.location())).stream());
        return Stream.concat(tables, Locations.of(spark).mounts())
                .sorted(Comparator.comparing(Mount::name))
                .map(Mount::layout);
    }

    public static boolean isDeclared(CatalogTable table) {
        return table.storage().locationUri().isDefined()
                && Mount.SCHEME.equals(table.location().getScheme());
    }

    private static Declared describe(Optional<String> name, Optional<String> location, Mount mount) {
        return new Declared(name, location, mount.layout(), Optional.ofNullable(mount.log()));
    }

    /** The location under which to export a table. No job reads a managed table by its path. */
    public static Optional<String> exportedLocation(CatalogTable table) {
        if (isDeclared(table)) {
            return CatalogEntries.declaredLocation(table);
        }
        return table.tableType().equals(CatalogTableType.EXTERNAL())
                ? Optional.of(new Path(table.location()).toString())
                : Optional.empty();
    }

    /** Returns the rows and statistics of the table's declaration; nothing for a real table. */
    public static Optional<TableStats> statsOf(SparkSession spark, CatalogTable table) {
        return find(spark, table, List.of())
                .map(declared -> declared.layout().profile().declared());
    }
}
