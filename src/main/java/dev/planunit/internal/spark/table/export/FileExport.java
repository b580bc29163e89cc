package dev.planunit.internal.spark.table.export;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.TableStats;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.spark.compat.CatalogView;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.table.DeclaredTables;
import dev.planunit.internal.spark.table.HiveFormats;
import dev.planunit.internal.spark.table.TableColumns;
import dev.planunit.internal.spark.table.TableNames;
import dev.planunit.internal.spark.table.TableStatistics;
import dev.planunit.internal.spark.table.export.StoredFiles.Partition;
import dev.planunit.internal.sql.DdlWriter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.BucketSpec;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.TimestampType;

/** Sizes up an existing table of plain files from the catalog, a listing and Parquet's footers. */
public final class FileExport {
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
    private final CatalogTable table;
    private final TableFormat format;

    private FileExport(SparkSession spark, CatalogTable table) {
        this.spark = spark;
        this.table = table;
        format = HiveFormats.ofTable(table, spark.sessionState().conf());
    }

    public static ExportedTable of(SparkSession spark, CatalogTable table) {
        return new FileExport(spark, table).read();
    }

    private ExportedTable read() {
        if (!format.isPlainFiles()) {
            throw new BadDeclaration("its format is " + format.provider()
                    + ", and the session has no catalog that opens it in that format");
        }
        List<String> name = List.of(TableNames.display(table.identifier()).split("\\."));
        ExportedTable exported = new ExportedTable(name, table.schema(), format);
        exported.partitionColumns = List.of(table.partitionSchema().fields());
        exported.partitions = StoredFiles.of(spark, table);
        exported.location = DeclaredTables.exportedLocation(table);
        exported.hasDeclaredBounds = DeclaredTables.isDeclared(table);
        exported.clauses.add(DdlWriter.pairs("OPTIONS", options(exported.partitions)));
        exported.clauses.add(DdlWriter.columns("PARTITIONED BY", CatalogView.PARTITION_COLUMNS.of(table)));
        if (table.bucketSpec().isDefined() && !HiveFormats.isHive(table)) {
            BucketSpec buckets = table.bucketSpec().get();
            exported.clauses.add(DdlWriter.buckets(
                    CatalogView.BUCKET_COLUMNS.of(buckets),
                    CatalogView.SORT_COLUMNS.of(buckets),
                    buckets.numBuckets()));
        }
        addStatistics(exported);
        return exported;
    }

    private void addStatistics(ExportedTable exported) {
        Optional<TableStats> footers = footers(exported.partitions);
        if (footers.isEmpty()) {
            exported.remarks.add("A Parquet footer could not be read, so the figures are the catalog's alone");
        }
        SQLConf conf = spark.sessionState().conf();
        exported.isPlannedByStatistics = table.stats().isDefined() && (conf.cboEnabled() || conf.planStatsEnabled());
        exported.figures = figures(footers.orElse(TableStats.NONE), exported.isPlannedByStatistics);
        if (Arrays.stream(table.dataSchema().fields()).anyMatch(field -> isSlicedTimestamp(field, footers))) {
            exported.remarks.add("Filters on its timestamps skip row groups, if the test sets"
                    + " spark.sql.parquet.outputTimestampType to TIMESTAMP_MICROS");
        }
        // Spark takes an unpruned partitioned table without statistics to be endless, however small its files are.
        exported.catalogSize = Optional.of(
                table.stats().forall(statistics -> statistics.sizeInBytes().longValue() == conf.defaultSizeInBytes())
                        ? Sizing.UNKNOWN
                        : table.stats().get().sizeInBytes().toString());
        if (table.stats().exists(statistics -> statistics.rowCount().isDefined())) {
            // A declaration would derive statistics from the partition values that production's catalog lacks.
            exported.partitionColumns.stream()
                    .filter(column -> exported.figures.of(column.name()).isEmpty())
                    .forEach(column -> exported.properties.put(Sizing.COLUMN + column.name(), Sizing.UNKNOWN));
        }
    }

    /** INT96 has no bounds, and so no slices. */
    private static boolean isSlicedTimestamp(StructField field, Optional<TableStats> footers) {
        return field.dataType() instanceof TimestampType
                && footers.orElse(TableStats.NONE).of(field.name()).has(Statistic.SLICES);
    }

    /** Empty if one is damaged or encrypted, or may not be opened. The table can be declared without them. */
    private Optional<TableStats> footers(List<Partition> partitions) {
        if (format != TableFormat.PARQUET || DeclaredTables.isDeclared(table)) {
            return Optional.of(TableStats.NONE);
        }
        Configuration conf =
                spark.sessionState().newHadoopConfWithOptions(table.storage().properties());
        try {
            return Optional.of(ParquetFooters.read(conf, table.dataSchema(), partitions, TableColumns.timeZone(spark)));
        } catch (RuntimeException e) {
            return Optional.empty();
        }
    }

    private TableStats figures(TableStats footers, boolean plansByCatalog) {
        TableStats catalog = table.stats().isEmpty()
                ? TableStats.NONE
                : TableStatistics.fromCatalog(table.stats().get(), table.schema(), TableColumns.timeZone(spark));
        Optional<TableStats> declared = DeclaredTables.statsOf(spark, table);
        if (declared.isPresent()) {
            return declared.get().orElse(catalog);
        }
        // The cost-based optimizer would plan differently with figures that production's catalog lacks.
        return plansByCatalog ? catalog.orElse(sizesOnly(footers)) : footers.orElse(catalog);
    }

    private Map<String, String> options(List<Partition> partitions) {
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Scala.map(table.storage().properties(), String.class, String.class).forEach((key, value) -> {
            if (HARMLESS_OPTION.matcher(key).matches()) {
                options.put(key, value);
            }
        });
        if (HiveFormats.isHive(table) && !table.partitionSchema().isEmpty()) {
            options.put("partitionOverwriteMode", "dynamic");
        }
        // The files decide whether a scan can be split, whatever the table's option says.
        if (format.takesCodecSuffix()) {
            partitions.stream()
                    .flatMap(partition -> partition.someFiles().stream().limit(1))
                    .flatMap(file -> TableFormat.codecOf(file.getPath().getName()).stream())
                    .min(Comparator.naturalOrder())
                    .ifPresent(codec -> options.put("compression", codec));
        }
        return options;
    }

    /** Keeps only the columns' sizes and slices in the files, which Spark's optimizer does not use. */
    private static TableStats sizesOnly(TableStats footers) {
        return new TableStats(Optional.empty(), footers.columns())
                .map((name, column) -> column.without(Statistic.NULL_COUNT).withBounds(Optional.empty()));
    }
}
