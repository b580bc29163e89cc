package dev.planunit.internal.data.layout;

import dev.planunit.internal.data.ValueType;
import dev.planunit.internal.data.layout.MadeUpFile.Bounds;
import dev.planunit.internal.expression.LiteralValues;
import dev.planunit.internal.model.TableProfile.Statistic;
import dev.planunit.plan.Volume;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The made-up files that a table format has kept for a scan, and what follows for the values in them. */
public record KeptFiles(Layout layout, MadeUpFiles all, List<MadeUpFile> kept) {
    public Volume volume() {
        return new Volume(
                kept.stream().map(MadeUpFile::partitionValues).distinct().count(),
                kept.size(),
                kept.stream().mapToLong(MadeUpFile::bytes).sum());
    }

    /** By column name, the statistics that differ from the whole table's. */
    public Map<String, Map<Statistic, Double>> narrowed() {
        Map<String, Map<Statistic, Double>> narrowed = new HashMap<>();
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
                Map<Statistic, Double> statistics = range(left.stream()
                        .flatMap(bounds -> Stream.of(bounds.min(), bounds.max()))
                        .toList());
                statistics.put(Statistic.KEPT_SHARE, Math.max(share, (double) left.size() / slices));
                narrowed.put(name, statistics);
            }
        });
        return narrowed;
    }

    private Map<Statistic, Double> ofPartitionColumn(int position) {
        Map<String, Long> bytes = kept.stream()
                .collect(Collectors.groupingBy(
                        file -> file.partitionValues().get(position), Collectors.summingLong(MadeUpFile::bytes)));
        double allBytes = bytes.values().stream().mapToLong(size -> size).sum();
        Long nullBytes = bytes.remove(PartitionValues.NULL);
        boolean isText = layout.partitionColumns().get(position).values().type() == ValueType.STRING;
        Map<Statistic, Double> statistics = range(isText ? List.of() : bytes.keySet());
        statistics.put(Statistic.DISTINCT_COUNT, (double) bytes.size());
        statistics.put(Statistic.NULL_SHARE, nullBytes == null ? 0 : nullBytes / allBytes);
        return statistics;
    }

    /** Empty unless the values are numbers or times. */
    private static Map<Statistic, Double> range(Collection<String> values) {
        DoubleSummaryStatistics numbers =
                values.stream().mapToDouble(LiteralValues::number).summaryStatistics();
        Map<Statistic, Double> statistics = new EnumMap<>(Statistic.class);
        if (numbers.getMin() <= numbers.getMax()) {
            statistics.put(Statistic.MIN, numbers.getMin());
            statistics.put(Statistic.MAX, numbers.getMax());
        }
        return statistics;
    }
}
