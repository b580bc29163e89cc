package dev.planunit.internal.analysis.cost;

import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.model.ScanSelection;
import dev.planunit.internal.model.TableProfile;
import dev.planunit.plan.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A table's rows and columns, with its size divided among the columns. What the declaration lacks is guessed. */
final class TableWidths {
    /** The elements in an array or a map of which nothing is declared. */
    static final double USUAL_ELEMENTS = 5;

    private static final Map<TableProfile, Map<String, TableWidths>> KNOWN = new WeakHashMap<>();
    private static final double UNKNOWN_ROWS_SPREAD = 3;
    private static final double FOOTER_BYTES_PER_COLUMN = 220;
    private static final double TEXT_BYTES_OF_A_NUMBER = 8;

    /** A top-level column, with the bytes that it takes in a file for each row. */
    static final class Part {
        final TableProfile.Column declared;
        final Column values;
        double storedWidth;

        Part(TableProfile.Column declared, Column values) {
            this.declared = declared;
            this.values = values;
        }
    }

    private final Map<String, Part> parts = new LinkedHashMap<>();
    private final Optional<Long> declaredRows;
    private final String format;
    private final Amount rows;
    private final double footerBytes;
    private final double dataBytes;
    private double rowBytes;

    /** Worked out once for all plans. Tables that are declared alike share a profile. */
    static TableWidths of(TableProfile profile, Table table) {
        synchronized (KNOWN) {
            return KNOWN.computeIfAbsent(profile, key -> new HashMap<>())
                    .computeIfAbsent(
                            table.name() + " " + table.format(),
                            key -> new TableWidths(profile, table.name(), table.format()));
        }
    }

