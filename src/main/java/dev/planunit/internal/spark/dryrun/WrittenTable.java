package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.analysis.cost.RowEstimate;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.Distribution;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.TableStats;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.Values;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.data.layout.WrittenRows;
import dev.planunit.internal.model.TableProfile;
import dev.planunit.internal.outline.fromplan.Bases;
import dev.planunit.internal.spark.table.TableDefinition;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** A table of any format as a skipped write would have left it: its size, rows, column statistics and partitions. */
public final class WrittenTable {
    /** Spark's estimate of an input that it knows nothing about is exabytes, and that of a cross join no less. */
    private static final long LARGEST = 1L << 50;

    private static final long FOOTER_BYTES_PER_COLUMN = 220;

    /** Declaring takes time for each partition. */
    private static final long MOST_PARTITIONS = 30_000;

    private final TableDefinition table;
    private final QueryOutput rows;

    /** The definition has its schema, format and partition columns, and no size yet. */
    public WrittenTable(TableDefinition table, QueryOutput rows) {
        this.table = table;
        this.rows = rows;
    }

    /** Whether a declaration of the target still holds after the write: it has room and a partition for the rows. */
    boolean fitsInto(Layout declared) {
        double leastBytes = bytes(1).map(Amount::atLeast).orElse(0.0);
        if (declared.bytes() == 0 || leastBytes > (double) declared.bytes()) {
            return false;
        } else if (declared.partitions() > MOST_PARTITIONS) {
            return true;
        }
        long present = declared.partitionColumns().stream()
                .filter(column -> table.partitionColumns.contains(column.name()))
                .mapToLong(column -> column.values().size())
                .reduce(1, (one, other) -> one * other);
        return count(partitions(declared)) <= present && !hasLaterDatesThan(declared.profile());
    }

    /** A table format would find such dates in none of the table's files. */
    private boolean hasLaterDatesThan(TableProfile declared) {
        return rows.estimate.map(RowEstimate::columns).orElse(List.of()).stream()
                .anyMatch(added -> declared.columns().stream()
                        .filter(old -> old.name().equalsIgnoreCase(added.name())
                                && old.type().isTime())
                        .anyMatch(old -> Math.floor(added.statistics().max())
                                > old.statistics().max()));
    }

    /** Completes the definition, for a table of just these rows. */
    public TableDefinition sized() {
        return sized(Optional.empty(), false);
    }

    /** Completes the definition, for a target that may be declared and whose rows may stay. */
    TableDefinition sized(Optional<Layout> present, boolean keepsRows) {
        Layout kept = present.filter(old -> keepsRows && old.bytes() > 0).orElse(null);
        Map<String, List<String>> partitions = partitions(kept);
        boolean isEstimated = rows.estimate.isPresent() && (kept == null || kept.sizeDeclared());
        TableStats stats =
                isEstimated ? stats(rows.estimate.get(), kept == null ? null : kept.profile()) : TableStats.NONE;
        table.written = Optional.of(new WrittenRows(size((int) count(partitions), kept), stats, partitions));
        table.partitionValuesKnown = partitions.size() == table.partitionColumns.size();
        table.provenance = Bases.ofWritten(
                rows.plan,
                Optional.ofNullable(kept).map(layout -> layout.profile().provenance()));
        // A target that is empty or small in a test may hold years of rows in production.
        table.sizeDeclared = isEstimated
                && (!keepsRows || present.filter(Layout::sizeDeclared).isPresent());
        return table;
    }

    private long size(int files, @Nullable Layout kept) {
        long footers = files
                * (FOOTER_BYTES_PER_COLUMN * (table.schema.size() + 1)
                        + table.schema.json().length());
        double added = bytes(files).map(Amount::likely).orElseGet(rows::sparksEstimate);
        return Math.round(Math.min(LARGEST, added + (double) Math.max(footers, kept == null ? 0 : kept.bytes())));
    }

    private Optional<Amount> bytes(int files) {
        return rows.estimate.map(added -> {
            List<String> names =
                    added.columns().stream().map(RowEstimate.Output::name).toList();
            Set<Integer> inFolders = table.partitionColumns.stream()
                    .map(column -> position(column, names))
                    .collect(Collectors.toSet());
            return added.storedBytes(table.format(), inFolders, files);
        });
    }

