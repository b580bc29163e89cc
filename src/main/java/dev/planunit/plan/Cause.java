package dev.planunit.plan;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Why an {@link Exchange} is in the plan.
 *
 * @param kind the sort of need
 * @param node the operator that needs it; empty if the author asked for it
 */
public record Cause(Kind kind, Optional<Node> node) {
    /** What needs rows moved. */
    public enum Kind {
        JOIN,
        AGGREGATE,
        WINDOW,
        SORT,
        LIMIT,
        WRITE,
        /** The author's {@code repartition} or {@code REBALANCE}. */
        REPARTITION,
        /** A function that takes whole groups, or a stateful operator. */
        GROUPED_FUNCTION,
        OTHER
    }

    static Cause of(Exchange exchange, PlanIndex index) {
        if (exchange.origin().isAuthor()) {
            return new Cause(Kind.REPARTITION, Optional.empty());
        }
        Node user = index.parent(exchange);
        while (user != null && onlyPrepares(user, exchange)) {
            user = index.parent(user);
        }
        if (user instanceof Subquery && !exchange.isShuffle()) {
            // Dynamic pruning borrows the broadcast of a join.
            user = index.reusesOf(exchange).stream()
                    .map(index::parent)
                    .filter(Join.class::isInstance)
                    .findFirst()
                    .orElse(user);
        }
        return new Cause(kindOf(user), Optional.ofNullable(user));
    }

    private static boolean onlyPrepares(Node node, Exchange exchange) {
        // When AQE turns a join into a broadcast join, the finished shuffle stays under the new broadcast.
        return (node instanceof Exchange above && !above.isShuffle())
                || node instanceof ShuffleRead
                || node instanceof Project
                || node instanceof WindowGroupLimit
                || (node instanceof Sort sort && (!sort.global() || exchange.origin() == Exchange.Origin.WRITE));
    }

    private static Kind kindOf(@Nullable Node user) {
        if (user instanceof Join) {
            return Kind.JOIN;
        } else if (user instanceof Aggregate) {
            return Kind.AGGREGATE;
        } else if (user instanceof Window) {
            return Kind.WINDOW;
        } else if (user instanceof Sort) {
            return Kind.SORT;
        } else if (user instanceof Limit) {
            return Kind.LIMIT;
        } else if (user instanceof Write) {
            return Kind.WRITE;
        }
        return user instanceof OpaqueCode || user instanceof Stateful ? Kind.GROUPED_FUNCTION : Kind.OTHER;
    }
}
