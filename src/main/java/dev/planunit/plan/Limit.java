package dev.planunit.plan;

import java.util.List;
import java.util.OptionalInt;

/**
 * Keeps some rows.
 *
 * @param operator the shared parts
 * @param kind which of Spark's limit operators it is
 * @param rows how many it keeps; empty for an {@code OFFSET} alone
 * @param orderKeys the sort keys of a top-N
 */
public record Limit(Operator operator, Kind kind, OptionalInt rows, List<Expression> orderKeys) implements Node {
    public Limit {
        orderKeys = List.copyOf(orderKeys);
    }

    /** Spark's limit operators. */
    public enum Kind {
        /** {@code TakeOrderedAndProject}: keeps the best rows without sorting them all. */
        TOP_N,
        /** {@code CollectLimit} or {@code CollectTail}: a limit at the very end, which reads only what it needs. */
        COLLECT,
        /** {@code GlobalLimit}: a limit inside the query, which runs in one task. */
        GLOBAL,
        /** {@code LocalLimit}: a limit on each partition. */
        LOCAL
    }
}
