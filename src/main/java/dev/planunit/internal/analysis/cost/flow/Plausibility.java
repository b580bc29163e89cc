package dev.planunit.internal.analysis.cost.flow;

/** Refuses an impossible figure where it is made. One that is not a number would pass every comparison with a limit. */
final class Plausibility {
    private Plausibility() {}

    static void require(boolean holds, String figure, double value) {
        if (!holds) {
            throw new IllegalArgumentException("An estimate has " + value + " as its " + figure);
        }
    }
}
