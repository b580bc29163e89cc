package dev.planunit.internal.analysis.cost.charge;

import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.ColumnEstimate;
import dev.planunit.internal.analysis.cost.flow.ColumnType;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.RowWidths;
import dev.planunit.internal.text.Numbers;
import dev.planunit.internal.text.Sizes;
import dev.planunit.plan.Node;
import java.util.List;

/** Holds the rows that the driver collects, for an action or a broadcast, against what Spark accepts. */
public final class DriverLimits {
    /** A hash table has two longs for each slot, and between two and four slots for each key. */
    private static final double SLOT_BYTES = 46;

    /** The lengths of an entry's key and value, and a pointer to the next entry of that key. */
    private static final double ENTRY_BYTES = 16;

    /** The table for a whole-number key holds its rows in one array, which doubles when it is full. */
    private static final double ARRAY_SLACK = 1.44;

    private DriverLimits() {}

    /** The size of the table that Spark builds for a broadcast on these keys. A nested loop has none. */
    public static Amount broadcastBytes(Flow flow, List<ColumnEstimate> keys) {
        double row = RowWidths.inMemory(flow.columns);
        if (keys.isEmpty()) {
            return flow.rows.times(row);
        }
        return flow.rows.times(SLOT_BYTES
                + (fitOneLong(keys) ? ARRAY_SLACK * (row + Long.BYTES) : row + RowWidths.inMemory(keys) + ENTRY_BYTES));
    }

    private static boolean fitOneLong(List<ColumnEstimate> keys) {
        return keys.stream().allMatch(key -> key.type().isDiscrete() && key.type() != ColumnType.DATE)
                && keys.stream().mapToDouble(key -> key.type().width).sum() <= Long.BYTES;
    }

    public static Hazard ofResult(Node node, CostSettings settings, Flow flow) {
        return ofCollected(Hazard.Kind.OVERSIZED_RESULT, node, settings, flow, "as the result");
    }

    private static Hazard ofCollected(Hazard.Kind kind, Node node, CostSettings settings, Flow flow, String purpose) {
        Amount collected = flow.rows.times(RowWidths.shuffled(flow.columns)).withSpread(RowWidths.COMPRESSION_SPREAD);
        return new Hazard(
                kind,
                node,
                collected,
                settings.largestResult(),
                () -> "the driver collects about " + Sizes.format(collected.rounded()) + " " + purpose + ", and "
                        + CostSettings.LARGEST_RESULT + " is " + Sizes.format((long) settings.largestResult()));
    }

    /** The driver collects the rows, compressed, before it builds the table that it sends. A broadcast that ran did fit. */
    public static Hazard ofBroadcast(
            Node node, CostSettings settings, Flow flow, List<ColumnEstimate> keys, boolean ran, Amount bytes) {
        Amount rows = flow.rows;
        Hazard collected = ofCollected(Hazard.Kind.OVERSIZED_BROADCAST, node, settings, flow, "for a broadcast");
        long mostRows = fitOneLong(keys) ? Thresholds.LARGEST_BROADCAST_ROWS : Thresholds.LARGEST_KEYED_BROADCAST_ROWS;
        boolean beyondSize = ran || bytes.likely() > settings.largestBroadcast();
        if (!beyondSize && rows.likely() > (double) mostRows) {
            return new Hazard(
                    Hazard.Kind.OVERSIZED_BROADCAST,
                    node,
                    rows,
                    (double) mostRows,
                    () -> "about " + Numbers.estimate(rows.likely())
                            + " rows are broadcast, and Spark refuses more than "
                            + Numbers.estimate((double) mostRows));
        } else if (!beyondSize && collected.isOverLimit()) {
            return collected;
        }

        return new Hazard(
                Hazard.Kind.OVERSIZED_BROADCAST,
                node,
                bytes,
                settings.largestBroadcast(),
                () -> "about " + Sizes.format(bytes.rounded()) + " are broadcast, and Spark refuses more than "
                        + Sizes.format((long) settings.largestBroadcast()));
    }
}
