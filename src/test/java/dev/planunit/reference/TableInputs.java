package dev.planunit.reference;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.table.Tables;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;

/** Declarations in each format, with their exports and with filters on each of their columns. */
final class TableInputs {
    private static final Path FOLDER = Path.of("src/test/resources/dev/planunit");

    private static final Map<String, List<String>> TABLES_BY_FILE = new TreeMap<>(Map.of(
            "table/tables.sql", List.of("sales.orders", "sales.customers"),
            "table/delta.sql", List.of("sales.orders", "sales.items", "web.clicks"),
            "table/iceberg.sql", List.of("lake.web.clicks", "lake.web.users"),
            "table/warehouse", List.of("web.hits", "web.visits", "web.taps", "web.swipes", "main.crm.people"),
            "cost/tables.sql", List.of("orders", "calendar", "clicks", "visits", "logs", "dump", "by_day")));

    private static final List<String> TIME_FILTERS = List.of(
            "%s = '2025-03-02'",
            "%s >= '2025-03-01' AND %<s < '2025-03-08 12:00:00'",
            "%s IN ('2025-01-05', '2025-02-05') OR %<s IS NULL",
            "month(%s) = 2",
            "%s > '2031-01-01'");
    private static final List<String> NUMBER_FILTERS = List.of("%s = 7", "%s BETWEEN 2 AND 500", "NOT %s IN (1, 2, 3)");
    private static final List<String> TEXT_FILTERS = List.of("%s = 'eu'", "%s LIKE 'a%%'", "%s >= '2025-03-02'");

    private TableInputs() {}

    /** A session in which Delta and Iceberg tables can be declared. */
    static SparkSession lakehouse() {
        return PlanSessions.create(Map.of(
                "spark.sql.extensions",
                "io.delta.sql.DeltaSparkSessionExtension,org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
                "spark.sql.catalog.spark_catalog",
                "org.apache.spark.sql.delta.catalog.DeltaCatalog",
                "spark.databricks.delta.snapshotPartitions",
                "1",
                "spark.sql.session.timeZone",
                "America/New_York"));
    }

    static void declarations(ReferenceText text) {
        TABLES_BY_FILE.forEach((file, names) -> {
            try (SparkSession spark = lakehouse()) {
                Tables.of(spark).withParameter("env", "hourly").load(FOLDER.resolve(file));
                names.forEach(name -> table(text, spark, name));
            }
        });
        for (String format : List.of("parquet", "delta", "iceberg")) {
            try (SparkSession spark = lakehouse()) {
                realTable(text, spark, format);
            }
        }
    }

    private static void realTable(ReferenceText text, SparkSession spark, String format) {
        String name = format.equals("iceberg") ? "lake.db.real" : "real";
        Tables.of(spark).loadSql("""
                CREATE TABLE %s USING %s PARTITIONED BY (day, kind) COMMENT 'it\\'s'
                AS SELECT id, CAST(id / 7 AS DECIMAL(9,2)) price, timestamp_seconds(1735689600 + id * 999) ts,
                  nullif(string(id %% 50), '3') `odd name`, date_add(DATE '2025-01-01', int(id / 100)) day,
                  if(id %% 4 = 0, 'a, b', 'c') kind FROM range(0, 300, 1, 1)
                """.formatted(name, format)
                .replace("`odd name`", format.equals("delta") ? "note" : "`odd name`"));
        if (format.equals("parquet")) {
            spark.sql("ANALYZE TABLE real COMPUTE STATISTICS FOR ALL COLUMNS");
        }
        text.entry("a real table in " + format, () -> {
            text.add(Tables.of(spark).export(name).ddl());
            text.add(Tables.of(spark)
                    .export(name)
                    .withMinAndMax()
                    .withPartitionValues()
                    .ddl());
        });
    }

    private static void table(ReferenceText text, SparkSession spark, String name) {
        text.entry("export of " + name, () -> {
            text.add(Tables.of(spark).export(name).ddl());
            text.add(Tables.of(spark)
                    .export(name)
                    .withMinAndMax()
                    .withPartitionValues()
                    .ddl());
        });
        for (StructField column : spark.table(name).schema().fields()) {
            for (String filter : filtersOn(column.dataType().typeName())) {
                String sql = "SELECT DISTINCT * FROM " + name + " WHERE " + filter.formatted(column.name());
                text.query(sql, () -> Plans.ofSql(spark, sql));
            }
        }
    }

    private static List<String> filtersOn(String type) {
        return switch (type) {
            case "date", "timestamp" -> TIME_FILTERS;
            case "string" -> TEXT_FILTERS;
            case "array", "struct", "map" -> List.of("%s IS NOT NULL");
            default -> NUMBER_FILTERS;
        };
    }

    /** Loads each file again and again, with one of its words or signs left out each time. */
    static void damagedDeclarations(ReferenceText text) {
        for (String file : List.of("tables.sql", "delta.sql", "iceberg.sql", "warehouse/hive/printed.hql")) {
            String ddl = TextFiles.read(FOLDER.resolve("table").resolve(file));
            Pattern.compile("\\w+|\\S").matcher(ddl).results().forEach(token -> {
                String damaged = ddl.substring(0, token.start()) + ddl.substring(token.end());
                try (SparkSession spark = lakehouse()) {
                    Tables tables = Tables.of(spark).withParameter("env", "hourly");
                    text.entry(
                            file + " without " + token.group() + " at " + token.start(), () -> tables.loadSql(damaged));
                }
            });
        }
    }
}
