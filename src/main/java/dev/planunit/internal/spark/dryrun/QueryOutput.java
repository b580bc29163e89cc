package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.analysis.cost.Amount;
import dev.planunit.internal.analysis.cost.RowEstimate;
import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.TableStats;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.Values;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.data.layout.PartitionValues;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.data.layout.StatisticsText;
import dev.planunit.internal.model.TableProfile;
import dev.planunit.internal.outline.fromplan.Bases;
import dev.planunit.internal.spark.job.Operators;
import dev.planunit.internal.spark.sample.CatalystValues;
import dev.planunit.internal.spark.sample.QuerySample;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Write;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Gives a table the size, rows, column statistics and partitions that the cost model expects of a query's result. */
public final class QueryOutput {
    /** Spark's estimate of an input that it knows nothing about is exabytes, and that of a cross join no less. */
    private static final long LARGEST = 1L << 50;

    private static final long FOOTER_BYTES_PER_COLUMN = 220;
    /** Declaring takes time for each partition. */
    private static final long MOST_PARTITIONS = 30_000;

    private final Plan plan;
    private final Optional<RowEstimate> estimate;
    private final Fact<LogicalPlan> optimized;
    private final Fact<QuerySample> sample;
    private final CatalystValues values;

    /**
     * @param plan that of the query, or of a write of it
     * @param query analyzed
     */
    public QueryOutput(SparkSession spark, Plan plan, LogicalPlan query) {
        this(spark, plan, plan.root(), query);
    }

    QueryOutput(SparkSession spark, Plan plan, Node write, @Nullable LogicalPlan query) {
        this.plan = plan;
        // A write that plans a shuffle only when it runs has no cost, but its rows are those of its query.
        Node rows = write instanceof Write && write.children().size() == 1
                ? write.children().get(0)
                : write;
        estimate = RowEstimate.of(plan, rows).optional();
        optimized = query == null
                ? Fact.unknown("the command does not show its query")
                : Fact.lazy(() -> Fact.of(QuerySample.optimize(spark, query)));
        sample = Fact.lazy(() -> Fact.of(new QuerySample(spark, plan, optimized.value())));
        values = new CatalystValues(spark);
    }

    /** Completes a definition that has its schema, format and partition columns, for a table of just these rows. */
    public void describe(TableDefinition table) {
        describe(table, Optional.empty(), false);
    }

    /** The same for a write to a target that may be declared, and whose rows may stay. */
    void describe(TableDefinition table, Optional<Layout> there, boolean keepsRows) {
        describe(table, there.filter(old -> keepsRows && old.bytes() > 0).orElse(null));
        // A target that is empty or small in a test may hold years of rows in production.
        table.sizeDeclared &= !keepsRows || there.filter(Layout::sizeDeclared).isPresent();
    }

    /** Whether the described table has a minimum and a maximum for the column. */
    public static boolean hasRange(TableDefinition table, String column) {
        return table.properties.getOrDefault(Sizing.COLUMN + column, "").contains("min=");
    }

    boolean isEstimated() {
        return estimate.isPresent();
    }

    private void describe(TableDefinition table, @Nullable Layout kept) {
        Map<String, Set<String>> partitions = partitions(table, kept);
        int files = (int) count(partitions);
        table.partitionValuesKnown = partitions.size() == table.partitionColumns.size();
        partitions.forEach((column, all) -> table.properties.put(
                Sizing.PARTITIONS + column,
                all.stream()
                        .map(value -> '"' + value.replace("\"", "\"\"") + '"')
                        .collect(Collectors.joining(","))));
        table.provenance = Bases.ofWritten(
                plan, Optional.ofNullable(kept).map(layout -> layout.profile().provenance()));
        table.sizeDeclared = estimate.isPresent() && (kept == null || kept.sizeDeclared());
        long footers = files
                * (FOOTER_BYTES_PER_COLUMN * (table.schema.size() + 1)
                        + table.schema.json().length());
        double bytes = bytes(table, files).map(Amount::likely).orElseGet(this::sparksEstimate);
        table.properties.put(
                Sizing.SIZE,
                Long.toString(Math.round(Math.min(
                        LARGEST, bytes + (double) Math.max(footers, kept == null ? 0 : kept.bytes())))));
        if (table.sizeDeclared) {
            table.properties.putAll(StatisticsText.properties(
                    stats(table, estimate.orElseThrow(), kept == null ? null : kept.profile()), Value::toString));
        }
    }

    /** Whether the declaration of the target still holds after the write: it has room and a partition for the rows. */
    boolean fits(TableDefinition table, Layout declared) {
        boolean hasRoom =
                declared.bytes() > 0 && bytes(table, 1).map(Amount::atLeast).orElse(0.0) <= (double) declared.bytes();
        long needed = count(partitions(table, declared));
        long present = declared.partitionColumns().stream()
                .filter(column -> table.partitionColumns.contains(column.name()))
                .mapToLong(column -> column.values().size())
                .reduce(1, (one, other) -> one * other);
        return hasRoom
                && (declared.partitions() > MOST_PARTITIONS || (needed <= present && !goesBeyond(declared.profile())));
    }

