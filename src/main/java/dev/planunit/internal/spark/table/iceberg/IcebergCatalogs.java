package dev.planunit.internal.spark.table.iceberg;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.spark.compat.IcebergTableView;
import dev.planunit.internal.spark.compat.MissingMember;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.internal.spark.session.CatalogSettings;
import dev.planunit.internal.spark.table.files.Interception;
import dev.planunit.internal.spark.table.files.LocalPaths;
import dev.planunit.internal.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.util.ShutdownHookManager;

/** Finds the Iceberg catalog that a table's name stands for, and stands in for one that the session lacks. */
public final class IcebergCatalogs {
    private static final String PREFIX = "spark.sql.catalog.";
    private static final String SESSION_CATALOG = "spark_catalog";
    private static final String PLUGINS = "org.apache.iceberg.spark.";
    private static final Pattern USING_ICEBERG = Pattern.compile("(?i)\\bUSING\\s+iceberg\\b");

    /** A name in a catalog of Iceberg's, whether or not a table has it. */
    record Place(TableCatalog plugin, Identifier identifier) {
        Object catalog() {
            return IcebergTableView.CATALOG.of(plugin);
        }

        /** Iceberg's form of the identifier. */
        Object name() {
            return IcebergTableView.TABLE_NAME.of(
                    IcebergTableView.type("catalog.TableIdentifier"), (Object) parts().toArray(String[]::new));
        }

        /** Without the catalog. */
        List<String> parts() {
            List<String> parts = new ArrayList<>(List.of(identifier.namespace()));
            parts.add(identifier.name());
            return parts;
        }

        boolean isInSessionCatalog() {
            return plugin.name().equals(SESSION_CATALOG);
        }

        Optional<Object> table() {
            return IcebergTableView.EXISTS.of(catalog(), name())
                    ? Optional.of(IcebergTableView.LOAD.of(catalog(), name()))
                    : Optional.empty();
        }
    }

    private IcebergCatalogs() {}

    static void requireLibrary() {
        try {
            IcebergTableView.type("spark.SparkCatalog");
        } catch (MissingMember e) {
            String binary = scala.util.Properties.versionNumberString().replaceFirst("\\.\\d+$", "");
            throw new BadDeclaration(
                    TableFormat.ICEBERG.provider(),
                    "Iceberg is not on the class path. Add it in production's version:\n"
                            + "  <dependency>\n    <groupId>org.apache.iceberg</groupId>\n"
                            + "    <artifactId>iceberg-spark-runtime-" + SparkVersion.line() + "_" + binary
                            + "</artifactId>\n    <version>1.12.0</version>\n    <scope>test</scope>\n  </dependency>");
        }
    }

    /** Empty if the name's catalog is missing or not Iceberg's. */
    static Optional<Place> find(SparkSession spark, List<String> name) {
        String plugin = spark.sessionState().conf().getConfString(PREFIX + catalogOf(spark, name), "");
        if (!plugin.contains(TableFormat.ICEBERG.provider())) {
            return Optional.empty();
        }
        Object found = IcebergTableView.RESOLVE.of(IcebergTableView.type("spark.Spark3Util"), spark, name);
        return IcebergTableView.PLUGIN.of(found) instanceof TableCatalog tables
                        && Reflect.is(tables, "HasIcebergCatalog")
                ? Optional.of(new Place(tables, IcebergTableView.IDENTIFIER.of(found)))
                : Optional.empty();
    }

