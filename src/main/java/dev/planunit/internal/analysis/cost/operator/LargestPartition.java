package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.flow.ColumnEstimate;
import dev.planunit.internal.analysis.cost.flow.ColumnType;
import dev.planunit.internal.analysis.cost.flow.Groups;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.model.node.ExchangeNode;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.ExchangeKind;
import java.util.List;

/** How much of a shuffle one task takes in, and why. */
record LargestPartition(double share, Hazard.Kind kind, String cause) {
    /** Tests often lower spark.sql.shuffle.partitions for speed, so a setting below Spark's default counts as that. */
    static LargestPartition ofCount(Exchange exchange) {
        int partitions = exchange.partitions().orElse(Thresholds.USUAL_SHUFFLE_PARTITIONS);
        if (exchange.kind() == ExchangeKind.SinglePartition) {
            return new LargestPartition(1, Hazard.Kind.OVERLOADED_TASK, "all rows go to one partition");
        } else if (ExchangeNode.statesCount(exchange)) {
            return new LargestPartition(
                    1.0 / partitions,
                    Hazard.Kind.OVERLOADED_TASK,
                    "the query asks for " + Words.count(partitions, "partition"));
        }
        int setting = Math.max(partitions, Thresholds.USUAL_SHUFFLE_PARTITIONS);
        String cause = setting == partitions ? " is " : " is taken to be ";
        return new LargestPartition(
                1.0 / setting,
                Hazard.Kind.OVERLOADED_TASK,
                QueryFacts.SHUFFLE_PARTITIONS + cause + Words.number(setting));
    }

    /** Returns the larger partition that the keys make, if they have few values, are often null or have a hot value. */
    LargestPartition orByKeys(List<ColumnEstimate> keys) {
        double values = 1;
        double nulls = 1;
        for (ColumnEstimate key : Groups.withoutNullMarks(keys)) {
            values *= key.sureGroups();
            // A boolean beside another key only tells whether that one is null.
            nulls *= key.type() == ColumnType.BOOLEAN ? 1 : key.nullKeyShare();
        }
        double hottest = Groups.largestShare(keys);
        boolean mayBeNull = keys.stream().anyMatch(key -> key.type() != ColumnType.BOOLEAN);
        if (mayBeNull && nulls >= hottest && nulls > Thresholds.FEW_KEY_VALUES_FACTOR * share) {
            return new LargestPartition(
                    nulls, Hazard.Kind.NULL_KEYS, "the shuffle's key is null in " + percent(nulls) + " of the rows");
        } else if (keys.isEmpty() || hottest <= Thresholds.FEW_KEY_VALUES_FACTOR * share) {
            return this;
        } else if (hottest * values < Thresholds.FEW_KEY_VALUES_FACTOR) {
            return new LargestPartition(
                    hottest,
                    Hazard.Kind.FEW_KEY_VALUES,
                    "the shuffle's key has " + Words.count(Math.round(values), "value"));
        }
        return new LargestPartition(
                hottest,
                Hazard.Kind.HOT_KEY,
                "one value of the shuffle's key is in " + percent(hottest) + " of the rows");
    }

    private static String percent(double share) {
        return Math.max(1, Math.round(100 * share)) + "%";
    }
}