    /** Returns the values of each partition column; none at all unless they are known for each. */
    private Map<String, List<String>> partitions(@Nullable Layout kept) {
        boolean lacksKeptValues = kept != null && !kept.valuesKnown();
        if (table.partitionColumns.isEmpty()
                || rows.estimate.isEmpty()
                || rows.columnNames().isEmpty()
                || lacksKeptValues) {
            return Map.of();
        }
        Map<String, List<String>> partitions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String column : table.partitionColumns) {
            Stream<String> old = Stream.ofNullable(kept)
                    .flatMap(layout -> layout.partitionColumns().stream())
                    .filter(declared -> declared.name().equalsIgnoreCase(column))
                    .flatMap(declared ->
                            IntStream.range(0, declared.values().size()).mapToObj(declared.values()::get));
            int position = position(column, rows.columnNames());
            List<String> added = position < 0 ? List.of() : rows.partitionValues(position);
            partitions.put(column, Stream.concat(old, added.stream()).distinct().toList());
        }
        long count = count(partitions);
        return count == 0 || (kept == null && count > MOST_PARTITIONS) ? Map.of() : partitions;
    }

    private static long count(Map<String, List<String>> partitions) {
        return (long) partitions.values().stream().mapToDouble(List::size).reduce(1, (one, other) -> one * other);
    }

    /** Where a column of the table is among those of the query: by name if they are named alike, or else by position. */
    private int position(String column, List<String> queryColumns) {
        List<String> wanted = lowerCase(List.of(table.schema.fieldNames()));
        List<String> given = lowerCase(queryColumns);
        boolean byName = wanted.containsAll(given) || wanted.size() != given.size();
        return (byName ? given : wanted).indexOf(column.toLowerCase(Locale.ROOT));
    }

    private static List<String> lowerCase(List<String> names) {
        return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    }

    private TableStats stats(RowEstimate added, @Nullable TableProfile kept) {
        double addedRows = Math.min(LARGEST, Math.max(1, added.rows().likely()));
        Optional<Long> keptRows =
                kept == null ? Optional.of(0L) : kept.declared().rows();
        List<RowEstimate.Output> columns = added.columns();
        List<String> names = columns.stream().map(RowEstimate.Output::name).toList();
        Map<String, ColumnStats> statistics = new LinkedHashMap<>();
        for (StructField field : table.schema.fields()) {
            int position = position(field.name(), names);
            if (position < 0 || table.partitionColumns.contains(field.name())) {
                continue;
            }
            ColumnStats all = Stream.ofNullable(kept)
                    .flatMap(profile -> profile.columns().stream())
                    .filter(old -> old.name().equalsIgnoreCase(field.name()))
                    .map(TableProfile.Column::statistics)
                    .reduce(columns.get(position).statistics(), (fresh, old) -> merge(fresh, old, addedRows));
            statistics.put(field.name(), declarable(all, field.dataType()));
        }
        statistics.values().removeIf(ColumnStats::isEmpty);
        return new TableStats(keptRows.map(old -> old + Math.round(addedRows)), statistics);
    }

    /** New rows bring new values of a key, and the same values of other columns. */
    private static ColumnStats merge(ColumnStats added, ColumnStats kept, double addedRows) {
        ColumnStats all = kept;
        for (Statistic statistic : kept.figures().keySet()) {
            double old = kept.get(statistic, 0);
            double fresh = added.get(statistic, 0);
            boolean addsUp = statistic == Statistic.NULL_COUNT
                    || (statistic == Statistic.DISTINCT_COUNT && fresh > 0.9 * addedRows);
            all = all.with(statistic, addsUp ? old + fresh : Math.max(old, fresh));
        }
        return all.withBounds(kept.bounds().map(old -> old.union(added.bounds().orElse(old))));
    }

    /** Returns an estimate's statistics as whole numbers, and as bounds of the column's type. */
    private ColumnStats declarable(ColumnStats estimate, DataType type) {
        Map<Statistic, Double> figures = new EnumMap<>(Statistic.class);
        for (Statistic statistic : List.of(
                Statistic.DISTINCT_COUNT, Statistic.NULL_COUNT, Statistic.AVERAGE_LENGTH, Statistic.AVERAGE_ELEMENTS)) {
            estimate.count(statistic).ifPresent(count -> figures.put(statistic, (double) Math.min(LARGEST, count)));
        }
        List<Value> bounds = estimate.bounds().stream()
                .flatMap(both -> Stream.of(both.min(), both.max()))
                .flatMap(bound -> rows.valueAt(bound.number(), type).stream())
                .toList();
        return new ColumnStats(
                figures,
                bounds.size() == 2 ? Optional.of(new Bounds(bounds.get(0), bounds.get(1))) : Optional.empty(),
                declarable(estimate.distribution(), SqlType.of(type.typeName())));
    }

    /** A value that is not one of the column's type, as after a cast, stays hidden. */
    private static Distribution declarable(Distribution estimate, SqlType type) {
        List<Distribution.Frequent> frequent = estimate.frequent().stream()
                .filter(value -> type.isDeclarable())
                .map(value -> new Distribution.Frequent(
                        value.value().flatMap(known -> Values.tryParse(known.toString(), type)), value.share()))
                .toList();
        return new Distribution(frequent, List.of());
    }
}
