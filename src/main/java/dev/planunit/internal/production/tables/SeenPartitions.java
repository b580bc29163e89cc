package dev.planunit.internal.production.tables;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Partitions of which each logged scan selects as many, and as large ones, as it did. A log does not list the real ones. */
final class SeenPartitions {
    private static final int MOST_PARTITIONS = 100_000;
    private static final double EVEN_ENOUGH = 1.2;

    final List<SeenValues> columns;
    private final SeenTable table;
    /** For a table with one partition column, the size of each value that a scan selected. */
    private final Map<String, Double> sizes = new HashMap<>();

    SeenPartitions(SeenTable table) {
        this.table = table;
        columns = table.partitionColumns().stream()
                .map(name -> new SeenValues(name, table))
                .toList();
        if (!columns.isEmpty() && !table.scans.isEmpty()) {
            // The narrow scans first: they pin values down, and the wide ones only add to their number.
            table.scans.values().stream()
                    .filter(scan -> scan.partitions() > 0)
                    .sorted(Comparator.comparingLong(SeenScan::partitions))
                    .forEach(this::add);
            columns.forEach(column -> column.fillTo(1));
        }
    }

    private void add(SeenScan scan) {
        long seen = Math.min(scan.partitions(), MOST_PARTITIONS);
        SeenValues growing = columns.stream()
                .filter(column -> column.selection(scan).isOpen())
                .min(Comparator.comparing((SeenValues column) -> {
                            SeenValues.Selection selection = column.selection(scan);
                            return selection.from().isEmpty() && selection.to().isEmpty();
                        })
                        .thenComparing(column -> !column.type.isDate()))
                .orElse(columns.get(0));
        double others = 1;
        for (SeenValues column : columns) {
            if (column != growing) {
                SeenValues.Selection selection = column.selection(scan);
                others *= Math.max(
                        1, column.add(selection, selection.isOpen() ? 1 : seen).size());
            }
        }
        Set<String> selected = growing.add(growing.selection(scan), Math.max(1, Math.round(seen / others)));
        double rest = scan.bytes()
                - selected.stream()
                        .mapToDouble(value -> sizes.getOrDefault(value, 0.0))
                        .sum();
        List<String> added =
                selected.stream().filter(value -> !sizes.containsKey(value)).toList();
        added.forEach(value -> sizes.put(value, Math.max(1, rest / added.size())));
    }

    long count() {
        return (long)
                columns.stream().mapToDouble(column -> column.values.size()).reduce(1, (one, other) -> one * other);
    }

    /** The size of the table, or else of the partitions that are declared. */
    long bytes() {
        if (table.wasSeenWhole() || columns.isEmpty()) {
            return table.leastBytes();
        }
        long declared = columns.size() == 1
                ? Math.round(
                        sizes.values().stream().mapToDouble(Double::doubleValue).sum())
                : table.most(scan -> Math.round((double) scan.bytes() / Math.max(1, scan.partitions()) * count()));
        return Math.max(table.leastBytes(), declared);
    }

    /** One for each value; none if they are about equal. */
    List<Long> weights() {
        List<Long> weights = columns.size() != 1
                ? List.of()
                : columns.get(0).sorted().stream()
                        .map(value -> Math.round(sizes.getOrDefault(value, 1.0)))
                        .toList();
        return weights.isEmpty() || Collections.max(weights) < EVEN_ENOUGH * Collections.min(weights)
                ? List.of()
                : weights;
    }
}
