package dev.planunit.internal.analysis.cost.flow;

import java.util.List;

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
