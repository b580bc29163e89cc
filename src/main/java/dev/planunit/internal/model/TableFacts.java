package dev.planunit.internal.model;

import dev.planunit.plan.Fact;
import dev.planunit.plan.Table;
import dev.planunit.plan.TableName;
import dev.planunit.plan.Volume;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Holds what is known of a {@link Table}.
 *
 * @param transforms for an Iceberg table that is written, how the partitions derive from the partition columns
 * @param types by name, the types of columns that a scan may not put out, such as its partition columns
 */
public record TableFacts(
        TableName identity,
        String format,
        Fact<List<String>> columns,
        Fact<List<String>> partitionColumns,
        Optional<Table.Buckets> buckets,
        Fact<Volume> volume,
        boolean sizeDeclared,
        List<PartitionTransform> transforms,
        Map<String, String> types)
        implements Table {
    public TableFacts(
            TableName identity,
            String format,
            Fact<List<String>> columns,
            Fact<List<String>> partitionColumns,
            Optional<Table.Buckets> buckets,
            Fact<Volume> volume,
            boolean sizeDeclared) {
        this(identity, format, columns, partitionColumns, buckets, volume, sizeDeclared, List.of(), Map.of());
    }
}
