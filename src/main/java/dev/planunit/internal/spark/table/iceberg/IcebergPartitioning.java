package dev.planunit.internal.spark.table.iceberg;

import dev.planunit.internal.model.PartitionTransform;
import dev.planunit.internal.spark.compat.IcebergTableView;
import dev.planunit.internal.spark.compat.IcebergView;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * How the files of an Iceberg table are partitioned. After {@code REPLACE PARTITION FIELD} the old files keep the old
 * partitions, so what counts is what holds for most of the rows.
 */
public final class IcebergPartitioning {
    private final Map<List<PartitionTransform>, Long> rowsBySpec = new LinkedHashMap<>();

    public IcebergPartitioning(Object table) {
        Map<?, ?> specs = (Map<?, ?>) IcebergTableView.SPECS.of(table);
        if (specs.size() > 1) {
            rowsBySpecId(table)
                    .forEach((id, rows) -> rowsBySpec.merge(
                            IcebergTransforms.ofSpec(Objects.requireNonNull(specs.get(id))), rows, Long::sum));
        }
        if (rowsBySpec.isEmpty()) {
            rowsBySpec.put(IcebergTransforms.ofSpec(IcebergTableView.SPEC.of(table)), 1L);
        }
    }

    /** Whether most rows lie in files with such a transform. */
    public boolean mostlyHas(Predicate<PartitionTransform> wanted) {
        long balance = 0;
        for (var spec : rowsBySpec.entrySet()) {
            balance += spec.getKey().stream().anyMatch(wanted) ? spec.getValue() : -spec.getValue();
        }
        return balance >= 0;
    }

    /** The source columns by which most rows are partitioned. */
    public List<String> columns() {
        return rowsBySpec.keySet().stream()
                .flatMap(List::stream)
                .map(PartitionTransform::column)
                .distinct()
                .filter(column -> mostlyHas(transform -> transform.column().equals(column)))
                .toList();
    }

    /** The transforms that all files have. */
    public List<PartitionTransform> common() {
        return rowsBySpec.keySet().iterator().next().stream()
                .filter(transform -> rowsBySpec.keySet().stream().allMatch(spec -> spec.contains(transform)))
                .toList();
    }

    /** The transforms under which the most rows were written. */
    List<PartitionTransform> dominant() {
        return Collections.max(rowsBySpec.entrySet(), Map.Entry.comparingByValue())
                .getKey();
    }

    private static Map<Integer, Long> rowsBySpecId(Object table) {
        Map<Integer, Long> rows = new HashMap<>();
        IcebergTableView.SNAPSHOT.of(table).ifPresent(snapshot -> {
            for (Object manifest : (List<?>) IcebergView.MANIFESTS.of(snapshot, IcebergView.FILE_IO.of(table))) {
                long live = (Long) IcebergView.ADDED_ROWS.of(manifest).orElse(1L)
                        + (Long) IcebergView.EXISTING_ROWS.of(manifest).orElse(0L);
                if (live > 0) {
                    rows.merge(IcebergView.SPEC_ID.of(manifest), live, Long::sum);
                }
            }
        });
        return rows;
    }
}
