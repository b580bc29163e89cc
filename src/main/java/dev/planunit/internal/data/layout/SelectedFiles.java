package dev.planunit.internal.data.layout;

import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.model.TableProfile;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What follows for the values of a declared Iceberg table from the files that a scan has selected. */
public record SelectedFiles(IcebergLayout table, List<MadeUpFile> files) {
    /** For each source column of a transform with several partitions, the share of them that is left. */
    public Map<String, Double> keptShares() {
        Map<String, Double> shares = new HashMap<>();
        for (int i = 0; i < table.transforms().size(); i++) {
            if (allValues(i) > 1 && !values(i).isEmpty()) {
                shares.merge(table.transforms().get(i).column(), share(i), (one, other) -> one * other);
            }
        }
        return shares;
    }

    /** By column name, the statistics that the filters have changed by ruling out files. */
    public Map<String, ColumnStats> narrowed() {
        Map<String, ColumnStats> narrowed = new HashMap<>();
        if (files.size() == table.files().size()) {
            return narrowed;
        }
        Map<String, Double> shares = keptShares();
        for (TableProfile.Column column : table.layout().profile().columns()) {
            double share = shares.getOrDefault(column.name(), 1.0);
            int at = table.positionOf(column.name());
            if (at >= 0 || share < 1 || table.orderedBy().contains(column.name())) {
                ColumnStats statistics = statistics(column, share, at);
                if (!statistics.isEmpty()) {
                    narrowed.put(column.name(), statistics);
                }
            }
        }
        return narrowed;
    }

    private ColumnStats statistics(TableProfile.Column column, double partitionShare, int at) {
        Set<Bounds> ranges = rangesIn(files, column);
        ColumnStats statistics = ColumnStats.NONE.withBounds(ranges.stream()
                .reduce(Bounds::union)
                .filter(bounds -> bounds.min().number() <= bounds.max().number()));
        if (at >= 0 && table.transforms().get(at).isIdentity()) {
            return statistics
                    .with(Statistic.NULL_SHARE, nullShare(at))
                    .with(Statistic.DISTINCT_COUNT, values(at).size());
        }
        boolean sliced = table.orderedBy().contains(column.name());
        double share = sliced
                ? (double) ranges.size() / rangesIn(table.files(), column).size()
                : 1;
        share = at < 0 ? share * partitionShare : Math.min(partitionShare, share);
        return share < 1 ? statistics.with(Statistic.KEPT_SHARE, share) : ColumnStats.NONE;
    }

    private Set<Bounds> rangesIn(List<MadeUpFile> some, TableProfile.Column column) {
        Set<Bounds> ranges = new HashSet<>();
        some.stream()
                .map(file -> table.bounds(file, column.name()))
                .filter(Objects::nonNull)
                .forEach(ranges::add);
        return ranges;
    }

    private double nullShare(int at) {
        double nulls = 0;
        double all = 0;
        for (MadeUpFile file : files) {
            all += (double) file.bytes();
            nulls += file.partitionValues().get(at).equals(PartitionValues.NULL) ? (double) file.bytes() : 0;
        }
        return nulls / all;
    }

    private double share(int at) {
        return (double) values(at).size() / allValues(at);
    }

    private int allValues(int at) {
        return table.layout().partitionColumns().get(at).values().withoutNull().size();
    }

    private Set<String> values(int at) {
        Set<String> values = new HashSet<>();
        files.forEach(file -> values.add(file.partitionValues().get(at)));
        values.remove(PartitionValues.NULL);
        return values;
    }
}
