package dev.planunit.internal.spark.table.iceberg;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.layout.ColumnStatistics;
import dev.planunit.internal.data.layout.FileStatistics;
import dev.planunit.internal.data.layout.MadeUpFile.Bounds;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.data.layout.TableFigures;
import dev.planunit.internal.model.PartitionTransform;
import dev.planunit.internal.spark.compat.IcebergTableView;
import dev.planunit.internal.spark.compat.Member;
import dev.planunit.internal.spark.table.TableColumns;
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
                stored.add(new Sizing.Column(name, TableColumns.valueType(field.dataType())));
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
            spell(column, lower)
                    .ifPresent(min ->
                            spell(column, upper).ifPresent(max -> bounds.put(column.name, new Bounds(min, max))));
            if (nullCounts.get(column.id) instanceof Long count) {
                nulls.put(column.name, count);
            }
        }
        statistics.add(IcebergTableView.ROWS.of(file), bounds, nulls);
        byId(IcebergTableView.COLUMN_SIZES, file)
                .forEach((id, size) -> sizes.merge((Integer) id, (Long) size, Long::sum));
        return bounds;
    }

    TableFigures sum(Object table, Optional<String> sortedBy, IcebergPartitionSizes partitions) {
        TableFigures figures = statistics.figures(sortedBy.stream().toList());
        figures.columns().forEach((name, column) -> {
            // A column's partitions give its range without giving away a row's value. Its slices are those within one.
            long parts = Math.max(1, partitions.valuesOf(name));
            if (partitions.valuesOf(name) > 0) {
                column.keySet().removeAll(List.of("min", "max"));
            }
            column.computeIfPresent(ColumnStatistics.SLICES, (key, all) -> {
                long slices = Math.max(1, Math.round(Double.parseDouble(all) / (double) parts));
                return slices > 1 || sortedBy.equals(Optional.of(name)) ? Long.toString(slices) : null;
            });
        });
        sizes.forEach((id, size) -> schema.nameOf(id)
                .map(path ->
                        figures.columns().getOrDefault(path, figures.columns().get(path.split("\\.")[0])))
                .ifPresent(column -> column.merge(
                        ColumnStatistics.SIZE,
                        size.toString(),
                        (sum, more) -> Long.toString(Long.parseLong(sum) + size))));
        return figures.orElse(distinctCounts(table));
    }

    /** Spark uses only those of the current snapshot, and so must a test. */
    private TableFigures distinctCounts(Object table) {
        Optional<Long> snapshot = IcebergTableView.SNAPSHOT.of(table).map(IcebergTableView.SNAPSHOT_ID::of);
        Map<String, Map<String, String>> counts = new HashMap<>();
        for (Object file : (List<?>) IcebergTableView.STATISTICS_FILES.of(table)) {
            if (snapshot.equals(Optional.of(IcebergTableView.STATISTICS_SNAPSHOT.of(file)))) {
                for (Object blob : (List<?>) IcebergTableView.BLOBS.of(file)) {
                    Object count = ((Map<?, ?>) IcebergTableView.BLOB_PROPERTIES.of(blob)).get("ndv");
                    schema.nameOf((Integer) ((List<?>) IcebergTableView.BLOB_FIELDS.of(blob)).get(0))
                            .filter(name -> count != null)
                            .ifPresent(name -> counts.put(name, Map.of("distinctCount", String.valueOf(count))));
                }
            }
        }
        return new TableFigures(Optional.empty(), counts);
    }

    /** Empty also for what a declaration cannot spell, such as {@code Infinity}. */
    private static Optional<String> spell(Column column, Map<?, ?> bounds) {
        try {
            return Optional.ofNullable(bounds.get(column.id))
                    .map(bytes -> IcebergTableView.FROM_BYTES.of(
                            IcebergTableView.type("types.Conversions"), column.icebergType, bytes))
                    .map(column.values::spell);
        } catch (BadDeclaration e) {
            return Optional.empty();
        }
    }

    private static Map<?, ?> byId(Member<Optional<Object>> statistic, Object file) {
        return (Map<?, ?>) statistic.of(file).orElse(Map.of());
    }
}
