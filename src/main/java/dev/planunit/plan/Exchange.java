package dev.planunit.plan;

import java.util.List;
import java.util.OptionalInt;

/**
 * A shuffle or a broadcast. {@link Plan#causeOf(Exchange)} says why it is there.
 *
 * @param operator the shared parts
 * @param kind how it moves rows
 * @param keys the hash keys or sort keys
 * @param partitions the number of partitions, before AQE coalesces any; empty for a broadcast
 * @param origin who asked for it
 */
public record Exchange(
        Operator operator, ExchangeKind kind, List<Expression> keys, OptionalInt partitions, Origin origin)
        implements Node {

    public Exchange {
        keys = List.copyOf(keys);
    }

    /** Who asked for an exchange. */
    public enum Origin {
        /** The planner, for the operator above. */
        REQUIRED,
        /** The author, with {@code repartition} or {@code DISTRIBUTE BY}. */
        REPARTITION,
        /** The author, with a {@code REBALANCE} hint. */
        REBALANCE,
        /** The author, with an {@code orderBy} whose sort Spark replaced by a later one while it kept the shuffle. */
        ORDER_BY,
        /** The table being written. */
        WRITE;

        boolean isAuthor() {
            return this != REQUIRED && this != WRITE;
        }
    }

    public boolean isShuffle() {
        return kind.isShuffle();
    }

    /** Whether all rows end up in one task, also through a single hash partition or constant keys. */
    public boolean isSingleTask() {
        return kind == ExchangeKind.SinglePartition
                || partitions.equals(OptionalInt.of(1))
                || (isShuffle() && !keys.isEmpty() && keys.stream().allMatch(Expression::isConstant));
    }
}
