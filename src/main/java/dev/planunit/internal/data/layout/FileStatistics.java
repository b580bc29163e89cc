package dev.planunit.internal.data.layout;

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
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sums up what a table format's metadata says of each file, into the figures of a declaration. */
public final class FileStatistics {
    /** Each of these is compared with each other. */
    private static final int MOST_TEXTS_COMPARED = 1000;

    private final Map<String, ColumnOfFiles> columns = new LinkedHashMap<>();
    private long rows;
    private boolean rowsKnown = true;

    /** @param columns those that are stored in the files */
    public FileStatistics(List<Sizing.Column> columns) {
        columns.forEach(column -> this.columns.put(column.name(), new ColumnOfFiles(column.type())));
    }

    /** What the metadata lacks for this file is null, or missing from its map. */
    public void add(@Nullable Long fileRows, Map<String, Bounds> bounds, Map<String, Long> nulls) {
        rowsKnown &= fileRows != null;
        rows += fileRows == null ? 0 : fileRows;
        columns.forEach((name, column) -> column.add(fileRows, bounds.get(name), nulls.get(name)));
    }

    /** The slices of the given columns are stated even if there is just one, since a declaration would assume more. */
    public TableStats stats(List<String> clusteredBy) {
        Map<String, ColumnStats> figures = new LinkedHashMap<>();
        columns.forEach((name, column) -> figures.put(name, column.stats(clusteredBy.contains(name))));
        return new TableStats(rowsKnown ? Optional.of(rows) : Optional.empty(), figures);
    }

    /** Into how many parts these ranges of a number or a time divide their whole. One outlier makes no slices. */
    public static long slices(SqlType type, List<Bounds> ranges) {
        ColumnOfFiles column = new ColumnOfFiles(type);
        ranges.stream()
                .sorted(Comparator.comparing(Bounds::min).thenComparing(Bounds::max))
                .forEach(column.files::add);
        long bySpans =
                ranges.stream().reduce(Bounds::union).map(column::slicesOf).orElse(1L);
        return bySpans > 1 ? Math.min(bySpans, column.slicesByOverlap()) : 1;
    }

    private static final class ColumnOfFiles {
        private final SqlType type;
        private final List<Bounds> files = new ArrayList<>();
        private boolean boundsKnown = true;
        private boolean nullsKnown = true;
        private long nulls;

        ColumnOfFiles(SqlType type) {
            this.type = type;
        }

        void add(@Nullable Long rows, @Nullable Bounds bounds, @Nullable Long fileNulls) {
            nullsKnown &= fileNulls != null;
            nulls += fileNulls == null ? 0 : fileNulls;
            if (bounds != null) {
                files.add(bounds);
            } else if (rows == null || fileNulls == null || fileNulls < rows) {
                boundsKnown = false;
            }
        }

        ColumnStats stats(boolean clustered) {
            ColumnStats stats =
                    nullsKnown ? ColumnStats.NONE.with(Statistic.NULL_COUNT, (double) nulls) : ColumnStats.NONE;
            Optional<Bounds> whole = files.stream().filter(file -> boundsKnown).reduce(Bounds::union);
            long slices = whole.map(bounds -> type.isText() ? slicesByOverlap() : slicesOf(bounds))
                    .orElse(1L);
            if (slices > 1 || clustered) {
                stats = stats.with(Statistic.SLICES, (double) Math.max(1, slices));
            }
            return stats.withBounds(whole.filter(bounds -> type.hasBounds()));
        }

        private long slicesOf(Bounds whole) {
            double usual = files.stream().mapToDouble(this::span).average().orElseThrow();
            return span(whole) > 0 ? Math.min(files.size(), Math.round(span(whole) / usual)) : 1;
        }

        private double span(Bounds bounds) {
            double step = type.isFraction() || type.isTimestamp() ? 0 : 1;
            return bounds.max().number() - bounds.min().number() + step;
        }

        /** Goes by how many files overlap, which also works for texts, since they have no distances. */
        private long slicesByOverlap() {
            int count = Math.min(files.size(), MOST_TEXTS_COMPARED);
            List<Bounds> sample = IntStream.range(0, count)
                    .mapToObj(i -> files.get((int) ((long) i * files.size() / count)))
                    .toList();
            long pairs = sample.stream()
                    .mapToLong(one ->
                            sample.stream().filter(other -> overlap(one, other)).count() - 1)
                    .sum();
            double others = (double) pairs / count * (files.size() - 1) / Math.max(1, count - 1);
            return Math.round(files.size() / (1 + others));
        }

        private static boolean overlap(Bounds one, Bounds other) {
            return one.equals(other)
                    || (one.min().compareTo(other.max()) < 0 && other.min().compareTo(one.max()) < 0);
        }
    }
}
