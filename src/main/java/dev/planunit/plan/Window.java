package dev.planunit.plan;

import java.util.List;

/**
 * Computes window functions.
 *
 * @param operator the shared parts
 * @param partitionKeys the {@code PARTITION BY} list
 * @param orderKeys the {@code ORDER BY} list
 * @param functions one alias for each function
 */
public record Window(
        Operator operator, List<Expression> partitionKeys, List<Expression> orderKeys, List<Expression> functions)
        implements Node {

    public Window {
        partitionKeys = List.copyOf(partitionKeys);
        orderKeys = List.copyOf(orderKeys);
        functions = List.copyOf(functions);
    }

    /** Whether one window holds all rows: it has no partition keys, or only constants. */
    public boolean isUnpartitioned() {
        return partitionKeys.stream().allMatch(Expression::isConstant);
    }
}
