package dev.planunit.plan;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A streaming operator that keeps state between micro-batches.
 *
 * @param operator the shared parts
 * @param kind what the state is for
 * @param keys the state's key
 * @param watermarked whether an event-time watermark lets Spark drop old state
 */
public record Stateful(Operator operator, Kind kind, List<Expression> keys, Fact<Boolean> watermarked) implements Node {
    public Stateful {
        keys = List.copyOf(keys);
    }

    /** What state is kept for. */
    public enum Kind {
        AGGREGATE("(SessionWindow)?StateStoreSave"),
        DEDUPLICATE("StreamingDeduplicate(WithinWatermark)?"),
        JOIN("StreamingSymmetricHashJoin"),
        LIMIT("StreamingGlobalLimit"),
        /** {@code flatMapGroupsWithState}, {@code transformWithState} and their Python forms. */
        USER_STATE("FlatMapGroups(InPandas)?WithState|TransformWithState\\w*");

        private final String operators;

        Kind(String operators) {
            this.operators = operators;
        }

        /** The kind of the operator that Spark calls this, if it keeps state. */
        public static Optional<Kind> ofOperator(String name) {
            return Arrays.stream(values())
                    .filter(kind -> name.matches(kind.operators))
                    .findFirst();
        }
    }
}
