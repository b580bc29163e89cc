package dev.planunit.internal.spark.table;

import dev.planunit.internal.data.ValueType;
import dev.planunit.internal.data.layout.ColumnStatistics;
import dev.planunit.internal.data.layout.PartitionColumn;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.data.layout.TableFigures;
import dev.planunit.internal.expression.LiteralValues;
import dev.planunit.internal.model.TableProfile;
import dev.planunit.internal.model.TableProfile.Statistic;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Turns a declaration into the figures from which the cost starts. */
public final class TableProfiles {
    private static final Map<String, Statistic> STATISTICS = Map.of(
            "distinctCount",
            Statistic.DISTINCT_COUNT,
            "nullCount",
            Statistic.NULL_COUNT,
            "min",
            Statistic.MIN,
            "max",
            Statistic.MAX,
            "avgLen",
            Statistic.AVERAGE_LENGTH,
            ColumnStatistics.SIZE,
            Statistic.STORED_BYTES);

    private TableProfiles() {}

    public static TableProfile of(
            TableDefinition definition,
            Sizing sizing,
            long files,
            StructType schema,
            List<PartitionColumn> partitioning,
            boolean valuesKnown) {
        TableFigures figures = sizing.figures();
        List<TableProfile.Column> columns = new ArrayList<>();
        for (StructField field : schema.fields()) {
            Map<Statistic, Double> statistics = new EnumMap<>(Statistic.class);
            figures.columns().getOrDefault(field.name(), Map.of()).forEach((name, text) -> {
                if (STATISTICS.containsKey(name)) {
                    statistics.put(STATISTICS.get(name), LiteralValues.number(text));
                }
            });
            Optional<PartitionColumn> folders = partitioning.stream()
                    .filter(column -> column.name().equals(field.name()))
                    .findFirst();
            folders.filter(column -> valuesKnown).ifPresent(column -> statistics.putAll(statisticsOf(column)));
            DataType type = TableColumns.writtenType(field);
            List<TableProfile.Leaf> leaves = new ArrayList<>();
            addLeaves(field.name(), type, 0, leaves);
            String typeName = type instanceof StructType || type instanceof ArrayType || type instanceof MapType
                    ? type.typeName()
                    : type.simpleString();
            columns.add(new TableProfile.Column(
                    field.name(), typeName, folders.isEmpty(), List.copyOf(leaves), statistics));
        }
        OptionalLong rows = figures.rows().map(OptionalLong::of).orElse(OptionalLong.empty());
        return new TableProfile(
                sizing.bytes(), rows, List.copyOf(columns), files, Objects.requireNonNull(definition.provenance));
    }

    private static Map<Statistic, Double> statisticsOf(PartitionColumn column) {
        long all = 1L << 40;
        Map<String, String> derived = ColumnStatistics.of(column, all);
        Map<Statistic, Double> statistics = new EnumMap<>(Statistic.class);
        derived.forEach((name, text) -> statistics.put(STATISTICS.get(name), LiteralValues.number(text)));
        statistics.put(Statistic.NULL_SHARE, Objects.requireNonNull(statistics.remove(Statistic.NULL_COUNT)) / all);
        if (column.values().type() == ValueType.STRING) {
            statistics.put(
                    Statistic.AVERAGE_LENGTH,
                    column.values().withoutNull().stream()
                            .mapToInt(String::length)
                            .average()
                            .orElse(1));
        }
        return statistics;
    }

    private static void addLeaves(String path, DataType type, int nesting, List<TableProfile.Leaf> leaves) {
        if (type instanceof ArrayType array) {
            addLeaves(path, array.elementType(), nesting + 1, leaves);
        } else if (type instanceof MapType map) {
            // Spark reads a map's keys whichever of its values it needs.
            leaves.add(new TableProfile.Leaf(path, map.keyType().simpleString(), nesting + 1));
            addLeaves(path, map.valueType(), nesting + 1, leaves);
        } else if (type instanceof StructType struct && struct.fields().length > 0) {
            for (StructField field : struct.fields()) {
                addLeaves(path + "." + field.name(), field.dataType(), nesting, leaves);
            }
        } else {
            leaves.add(new TableProfile.Leaf(path, type.simpleString(), nesting));
        }
    }
}
