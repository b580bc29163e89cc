package dev.planunit.internal.spark.read.scan;

import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.Values;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.data.layout.PartitionValues;
import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.model.ScanSelection;
import dev.planunit.internal.spark.compat.ScanView;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.internal.spark.table.DeclaredTables.Declared;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Volume;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.execution.datasources.CatalogFileIndex;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.PartitionPath;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructField;

/** Finds what a scan selects of a declared table of files. */
final class DeclaredSelections {
    private static final int VALUES_SHOWN = 6;
    private static final double MICROS_PER_DAY = 86_400e6;

    private final Query query;
    private final String name;
    private final Layout layout;

    DeclaredSelections(Query query, String name, Declared declared) {
        this.query = query;
        this.name = name;
        layout = declared.layout();
    }

    private record Partition(InternalRow values, Volume volume) {}

    /**
     * No file is listed anew. A catalog's index holds only the partitions that pruning left, whose sizes are arithmetic, and
     * that of a read by path has all its files already.
     *
     * @param whole the index before the optimizer pruned it
     */
    Fact<ScanSelection> select(
            FileIndex index, FileIndex whole, boolean byPath, PartitionFilters filters, double bucketShare) {
        if (!layout.sizeDeclared()) {
            return Fact.unknown("the job writes " + name + " from tables whose sizes are not declared");
        } else if (layout.bytes() == 0) {
            return Fact.unknown(name + " is declared with the size 0");
        } else if (!byPath && keepsAllPartitions(filters)) {
            Volume all = new Volume(layout.partitions(), Math.min(layout.bytes(), layout.files()), layout.bytes());
            return Fact.of(new ScanSelection(layout.profile(), all, Map.of(), bucketShare, filters.prunings()));
        } else if (!layout.valuesKnown() && !filters.evaluable().isEmpty()) {
            return Fact.unknown("the partitions of " + name + " exist only once the job has written them");
        }
        List<Partition> partitions = index instanceof InMemoryFileIndex pruned && whole instanceof CatalogFileIndex
                ? ScanView.PARTITION_FOLDERS.of(pruned.partitionSpec()).stream()
                        .map(this::declared)
                        .toList()
                : FileListings.partitions(index, filters.evaluable(), List.of()).stream()
                        .map(listed -> new Partition(listed.values(), FileListings.volume(listed)))
                        .toList();
        Volume volume = new Volume(
                partitions.size(),
                partitions.stream().mapToLong(one -> one.volume.files()).sum(),
                partitions.stream().mapToLong(one -> one.volume.bytes()).sum());
        if (volume.bytes() == 0) {
            return Fact.unknown(whyNone(filters));
        }
        Map<String, ColumnStats> narrowed = new HashMap<>();
        StructField[] columns = layout.valuesKnown() ? index.partitionSchema().fields() : new StructField[0];
        for (int i = 0; i < columns.length; i++) {
            narrowed.put(columns[i].name(), statistics(i, columns[i], partitions, volume.bytes()));
        }
        return Fact.of(new ScanSelection(layout.profile(), volume, narrowed, bucketShare, filters.prunings()));
    }

    private Partition declared(PartitionPath partition) {
        String[] names = partition.path().toUri().getPath().split("/");
        Layout.Directory directory = layout.root();
        for (int i = names.length - layout.partitionColumns().size(); i < names.length; i++) {
            String value = ExternalCatalogUtils.unescapePathName(names[i].substring(names[i].indexOf('=') + 1));
            int position =
                    layout.partitionColumns().get(directory.depth()).values().positionOf(value);
            // A job may have added a partition, of which the declaration says nothing.
            if (!layout.hasChild(directory, position)) {
                return new Partition(partition.values(), new Volume(1, 0, 0));
            }
            directory = layout.child(directory, position);
        }
        return new Partition(partition.values(), new Volume(1, directory.files(), directory.bytes()));
    }

    /** Spark adds a null check for each partition column that is joined on. */
    private boolean keepsAllPartitions(PartitionFilters filters) {
        return filters.evaluable().isEmpty()
                || (filters.fixed().stream().allMatch(Predicates::isNullCheck)
                        && layout.partitionColumns().stream()
                                .allMatch(column -> column.values().positionOf(PartitionValues.NULL) < 0));
    }

    private ColumnStats statistics(int position, StructField column, List<Partition> partitions, long allBytes) {
        Set<Object> values = new HashSet<>(2 * partitions.size());
        double nullBytes = 0;
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        for (Partition partition : partitions) {
            if (partition.values.isNullAt(position)) {
                nullBytes += (double) partition.volume.bytes();
                continue;
            }
            Object value = partition.values.get(position, column.dataType());
            if (values.add(value)) {
                double number = value instanceof Number plain
                        ? plain.doubleValue()
                        : value instanceof Decimal decimal ? decimal.toDouble() : Double.NaN;
                min = Math.min(min, number);
                max = Math.max(max, number);
            }
        }
        if (column.dataType().typeName().startsWith("timestamp") && min <= max) {
            min = days(min, column);
            max = days(max, column);
        }
        return ColumnStats.NONE
                .with(Statistic.DISTINCT_COUNT, values.size())
                .with(Statistic.NULL_SHARE, nullBytes / (double) allBytes)
                .withBounds(min <= max ? Optional.of(Bounds.ofNumbers(min, max)) : Optional.empty());
    }

    private double days(double micros, StructField column) {
        ZoneId zone = query.zone();
        int offset = column.dataType().equals(DataTypes.TimestampType)
                ? zone.getRules()
                        .getOffset(Instant.EPOCH.plus((long) micros, ChronoUnit.MICROS))
                        .getTotalSeconds()
                : 0;
        return (micros + offset * 1e6) / MICROS_PER_DAY;
    }

    private String whyNone(PartitionFilters filters) {
        List<Expression> asked = filters.fixed().stream()
                .filter(filter -> !Predicates.isNullCheck(filter))
                .toList();
        String condition = (asked.isEmpty() ? filters.fixed() : asked)
                .stream().map(Expression::toString).collect(Collectors.joining(" AND "));
        return (condition.isEmpty() ? "the path" : condition) + " selects none of the declared partitions of " + name
                + " (" + spell(layout) + ")";
    }

    static String spell(Layout layout) {
        return layout.partitionColumns().stream()
                .map(column -> column.name() + ": " + spell(column.values()))
                .collect(Collectors.joining("; "));
    }

    static String spell(PartitionValues values) {
        List<String> sorted = values.withoutNull().stream()
                .sorted(Values.order(values.type()))
                .toList();
        return sorted.size() > VALUES_SHOWN
                ? Words.count(sorted.size(), "value") + " from " + sorted.get(0) + " to "
                        + sorted.get(sorted.size() - 1)
                : sorted.isEmpty() ? "NULL" : String.join(", ", sorted);
    }
}
