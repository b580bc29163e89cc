package dev.planunit.plan;

import java.util.OptionalInt;

/**
 * How AQE chose to read the shuffle below. Only a final plan has these.
 *
 * @param operator the shared parts
 * @param coalesced whether small partitions were merged
 * @param skewSplit whether skewed partitions were split
 * @param local whether each task reads only its own machine's output, after a switch to a broadcast join
 * @param partitions the number of partitions that result
 */
public record ShuffleRead(
        Operator operator, boolean coalesced, boolean skewSplit, boolean local, OptionalInt partitions)
        implements Node {}
