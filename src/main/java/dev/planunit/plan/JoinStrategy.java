package dev.planunit.plan;

/** How Spark carries out a {@link Join}. */
public enum JoinStrategy {
    BROADCAST_HASH,
    SHUFFLED_HASH,
    SORT_MERGE,
    BROADCAST_NESTED_LOOP,
    CARTESIAN_PRODUCT;

    public boolean broadcasts() {
        return this == BROADCAST_HASH || this == BROADCAST_NESTED_LOOP;
    }

    /** Whether it compares every row of one side with every row of the other. */
    public boolean comparesAllPairs() {
        return this == BROADCAST_NESTED_LOOP || this == CARTESIAN_PRODUCT;
    }
}
