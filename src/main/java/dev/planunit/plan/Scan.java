package dev.planunit.plan;

import java.util.List;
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
 */
public record Scan(
        Operator operator,
        Table table,
        Fact<List<String>> readColumns,
        Fact<List<Expression>> partitionFilters,
        Fact<List<Expression>> dynamicPruning,
        Fact<List<Expression>> pushedFilters,
        Fact<Volume> selected,
        Reader reader)
        implements Node {

    /** A scan whose name a text cut short may be that of any table. */
    @Override
    public boolean mayHide(Class<? extends Node> kind) {
        return kind == Scan.class && gap().isPresent();
    }

    /** Whether a partition filter rules out any partitions. A null check does not. */
    public Fact<Boolean> prunes() {
        return partitionFilters.map(filters -> Predicates.restrict(filters, path -> true));
    }

    /** Whether the partition filters rule out some values of this column, whatever the other columns hold. */
    public Fact<Boolean> prunesOn(String column) {
        return partitionFilters.map(filters -> restrict(filters, column));
    }

    public Fact<Boolean> prunesDynamicallyOn(String column) {
        return dynamicPruning.map(keys -> restrict(keys, column));
    }

    /** Whether the source gets a filter on this column other than a null check, and not just as one side of an OR. */
    public Fact<Boolean> pushesFilterOn(String column) {
        return pushedFilters.map(filters -> restrict(filters, column));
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
