package dev.planunit.internal.analysis.cost;

import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Cache;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.Join;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Node;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Sort;
import dev.planunit.plan.Subquery;
import java.util.EnumMap;
import java.util.Map;

/**
 * How much of an operator's output is asked for. A limit stops the operators below it, down to the first that has to
 * see all its rows.
 *
 * @param rows the share of its rows that are pulled
 * @param tasks the share of its tasks that start
 * @param passes how often it runs: a range shuffle first runs its input to sample the keys
 */
record Demand(Amount rows, Amount tasks, int passes) {
    static final Demand ALL = new Demand(Amount.ONE, Amount.ONE, 1);

    /** What the parent, of which this is asked, asks of one of its children. */
    Demand on(Node child, Flow childOutput, Node parent, boolean parentIsLast) {
        if (parent instanceof Limit limit
                && limit.kind() != Limit.Kind.TOP_N
                && limit.rows().isPresent()) {
            double tasksBelow = childOutput.stage.tasks();
            boolean collects = limit.kind() == Limit.Kind.COLLECT && parentIsLast;
            double wanted = limit.rows().getAsInt() * (collects ? 1 : tasksBelow);
            Amount share = childOutput
                    .rows
                    .map(all -> Math.min(1, wanted / Math.max(1, all)))
                    .withoutSpread();
            // A limit at the end of a query starts one task, and more only while it lacks rows.
            Amount started = collects ? share.map(part -> Math.min(1, Math.max(1 / tasksBelow, 2 * part))) : tasks;
            return new Demand(share.min(rows), started, passes);
        } else if (parent instanceof Exchange exchange) {
            boolean samples = exchange.kind() == ExchangeKind.RangePartitioning
                    && exchange.partitions().orElse(2) > 1;
            return samples ? new Demand(Amount.ONE, Amount.ONE, 2) : ALL;
        } else if (child instanceof Subquery || parent instanceof Cache) {
            return ALL;
        }
        return needsAllRows(parent, child) && this != ALL ? new Demand(tasks, tasks, passes) : this;
    }

    /** Whether the parent sees all rows of the child's task before it puts out its first. */
    private static boolean needsAllRows(Node parent, Node child) {
        if (parent instanceof Aggregate aggregate) {
            return aggregate.strategy() != Aggregate.Strategy.SORT;
        } else if (parent instanceof Join join) {
            return join.buildSide().filter(side -> join.child(side) == child).isPresent();
        }
        return parent instanceof Sort || parent instanceof Limit;
    }

    /** The operator's cost when only this much is asked of it. */
    Map<Measure, Amount> applyTo(Node node, Charges charges) {
        if (this == ALL) {
            return charges.measures;
        }
        Map<Measure, Amount> measures = new EnumMap<>(charges.measures);
        Amount all = measures.getOrDefault(Measure.WORK, Amount.ZERO);
        if (node instanceof Exchange) {
            // A shuffle is written in full, and once, however it is read.
            Amount reading = charges.readingWork;
            measures.put(
                    Measure.WORK, without(all, reading).plus(reading.times(rows).times(passes)));
            return measures;
        }
        Amount work = without(all, charges.startingWork).times(rows).plus(charges.startingWork.times(tasks));
        measures.put(Measure.WORK, work.times(passes));
        if (node instanceof Scan) {
            Amount share = rows.max(tasks.times(charges.readBeforeFirstRow));
            measures.computeIfPresent(
                    Measure.BYTES_READ, (measure, bytes) -> bytes.times(share).times(passes));
        }
        return measures;
    }

    private static Amount without(Amount whole, Amount part) {
        return whole.likely() == 0 ? whole : whole.times(Math.max(0, 1 - part.likely() / whole.likely()));
    }
}
