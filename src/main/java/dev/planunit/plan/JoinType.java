package dev.planunit.plan;

import java.util.Locale;
import java.util.Optional;

/** Which rows a {@link Join} returns. */
public enum JoinType {
    INNER,
    CROSS,
    LEFT_OUTER,
    RIGHT_OUTER,
    FULL_OUTER,
    LEFT_SEMI,
    LEFT_ANTI,
    /** A left outer join that allows one match per row, for a correlated scalar subquery. */
    LEFT_SINGLE,
    /** Marks each left row as matched or not, for a subquery under an OR. */
    EXISTENCE;

    /** The type that Spark prints like this, such as {@code LeftOuter} or {@code ExistenceJoin(exists#1)}. */
    public static Optional<JoinType> parse(String sparkName) {
        String name = sparkName.toUpperCase(Locale.ROOT);
        for (JoinType type : values()) {
            if (name.startsWith(type.name().replace("_", ""))) {
                return Optional.of(type);
            }
        }
        return Optional.empty();
    }

    /** Whether a broadcast hash join of this type can broadcast the side. */
    public boolean canBroadcast(Join.Side side) {
        return switch (this) {
            case INNER, CROSS -> true;
            case FULL_OUTER -> false;
            case RIGHT_OUTER -> side == Join.Side.LEFT;
            default -> side == Join.Side.RIGHT;
        };
    }
}
