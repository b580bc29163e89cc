package dev.planunit.internal.model;

import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Volume;
import dev.planunit.plan.Write;
import dev.planunit.plan.Write.Extent;
import java.util.List;

/**
 * What an overwrite replaces.
 *
 * @param target a scan of just these rows, if their table is declared
 */
public record ReplacedRows(Extent extent, List<Expression> conditions, Fact<Scan> target) implements Write.Replaced {
    public ReplacedRows {
        conditions = List.copyOf(conditions);
    }

    /** For the extents that need no look at the target. */
    public static Fact<Write.Replaced> of(Extent extent) {
        return Fact.of(new ReplacedRows(
                extent, List.of(), Fact.unknown("the rows that are written decide what they replace")));
    }

    @Override
    public Fact<Volume> volume() {
        if (extent == Extent.NOTHING) {
            return Fact.of(new Volume(0, 0, 0));
        }
        return Fact.lazy(() -> target.isKnown() ? target.value().selected() : Fact.unknown(target.whyUnknown()));
    }
}
