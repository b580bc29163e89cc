package dev.planunit.benchmark.cost;

import dev.planunit.table.TableExport;
import dev.planunit.table.Tables;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogStatistics;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.StructField;
import scala.Option;

/** A schema's tables with their rows. Each is generated once, and found again by later runs. */
final class RealTables {
    private static final Pattern STATEMENT = Pattern.compile("(?s)(CREATE TABLE (\\w+) .*?);\n");

    /** The statistics are null for a table that was not analyzed. */
    private record CatalogEntry(String ddl, CatalogStatistics statistics) implements Serializable {}

    private RealTables() {}

    /** A session whose current database has the tables. */
    static SparkSession open(Schema schema) throws IOException, ClassNotFoundException {
        SparkSession spark = session().newSession();
        SparkSession.setActiveSession(spark);
        schema.settings().forEach(spark.conf()::set);
        spark.conf().set("tables", schema.tables().toString());
        spark.sql("CREATE DATABASE IF NOT EXISTS " + schema.id());
        spark.sql("USE " + schema.id());
        Map<String, Runnable> writers = writers(spark, schema);
        for (String name : writers.keySet()) {
            if (!spark.catalog().tableExists(name)) {
                findOrCreate(spark, schema, name, writers.get(name));
            }
        }
        return spark;
    }

    static void export(SparkSession spark, Schema schema) throws IOException {
        TableExport export = Tables.of(spark)
                .export(writers(spark, schema).keySet().toArray(String[]::new))
                .withMinAndMax();
        if (schema.isSkewed()) {
            export = export.withSample();
        }
        export.writeTo(schema.declarations());
    }

    private static SparkSession session() {
        return SparkSession.builder()
                .master("local[2]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "localhost")
                .config(
                        "spark.sql.warehouse.dir",
                        Schema.DATA.resolve("warehouse").toString())
                .config("spark.sql.hive.gatherFastStats", false)
                .config("spark.sql.codegen.cache.maxEntries", 2000)
                .config("spark.sql.sources.parallelPartitionDiscovery.threshold", Integer.MAX_VALUE)
                .config("spark.hadoop.fs.file.impl", LocalDisk.class.getName())
                // Hadoop counts what it reads ahead, by default 64 KB for each column of each file.
                .config("spark.buffer.size", 256)
                .getOrCreate();
    }

    private static Map<String, Runnable> writers(SparkSession spark, Schema schema) throws IOException {
        if (schema == Schema.TPCDS) {
            return TpcdsData.writers(spark);
        }
        Map<String, Runnable> writers = new LinkedHashMap<>();
        STATEMENT
                .matcher(schema.resource("tables.sql"))
                .results()
                .forEach(statement -> writers.put(statement.group(2), () -> spark.sql(statement.group(1))));
        return writers;
    }

    private static void findOrCreate(SparkSession spark, Schema schema, String name, Runnable writer)
            throws IOException, ClassNotFoundException {
        ExternalCatalog catalog = spark.sharedState().externalCatalog();
        Path saved = Files.createDirectories(schema.folder().resolve("catalog")).resolve(name);
        if (Files.exists(saved)) {
            try (var in = new ObjectInputStream(Files.newInputStream(saved))) {
                CatalogEntry entry = (CatalogEntry) in.readObject();
                spark.sql(entry.ddl());
                if (entry.ddl().contains("PARTITIONED BY")) {
                    spark.catalog().recoverPartitions(name);
                }
                catalog.alterTableStats(schema.id(), name, Option.apply(entry.statistics()));
                spark.catalog().refreshTable(name);
            }
            return;
        }
        System.out.println("  generating " + name);
        FileUtil.fullyDelete(schema.tables().resolve(name).toFile());
        writer.run();
        if (!schema.isSkewed()) {
            analyze(spark, name);
        }
        try (var out = new ObjectOutputStream(Files.newOutputStream(saved))) {
            out.writeObject(new CatalogEntry(
                    spark.sql("SHOW CREATE TABLE " + name).first().getString(0),
                    catalog.getTable(schema.id(), name).stats().getOrElse(() -> null)));
        }
    }

    private static void analyze(SparkSession spark, String name) {
        String columns = Arrays.stream(spark.table(name).schema().fields())
                .filter(field -> field.dataType() instanceof AtomicType)
                .map(StructField::name)
                .collect(Collectors.joining(", "));
        spark.sql("ANALYZE TABLE " + name + " COMPUTE STATISTICS FOR COLUMNS " + columns);
    }
}
