package dev.planunit.internal.spark.table;

import static java.util.stream.Collectors.joining;

import dev.planunit.internal.spark.compat.CatalogView;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.table.StoredFiles.Partition;
import dev.planunit.internal.table.BadDeclaration;
import dev.planunit.internal.table.ColumnStatistics;
import dev.planunit.internal.table.FileFormat;
import dev.planunit.internal.table.TableFigures;
import dev.planunit.internal.table.ValueType;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.BucketSpec;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Writes the statements that declare existing tables. */
public final class DdlExporter {
    /** The options of Spark's file formats that say how to read a file. Any other may hold a credential. */
    private static final Pattern HARMLESS_OPTION = Pattern.compile("(?i)compression|codec|mergeSchema|header|sep"
            + "|delimiter|quote|quoteAll|escape|escapeQuotes|charToEscapeQuoteEscaping|unescapedQuoteHandling|comment"
            + "|encoding|charset|lineSep|multiLine|mode|columnNameOfCorruptRecord|inferSchema|enforceSchema"
            + "|(?:null|empty|nan)Value|(?:posi|nega)tiveInf|(?:date|timestamp|timestampNTZ)Format|timeZone|locale"
            + "|ignore(?:(?:Lead|Trail)ingWhiteSpace|NullFields|(?:Corrupt|Missing)Files)|maxColumns|maxCharsPerColumn"
            + "|allow(?:Comments|(?:Single|Unquoted|Numeric|NonNumeric|Backslash)[a-z]+)|primitivesAsString"
            + "|prefersDecimal|preferDate|dropFieldIfAllNull|samplingRatio|(?:datetime|int96)RebaseMode"
            + "|recursiveFileLookup|pathGlobFilter|partitionOverwriteMode|maxRecordsPerFile");

    private final SparkSession spark;
    private final boolean exactBounds;
    private final ExportedPartitions.Style style;

    private DdlExporter(SparkSession spark, boolean exactBounds, boolean keepsText) {
        style = new ExportedPartitions.Style(LocalDate.now(TableColumns.timeZone(spark)), keepsText);
        this.spark = spark;
        this.exactBounds = exactBounds;
    }

    public static String export(SparkSession spark, List<String> names, boolean exactBounds, boolean keepsText) {
        DdlExporter exporter = new DdlExporter(spark, exactBounds, keepsText);
        Set<String> statements = new LinkedHashSet<>();
        for (String name : names) {
            try {
                statements.add(exporter.statement(name));
            } catch (BadDeclaration e) {
                throw new IllegalArgumentException("Cannot export " + name + ": " + e.getMessage());
            }
        }
        return String.join("\n", statements);
    }

    private String statement(String name) {
        for (TableFormat format : TableFormat.all()) {
            Optional<ExportedTable> table = format.export(spark, TableNames.parse(spark, name));
            if (table.isPresent()) {
                return statement(format, table.get());
            }
        }
        return statement(find(name));
    }

    private String statement(TableFormat format, ExportedTable table) {
        List<String> partitioning =
                table.partitionColumns().stream().map(StructField::name).toList();
        ExportedProperties sizing =
                new ExportedProperties(table, rounded(table.figures(), table.schema(), partitioning), style);
        StringBuilder sql = heading(sizing, !partitioning.isEmpty(), table.partitions())
                .append(table.name().stream().map(TableNames::quote).collect(joining(".", "\nCREATE TABLE ", "")))
                .append(Arrays.stream(table.schema().fields())
                        .map(field ->
                                (column(field) + " " + table.columnClauses().getOrDefault(field.name(), "")).strip())
                        .collect(joining(",\n  ", " (\n  ", ")")))
                .append("\nUSING ")
                .append(format.provider());
        table.clauses().forEach(clause -> sql.append('\n').append(clause));
        return end(sql, table.location(), sizing);
    }

    private static StringBuilder heading(ExportedProperties sizing, boolean partitioned, List<Partition> partitions) {
        StringBuilder sql = new StringBuilder("-- ").append(Sizes.format(sizing.bytes()));
        if (partitioned) {
            sql.append(" in ").append(Words.count(partitions.size(), "partition"));
            if (sizing.values().count() > Math.max(1, partitions.size())) {
                sql.append(", declared as all ")
                        .append(Words.number(sizing.values().count()))
                        .append(" combinations of their values");
            }
        }
        sizing.values()
                .madeUp()
                .forEach(column -> sql.append("\n-- The values of ")
                        .append(column.replaceAll("\\R", " "))
                        .append(" are numbers in place of the real ones, which withPartitionValues() writes"));
        return sql;
    }

    private static String end(StringBuilder sql, Optional<String> location, ExportedProperties sizing) {
        location.ifPresent(place -> sql.append("\nLOCATION ").append(literal(Secrets.redact(place))));
        return sql.append(pairs("TBLPROPERTIES", sizing.properties()))
                .append(";\n")
                .toString();
    }

