package dev.planunit.assertion;

/** A change that adaptive query execution (AQE) makes while a query runs. */
public enum Adaptation {
    /** A join got another strategy than the initial plan had. */
    JOIN_CONVERTED,
    /** Small shuffle partitions were merged. */
    PARTITIONS_COALESCED,
    /** Skewed shuffle partitions were split. */
    SKEW_SPLIT,
    /** A shuffle is read on the machines that wrote it, after a switch to a broadcast join. */
    LOCAL_READ
}
