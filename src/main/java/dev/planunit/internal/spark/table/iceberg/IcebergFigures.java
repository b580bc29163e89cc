package dev.planunit.internal.spark.table.iceberg;

import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.TableStats;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.layout.FileStatistics;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.model.PartitionTransform;
import dev.planunit.internal.spark.compat.IcebergTableView;
import dev.planunit.internal.spark.compat.Member;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.types.StructField;

/** Sums up what an Iceberg table's metadata says of its rows and columns. */
final class IcebergFigures {
    private record Column(String name, Integer id, Object icebergType, IcebergValues values) {}

    private final IcebergSchema schema;
    private final List<Column> columns = new ArrayList<>();
    private final FileStatistics statistics;
    private final Map<Integer, Long> sizes = new HashMap<>();

    IcebergFigures(IcebergSchema schema, List<PartitionTransform> transforms, ZoneId zone) {
        this.schema = schema;
        List<Sizing.Column> stored = new ArrayList<>();
        for (StructField field : schema.spark().fields()) {
            String name = field.name();
            schema.values(name, zone)
                    .ifPresent(
                            values -> columns.add(new Column(name, schema.id(name), schema.icebergType(name), values)));
            if (!transforms.contains(new PartitionTransform(PartitionTransform.Function.IDENTITY, name, 0))) {
                stored.add(new Sizing.Column(name, SqlType.of(field.dataType().typeName())));
            }
        }
        statistics = new FileStatistics(stored);
    }

    /** Gives the bounds of the file's columns. */
    Map<String, Bounds> add(Object file) {
        Map<?, ?> lower = byId(IcebergTableView.LOWER_BOUNDS, file);
        Map<?, ?> upper = byId(IcebergTableView.UPPER_BOUNDS, file);
        Map<?, ?> nullCounts = byId(IcebergTableView.NULL_COUNTS, file);
        Map<String, Bounds> bounds = new HashMap<>();
        Map<String, Long> nulls = new HashMap<>();
        for (Column column : columns) {
            bound(column, lower)
                    .ifPresent(min ->
                            bound(column, upper).ifPresent(max -> bounds.put(column.name, new Bounds(min, max))));
            if (nullCounts.get(column.id) instanceof Long count) {
                nulls.put(column.name, count);
            }
        }
        statistics.add(IcebergTableView.ROWS.of(file), bounds, nulls);
        byId(IcebergTableView.COLUMN_SIZES, file)
                .forEach((id, size) -> sizes.merge((Integer) id, (Long) size, Long::sum));
        return bounds;
    }

    TableStats sum(Object table, Optional<String> sortedBy, IcebergPartitionSizes partitions) {
        TableStats ofFiles = statistics.stats(sortedBy.stream().toList());
        Map<String, Long> bytes = new HashMap<>();
        sizes.forEach((id, size) -> schema.nameOf(id)
                .map(path -> ofFiles.columns().containsKey(path) ? path : path.split("\\.")[0])
                .ifPresent(name -> bytes.merge(name, size, Long::sum)));
        return ofFiles.map((name, column) ->
                        withinPartitions(column, partitions.valuesOf(name), sortedBy.equals(Optional.of(name))))
                .map((name, column) -> bytes.containsKey(name)
                        ? column.with(Statistic.STORED_BYTES, bytes.get(name).doubleValue())
                        : column)
                .orElse(distinctCounts(table));
    }

    /** A column's partitions give its range without giving away a row's value. Its slices are those within one. */
    private static ColumnStats withinPartitions(ColumnStats column, long partitions, boolean isSortedBy) {
        if (partitions == 0) {
            return column;
        }
        long slices = Math.max(1, Math.round(column.get(Statistic.SLICES, 1) / (double) partitions));
        ColumnStats unbounded = column.withBounds(Optional.empty());
        return slices > 1 || isSortedBy
                ? unbounded.with(Statistic.SLICES, (double) slices)
                : unbounded.without(Statistic.SLICES);
    }

    /** Spark uses only those of the current snapshot, and so must a test. */
    private TableStats distinctCounts(Object table) {
        Optional<Long> snapshot = IcebergTableView.SNAPSHOT.of(table).map(IcebergTableView.SNAPSHOT_ID::of);
        Map<String, ColumnStats> counts = new HashMap<>();
        for (Object file : (List<?>) IcebergTableView.STATISTICS_FILES.of(table)) {
            if (snapshot.equals(Optional.of(IcebergTableView.STATISTICS_SNAPSHOT.of(file)))) {
                for (Object blob : (List<?>) IcebergTableView.BLOBS.of(file)) {
                    Object count = ((Map<?, ?>) IcebergTableView.BLOB_PROPERTIES.of(blob)).get("ndv");
                    schema.nameOf((Integer) ((List<?>) IcebergTableView.BLOB_FIELDS.of(blob)).get(0))
                            .filter(name -> count != null)
                            .ifPresent(name -> counts.put(
                                    name,
                                    ColumnStats.NONE.with(
                                            Statistic.DISTINCT_COUNT, Double.parseDouble(String.valueOf(count)))));
                }
            }
        }
        return new TableStats(Optional.empty(), counts);
    }

    private static Optional<Value> bound(Column column, Map<?, ?> bounds) {
        return Optional.ofNullable(bounds.get(column.id))
                .map(bytes -> IcebergTableView.FROM_BYTES.of(
                        IcebergTableView.type("types.Conversions"), column.icebergType, bytes))
                .flatMap(column.values::fromIceberg);
    }

    private static Map<?, ?> byId(Member<Optional<Object>> statistic, Object file) {
        return (Map<?, ?>) statistic.of(file).orElse(Map.of());
    }
}
