package dev.planunit.plan;

/** How an {@link Exchange} moves rows, spelt as Spark spells it. */
public enum ExchangeKind {
    /** All rows go to one task. */
    SinglePartition,
    HashPartitioning,
    RangePartitioning,
    RoundRobinPartitioning,
    /** Every task gets all rows. */
    Broadcast;

    /** True for any kind but {@link #Broadcast}. */
    public boolean isShuffle() {
        return this != Broadcast;
    }
}
