package dev.planunit.internal.spark.table;

import static java.util.stream.Collectors.joining;

import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.table.StoredFiles.Partition;
import dev.planunit.internal.table.BadDeclaration;
import dev.planunit.internal.table.FileFormat;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.BucketSpec;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;

/** Writes the statements that declare existing tables. */
public final class DdlExporter {
    private final SparkSession spark;
    private final boolean withBounds;

    private DdlExporter(SparkSession spark, boolean withBounds) {
        this.spark = spark;
        this.withBounds = withBounds;
    }

    public static String export(SparkSession spark, List<String> names, boolean withBounds) {
        DdlExporter exporter = new DdlExporter(spark, withBounds);
        Map<TableIdentifier, String> statements = new LinkedHashMap<>();
        for (String name : names) {
            try {
                CatalogTable table = exporter.find(name);
                statements.computeIfAbsent(table.identifier(), key -> exporter.statement(table));
            } catch (BadDeclaration e) {
                throw new IllegalArgumentException("Cannot export " + name + ": " + e.getMessage());
            }
        }
        return String.join("\n", statements.values());
    }

    private CatalogTable find(String name) {
        List<String> parts = TableNames.parse(spark, name);
        TableIdentifier identifier = TableNames.resolve(spark, parts);
        SessionCatalog catalog = spark.sessionState().catalog();
        boolean temporary = TableNames.isTempView(catalog, parts);
        if (!temporary && !catalog.tableExists(identifier)) {
            throw new BadDeclaration("there is no such table");
        } else if (temporary
                || TableNames.lookUp(catalog, identifier).tableType().equals(CatalogTableType.VIEW())) {
            throw new BadDeclaration(
                    "it is a view. Export the tables that it reads, and add its CREATE VIEW to the file");
        }
        return TableNames.lookUp(catalog, identifier);
    }

    private String statement(CatalogTable table) {
        FileFormat format = Formats.ofTable(table, spark.sessionState().conf());
        List<Partition> partitions = StoredFiles.of(spark, table);
        ExportedProperties sizing = new ExportedProperties(table, partitions, TableColumns.timeZone(spark), withBounds);
        List<String> partitioning = List.of(table.partitionSchema().fieldNames());

        StringBuilder sql = new StringBuilder("-- ").append(Sizes.format(sizing.bytes()));
        if (!partitioning.isEmpty()) {
            sql.append(" in ").append(Words.count(partitions.size(), "partition"));
            if (sizing.combinations() > Math.max(1, partitions.size())) {
                sql.append(", declared as all ")
                        .append(Words.number(sizing.combinations()))
                        .append(" combinations of their values");
            }
        }
        sql.append("\nCREATE TABLE ")
                .append(Arrays.stream(TableNames.display(table.identifier()).split("\\."))
                        .map(TableNames::quote)
                        .collect(joining(".")))
                .append(Arrays.stream(table.schema().fields())
                        .map(DdlExporter::column)
                        .collect(joining(",\n  ", " (\n  ", ")")))
                .append("\nUSING ")
                .append(format.provider())
                .append(pairs("OPTIONS", options(table, format, partitions)))
                .append(columns("\nPARTITIONED BY", partitioning));
        if (table.bucketSpec().isDefined() && !Formats.isHive(table)) {
            BucketSpec buckets = table.bucketSpec().get();
            sql.append(columns("\nCLUSTERED BY", Scala.list(buckets, "bucketColumnNames", String.class)))
                    .append(columns(" SORTED BY", Scala.list(buckets, "sortColumnNames", String.class)))
                    .append(" INTO ")
                    .append(buckets.numBuckets())
                    .append(" BUCKETS");
        }
        location(table).ifPresent(location -> sql.append("\nLOCATION ").append(literal(Secrets.redact(location))));
        return sql.append(pairs("TBLPROPERTIES", sizing.properties()))
                .append(";\n")
                .toString();
    }

    /** No job reads a managed table by its path. */
    private static Optional<String> location(CatalogTable table) {
        if (DeclaredTables.isDeclared(table)) {
            return CatalogEntries.declaredLocation(table);
        }
        return table.tableType().equals(CatalogTableType.EXTERNAL())
                ? Optional.of(new Path(table.location()).toString())
                : Optional.empty();
    }

    /** The options of the format. Those with a dot configure Hadoop or Hive, and are where credentials go. */
    private static Map<String, String> options(CatalogTable table, FileFormat format, List<Partition> partitions) {
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Scala.map(table.storage().properties(), String.class, String.class).forEach((key, value) -> {
            String entry = key + "=" + value;
            if (!key.contains(".")
                    && !key.equalsIgnoreCase("path")
                    && Secrets.redact(entry).equals(entry)) {
                options.put(key, value);
            }
        });
        // The files decide whether a scan can be split, whatever the table's option says.
        if (format.isText()) {
            partitions.stream()
                    .flatMap(partition -> FileFormat.codecOf(partition.someFileName()).stream())
                    .min(Comparator.naturalOrder())
                    .ifPresent(codec -> options.put("compression", codec));
        }
        return options;
    }

    private static String column(StructField field) {
        DataType type = Scala.optional(CharVarcharUtils.getRawType(field.metadata()), DataType.class)
                .orElse(field.dataType());
        return TableNames.quote(field.name()) + " " + type.sql();
    }

    private static String columns(String clause, List<String> names) {
        return names.isEmpty() ? "" : names.stream().map(TableNames::quote).collect(joining(", ", clause + " (", ")"));
    }

    private static String pairs(String clause, Map<String, ?> entries) {
        return entries.isEmpty()
                ? ""
                : entries.entrySet().stream()
                        .map(entry -> literal(entry.getKey()) + " = "
                                + literal(entry.getValue().toString()))
                        .collect(joining(",\n  ", "\n" + clause + " (\n  ", ")"));
    }

    /** The brace is escaped because Spark would take <code>${...}</code> for a variable. */
    private static String literal(String text) {
        return "'"
                + text.replace("\\", "\\\\")
                        .replace("'", "\\'")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                        .replace("\t", "\\t")
                        .replace("${", "$\\{")
                + "'";
    }
}
