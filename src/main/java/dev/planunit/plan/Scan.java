package dev.planunit.plan;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * Reads a table. Filters are lists of conditions that all hold.
 *
 * @param operator its {@linkplain #expressions() expressions} are the columns that it puts out
 * @param table what it reads
 * @param readColumns the paths of the leaf columns that it fetches, as in Spark's {@code ReadSchema}: without
 *     partition columns whose values come from the folder names
 * @param partitionFilters the conditions that select partitions, without dynamic pruning
 * @param dynamicPruning the partition expressions that the other side of a join will prune while the query runs
 * @param pushedFilters the conditions that the source takes
 * @param selected the data left after the partition filters, before dynamic pruning
 * @param reader how the data is fetched
 * @param keptShares for each partition column with several declared values, the share that {@code selected} holds
 * @param distinctCounts the number of values of each column for which the catalog states it
 */
public record Scan(
        Operator operator,
        Table table,
        Fact<List<String>> readColumns,
        Fact<List<Expression>> partitionFilters,
        Fact<List<Expression>> dynamicPruning,
        Fact<List<Expression>> pushedFilters,
        Fact<Volume> selected,
        Reader reader,
        Fact<Map<String, Double>> keptShares,
        Fact<Map<String, Long>> distinctCounts)
        implements Node {
    private static final double NEARLY_ALL = 0.9;

    /** A scan of a table whose partitions are not declared. */
    public Scan(
            Operator operator,
            Table table,
            Fact<List<String>> readColumns,
            Fact<List<Expression>> partitionFilters,
            Fact<List<Expression>> dynamicPruning,
            Fact<List<Expression>> pushedFilters,
            Fact<Volume> selected,
            Reader reader) {
        this(
                operator,
                table,
                readColumns,
                partitionFilters,
                dynamicPruning,
                pushedFilters,
                selected,
                reader,
                Fact.unknown("the table's partitions are not declared"),
                Fact.of(Map.of()));
    }

    /** A scan whose name a text cut short may be that of any table. */
    @Override
    public boolean mayHide(Class<? extends Node> kind) {
        return kind == Scan.class && gap().isPresent();
    }

    /** Whether a partition filter can rule out partitions. A null check cannot, nor can {@code d >= 1 OR d < 1}. */
    public Fact<Boolean> prunes() {
        return partitionFilters.map(filters -> Predicates.restrict(filters, path -> true));
    }

    /** Whether the partition filters rule out some values of this column, whatever the other columns hold. */
    public Fact<Boolean> prunesOn(String column) {
        return partitionFilters.map(filters -> restrict(filters, column));
    }

    /**
     * Whether the column has several declared values and the partition filters are known to keep them all, as
     * {@code d >= '1900-01-01'} does. Unlike {@link #prunesOn}, this lists the partitions.
     */
    public boolean keepsEveryValueOf(String column) {
        List<Expression> decidedLater = partitionFilters.orElse(List.of()).stream()
                .filter(filter -> filter.contains(Expression.Kind.SUBQUERY))
                .flatMap(filter -> filter.references().stream())
                .toList();
        return !restrict(decidedLater, column) && keptShare(column).orElse(0) >= 1;
    }

    /**
     * Whether the filters only exclude values of the column, as {@code d <> '2025-03-03'} does, and are not known to
     * drop a tenth of them. A fixture's few days are no evidence for that. This may list the partitions.
     */
    public boolean excludesTooLittleOf(String column) {
        if (!prunesOn(column).orElse(false)
                || Predicates.select(partitionFilters.value(), path -> table.columnMatches(column, path))) {
            return false;
        }
        if (keptShares.isKnown()) {
            return keptShare(column).orElse(0) > NEARLY_ALL;
        }
        boolean isTime = partitionFilters.value().stream()
                .flatMap(filter -> filter.references().stream())
                .anyMatch(read ->
                        table.columnMatches(column, read.name()) && read.type().matches("date|timestamp.*"));
        long all = table.volume().map(Volume::partitions).orElse(0L);
        return isTime
                || selected.map(read -> read.partitions() > NEARLY_ALL * (double) all)
                        .orElse(true);
    }

    private OptionalDouble keptShare(String column) {
        return keptShares.orElse(Map.of()).entrySet().stream()
                .filter(share -> table.columnMatches(column, share.getKey()))
                .mapToDouble(Map.Entry::getValue)
                .findFirst();
    }

    public Fact<Boolean> prunesDynamicallyOn(String column) {
        return dynamicPruning.map(keys -> restrict(keys, column));
    }

    /** Whether the source gets a filter on this column other than a null check, and not just as one side of an OR. */
    public Fact<Boolean> pushesFilterOn(String column) {
        return pushedFilters.map(filters -> restrict(filters, column));
    }

    // A scan is equal only to itself, as its operator is, and the record's own hash would walk the whole table.
    @Override
    public int hashCode() {
        return operator.hashCode();
    }

    private boolean restrict(List<Expression> filters, String column) {
        return Predicates.restrict(filters, path -> table.columnMatches(column, path));
    }

    /**
     * How a scan fetches its data.
     *
     * @param vectorized whether it reads column batches
     * @param bucketed whether its output keeps the table's buckets or storage partitions, which can spare a shuffle
     * @param splittable whether several tasks can share one file; gzip and multi-line text cannot
     * @param connections for JDBC, the number of parallel reads
     * @param pushedAggregates the aggregate functions that the source computes
     * @param pushedLimit the limit that the source applies
     */
    public record Reader(
            Fact<Boolean> vectorized,
            Fact<Boolean> bucketed,
            Fact<Boolean> splittable,
            OptionalInt connections,
            Fact<List<String>> pushedAggregates,
            Fact<OptionalInt> pushedLimit) {}
}
