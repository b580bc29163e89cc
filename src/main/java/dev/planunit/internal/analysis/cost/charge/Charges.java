package dev.planunit.internal.analysis.cost.charge;

import dev.planunit.internal.analysis.cost.flow.Amount;
import java.util.EnumMap;
import java.util.Map;

/** What one operator is charged with, while that is added up. */
public final class Charges {
    public final Map<Measure, Amount> measures = new EnumMap<>(Measure.class);

    /** The work that a task does before its first row, which a limit above does not spare it. */
    public Amount startingWork = Amount.ZERO;

    /** The share of its bytes that a scan's task has fetched by then. */
    public double readBeforeFirstRow;

    /** The work that each reader of a shuffle does again. */
    public Amount readingWork = Amount.ZERO;

    /** Charges so many {@link Nanos} for each of the things, and returns that work. */
    public Amount add(Amount things, double nanosEach) {
        Amount work = things.times(nanosEach / Nanos.PER_UNIT_OF_WORK).withSpread(Nanos.SPREAD);
        measures.merge(Measure.WORK, work, Amount::plus);
        return work;
    }

    public void record(Measure measure, Amount amount) {
        measures.put(measure, amount);
    }
}
