package dev.planunit.internal.data.layout;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.TableStats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The files of a layout, each with its rows and the bounds by which a table format can skip it. */
public final class MadeUpFiles {
    /** For a table without declared rows. The cost does not use this guess. */
    private static final int BYTES_PER_VALUE = 4;

    /** By how much the slices of a grid may outnumber its files. */
    private static final double ROUNDING = 1.5;

    /** The part of a slice by which a file may reach into it without counting. */
    private static final double NEGLIGIBLE = 0.01;

    private final Layout layout;
    private final List<SlicedColumn> columns = new ArrayList<>();
    private final List<DerivedPeriod> periods;
    private final double rowsPerByte;

    /**
     * @param columns those that are stored in the files
     * @param clusteredBy the columns whose ranges the files of each partition divide evenly among themselves
     */
    public MadeUpFiles(Layout layout, TableStats figures, List<Sizing.Column> columns, List<String> clusteredBy) {
        this(layout, figures, columns, clusteredBy, List.of());
    }

    /** @param periods the columns whose bounds follow from the partition values, whatever is declared */
    public MadeUpFiles(
            Layout layout,
            TableStats figures,
            List<Sizing.Column> columns,
            List<String> clusteredBy,
            List<DerivedPeriod> periods) {
        this.layout = layout;
        this.periods = new ArrayList<>(periods);
        rowsPerByte = figures.rows()
                .map(rows -> (double) rows / Math.max(1, layout.bytes()))
                .orElse(1.0 / (BYTES_PER_VALUE * Math.max(1, columns.size())));
        double filesPerPartition = (double) layout.files() / layout.partitions();
        long usualSlices = Math.round(Math.pow(filesPerPartition, 1.0 / Math.max(1, clusteredBy.size())));
        for (Sizing.Column column : columns) {
            if (periods.stream().anyMatch(period -> period.column().equals(column.name()))) {
                continue;
            }
            boolean clustered = clusteredBy.stream().anyMatch(column.name()::equalsIgnoreCase);
            add(column, figures.of(column.name()), clustered ? usualSlices : 1);
        }
        this.columns.sort(Comparator.comparingLong(SlicedColumn::slices).reversed());
    }

    private void add(Sizing.Column column, ColumnStats statistics, long usualSlices) {
        long possible =
                Math.min(usualSlices, statistics.count(Statistic.DISTINCT_COUNT).orElse(usualSlices));
        long slices = Math.max(1, statistics.count(Statistic.SLICES).orElse(possible));
        SqlType type = column.type();
        for (int i = 0; i < layout.partitionColumns().size(); i++) {
            PartitionValues days = layout.partitionColumns().get(i).values();
            if (slices > 1 && type.isTime() && days.type().isDate() && follows(days, statistics)) {
                periods.add(new DerivedPeriod(column.name(), type, List.of(i)));
                return;
            }
        }
        if (statistics.bounds().isPresent()) {
            columns.add(
                    new SlicedColumn(column.name(), type, statistics.bounds().get(), slices));
        } else if (type.isText() && slices > 1) {
            columns.add(new SlicedColumn(column.name(), type, Bounds.widest(type), slices));
        } else if (type.hasBounds() && slices > 1) {
            throw new BadDeclaration(
                    column.name(),
                    "the files are ordered by " + column.name()
                            + ", so its range decides which of them a filter skips: add '" + Sizing.COLUMN
                            + column.name() + "' = '" + exampleBounds(type) + "', for example");
        }
    }

    /** Whether a date or timestamp follows these partitions: it has their range, and at least a slice for each day. */
    private boolean follows(PartitionValues days, ColumnStats column) {
        ColumnStats all = ColumnStats.NONE.withBounds(days.boundsOf(days.withoutNull()));
        boolean hasSameRange = Math.abs(column.min() - all.min()) <= 1 && Math.abs(column.max() - all.max()) <= 1;
        boolean lacksNoDay = days.size() > all.max() - all.min();
        double slices = column.get(Statistic.SLICES, 0);
        // With more slices than that, it rises through the files anyway.
        double mostSlices = ROUNDING * Math.max(days.size(), (double) layout.files() / layout.partitions());
        return hasSameRange && lacksNoDay && slices >= days.size() / ROUNDING && slices <= mostSlices;
    }

