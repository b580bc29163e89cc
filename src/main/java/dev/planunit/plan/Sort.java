package dev.planunit.plan;

import java.util.List;

/**
 * Sorts rows.
 *
 * @param operator the shared parts
 * @param global whether the order spans partitions, which takes a range shuffle
 * @param keys the sort keys
 */
public record Sort(Operator operator, boolean global, List<Expression> keys) implements Node {
    public Sort {
        keys = List.copyOf(keys);
    }
}
