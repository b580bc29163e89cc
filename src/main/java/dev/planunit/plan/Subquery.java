package dev.planunit.plan;

/**
 * A query whose result an expression uses. Its one child is that query, or a {@link Reuse} of the same subquery.
 *
 * @param operator the shared parts
 * @param kind what the result is for
 */
public record Subquery(Operator operator, Kind kind) implements Node {
    /** What a subquery is for. */
    public enum Kind {
        /** One that the user wrote. */
        SCALAR,
        /** Dynamic partition pruning that runs a query of its own. */
        DYNAMIC_PRUNING,
        /** Dynamic partition pruning that takes its keys from a join's broadcast, and so costs nothing. */
        BROADCAST_PRUNING,
        /** Builds a bloom filter for a join. */
        RUNTIME_FILTER;

        /** The kind of a subquery that is not for pruning, by what its plan computes. */
        public static Kind ofValue(Node plan) {
            Node top = plan;
            while (top instanceof Project) {
                top = top.children().get(0);
            }
            boolean bloom = top instanceof Aggregate aggregate
                    && aggregate.functions().stream()
                            .anyMatch(function -> function.name().equals("bloom_filter_agg"));
            return bloom ? RUNTIME_FILTER : SCALAR;
        }
    }
}
