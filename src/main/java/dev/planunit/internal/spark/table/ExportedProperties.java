package dev.planunit.internal.spark.table;

import dev.planunit.internal.spark.table.StoredFiles.Partition;
import dev.planunit.internal.table.Layout;
import dev.planunit.internal.table.RelativeBounds;
import dev.planunit.internal.table.Sizing;
import dev.planunit.internal.table.TableFigures;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.types.StructField;

/** The {@code planunit.} properties under which a declared table plans like an existing one. */
final class ExportedProperties {
    private final Map<String, Object> properties = new LinkedHashMap<>();
    private final long bytes;
    private final ExportedPartitions values;

    ExportedProperties(ExportedTable table, TableFigures figures, ExportedPartitions.Style style) {
        this(table.partitionColumns().toArray(StructField[]::new), table.partitions(), style);
        addFigures(figures, style);
        properties.putAll(table.properties());
    }

    private ExportedProperties(StructField[] partitioning, List<Partition> partitions, ExportedPartitions.Style style) {
        bytes = partitions.stream().mapToLong(Partition::bytes).sum();
        properties.put(Sizing.SIZE, bytes);
        values = new ExportedPartitions(List.of(partitioning), partitions, style);
        properties.putAll(values.properties());
        long files = partitions.stream().mapToLong(Partition::files).sum();
        if (files >= values.count()) {
            properties.put(Sizing.FILES, Math.min(files, Layout.MAX_FILES));
        }
    }

    ExportedProperties(
            CatalogTable table, List<Partition> partitions, TableFigures figures, ExportedPartitions.Style style) {
        this(table.partitionSchema().fields(), partitions, style);
        if (table.stats().isEmpty()) {
            // Spark takes an unpruned partitioned table without statistics to be endless, however small its files are.
            properties.put(Sizing.CATALOG_SIZE, Sizing.UNKNOWN);
        } else if (table.stats().get().sizeInBytes().longValue() != bytes) {
            properties.put(Sizing.CATALOG_SIZE, table.stats().get().sizeInBytes());
        }
        addFigures(figures, style);
        if (table.stats().exists(statistics -> statistics.rowCount().isDefined())) {
            // A declaration would derive statistics from the partition values that production's catalog lacks.
            Arrays.stream(table.partitionSchema().fields())
                    .forEach(column -> properties.putIfAbsent(Sizing.COLUMN + column.name(), Sizing.UNKNOWN));
        }
    }

    private void addFigures(TableFigures figures, ExportedPartitions.Style style) {
        properties.putAll(
                RelativeBounds.ifLive(figures, style.today(), values.isLive()).properties());
    }

    Map<String, Object> properties() {
        return properties;
    }

    long bytes() {
        return bytes;
    }

    ExportedPartitions values() {
        return values;
    }
}
