package dev.planunit.plan;

import java.util.List;

/**
 * Keeps the first rows of each group ahead of a ranking window. Spark plans it from 3.5.
 *
 * @param operator the shared parts
 * @param partitionKeys the window's {@code PARTITION BY} list
 * @param limit the highest rank kept
 * @param partial whether this is the step before the shuffle
 */
public record WindowGroupLimit(Operator operator, List<Expression> partitionKeys, int limit, boolean partial)
        implements Node {
    public WindowGroupLimit {
        partitionKeys = List.copyOf(partitionKeys);
    }
}
