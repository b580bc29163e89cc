package dev.planunit.internal.spark.table.export;

import java.util.List;
import java.util.TreeMap;

/**
 * Estimates a column's distinct values from some of its splits. It counts in how many splits a value occurs, and not in
 * how many rows, since rows that lie together often share a value that no other split has.
 */
final class DistinctCounts {
    private DistinctCounts() {}

    /**
     * @param splits the least hashes of each split that was read
     * @param share the part of the table that they hold
     */
    static double estimate(List<long[]> splits, double share) {
        TreeMap<Long, Integer> occurrences = new TreeMap<>();
        for (long[] split : splits) {
            for (long hash : split) {
                occurrences.merge(hash, 1, Integer::sum);
            }
            while (occurrences.size() > SplitColumn.MOST_HASHES) {
                occurrences.pollLastEntry();
            }
        }
        double hashesCovered = occurrences.size() < SplitColumn.MOST_HASHES
                ? 1
                : Math.scalb((double) occurrences.lastKey(), -Long.SIZE) + 0.5;
        int[] valuesIn = new int[splits.size() + 4];
        occurrences.values().forEach(count -> valuesIn[count]++);
        return (occurrences.size() + unseen(valuesIn[1], valuesIn[2], valuesIn[3], 1 / share - 1)) / hashesCovered;
    }

    /**
     * Returns the values that further splits would add, by Fisher's model of unseen species, in which the values'
     * frequencies follow a gamma distribution. It is fitted to the values that were seen in one, two and three splits.
     *
     * @param further how many times as many splits remain as were read
     */
    private static double unseen(double once, double twice, double thrice, double further) {
        if (twice == 0 || once == 0) {
            return once * further;
        }
        double repetition = 2 * twice / once;
        // It is 0 for equally frequent values and 1 for a Zipf key. What chance could explain does not count.
        double skew = Math.min(1, 3 * (thrice - Math.sqrt(thrice)) / twice - repetition);
        double decay = skew > 0 ? Math.log1p(skew * further) / skew : further;
        double rate = repetition - Math.max(0, skew);
        return rate == 0 ? once * decay : once * -Math.expm1(-rate * decay) / rate;
    }
}
