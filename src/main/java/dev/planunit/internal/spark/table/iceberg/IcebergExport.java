package dev.planunit.internal.spark.table.iceberg;

import static java.util.stream.Collectors.joining;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.layout.IcebergLayout;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.model.PartitionTransform;
import dev.planunit.internal.spark.compat.IcebergTableView;
import dev.planunit.internal.spark.compat.IcebergView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.table.TableColumns;
import dev.planunit.internal.spark.table.export.ExportedTable;
import dev.planunit.internal.spark.table.iceberg.IcebergCatalogs.Place;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.types.StructField;

/** Sizes up an existing Iceberg table from its manifests. */
final class IcebergExport {
    /** The properties by which Iceberg plans. Any other may hold a credential. */
    private static final Pattern PLANNED_BY = Pattern.compile("format-version|sort-order"
            + "|write\\.((merge|update|delete)\\.)?(mode|distribution-mode)|write\\.format\\.default"
            + "|write\\.spark\\.(fanout\\.enabled|accept-any-schema|advisory-partition-size-bytes)"
            + "|write\\.metadata\\.metrics\\..*|read\\.split\\..*|read\\.(parquet|orc)\\.vectorization\\.enabled");

    private IcebergExport() {}

    static ExportedTable of(SparkSession spark, Place place, Object table) {
        ZoneId zone = TableColumns.timeZone(spark);
        IcebergSchema schema = IcebergSchema.of(IcebergTableView.SCHEMA.of(table));
        List<PartitionTransform> transforms = new IcebergPartitioning(table).dominant();
        IcebergFiles files = new IcebergFiles();
        IcebergPartitionSizes partitions = new IcebergPartitionSizes(schema, transforms, zone);
        IcebergFigures figures = new IcebergFigures(schema, transforms, zone);
        IcebergFiles.withTasks(IcebergTableView.WITH_STATISTICS.of(IcebergView.NEW_SCAN.of(table)), tasks -> {
            for (Object task : tasks) {
                files.add(task);
                partitions.add(task, figures.add(IcebergView.FILE.of(task)));
            }
            return files;
        });

        Map<String, String> properties = new TreeMap<>(sparkProperties(place));
        properties.keySet().removeIf(key -> !PLANNED_BY.matcher(key).matches());
        // A declaration has a file in each combination of partition values.
        long count = Math.max(partitions.combinations(), Math.min(files.dataFiles, IcebergLayout.MAX_FILES));
        if (files.dataFiles > 0) {
            properties.put(Sizing.FILES, Long.toString(count));
        }
        if (files.deleteFiles() > 0) {
            properties.put(IcebergProperties.DELETES, "files=" + files.deleteFiles() + ", size=" + files.deleteBytes);
        }
        Optional<String> sortedBy = IcebergSortOrder.parse(
                        spark, properties.getOrDefault(IcebergSortOrder.PROPERTY, ""), schema)
                .leadingColumn(transforms);
        ExportedTable exported = new ExportedTable(name(place), schema.spark(), TableFormat.ICEBERG);
        exported.figures = DeclaredIcebergTable.behind(table)
                .map(declared -> declared.layout().layout().profile().declared())
                .orElseGet(() -> figures.sum(table, sortedBy, partitions));
        exported.isPlannedByStatistics = spark.sessionState().conf().cboEnabled();
        exported.properties.putAll(properties);
        exported.partitionColumns = partitions.columns();
        exported.partitions = partitions.list();
        for (StructField field : schema.spark().fields()) {
            exported.columnClauses.put(field.name(), field.nullable() ? "" : "NOT NULL");
        }
        if (!transforms.isEmpty()) {
            exported.clauses.add(transforms.stream()
                    .map(transform -> transform.sql(IcebergTransforms::quote))
                    .collect(joining(", ", "PARTITIONED BY (", ")")));
        }
        return exported;
    }

    /** Spark's table adds the format version and the sort order. */
    private static Map<String, String> sparkProperties(Place place) {
        try {
            return place.plugin().loadTable(place.identifier()).properties();
        } catch (NoSuchTableException e) {
            throw Reflect.rethrow(e);
        }
    }

    private static List<String> name(Place place) {
        List<String> name = new ArrayList<>(place.parts());
        if (!place.isInSessionCatalog()) {
            name.add(0, place.plugin().name());
        }
        return name;
    }
}
