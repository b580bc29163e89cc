package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.internal.data.Value;

/**
 * The least and the greatest value of a column, with dates and timestamps in days. An unknown end is not a number, and
 * so is whatever is computed from it.
 */
public record Interval(double min, double max) {
    static final Interval UNKNOWN = new Interval(Double.NaN, Double.NaN);

    static Interval between(double first, double last) {
        return new Interval(Math.min(first, last), Math.max(first, last));
    }

    public boolean isKnown() {
        return max >= min;
    }

    public boolean hasOnlyAStart() {
        return !Double.isNaN(min) && Double.isNaN(max);
    }

    public double length() {
        return max - min;
    }

    /** The only value; not a number if there may be others. */
    double constant() {
        return min == max ? min : Double.NaN;
    }

    Interval withoutStart() {
        return new Interval(Double.NaN, max);
    }

    Interval startingEarlier(double step) {
        return new Interval(min - step, max);
    }

    boolean contains(Value value) {
        return value.number() >= min && value.number() <= max;
    }
}