    private TableWidths(TableProfile table, String name, String format) {
        long files = table.files();
        declaredRows = table.declared().rows();
        this.format = format;
        int leaves = table.columns().stream()
                .mapToInt(column -> column.leaves().size())
                .sum();
        footerBytes = TableFormat.of(format).isColumnar()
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
            Part part = new Part(column, describe(column, rowsAt(roughWidth)));
            part.storedWidth = column.stored() ? storedWidth(part, rowsPerFile) : 0;
            rowBytes += part.storedWidth;
            parts.put(column.name().toLowerCase(Locale.ROOT), part);
        }
        rows = declaredRows.isPresent()
                ? Amount.of((double) declaredRows.get())
                : Amount.of(rowsAt(rowBytes)).withSpread(UNKNOWN_ROWS_SPREAD).lacking(MissingStatistic.rowsOf(name));
        fitToSize();
        parts.values().forEach(part -> setValues(part.values, part.declared.statistics(), rows.likely()));
        Calendars.markPeriods(parts.values().stream().map(part -> part.values).toList());
    }

    /** What every reader of a file reads, whichever columns it needs. */
    double footerBytes() {
        return footerBytes;
    }

    Amount rows() {
        return rows;
    }

    @Nullable
    Part part(String column) {
        return parts.get(column.toLowerCase(Locale.ROOT));
    }

    /** A date or timestamp that spans the same days as the table's partitions is taken to be what they derive from. */
    void narrowTimes(List<Column> scanned, ScanSelection selection) {
        for (Part folder : parts.values()) {
            ColumnStats selected = selection.narrowed().get(folder.declared.name());
            if (selected == null || folder.values.type != ColumnType.DATE) {
                continue;
            }
            double days = folder.values.max - folder.values.min + 1;
            for (Column column : scanned) {
                boolean isTime = column.type == ColumnType.DATE || column.type == ColumnType.TIMESTAMP;
                if (isTime && column.placingKeys == 0 && Math.abs(column.max - column.min - days) < 2 + days / 10) {
                    column.min = selected.min();
                    column.max = selected.max() + (column.type == ColumnType.DATE ? 0 : 0.999);
                    if (column.type == ColumnType.DATE && column.hasBounds()) {
                        column.domain = Math.min(column.domain, column.max - column.min + 1);
                        column.distinct = Math.min(column.distinct, column.domain);
                    }
                }
            }
        }
    }

    /** How many times as large its rows are in the files as their types and statistics suggest. */
    double excessWidth() {
        return TableFormat.of(format).isColumnar() ? dataBytes / rows.likely() / rowBytes : 1;
    }

    /** The share of the files' bytes that a column takes. */
    double storedShare(Part part) {
        return part.storedWidth / rowBytes;
    }

    /** The bytes of the leaves that match, as a share of those of the whole column. */
    static double leafShare(TableProfile.Column column, Predicate<TableProfile.Leaf> wanted) {
        return width(column, wanted) / width(column, leaf -> true);
    }

    private static double width(TableProfile.Column column, Predicate<TableProfile.Leaf> wanted) {
        double width = 0;
        for (TableProfile.Leaf leaf : column.leaves()) {
            if (wanted.test(leaf)) {
                width += ColumnType.widthOf(leaf.type())
                        * (leaf.nesting() == 0 ? 1 : Math.pow(USUAL_ELEMENTS, leaf.nesting()));
            }
        }
        return width;
    }

    private double rowsAt(double width) {
        return Math.max(1, declaredRows.isPresent() ? (double) declaredRows.get() : dataBytes / width);
    }

    private static Column describe(TableProfile.Column declared, double rows) {
        Column column = new Column(ColumnType.of(declared.type()), rows);
        column.name = declared.name();
        column.width = width(declared, leaf -> true);
        Double length = declared.statistics().figures().get(Statistic.AVERAGE_LENGTH);
        if (length != null && column.type.isVariable()) {
            if (declared.type().is(SqlType.Kind.ARRAY, SqlType.Kind.MAP)) {
                column.elements = Math.max(1, length * USUAL_ELEMENTS / column.width);
            }
            column.width = length;
        }
        setValues(column, declared.statistics(), rows);
        return column;
    }

    static void setValues(Column column, ColumnStats statistics, double rows) {
        column.population = Math.max(1, rows);
        column.sourceRows = column.population;
        column.min = statistics.min();
        column.max = statistics.max();
        Double nulls = statistics.figures().get(Statistic.NULL_COUNT);
        column.nullsKnown = nulls != null || statistics.has(Statistic.NULL_SHARE);
        column.nullShare =
                statistics.get(Statistic.NULL_SHARE, nulls == null ? 0 : Math.min(1, nulls / column.population));
        double steps =
                column.type.isDiscrete() && column.hasBounds() ? column.max - column.min + 1 : Double.POSITIVE_INFINITY;
        Double distinct = statistics.figures().get(Statistic.DISTINCT_COUNT);
        if (distinct != null) {
            // ANALYZE TABLE counts to within a few percent, which for a key would lose or invent partners in each join.
            boolean unique = distinct > 0.9 * rows && distinct < 1.15 * rows;
            column.setKnown(Math.min(steps, unique ? rows : distinct));
        } else if (steps <= 1.1 * rows) {
            column.setKnown(Math.min(steps, rows));
        } else if (!column.isKnown()) {
            boolean plentiful =
                    KeyNames.suggestKey(column.name) || !(column.type == ColumnType.TEXT || column.type.isDiscrete());
            column.distinct = Math.min(
                    column.type.mostValues,
                    Math.pow(column.population, column.type == ColumnType.TIMESTAMP ? 0.95 : plentiful ? 0.8 : 0.4));
            column.domain = column.population;
            column.fullDomain = column.population;
        }
    }

    private double storedWidth(Part part, double rowsPerFile) {
        Column column = part.values;
        Double declared = part.declared.statistics().figures().get(Statistic.STORED_BYTES);
        if (TableFormat.of(format).isColumnar()) {
            double shuffled = RowWidths.stored(column, rowsPerFile);
            if (declared == null || declaredRows.isEmpty()) {
                return shuffled;
            }
            double actual = Math.max(0.001, declared / rowsAt(1));
            if (column.isKnown() && column.type.isDiscrete() && !column.isNearlyUnique() && shuffled > 1.8 * actual) {
                // Only repetition explains so few bytes. A run takes its value, which is then mostly new to the file,
                // and a header.
                column.run = (2 + 1.6 * shuffled) / actual;
            } else if (column.type.isVariable() || column.type == ColumnType.FLOAT) {
                column.entropy = Math.max(0.25, Math.min(2, actual / shuffled));
            }
            return actual;
        }
        return asText(column, column.name, format);
    }

    /** The bytes of a value in a text file. */
    static double asText(Column column, String name, String format) {
        double value = column.type.isVariable() ? column.width : TEXT_BYTES_OF_A_NUMBER;
        return 1 + value + (format.equals("json") ? name.length() + 4 : 0);
    }

    /** Where rows are wider than their types suggest, that is put down to the strings and arrays of unknown length. */
    private void fitToSize() {
        List<Part> open = parts.values().stream()
                .filter(part -> part.storedWidth > 0
                        && (part.values.type == ColumnType.TEXT || part.values.type == ColumnType.COMPLEX)
                        && !part.declared.type().is(SqlType.Kind.CHAR)
                        && !part.declared.statistics().has(Statistic.AVERAGE_LENGTH))
                .toList();
        List<Part> unsized = new ArrayList<>();
        double unsizedBytes = 0;
        for (Part part : open) {
            if (part.declared.statistics().has(Statistic.STORED_BYTES)) {
                part.values.width = Math.max(part.values.width, 2 * part.storedWidth);
            } else {
                unsized.add(part);
                unsizedBytes += part.storedWidth;
            }
        }
        double excess = dataBytes / rowsAt(rowBytes) - rowBytes;
        if (excess > 0 && unsizedBytes > 0) {
            for (Part part : unsized) {
                part.storedWidth *= 1 + excess / unsizedBytes;
                part.values.width *= 1 + excess / unsizedBytes;
            }
            rowBytes += excess;
        }
    }
}
