package dev.planunit.internal.data.layout;

import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.Statistic;
import dev.planunit.plan.Volume;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The made-up files that a table format has kept for a scan, and what follows for the values in them. */
public record KeptFiles(Layout layout, MadeUpFiles all, List<MadeUpFile> kept) {
    public Volume volume() {
        return new Volume(
                kept.stream().map(MadeUpFile::partitionValues).distinct().count(),
                kept.size(),
                kept.stream().mapToLong(MadeUpFile::bytes).sum());
    }

    /** By column name, the statistics that differ from the whole table's. */
    public Map<String, ColumnStats> narrowed() {
        Map<String, ColumnStats> narrowed = new HashMap<>();
        if (kept.size() >= layout.files()) {
            return narrowed;
        }
        for (int i = 0; i < layout.partitionColumns().size() && layout.valuesKnown(); i++) {
            narrowed.put(layout.partitionColumns().get(i).name(), ofPartitionColumn(i));
        }
        // A file may hold several slices.
        double share = (double) kept.stream().mapToLong(MadeUpFile::bytes).sum() / layout.bytes();
        all.slices().forEach((name, slices) -> {
            Set<Bounds> left = kept.stream()
                    .map(file -> file.bounds().get(name))
                    .filter(Objects::nonNull)
                    .collect(Collectors.toSet());
            if (!left.isEmpty() && left.size() < slices) {
                narrowed.put(
                        name,
                        ColumnStats.NONE
                                .withBounds(left.stream()
                                        .reduce(Bounds::union)
                                        .filter(bounds -> bounds.min().number()
                                                <= bounds.max().number()))
                                .with(Statistic.KEPT_SHARE, Math.max(share, (double) left.size() / slices)));
            }
        });
        return narrowed;
    }

    private ColumnStats ofPartitionColumn(int position) {
        Map<String, Long> bytes = kept.stream()
                .collect(Collectors.groupingBy(
                        file -> file.partitionValues().get(position), Collectors.summingLong(MadeUpFile::bytes)));
        double allBytes = bytes.values().stream().mapToLong(size -> size).sum();
        Long nullBytes = bytes.remove(PartitionValues.NULL);
        return ColumnStats.NONE
                .withBounds(layout.partitionColumns().get(position).values().boundsOf(bytes.keySet()))
                .with(Statistic.DISTINCT_COUNT, bytes.size())
                .with(Statistic.NULL_SHARE, nullBytes == null ? 0 : nullBytes / allBytes);
    }
}
