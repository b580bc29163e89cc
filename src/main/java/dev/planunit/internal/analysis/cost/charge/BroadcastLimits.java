package dev.planunit.internal.analysis.cost.charge;

import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.RowWidths;
import dev.planunit.internal.text.Numbers;
import dev.planunit.internal.text.Sizes;
import dev.planunit.plan.Node;

/** Holds rows against the three limits of a broadcast: its bytes, its rows, and the results that the driver accepts. */
public final class BroadcastLimits {
    /** A hash table's pointer and hash code for each row. */
    private static final double ENTRY_BYTES = 16;

    private BroadcastLimits() {}

    public static Amount bytes(Flow flow) {
        return flow.rows.times(RowWidths.inMemory(flow.columns) + ENTRY_BYTES);
    }

    /** The driver collects the rows, compressed, before it builds the table that it sends. A broadcast that ran did fit. */
    public static Hazard hazard(Node node, CostSettings settings, Flow flow, boolean ran, Amount bytes) {
        Amount rows = flow.rows;
        Amount collected = rows.times(RowWidths.shuffled(flow.columns)).withSpread(RowWidths.COMPRESSION_SPREAD);
        boolean beyondSize = ran || bytes.likely() > settings.largestBroadcast();
        if (!beyondSize && rows.likely() > Thresholds.LARGEST_BROADCAST_ROWS) {
            return new Hazard(
                    Hazard.Kind.OVERSIZED_BROADCAST,
                    node,
                    rows,
                    Thresholds.LARGEST_BROADCAST_ROWS,
                    () -> "about " + Numbers.estimate(rows.likely())
                            + " rows are broadcast, and Spark refuses more than "
                            + Numbers.estimate(Thresholds.LARGEST_BROADCAST_ROWS));
        } else if (!beyondSize && collected.likely() > settings.largestResult()) {
            return new Hazard(
                    Hazard.Kind.OVERSIZED_BROADCAST,
                    node,
                    collected,
                    settings.largestResult(),
                    () -> "the driver collects about " + Sizes.format(collected.rounded()) + " for a broadcast, and "
                            + CostSettings.LARGEST_RESULT + " is " + Sizes.format((long) settings.largestResult()));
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
