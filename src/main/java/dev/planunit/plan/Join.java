package dev.planunit.plan;

import java.util.List;
import java.util.Optional;

/**
 * Joins its two children.
 *
 * @param operator the shared parts
 * @param strategy how it is carried out
 * @param type which rows it returns
 * @param left the first input
 * @param right the second input
 * @param condition what a pair must meet beyond equal keys
 * @param buildSide the side that is broadcast or hashed
 * @param nullAware whether it is the anti join of a {@code NOT IN}, which is broadcast whatever its size
 * @param skewHandled whether AQE split its skewed partitions
 */
public record Join(
        Operator operator,
        JoinStrategy strategy,
        JoinType type,
        Operand left,
        Operand right,
        Optional<Expression> condition,
        Optional<Side> buildSide,
        boolean nullAware,
        boolean skewHandled)
        implements Node {

    /** The most bytes that Spark broadcasts, whatever the hints. */
    public static final long LARGEST_BROADCAST = 8L << 30;

    /** One of the two inputs. */
    public enum Side {
        LEFT,
        RIGHT;

        public Side other() {
            return this == LEFT ? RIGHT : LEFT;
        }
    }

    /**
     * What the planner knew of one input.
     *
     * @param keys its equality keys, in the same order on both sides
     * @param estimate the size that it compared with the broadcast threshold
     * @param hint the strategy that a hint on this side asks for
     */
    public record Operand(List<Expression> keys, Fact<Estimate> estimate, Optional<JoinStrategy> hint) {
        public Operand {
            keys = List.copyOf(keys);
        }
    }

    public Operand operand(Side side) {
        return side == Side.LEFT ? left : right;
    }

    public Node child(Side side) {
        return children().get(side == Side.LEFT ? 0 : 1);
    }

    public Optional<Side> broadcastSide() {
        return strategy.broadcasts() ? buildSide : Optional.empty();
    }

    /** Whether a hint on this side asked for something that Spark did not do. */
    public boolean ignoresHintOn(Side side) {
        return operand(side).hint().filter(hint -> !follows(hint, side)).isPresent();
    }

    private boolean follows(JoinStrategy hint, Side side) {
        if (hint != (strategy.broadcasts() ? JoinStrategy.BROADCAST_HASH : strategy)) {
            return false;
        }
        return buildSide.orElse(side) == side;
    }
}
