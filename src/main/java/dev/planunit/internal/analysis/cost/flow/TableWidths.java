package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.internal.data.MissingStatistic;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.model.TableProfile;
import dev.planunit.plan.Table;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** A table's rows and columns, with its size divided among the columns. What the declaration lacks is guessed. */
public final class TableWidths {
    private static final Map<TableProfile, Map<String, TableWidths>> KNOWN = new WeakHashMap<>();
    private static final double UNKNOWN_ROWS_SPREAD = 3;
    private static final double FOOTER_BYTES_PER_COLUMN = 220;
    private static final double TEXT_BYTES_OF_A_NUMBER = 8;
    private static final double MANY_REPEATS = 100;

    /** A top-level column, with the bytes that it takes in a file for each row. */
    record Part(TableProfile.Column declared, ColumnEstimate values, double storedWidth) {
        Part with(ColumnEstimate other) {
            return new Part(declared, other, storedWidth);
        }
    }

    private final Map<String, Part> parts = new LinkedHashMap<>();
    private final Optional<Long> declaredRows;
    private final TableFormat format;
    private final Amount rows;
    private final double footerBytes;
    private final double dataBytes;
    private double rowBytes;

    /** Worked out once for all plans. Tables that are declared alike share a profile. */
    public static TableWidths of(TableProfile profile, Table table) {
        synchronized (KNOWN) {
            return KNOWN.computeIfAbsent(profile, key -> new HashMap<>())
                    .computeIfAbsent(
                            table.name() + " " + table.format(),
                            key -> new TableWidths(profile, table.name(), TableFormat.of(table)));
        }
    }

    private TableWidths(TableProfile table, String name, TableFormat format) {
        long files = table.files();
        declaredRows = table.declared().rows();
        this.format = format;
        int leaves = table.columns().stream()
                .mapToInt(column -> column.leaves().size())
                .sum();
        footerBytes = format.isColumnar()
                ? Math.min(FOOTER_BYTES_PER_COLUMN * (leaves + 1), 0.9 * table.bytes() / Math.max(1, files))
                : 0;
        dataBytes = table.bytes() - footerBytes * files;
        // The guesses at a column's values need the rows, and the guess at the rows needs the columns' widths.
        double roughWidth = 0;
        for (TableProfile.Column column : table.columns()) {
            roughWidth += column.stored() ? ColumnType.of(column.type()).stored : 0;
        }
        double rowsPerFile = Math.max(1, rowsAt(roughWidth) / Math.max(1, files));
        for (TableProfile.Column column : table.columns()) {
            ColumnEstimate values = DeclaredColumns.of(column, rowsAt(roughWidth));
            Part part = column.stored() ? stored(column, values, rowsPerFile) : new Part(column, values, 0);
            rowBytes += part.storedWidth;
            parts.put(column.name().toLowerCase(Locale.ROOT), part);
        }
        rows = declaredRows.isPresent()
                ? Amount.of((double) declaredRows.get())
                : Amount.of(rowsAt(rowBytes)).withSpread(UNKNOWN_ROWS_SPREAD).lacking(MissingStatistic.rowsOf(name));
        fitToSize(rowsPerFile);
        parts.replaceAll((key, part) ->
                part.with(DeclaredColumns.withStatistics(part.values, part.declared.statistics(), rows.likely())));
        if (parts.values().stream().map(Part::values).anyMatch(Calendars::makesCalendar)) {
            parts.replaceAll((key, part) -> part.with(Calendars.withRole(part.values)));
        }
    }

    /** What every reader of a file reads, whichever columns it needs. */
    public double footerBytes() {
        return footerBytes;
    }

    public Amount rows() {
        return rows;
    }

    @Nullable
    Part part(String column) {
        return parts.get(column.toLowerCase(Locale.ROOT));
    }

    Collection<Part> parts() {
        return parts.values();
    }

    /** How many times as large its rows are in the files as their types and statistics suggest. */
    public double excessWidth() {
        return format.isColumnar() ? dataBytes / rows.likely() / rowBytes : 1;
    }

