package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.analysis.cost.charge.CostSettings;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.flow.ColumnEstimate;
import dev.planunit.internal.analysis.cost.flow.ColumnType;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.ExchangeKind;
import java.util.List;

/**
 * How much of a shuffle one task takes in, where the query limits the number of tasks that share the rows.
 *
 * @param share 0 if nothing in the query limits it
 */
record LargestPartition(double share, Hazard.Kind kind, String cause) {
    /** Tests often lower spark.sql.shuffle.partitions for speed, so only a number that the query states counts. */
    static LargestPartition ofCount(Exchange exchange, boolean isAuthorsCount, CostSettings settings) {
        int partitions = exchange.partitions().orElse(Thresholds.USUAL_SHUFFLE_PARTITIONS);
        if (exchange.kind() == ExchangeKind.SinglePartition) {
            return new LargestPartition(1, Hazard.Kind.OVERLOADED_TASK, "all rows go to one partition");
        }
        boolean isFew = isAuthorsCount
                && partitions < Math.max(Thresholds.USUAL_SHUFFLE_PARTITIONS, settings.shufflePartitions());
        return new LargestPartition(
                isFew ? 1.0 / partitions : 0,
                Hazard.Kind.OVERLOADED_TASK,
                "the query asks for " + Words.count(partitions, "partition"));
    }

    /** Returns the larger partition that the keys make, if they have few values or are often null. */
    LargestPartition orByKeys(List<ColumnEstimate> keys, double partitions) {
        double values = 1;
        double nulls = 1;
        for (ColumnEstimate key : keys) {
            values *= key.sureGroups();
            // A boolean beside another key only tells whether that one is null.
            nulls *= key.type() == ColumnType.BOOLEAN ? 1 : key.nulls().sameKeyShare();
        }
        LargestPartition largest = this;
        double evenShare = 1 / Math.max(Thresholds.USUAL_SHUFFLE_PARTITIONS, partitions);
        if (!keys.isEmpty() && 1 / values > Math.max(share, Thresholds.FEW_KEY_VALUES_FACTOR * evenShare)) {
            largest = new LargestPartition(
                    1 / values,
                    Hazard.Kind.FEW_KEY_VALUES,
                    "the shuffle's key has " + Words.count(Math.round(values), "value"));
        }
        boolean mayBeNull = keys.stream().anyMatch(key -> key.type() != ColumnType.BOOLEAN);
        if (mayBeNull && nulls > Math.max(largest.share, Thresholds.SKEWED_NULL_SHARE)) {
            return new LargestPartition(
                    nulls,
                    Hazard.Kind.NULL_KEYS,
                    "the shuffle's key is null in " + Math.round(100 * nulls) + "% of the rows");
        }
        return largest;
    }
}