    /** Refuses a catalog that would put the table anywhere but on this machine, before anything connects to it. */
    static void requireUsable(SparkSession spark, List<String> name) {
        SQLConf conf = spark.sessionState().conf();
        String catalog = catalogOf(spark, name);
        String key = PREFIX + catalog;
        boolean session = catalog.equals(SESSION_CATALOG);
        String plugin = conf.getConfString(key, "");
        if (name.stream().anyMatch(part -> part.matches("\\.*|.*[/\\\\:#].*"))) {
            throw new BadDeclaration("the name of an Iceberg table cannot hold /, \\, : or #");
        } else if (plugin.isEmpty() && !session) {
            return;
        } else if (!plugin.startsWith(PLUGINS)) {
            throw new BadDeclaration("the catalog " + catalog + " is not one of Iceberg's. "
                    + (session
                            ? "Give the table the catalog that it has in production, as in lake.web.clicks, or set"
                            : "Set")
                    + "\n  @SparkSetting(key = \"" + key + "\", value = \"" + PLUGINS
                    + (session ? "SparkSessionCatalog" : "SparkCatalog") + "\")");
        }
        String warehouse = conf.getConfString(key + ".warehouse", "");
        boolean local = conf.getConfString(key + ".type", "").equalsIgnoreCase("hadoop")
                && !conf.contains(key + ".io-impl")
                && !warehouse.isEmpty()
                && LocalPaths.isLocal(Interception.qualify(spark, warehouse));
        if (isIsolated(spark) && !(local && warehouse.startsWith(warehouseOf(spark)))) {
            throw new BadDeclaration("the catalog " + catalog + " keeps its tables outside the test's warehouse, where"
                    + " this one would outlive the test. Remove the settings that start with " + key + ".");
        } else if (!local) {
            throw new BadDeclaration("declaring would create the table in the real catalog " + catalog
                    + ". Use a local one, without io-impl:\n  " + key + ".type=hadoop\n  " + key
                    + ".warehouse=<a temporary folder>");
        }
    }

    /** Gives the session a catalog of this name, unless it has one. */
    static void standIn(SparkSession spark, String catalog) {
        SQLConf conf = spark.sessionState().conf();
        String key = PREFIX + catalog;
        if (!conf.contains(key)) {
            Map<String, String> settings = Map.of(
                    key,
                    PLUGINS + "SparkCatalog",
                    key + ".type",
                    "hadoop",
                    key + ".warehouse",
                    (isIsolated(spark) ? warehouseOf(spark) : temporaryFolder()) + "/iceberg." + catalog);
            // What is left of production's settings for the catalog would lead to production.
            List.of(".catalog-impl", ".io-impl", ".uri").forEach(address -> conf.unsetConf(key + address));
            settings.forEach(conf::setConfString);
            CatalogSettings.of(spark.sharedState()).putAll(settings);
        }
    }

    /** A small real table needs its catalog too, if the statement makes it an Iceberg table. */
    public static void prepareForRealTable(SparkSession spark, List<String> name, String statement) {
        if (USING_ICEBERG.matcher(statement).find() && !catalogOf(spark, name).equals(SESSION_CATALOG)) {
            requireLibrary();
            standIn(spark, catalogOf(spark, name));
        }
    }

    static String catalogOf(SparkSession spark, List<String> name) {
        SQLConf conf = spark.sessionState().conf();
        String first = name.get(0);
        if (name.size() > 1 && first.equalsIgnoreCase(SESSION_CATALOG)) {
            return SESSION_CATALOG;
        }
        boolean named = name.size() > 2 || (name.size() == 2 && conf.contains(PREFIX + first));
        return named ? first : spark.catalog().currentCatalog();
    }

    /** Whether PlanUnit made the session, and so restores its warehouse after each test. */
    private static boolean isIsolated(SparkSession spark) {
        return Reflect.is(spark, "PlanUnitSparkSession");
    }

    private static String warehouseOf(SparkSession spark) {
        return spark.conf().get("spark.sql.warehouse.dir");
    }

    private static String temporaryFolder() {
        java.nio.file.Path parent = java.nio.file.Path.of(System.getProperty("java.io.tmpdir"));
        try {
            java.nio.file.Path folder = Files.createTempDirectory(parent, "planunit");
            ShutdownHookManager.registerShutdownDeleteDir(folder.toFile());
            return new Path(folder.toUri()).toString();
        } catch (IOException e) {
            throw TextFiles.failure("write", parent, e);
        }
    }
}
