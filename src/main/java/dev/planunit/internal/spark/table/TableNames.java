package dev.planunit.internal.spark.table;

import static dev.planunit.internal.spark.session.StandInCatalogs.DEFAULT_DATABASE;
import static dev.planunit.internal.spark.session.StandInCatalogs.SESSION_CATALOG;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.StatementView;
import dev.planunit.internal.spark.session.StandInCatalogs;
import dev.planunit.internal.spark.session.StandInParser;
import dev.planunit.internal.sql.DdlWriter;
import dev.planunit.internal.sql.SqlScript;
import dev.planunit.internal.text.StandInNames;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogDatabase;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import scala.Option;

/** Names of tables in the session catalog, and their databases. */
public final class TableNames {
    private static final Pattern PLAIN = Pattern.compile("\\w+(\\.\\w+)*");

    private TableNames() {}

    /** The parts of {@code sales.orders}, which may be quoted as in SQL. */
    public static List<String> parse(SparkSession spark, String name) {
        return PLAIN.matcher(name).matches()
                ? List.of(name.split("\\."))
                : StatementView.PARSE_NAME.of(StandInParser.original(spark), name);
    }

    /** Resolves a name as a query would, and refuses one under which a query would not find the table. */
    public static TableIdentifier resolve(SparkSession spark, List<String> name) {
        int size = name.size();
        String catalog = catalogOf(spark, name);
        Option<String> database = size > 2 || (size == 2 && !name.get(0).equalsIgnoreCase(catalog))
                ? Option.apply(name.get(size - 2))
                : Option.empty();
        StandInCatalogs catalogs = new StandInCatalogs(spark);
        if (size > 3 || (size < 3 && catalogs.isReal(catalog) && !catalog.equalsIgnoreCase(SESSION_CATALOG))) {
            throw new BadDeclaration(
                    "it would be in the catalog " + catalog + ": name it <catalog>.<database>.<table>");
        } else if (!catalog.equalsIgnoreCase(SESSION_CATALOG) && database.isDefined()) {
            StandInParser.install(spark);
            database = Option.apply(StandInNames.database(catalog, database.get()));
        }
        if (!name.get(size - 1).matches("\\w+") || database.exists(part -> !part.matches("\\w+"))) {
            throw new BadDeclaration("Spark allows only letters, digits and _ in the names of tables and databases");
        }
        return spark.sessionState().catalog().qualifyIdentifier(new TableIdentifier(name.get(size - 1), database));
    }

    /** {@code main.sales.orders}, {@code sales.orders}, or {@code orders} in the default database. */
    public static String display(TableIdentifier table) {
        String database = database(table);
        return database.equals(DEFAULT_DATABASE)
                ? table.table()
                : String.join(".", StandInNames.original(List.of(database, table.table())));
    }

    public static boolean isTempView(SessionCatalog catalog, List<String> name) {
        return name.size() == 1 && catalog.isTempView(new TableIdentifier(name.get(0)));
    }

    public static CatalogTable lookUp(SessionCatalog catalog, TableIdentifier table) {
        return catalog.externalCatalog().getTable(database(table), table.table());
    }

    public static TableIdentifier ofDisplay(String name) {
        String[] parts = name.split("\\.", 3);
        String database = parts.length == 3
                ? StandInNames.database(parts[0], parts[1])
                : parts.length == 2 ? parts[0] : DEFAULT_DATABASE;
        return new TableIdentifier(parts[parts.length - 1], Option.apply(database));
    }

    private static String database(TableIdentifier table) {
        return table.database().isDefined() ? table.database().get() : DEFAULT_DATABASE;
    }

    private static String catalogOf(SparkSession spark, List<String> name) {
        String first = name.get(0);
        if (name.size() > 2) {
            return String.join(".", name.subList(0, name.size() - 2));
        }
        StandInCatalogs catalogs = new StandInCatalogs(spark);
        return name.size() == 2 && catalogs.isReal(first)
                ? first
                : catalogs.current().orElseGet(spark.catalog()::currentCatalog);
    }

    /** Also true for a table of a catalog that the session lacks. */
    public static boolean isInSessionCatalog(SparkSession spark, List<String> name) {
        String catalog = catalogOf(spark, name);
        return name.size() <= 3
                && (catalog.equalsIgnoreCase(SESSION_CATALOG) || !new StandInCatalogs(spark).isReal(catalog));
    }

    /** The catalog and the database in which a table's name alone is looked up. */
    public static List<String> currentNamespace(SparkSession spark) {
        String catalog = spark.catalog().currentCatalog();
        List<String> database = catalog.equalsIgnoreCase(SESSION_CATALOG)
                ? StandInNames.namespace(spark.sessionState().catalog().getCurrentDatabase())
                : SqlScript.parts(spark.catalog().currentDatabase());
        return catalog.equalsIgnoreCase(SESSION_CATALOG) && database.size() == 2
                ? database
                : Stream.concat(Stream.of(catalog), database.stream()).toList();
    }

    /**
     * Within a dry run, makes room for a view in the session catalog, which can stand in for a view of any other. Gives the
     * name under which to create it.
     */
    public static String clearForView(SparkSession spark, List<String> name) {
        SessionCatalog catalog = spark.sessionState().catalog();
        TableIdentifier view = resolve(spark, name);
        ensureDatabase(catalog, database(view));
        if (catalog.tableExists(view)) {
            catalog.dropTable(view, true, false);
        }
        return DdlWriter.name(List.of(SESSION_CATALOG, database(view), view.table()));
    }

    /** Creates the database of a real table, if that is to be in the session catalog and not a path. */
    public static void ensureDatabaseOf(SparkSession spark, List<String> table) {
        if (isInSessionCatalog(spark, table)
                && PLAIN.matcher(table.get(table.size() - 1)).matches()) {
            ensureDatabase(spark.sessionState().catalog(), database(resolve(spark, table)));
        }
    }

    /** Creates the database in the session's warehouse, unless it exists. */
    public static void ensureDatabase(SessionCatalog catalog, String database) {
        if (!catalog.databaseExists(database)) {
            List<String> namespace = StandInNames.namespace(database);
            if (namespace.size() == 2 && !namespace.get(1).equalsIgnoreCase(DEFAULT_DATABASE)) {
                ensureDatabase(catalog, StandInNames.database(namespace.get(0), DEFAULT_DATABASE));
            }
            catalog.createDatabase(
                    new CatalogDatabase(
                            database, "", catalog.getDefaultDBPath(database), Scala.map(Map.<String, String>of())),
                    true);
        }
    }
}
