package dev.planunit.diff;

import dev.planunit.internal.text.Words;
import java.util.Optional;

/** What it costs that a step came or went, from the gravest to the slightest. A positive amount is worse. */
enum Effect {
    SHUFFLE,
    LOST_PARTIAL_AGGREGATE,
    LOST_GROUP_LIMIT,
    SORT;

    static Optional<Effect> of(Op step) {
        return Optional.ofNullable(
                switch (step.kind()) {
                    case SHUFFLE, REPARTITION -> SHUFFLE;
                    case AGGREGATE -> LOST_PARTIAL_AGGREGATE;
                    case GROUP_LIMIT -> LOST_GROUP_LIMIT;
                    case SORT -> SORT;
                    default -> null;
                });
    }

    /** The amount by which a step that only the later outline has changes this. */
    int ofAddedStep() {
        return this == SHUFFLE || this == SORT ? 1 : -1;
    }

    /** Completes a sentence about the operator that the steps serve. */
    String predicate(int amount) {
        boolean worse = amount > 0;
        return switch (this) {
            case SHUFFLE, SORT -> (worse ? "needs " : "saves ") + counted(amount, worse ? "more " : "");
            case LOST_PARTIAL_AGGREGATE -> (worse ? "no longer" : "now") + " reduces its rows before the shuffle";
            case LOST_GROUP_LIMIT -> (worse ? "no longer" : "now") + " limits each group before ranking it";
        };
    }

    /** The same without the amount. */
    String cause(int amount) {
        return this == SHUFFLE || this == SORT
                ? (amount > 0 ? "needs another " : "saves a ") + noun()
                : predicate(amount);
    }

    /** {@code adding 2 shuffles}. */
    String participle(int amount) {
        return (amount > 0 ? "adding " : "saving ") + counted(amount, "");
    }

    /** The sentence for an effect that comes on top of another change. */
    String consequence(int amount) {
        return switch (this) {
            case SHUFFLE, SORT -> "that " + (amount > 0 ? "adds " : "saves ") + counted(amount, "");
            case LOST_PARTIAL_AGGREGATE -> "an aggregate " + predicate(amount);
            case LOST_GROUP_LIMIT -> "a window " + predicate(amount);
        };
    }

    private String counted(int amount, String adjective) {
        return Words.count(Math.abs(amount), adjective + noun());
    }

    private String noun() {
        return this == SHUFFLE ? "shuffle" : "sort";
    }
}