    /** The share of the files' bytes that a column takes. */
    double storedShare(Part part) {
        return part.storedWidth / rowBytes;
    }

    private double rowsAt(double width) {
        return Math.max(1, declaredRows.isPresent() ? (double) declaredRows.get() : dataBytes / width);
    }

    /** Where the bytes of a column are declared, they show how its values repeat or compress. */
    private Part stored(TableProfile.Column declared, ColumnEstimate column, double rowsPerFile) {
        if (!format.isColumnar()) {
            return new Part(declared, column, asText(column, declared.name(), format));
        }
        double unordered = RowWidths.stored(column, rowsPerFile);
        Double bytes = declared.statistics().figures().get(Statistic.STORED_BYTES);
        if (bytes == null || declaredRows.isEmpty()) {
            return new Part(declared, column, unordered);
        }
        double actual = Math.max(0.001, bytes / rowsAt(1));
        boolean mayRepeat = column.isKnown() && column.type().isDiscrete() && !column.isNearlyUnique();
        if (mayRepeat && unordered > 1.8 * actual) {
            // Only repetition explains so few bytes. A run takes a header and its value, which is mostly new to the
            // file.
            return new Part(declared, column.withRun((2 + 1.6 * unordered) / actual), actual);
        } else if (column.type().isVariable() || column.type() == ColumnType.FLOAT) {
            double entropy = Math.max(0.25, Math.min(2, actual / unordered));
            return new Part(declared, column.with(column.size().withEntropy(entropy)), actual);
        }
        return new Part(declared, column, actual);
    }

    /** The bytes of a value in a text file. */
    public static double asText(ColumnEstimate column, String name, TableFormat format) {
        double value = column.type().isVariable() ? column.width() : TEXT_BYTES_OF_A_NUMBER;
        return 1 + value + (format == TableFormat.JSON ? name.length() + 4 : 0);
    }

    /** Where rows are wider than their types suggest, that is put down to the strings and arrays of unknown length. */
    private void fitToSize(double rowsPerFile) {
        double unsizedBytes = parts.values().stream()
                .filter(part -> mayHoldSpareBytes(part, rowsPerFile))
                .mapToDouble(Part::storedWidth)
                .sum();
        double excess = unsizedBytes > 0 ? Math.max(0, dataBytes / rowsAt(rowBytes) - rowBytes) : 0;
        parts.replaceAll((key, part) -> {
            if (mayHoldSpareBytes(part, rowsPerFile)) {
                return widened(part, excess * part.storedWidth / unsizedBytes);
            }
            return lacksLength(part) && hasStoredBytes(part) ? atLeastAsWideAsStored(part) : part;
        });
        rowBytes += excess;
    }

    /** A file holds each of a few values only once, however long it is. */
    private boolean mayHoldSpareBytes(Part part, double rowsPerFile) {
        boolean repeats = format.isColumnar() && part.values.sureGroups() * MANY_REPEATS < rowsPerFile;
        return lacksLength(part) && !hasStoredBytes(part) && !repeats;
    }

    private static Part atLeastAsWideAsStored(Part part) {
        ValueSize size = part.values.size();
        return part.with(part.values.with(size.withWidth(Math.max(size.width(), 2 * part.storedWidth))));
    }

    private Part widened(Part part, double storedBytes) {
        ValueSize size = part.values.size();
        double compression = format.isColumnar() ? size.type().width / size.type().stored : 1;
        ColumnEstimate wider = part.values.with(size.withWidth(size.width() + compression * storedBytes));
        return new Part(part.declared, wider, part.storedWidth + storedBytes);
    }

    private static boolean lacksLength(Part part) {
        boolean varies = part.values.type() == ColumnType.TEXT || part.values.type() == ColumnType.COMPLEX;
        boolean isDeclared = part.declared.type().is(SqlType.Kind.CHAR)
                || part.declared.statistics().has(Statistic.AVERAGE_LENGTH);
        return part.storedWidth > 0 && varies && !isDeclared;
    }

    private static boolean hasStoredBytes(Part part) {
        return part.declared.statistics().has(Statistic.STORED_BYTES);
    }
}
