package dev.planunit.internal.data.layout;

import dev.planunit.internal.data.ValueType;
import dev.planunit.internal.data.layout.MadeUpFile.Bounds;
import dev.planunit.internal.expression.LiteralValues;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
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
    public TableFigures figures(List<String> clusteredBy) {
        Map<String, Map<String, String>> figures = new LinkedHashMap<>();
        columns.forEach((name, column) -> figures.put(name, column.figures(clusteredBy.contains(name))));
        return new TableFigures(rowsKnown ? Optional.of(rows) : Optional.empty(), figures);
    }

    private static final class ColumnOfFiles {
        private final @Nullable ValueType type;
        private final List<Bounds> files = new ArrayList<>();
        private boolean boundsKnown = true;
        private boolean nullsKnown = true;
        private long nulls;

        ColumnOfFiles(@Nullable ValueType type) {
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

        Map<String, String> figures(boolean clustered) {
            Map<String, String> figures = new HashMap<>();
            if (nullsKnown) {
                figures.put("nullCount", Long.toString(nulls));
            }
            long slices = 1;
            if (type == ValueType.STRING && boundsKnown && !files.isEmpty()) {
                slices = slicesOfTexts();
            } else if (type != null && boundsKnown && !files.isEmpty()) {
                Comparator<String> order = type.order();
                Bounds whole = new Bounds(
                        files.stream().map(Bounds::min).min(order).orElseThrow(),
                        files.stream().map(Bounds::max).max(order).orElseThrow());
                figures.put("min", whole.min());
                figures.put("max", whole.max());
                double usual = files.stream().mapToDouble(this::span).average().orElseThrow();
                slices = span(whole) > 0 ? Math.min(files.size(), Math.round(span(whole) / usual)) : 1;
            }
            if (slices > 1 || clustered) {
                figures.put(ColumnStatistics.SLICES, Long.toString(Math.max(1, slices)));
            }
            return figures;
        }

        private double span(Bounds bounds) {
            double step = type == ValueType.FRACTION || type == ValueType.TIMESTAMP ? 0 : 1;
            return LiteralValues.number(bounds.max()) - LiteralValues.number(bounds.min()) + step;
        }

        /** Texts have no distances, so this goes by how many files overlap. */
        private long slicesOfTexts() {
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
