package dev.planunit.internal.analysis.cost.flow;

import java.util.List;
import java.util.TreeSet;

/**
 * How a column's rows are spread over its range.
 *
 * @param points none, or values from the least to the greatest with equally many rows between two
 */
public record Quantiles(List<Double> points) {
    static final Quantiles NONE = new Quantiles(List.of());

    boolean areKnown() {
        return !points.isEmpty();
    }

    Interval range() {
        return new Interval(points.get(0), points.get(points.size() - 1));
    }

    /** The share of the rows in the interval, both ends included. */
    double shareOf(Interval interval) {
        return Math.max(0, upTo(interval.max()) - upTo(Math.nextDown(interval.min())));
    }

    /**
     * Returns the least chance that a row of each column has the same whole number, since a short step holds few numbers.
     * This shows the skew of a key whose many frequent values are too alike to be listed.
     */
    double leastMatchChance(Interval range, Quantiles other, Interval otherRange) {
        if (!areKnown() || !other.areKnown() || !range.isKnown() || !otherRange.isKnown()) {
            return 0;
        }
        double first = Math.max(range.min(), otherRange.min());
        double last = Math.min(range.max(), otherRange.max());
        TreeSet<Double> ends = new TreeSet<>(points);
        ends.addAll(other.points);
        ends.addAll(List.of(first, last));
        double chance = 0;
        double start = first - 1;
        for (double end : first <= last ? ends.subSet(first, true, last, true) : List.<Double>of()) {
            chance += (upTo(end) - upTo(start)) * (other.upTo(end) - other.upTo(start)) / Math.max(1, end - start);
            start = end;
        }
        return chance == 0
                ? 0
                : Math.min(
                        1, chance / shareOf(range.startingEarlier(1)) / other.shareOf(otherRange.startingEarlier(1)));
    }

    private double upTo(double value) {
        int steps = points.size() - 1;
        int step = steps;
        while (step >= 0 && points.get(step) > value) {
            step--;
        }
        if (step < 0 || step == steps) {
            return step < 0 ? 0 : 1;
        }
        double even = (value - points.get(step)) / (points.get(step + 1) - points.get(step));
        return (step + (step == steps - 1 ? Math.max(even, withinTail(value)) : even)) / steps;
    }

    /**
     * The last step of amounts and durations reaches out to a few extreme values. The rows above a value halve from the
     * step before to this one, and are taken to halve again whenever the value grows by the same factor.
     */
    private double withinTail(double value) {
        if (points.size() < 4) {
            return 0;
        }
        double start = points.get(points.size() - 2) - points.get(0);
        double before = points.get(points.size() - 3) - points.get(0);
        if (before <= 0 || start <= before) {
            return 0;
        }
        return 1 - Math.pow(0.5, Math.log((value - points.get(0)) / start) / Math.log(start / before));
    }
}
