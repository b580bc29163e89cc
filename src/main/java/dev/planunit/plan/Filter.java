package dev.planunit.plan;

import java.util.ArrayList;
import java.util.List;

/**
 * Drops rows.
 *
 * @param operator the shared parts
 * @param condition what a row must meet
 */
public record Filter(Operator operator, Expression condition) implements Node {
    /** The parts of the condition that the user asked for: without what Spark infers from keys, explodes and joins. */
    public List<Expression> conditions() {
        List<Expression> parts = new ArrayList<>(condition.conjuncts());
        parts.removeIf(part -> Predicates.isNullCheck(part)
                || Predicates.isEmptinessCheck(part)
                || part.kind() == Expression.Kind.RUNTIME_FILTER
                || part.kind() == Expression.Kind.DYNAMIC_PRUNING);
        return List.copyOf(parts);
    }
}