    /** Whether it has later dates than the table, which a table format would find in none of its files. */
    private boolean goesBeyond(TableProfile table) {
        return estimate.map(RowEstimate::columns).orElse(List.of()).stream()
                .anyMatch(added -> table.columns().stream()
                        .filter(old -> old.name().equalsIgnoreCase(added.name())
                                && old.type().isTime())
                        .anyMatch(old -> Math.floor(added.statistics().max())
                                > old.statistics().max()));
    }

    private Optional<Amount> bytes(TableDefinition table, int files) {
        return estimate.map(rows -> {
            List<String> names =
                    rows.columns().stream().map(RowEstimate.Output::name).toList();
            Set<Integer> inFolders = table.partitionColumns.stream()
                    .map(column -> position(column, table, names))
                    .collect(Collectors.toSet());
            return rows.storedBytes(table.provider, inFolders, files);
        });
    }

    /** Without statistics Spark takes a join to be the product of its sides, so the sum of the inputs is the limit. */
    private double sparksEstimate() {
        if (!optimized.isKnown()) {
            return 0;
        }
        double inputs = Operators.leaves(optimized.value()).stream()
                .mapToDouble(leaf -> leaf.stats().sizeInBytes().doubleValue())
                .sum();
        return Math.min(inputs, optimized.value().stats().sizeInBytes().doubleValue());
    }

    /** The values of each partition column; none at all unless they are known for each. */
    private Map<String, Set<String>> partitions(TableDefinition table, @Nullable Layout kept) {
        Map<String, Set<String>> partitions = new LinkedHashMap<>();
        if (estimate.isEmpty()
                || table.partitionColumns.isEmpty()
                || !optimized.isKnown()
                || (kept != null && !kept.valuesKnown())) {
            return partitions;
        }
        for (String column : table.partitionColumns) {
            Set<String> all = new LinkedHashSet<>();
            Stream.ofNullable(kept)
                    .flatMap(layout -> layout.partitionColumns().stream())
                    .filter(old -> old.name().equalsIgnoreCase(column))
                    .forEach(old -> IntStream.range(0, old.values().size())
                            .mapToObj(old.values()::get)
                            .forEach(all::add));
            StructType written = optimized.value().schema();
            int position = position(column, table, List.of(written.fieldNames()));
            if (position >= 0) {
                for (Object value : sample.value().allValues(position).orElse(Set.of())) {
                    String text = value == null ? "" : values.text(value, written.fields()[position].dataType());
                    all.add(text.isEmpty() ? PartitionValues.NULL : text);
                }
            }
            partitions.put(column, all);
        }
        long count = count(partitions);
        return count == 0 || (kept == null && count > MOST_PARTITIONS) ? Map.of() : partitions;
    }

    private static long count(Map<String, Set<String>> partitions) {
        return (long) partitions.values().stream().mapToDouble(Set::size).reduce(1, (one, other) -> one * other);
    }

    /** Where a column of the table is among those of the query: by name if they are named alike, or else by position. */
    private static int position(String column, TableDefinition table, List<String> queryColumns) {
        List<String> wanted = lowerCase(List.of(table.schema.fieldNames()));
        List<String> given = lowerCase(queryColumns);
        boolean byName = wanted.containsAll(given) || wanted.size() != given.size();
        return (byName ? given : wanted).indexOf(column.toLowerCase(Locale.ROOT));
    }

    private static List<String> lowerCase(List<String> names) {
        return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    }

    private TableStats stats(TableDefinition table, RowEstimate added, @Nullable TableProfile kept) {
        double rows = Math.min(LARGEST, Math.max(1, added.rows().likely()));
        Optional<Long> keptRows =
                kept == null ? Optional.of(0L) : kept.declared().rows();
        List<RowEstimate.Output> columns = added.columns();
        List<String> names = columns.stream().map(RowEstimate.Output::name).toList();
        Map<String, ColumnStats> statistics = new LinkedHashMap<>();
        for (StructField field : table.schema.fields()) {
            int position = position(field.name(), table, names);
            if (position < 0 || table.partitionColumns.contains(field.name())) {
                continue;
            }
            ColumnStats all = Stream.ofNullable(kept)
                    .flatMap(profile -> profile.columns().stream())
                    .filter(old -> old.name().equalsIgnoreCase(field.name()))
                    .map(TableProfile.Column::statistics)
                    .reduce(columns.get(position).statistics(), (fresh, old) -> merge(fresh, old, rows));
            statistics.put(field.name(), declarable(all, field.dataType()));
        }
        statistics.values().removeIf(ColumnStats::isEmpty);
        return new TableStats(keptRows.map(old -> old + Math.round(rows)), statistics);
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
        for (Statistic statistic : List.of(Statistic.DISTINCT_COUNT, Statistic.NULL_COUNT, Statistic.AVERAGE_LENGTH)) {
            estimate.count(statistic).ifPresent(count -> figures.put(statistic, (double) Math.min(LARGEST, count)));
        }
        List<Value> bounds = estimate.bounds().stream()
                .flatMap(both -> Stream.of(both.min(), both.max()))
                .flatMap(bound -> values.ofFigure(bound.number(), type).stream())
                .flatMap(bound -> Values.tryParse(values.text(bound, type), SqlType.of(type.typeName())).stream())
                .toList();
        return new ColumnStats(
                figures, bounds.size() == 2 ? Optional.of(new Bounds(bounds.get(0), bounds.get(1))) : Optional.empty());
    }
}
