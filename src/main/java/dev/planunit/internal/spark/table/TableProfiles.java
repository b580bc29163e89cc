package dev.planunit.internal.spark.table;

import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.TableStats;
import dev.planunit.internal.data.layout.PartitionColumn;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.model.TableProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Turns a declaration into the figures from which the cost starts. */
public final class TableProfiles {

    private TableProfiles() {}

    public static TableProfile of(
            TableDefinition definition,
            Sizing sizing,
            long files,
            StructType schema,
            List<PartitionColumn> partitioning,
            boolean valuesKnown) {
        TableStats figures = sizing.stats();
        List<TableProfile.Column> columns = new ArrayList<>();
        for (StructField field : schema.fields()) {
            Optional<PartitionColumn> folders = partitioning.stream()
                    .filter(column -> column.name().equals(field.name()))
                    .findFirst();
            Optional<PartitionColumn> listed = folders.filter(column -> valuesKnown);
            ColumnStats derived = listed.map(TableProfiles::statisticsOf).orElse(ColumnStats.NONE);
            ColumnStats statistics = derived.orElse(figures.of(field.name()));
            DataType type = TableColumns.writtenType(field);
            List<TableProfile.Leaf> leaves = new ArrayList<>();
            addLeaves(field.name(), type, 0, leaves);
            columns.add(new TableProfile.Column(
                    field.name(),
                    SqlType.of(type.typeName()),
                    folders.isEmpty(),
                    List.copyOf(leaves),
                    statistics,
                    listed.map(column -> column.values().withoutNull()).orElse(List.of())));
        }
        return new TableProfile(
                sizing.bytes(), figures, List.copyOf(columns), files, Objects.requireNonNull(definition.provenance));
    }

    private static ColumnStats statisticsOf(PartitionColumn column) {
        long all = 1L << 40;
        ColumnStats counted = column.statistics(all);
        ColumnStats statistics = counted.without(Statistic.NULL_COUNT)
                .with(Statistic.NULL_SHARE, counted.get(Statistic.NULL_COUNT, 0) / all);
        double length = column.values().withoutNull().stream()
                .mapToInt(String::length)
                .average()
                .orElse(1);
        return column.values().type().isText() ? statistics.with(Statistic.AVERAGE_LENGTH, length) : statistics;
    }

    private static void addLeaves(String path, DataType type, int nesting, List<TableProfile.Leaf> leaves) {
        if (type instanceof ArrayType array) {
            addLeaves(path, array.elementType(), nesting + 1, leaves);
        } else if (type instanceof MapType map) {
            // Spark reads a map's keys whichever of its values it needs.
            leaves.add(new TableProfile.Leaf(path, SqlType.of(map.keyType().typeName()), nesting + 1));
            addLeaves(path, map.valueType(), nesting + 1, leaves);
        } else if (type instanceof StructType struct && struct.fields().length > 0) {
            for (StructField field : struct.fields()) {
                addLeaves(path + "." + field.name(), field.dataType(), nesting, leaves);
            }
        } else {
            leaves.add(new TableProfile.Leaf(path, SqlType.of(type.typeName()), nesting));
        }
    }
}
