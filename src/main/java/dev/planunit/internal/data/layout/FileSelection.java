package dev.planunit.internal.data.layout;

import static java.util.stream.Collectors.joining;

import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.model.PartitionTransform;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Volume;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files of a declared table that its format has kept for a scan, and all that follows from them. */
public final class FileSelection {
    /** What is kept of one partition. Its values are in the order of the layout's partition columns. */
    public record Partition(List<String> values, long files, long bytes) {}

    /**
     * How the files divide the ranges of columns.
     *
     * @param counts by each column whose range differs between the files, into how many slices they cut it
     * @param mayShareAFile whether one file may hold several of them
     */
    private record Slices(Map<String, Long> counts, boolean mayShareAFile) {}

    private final Layout layout;
    private final List<PartitionTransform> transforms;
    private final List<Partition> partitions;

    /** Empty for a format that keeps whole partitions. */
    private final List<MadeUpFile> files;

    private final Slices slices;

    private FileSelection(
            Layout layout,
            List<PartitionTransform> transforms,
            List<Partition> partitions,
            List<MadeUpFile> files,
            Slices slices) {
        this.layout = layout;
        this.transforms = transforms;
        this.partitions = partitions;
        this.files = files;
        this.slices = slices;
    }

    public static FileSelection ofPartitions(Layout layout, List<Partition> kept) {
        return new FileSelection(layout, identities(layout), kept, List.of(), new Slices(Map.of(), false));
    }

    public static FileSelection ofDelta(Layout layout, MadeUpFiles all, List<MadeUpFile> kept) {
        return new FileSelection(layout, identities(layout), partitionsOf(kept), kept, new Slices(all.slices(), true));
    }

    public static FileSelection ofIceberg(IcebergLayout table, List<MadeUpFile> kept) {
        return new FileSelection(
                table.layout(), table.transforms(), partitionsOf(kept), kept, new Slices(table.slices(), false));
    }

    private static List<PartitionTransform> identities(Layout layout) {
        return layout.partitionColumns().stream()
                .map(column -> new PartitionTransform(PartitionTransform.Function.IDENTITY, column.name(), 0))
                .toList();
    }

    private static List<Partition> partitionsOf(List<MadeUpFile> files) {
        Map<List<String>, LongSummaryStatistics> sizes = files.stream()
                .collect(Collectors.groupingBy(
                        MadeUpFile::partitionValues, Collectors.summarizingLong(MadeUpFile::bytes)));
        return sizes.entrySet().stream()
                .map(partition -> new Partition(
                        partition.getKey(),
                        partition.getValue().getCount(),
                        partition.getValue().getSum()))
                .toList();
    }

    /** Returns why the declaration cannot tell what a scan selects; nothing if it can. */
    public static Optional<String> whyUnknown(Layout layout, String table, boolean filtersPartitions) {
        if (!layout.sizeDeclared()) {
            return Optional.of("the job writes " + table + " from tables whose sizes are not declared");
        } else if (layout.bytes() == 0) {
            return Optional.of(table + " is declared with the size 0");
        }
        return filtersPartitions && !layout.valuesKnown() ? Optional.of(partitionsUnknown(table)) : Optional.empty();
    }

    public static String partitionsUnknown(String table) {
        return "the partitions of " + table + " exist only once the job has written them";
    }

    /**
     * Says that the filters select nothing, and what is declared.
     *
     * @param ranges those of the data columns, for a format that skips files by them
     */
    public String whyEmpty(String table, List<Expression> filters, List<String> ranges, String unit) {
        List<Expression> asked = filters.stream()
                .filter(filter -> filter.kind() != Expression.Kind.IS_NOT_NULL)
                .toList();
        String condition = (asked.isEmpty() ? filters : asked)
                .stream().map(Expression::toString).collect(joining(" AND "));
        String declared = Stream.concat(
                        layout.partitionColumns().stream()
                                .map(column ->
                                        column.name() + ": " + column.values().summary()),
                        ranges.stream())
                .collect(joining("; "));
        return (condition.isEmpty() ? "the scan" : condition) + " selects none of the declared " + unit + " of " + table
                + (declared.isEmpty() ? "" : " (" + declared + ")");
    }

    public Volume volume() {
        return new Volume(
                partitions.size(),
                partitions.stream().mapToLong(Partition::files).sum(),
                partitions.stream().mapToLong(Partition::bytes).sum());
    }