    private CatalogTable find(String name) {
        List<String> parts = TableNames.parse(spark, name);
        TableIdentifier identifier = TableNames.resolve(spark, parts);
        SessionCatalog catalog = spark.sessionState().catalog();
        boolean temporary = TableNames.isTempView(catalog, parts);
        if (!temporary && !catalog.tableExists(identifier)) {
            throw new BadDeclaration(
                    TableNames.isInSessionCatalog(spark, parts)
                            ? "there is no such table"
                            : "its catalog has no Delta or Iceberg table of this name, and others cannot be exported from there");
        } else if (temporary
                || TableNames.lookUp(catalog, identifier).tableType().equals(CatalogTableType.VIEW())) {
            throw new BadDeclaration(
                    "it is a view. Export the tables that it reads, and add its CREATE VIEW to the file");
        }
        return TableNames.lookUp(catalog, identifier);
    }

    private String statement(CatalogTable table) {
        if (table.provider().exists(DeltaFormat.PROVIDER::equalsIgnoreCase)) {
            DeltaFormat.requireSetUp(spark);
        }
        FileFormat format = Formats.ofTable(table, spark.sessionState().conf());
        List<Partition> partitions = StoredFiles.of(spark, table);
        Optional<TableFigures> footers = footers(table, format, partitions);
        ExportedProperties sizing =
                new ExportedProperties(table, partitions, figures(table, footers.orElse(TableFigures.NONE)), style);
        List<String> partitioning = List.of(table.partitionSchema().fieldNames());

        StringBuilder sql = heading(sizing, !partitioning.isEmpty(), partitions);
        sql.append(
                        footers.isEmpty()
                                ? "\n-- A Parquet footer could not be read, so the figures are the catalog's alone"
                                : "")
                .append("\nCREATE TABLE ")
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
            sql.append(columns("\nCLUSTERED BY", CatalogView.BUCKET_COLUMNS.of(buckets)))
                    .append(columns(" SORTED BY", CatalogView.SORT_COLUMNS.of(buckets)))
                    .append(" INTO ")
                    .append(buckets.numBuckets())
                    .append(" BUCKETS");
        }
        return end(sql, location(table), sizing);
    }

    /** Empty if one is damaged or encrypted, or may not be opened. The table can be declared without them. */
    private Optional<TableFigures> footers(CatalogTable table, FileFormat format, List<Partition> partitions) {
        if (format != FileFormat.PARQUET || DeclaredTables.isDeclared(table)) {
            return Optional.of(TableFigures.NONE);
        }
        Configuration conf =
                spark.sessionState().newHadoopConfWithOptions(table.storage().properties());
        try {
            return Optional.of(ParquetFooters.read(conf, table.dataSchema(), partitions, TableColumns.timeZone(spark)));
        } catch (RuntimeException e) {
            return Optional.empty();
        }
    }

    private TableFigures figures(CatalogTable table, TableFigures footers) {
        TableFigures catalog = table.stats().isEmpty()
                ? TableFigures.NONE
                : TableStatistics.fromCatalog(table.stats().get(), table.schema(), TableColumns.timeZone(spark));
        SQLConf conf = spark.sessionState().conf();
        // The cost-based optimizer would plan differently with figures that production's catalog lacks.
        boolean catalogAlone = table.stats().isDefined() && (conf.cboEnabled() || conf.planStatsEnabled());
        TableFigures all = DeclaredTables.isDeclared(table)
                ? TableFigures.ofProperties(Scala.map(table.properties(), String.class, String.class))
                        .orElse(catalog)
                : catalogAlone ? catalog.orElse(footers.sizesOnly()) : footers.orElse(catalog);
        StructType exact = DeclaredTables.isDeclared(table) ? table.schema() : table.partitionSchema();
        return rounded(all, table.schema(), List.of(exact.fieldNames()));
    }

    /** @param exact the columns whose bounds give away no row's value */
    private TableFigures rounded(TableFigures all, StructType schema, List<String> exact) {
        Map<String, Map<String, String>> columns = new LinkedHashMap<>();
        for (StructField field : schema.fields()) {
            Map<String, String> statistics = all.columns().getOrDefault(field.name(), Map.of());
            ValueType type = TableColumns.valueType(field.dataType());
            boolean fromRows = !exact.contains(field.name());
            if (!statistics.isEmpty()) {
                columns.put(
                        field.name(),
                        type != null && fromRows && !exactBounds
                                ? ColumnStatistics.withRoundedBounds(statistics, type)
                                : statistics);
            }
        }
        return new TableFigures(all.rows(), columns);
    }

    /** No job reads a managed table by its path. */
    static Optional<String> location(CatalogTable table) {
        if (DeclaredTables.isDeclared(table)) {
            return CatalogEntries.declaredLocation(table);
        }
        return table.tableType().equals(CatalogTableType.EXTERNAL())
                ? Optional.of(new Path(table.location()).toString())
                : Optional.empty();
    }

    private static Map<String, String> options(CatalogTable table, FileFormat format, List<Partition> partitions) {
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Scala.map(table.storage().properties(), String.class, String.class).forEach((key, value) -> {
            if (HARMLESS_OPTION.matcher(key).matches()) {
                options.put(key, value);
            }
        });
        if (Formats.isHive(table) && !table.partitionSchema().isEmpty()) {
            options.put("partitionOverwriteMode", "dynamic");
        }
        // The files decide whether a scan can be split, whatever the table's option says.
        if (format.isText()) {
            partitions.stream()
                    .flatMap(partition -> partition.someFiles().stream().limit(1))
                    .flatMap(file -> FileFormat.codecOf(file.getPath().getName()).stream())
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

    static String columns(String clause, List<String> names) {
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
