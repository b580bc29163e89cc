package dev.planunit.internal.model;

import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Volume;
import java.util.List;
import java.util.Map;

/**
 * The part of a table that a scan has to read, and what may still prune it. Each table format works
 * it out in its own way, and the cost needs to know nothing else about the format's pruning.
 *
 * @param files the format of the data files, which for Iceberg need not be Parquet
 * @param volume what is left after partition and file pruning
 * @param narrowed by column name, the statistics that differ from the table's because of that pruning
 * @param bucketShare the share of the buckets that the filters leave; 1 without buckets
 * @param dynamicPruning what joins will take off the volume while the query runs
 * @param orderedBy the data columns whose ranges differ between the files, so that a filter on them skips some
 */
public record ScanSelection(
        TableProfile table,
        TableFormat files,
        Volume volume,
        Map<String, ColumnStats> narrowed,
        double bucketShare,
        List<DynamicPruning> dynamicPruning,
        List<String> orderedBy) {

    /** The share of the table's bytes that the volume holds. */
    public double share() {
        return (double) volume.bytes() / Math.max(1, table.bytes());
    }
    /**
     * A filter on a scan's partitions by the keys of a join.
     *
     * @param key the scan's side of the join
     * @param subquery the position among the scan's subqueries of the one that finds the other side's keys
     * @param otherKey in terms of that subquery's columns
     */
    public record DynamicPruning(Expression key, int subquery, Expression otherKey) {}
}