    private static String exampleBounds(SqlType type) {
        if (type.isTime()) {
            return "min=2023-01-01, max=2025-12-31";
        }
        return type.is(SqlType.Kind.BOOLEAN) ? "min=false, max=true" : "min=1, max=100";
    }

    /** The columns by which a filter can rule out some files and keep others. */
    public List<String> orderedBy() {
        return List.copyOf(slices().keySet());
    }

    /** The columns by which a filter can skip files, each with the number of its slices. */
    Map<String, Long> slices() {
        Map<String, Long> slices = new LinkedHashMap<>();
        columns.stream()
                .filter(column -> column.slices() > 1)
                .forEach(column -> slices.put(column.name(), column.slices()));
        periods.forEach(period -> slices.put(period.column(), period.count(layout)));
        return slices;
    }

    /** For messages: each column that has declared bounds, with them. */
    public List<String> ranges() {
        return columns.stream()
                .filter(column -> !column.type().isText())
                .map(column -> column.name() + ": " + column.whole().min() + " to "
                        + column.whole().max())
                .toList();
    }

    /** In the order of the partitions. Their bytes add up to the table's size. */
    public List<MadeUpFile> list() {
        List<MadeUpFile> files = new ArrayList<>();
        addFiles(layout.root(), List.of(), 0, files);
        return files;
    }

    /** Gives the bytes of all files so far. */
    private long addFiles(Layout.Directory directory, List<String> values, long bytesBefore, List<MadeUpFile> files) {
        long bytes = bytesBefore;
        if (layout.holdsFiles(directory)) {
            Map<String, Bounds> derived = new LinkedHashMap<>();
            periods.forEach(period -> period.of(values).ifPresent(bounds -> derived.put(period.column(), bounds)));
            for (int i = 0; i < directory.files(); i++) {
                long size = directory.fileBytes(i);
                long rows = Math.round((bytes + size) * rowsPerByte) - Math.round(bytes * rowsPerByte);
                Map<String, Bounds> bounds = bounds(new Place(i, directory.files()), bytes, size);
                bounds.putAll(derived);
                files.add(new MadeUpFile(values, i, size, Math.max(1, rows), bounds));
                bytes += size;
            }
            return bytes;
        }
        PartitionValues next = layout.partitionColumns().get(directory.depth()).values();
        for (int i : layout.positions(directory)) {
            List<String> longer = new ArrayList<>(values);
            longer.add(next.get(i));
            bytes = addFiles(layout.child(directory, i), List.copyOf(longer), bytes, files);
        }
        return bytes;
    }

    /**
     * Columns form a grid as long as a partition has the files for it, as under Z-ordering. A column with more slices
     * than that rises with the others, as an id does with the time of writing.
     */
    private Map<String, Bounds> bounds(Place inPartition, long bytesBefore, long bytes) {
        Map<String, Bounds> bounds = new LinkedHashMap<>();
        Place inCell = inPartition;
        double perPartition = (double) layout.files() / layout.partitions();
        double perCell = perPartition;
        for (SlicedColumn column : columns) {
            long slices = column.slices();
            if (slices <= ROUNDING * perCell) {
                bounds.put(column.name(), inCell.boundsOf(column));
                inCell = inCell.withinSlice(slices);
                perCell = Math.max(1, perCell / slices);
            } else if (slices <= ROUNDING * perPartition) {
                bounds.put(column.name(), inPartition.boundsOf(column));
            } else {
                // By bytes, since partitions may differ in size.
                double perByte = (double) slices / layout.bytes();
                long first = Math.min(slices - 1, (long) (bytesBefore * perByte + NEGLIGIBLE));
                bounds.put(column.name(), column.span(first, (long) ((bytesBefore + bytes) * perByte - NEGLIGIBLE)));
            }
        }
        return bounds;
    }

    /** A file among several that together hold a column's whole range. */
    private record Place(long file, long files) {
        Bounds boundsOf(SlicedColumn column) {
            return column.span(file * column.slices() / files, (file + 1) * column.slices() / files - 1);
        }

        /** Its place among the files that share its slice. */
        Place withinSlice(long slices) {
            long slice = file * slices / files;
            long first = (slice * files + slices - 1) / slices;
            return new Place(file - first, ((slice + 1) * files + slices - 1) / slices - first);
        }
    }
}
