package dev.planunit.internal.analysis.cost.charge;

import dev.planunit.internal.analysis.OperatorTraits;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.plan.Node;
import dev.planunit.plan.Window;
import java.util.function.Supplier;

/**
 * A figure that makes a job fail or stall, whatever its total work, once it is over a limit.
 *
 * @param amount the figure that is held against the limit, in the unit that the kind names
 * @param wording gives the {@link #description()}
 */
public record Hazard(Kind kind, Node node, Amount amount, double limit, Supplier<String> wording) {
    /** What goes wrong. */
    public enum Kind {
        /** At a shuffle, a coalesce, a generator or a scan of files that cannot be split. In bytes. */
        OVERLOADED_TASK,
        /** As above, at a shuffle whose key has too few values to fill its partitions. */
        FEW_KEY_VALUES,
        /** As above, at a shuffle whose key is often null. */
        NULL_KEYS,
        /** As above, at a shuffle whose key has one value in many rows. */
        HOT_KEY,
        /** At an aggregate or a window that gathers a group's values. In bytes. */
        OVERSIZED_ROW,
        /** At the last operator of a query whose rows the driver collects. In bytes. */
        OVERSIZED_RESULT,
        /** At the broadcast exchange. In bytes, or in rows if only their number is over Spark's limit. */
        OVERSIZED_BROADCAST,
        /** At a join without keys or on coarse ones, or a window that goes through its frame for each row. In pairs. */
        ALL_PAIRS,
        /** At the write. In files. */
        SMALL_FILES;

        public boolean overloadsTask() {
            return this == OVERLOADED_TASK || this == FEW_KEY_VALUES || this == NULL_KEYS || this == HOT_KEY;
        }
    }

    /** Whether it counts as a finding. A guess counts, unless it is one at groups whose range is too wide to tell anything. */
    public boolean isOverLimit() {
        boolean isWide = restsOnAGuess() && amount.likely() > Thresholds.WIDEST_USEFUL_RANGE * amount.low();
        return amount.likely() > limit && !(isWide && dependsOnGroups());
    }

    private boolean dependsOnGroups() {
        return switch (kind) {
            case OVERSIZED_BROADCAST, SMALL_FILES -> false;
            case OVERSIZED_ROW -> true;
            case ALL_PAIRS -> node instanceof Window || node.children().stream().anyMatch(OperatorTraits::isGrouped);
            default -> OperatorTraits.isGrouped(node);
        };
    }

    /** Its size as a percentage of the limit. */
    public double load() {
        return Thresholds.FULL_LOAD_PERCENT * amount.likely() / limit;
    }

    /** A clause with the figures, such as {@code one task takes in about 100 GB, because ...}. */
    public String description() {
        return wording.get();
    }

    /** Whether another guess at what a filter, a join or an aggregate leaves would bring it under the limit. */
    public boolean restsOnAGuess() {
        return amount.low() <= limit;
    }

    /** Whether it is over the limit even if every guess is too high. */
    public boolean isSure() {
        return amount.atLeast() > limit;
    }
}
