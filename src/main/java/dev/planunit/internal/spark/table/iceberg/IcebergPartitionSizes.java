package dev.planunit.internal.spark.table.iceberg;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.layout.TransformedColumn;
import dev.planunit.internal.model.PartitionTransform;
import dev.planunit.internal.spark.compat.IcebergTableView;
import dev.planunit.internal.spark.compat.IcebergView;
import dev.planunit.internal.spark.table.export.StoredFiles.Partition;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;

/** Sums up an Iceberg table's files by partition, under values of the source columns as a declaration lists them. */
final class IcebergPartitionSizes {
    /** With this share of their hours in use, whole days are declared instead of thousands of timestamps. */
    private static final double NEARLY_ALL_HOURS = 0.9;

    private static final int DATE_LENGTH = "2025-01-01".length();
    private static final String NULL = "";

    private final List<TransformedColumn> sources = new ArrayList<>();
    private final List<IcebergValues> values = new ArrayList<>();
    private final Map<List<Object>, Partition> partitions = new LinkedHashMap<>();
    private final Map<Object, List<Optional<PartitionTransform>>> fieldsBySpec = new HashMap<>();
    private long buckets = 1;

    IcebergPartitionSizes(IcebergSchema schema, List<PartitionTransform> transforms, ZoneId zone) {
        for (PartitionTransform transform : transforms) {
            if (transform.isBucket()) {
                buckets *= transform.width();
            } else {
                IcebergValues column = schema.values(transform.column(), zone)
                        .orElseThrow(() -> new BadDeclaration(
                                "the type of the partition column " + transform.column() + " cannot be declared"));
                values.add(column);
                sources.add(new TransformedColumn(transform, column.type()));
            }
        }
    }

    /** A file from before the table had a transform goes where its least value belongs. */
    void add(Object task, Map<String, Bounds> bounds) {
        List<Optional<PartitionTransform>> fields =
                fieldsBySpec.computeIfAbsent(IcebergView.SPEC.of(task), IcebergTransforms::ofFields);
        Object stored = IcebergView.PARTITION.of(task);
        List<String> starts = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            TransformedColumn source = sources.get(i);
            int position = fields.indexOf(Optional.of(source.transform()));
            IcebergValues column = values.get(i);
            Optional<String> start = position < 0
                    ? Optional.ofNullable(bounds.get(source.transform().column()))
                            .map(range -> source.start(range.min().toString()))
                    : IcebergTableView.GET
                            .of(stored, position, Object.class)
                            .map(value -> source.transform().isTime()
                                    ? source.sinceEpoch(((Number) value).longValue())
                                    : column.fromIceberg(value)
                                            .map(Value::toString)
                                            .orElse(NULL));
            starts.add(start.orElse(NULL));
        }
        partitions.merge(
                List.of(starts, stored.toString()),
                new Partition(starts, IcebergView.LENGTH.of(task), 1, List.of()),
                (one, other) -> new Partition(starts, one.bytes() + other.bytes(), one.files() + 1, List.of()));
    }

    /** With the types in which {@link #list} gives their values. */
    List<StructField> columns() {
        List<StructField> columns = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            columns.add(new StructField(
                    sources.get(i).transform().column(),
                    isInDays(i) ? DataTypes.DateType : values.get(i).dataType(),
                    true,
                    Metadata.empty()));
        }
        return columns;
    }

    List<Partition> list() {
        List<StructField> columns = columns();
        List<Partition> all = new ArrayList<>();
        for (Partition partition : partitions.values()) {
            List<String> spelt = new ArrayList<>(partition.values());
            for (int i = 0; i < spelt.size(); i++) {
                boolean asDay = columns.get(i).dataType().equals(DataTypes.DateType);
                spelt.set(i, asDay ? day(spelt.get(i)) : spelt.get(i));
            }
            all.add(new Partition(spelt, partition.bytes(), partition.files(), List.of()));
        }
        return all;
    }

    /** How many partitions the declaration has. */
    long combinations() {
        long count = buckets;
        for (int i = 0; i < sources.size(); i++) {
            long nulls = distinct(i).contains(NULL) ? 1 : 0;
            count *= isHourly(i) && isInDays(i)
                    ? 24 * days(i) + nulls
                    : distinct(i).size();
        }
        return count;
    }

    /** Into how many partitions its transform cuts the column's values; 0 if it has none but {@code bucket}. */
    long valuesOf(String column) {
        for (int i = 0; i < sources.size(); i++) {
            if (sources.get(i).transform().column().equals(column)) {
                return distinct(i).size();
            }
        }
        return 0;
    }

    private boolean isInDays(int source) {
        return isHourly(source)
                ? (double) distinct(source).size() >= NEARLY_ALL_HOURS * 24 * (double) days(source)
                : sources.get(source).transform().isTime();
    }

    private boolean isHourly(int source) {
        return sources.get(source).transform().function() == PartitionTransform.Function.HOURS;
    }

    private long days(int source) {
        return distinct(source).stream()
                .filter(value -> !value.equals(NULL))
                .map(IcebergPartitionSizes::day)
                .distinct()
                .count();
    }

    private List<String> distinct(int source) {
        return partitions.values().stream()
                .map(partition -> partition.values().get(source))
                .distinct()
                .toList();
    }

    private static String day(String time) {
        return time.substring(0, Math.min(DATE_LENGTH, time.length()));
    }
}