    /**
     * By each column that has several partitions, the share of them that its filters keep. A column rules out nothing if
     * each kept combination of the other columns comes with all of its values.
     */
    public Map<String, Double> keptShares() {
        return shares(
                transform -> true, (position, kept) -> (double) kept.size() / combinationsWithout(position, kept));
    }

    /** By each column that has several partitions, the share of them of which any file is left, for whatever reason. */
    public Map<String, Double> touchedShares() {
        return shares(transform -> true, FileSelection::countValues);
    }

    private Map<String, Double> shares(
            Predicate<PartitionTransform> wanted, ToDoubleBiFunction<Integer, List<Partition>> keptValues) {
        Map<String, Double> shares = new HashMap<>();
        for (int position = 0; position < transforms.size(); position++) {
            int values = layout.partitionColumns()
                    .get(position)
                    .values()
                    .withoutNull()
                    .size();
            // Ruling out null alone is no pruning.
            List<Partition> kept = wanted.test(transforms.get(position)) ? withValue(position) : List.of();
            if (values > 1 && !kept.isEmpty()) {
                double share = keptValues.applyAsDouble(position, kept) / values;
                shares.merge(transforms.get(position).column(), share, (one, other) -> one * other);
            }
        }
        return shares;
    }

    private static long countValues(int position, List<Partition> kept) {
        return kept.stream()
                .map(partition -> partition.values.get(position))
                .distinct()
                .count();
    }

    private List<Partition> withValue(int position) {
        return partitions.stream()
                .filter(partition -> !partition.values.get(position).equals(PartitionValues.NULL))
                .toList();
    }

    private static int combinationsWithout(int position, List<Partition> kept) {
        Set<List<String>> combinations = new HashSet<>();
        for (Partition partition : kept) {
            List<String> others = new ArrayList<>(partition.values);
            others.remove(position);
            combinations.add(others);
        }
        return combinations.size();
    }

    /** By column name, the statistics that differ from the whole table's. */
    public Map<String, ColumnStats> narrowed() {
        Map<String, ColumnStats> narrowed = new HashMap<>();
        long bytes = volume().bytes();
        if (bytes >= layout.bytes()) {
            return narrowed;
        }
        shares(PartitionTransform::isBucket, FileSelection::countValues)
                .forEach((column, share) -> narrowed.put(column, ColumnStats.NONE.with(Statistic.KEPT_SHARE, share)));
        slices.counts
                .keySet()
                .forEach(column ->
                        narrowed.put(column, ofSlices(column, narrowed.getOrDefault(column, ColumnStats.NONE), bytes)));
        narrowed.values().removeIf(column -> column.get(Statistic.KEPT_SHARE, 1) >= 1);
        for (int position = 0; position < transforms.size(); position++) {
            if (layout.valuesKnown() && transforms.get(position).isIdentity()) {
                narrowed.put(transforms.get(position).column(), ofPartitionColumn(position, bytes));
            }
        }
        return narrowed;
    }

    private ColumnStats ofSlices(String column, ColumnStats ofBuckets, long bytes) {
        Set<Bounds> kept = files.stream()
                .flatMap(file -> Stream.ofNullable(file.bounds().get(column)))
                .collect(Collectors.toSet());
        if (kept.isEmpty()) {
            return ofBuckets;
        }
        double share = (double) kept.size() / Objects.requireNonNull(slices.counts.get(column));
        if (slices.mayShareAFile) {
            share = Math.max(share, (double) bytes / layout.bytes());
        }
        return ofBuckets
                .with(Statistic.KEPT_SHARE, Math.min(1, share) * ofBuckets.get(Statistic.KEPT_SHARE, 1))
                .withBounds(kept.stream().reduce(Bounds::union));
    }

    private ColumnStats ofPartitionColumn(int position, long bytes) {
        List<Partition> kept = withValue(position);
        Set<String> values =
                kept.stream().map(partition -> partition.values.get(position)).collect(Collectors.toSet());
        long nullBytes = bytes - kept.stream().mapToLong(Partition::bytes).sum();
        return ColumnStats.NONE
                .with(Statistic.DISTINCT_COUNT, values.size())
                .with(Statistic.NULL_SHARE, (double) nullBytes / bytes)
                .withBounds(layout.partitionColumns().get(position).values().boundsOf(values));
    }
}
