package dev.planunit.internal.diff.wording;

import dev.planunit.diff.ChangeKind;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.outline.Headline.AggregateLine;
import dev.planunit.internal.outline.Headline.GroupLimitLine;
import dev.planunit.internal.outline.Headline.SortLine;
import dev.planunit.internal.text.Words;
import java.util.Optional;

/** What it costs that a step came or went, from the gravest to the slightest. A positive amount is worse. */
public enum StepEffect {
    SHUFFLE(ChangeKind.SHUFFLE, "shuffle", ""),
    LOST_PARTIAL_AGGREGATE(ChangeKind.AGGREGATION, "an aggregate", " reduces its rows before the shuffle"),
    LOST_GROUP_LIMIT(ChangeKind.GROUP_LIMIT, "a window", " limits each group before ranking it"),
    SORT(ChangeKind.SORT, "sort", "");

    final ChangeKind kind;
    private final String noun;
    private final String saving;

    /** A step that saves work has words for that, and its noun is the operator that it serves. */
    StepEffect(ChangeKind kind, String noun, String saving) {
        this.kind = kind;
        this.noun = noun;
        this.saving = saving;
    }

    public static Optional<StepEffect> of(MatchedNode step) {
        if (step.is(AggregateLine.class) || step.is(GroupLimitLine.class)) {
            return Optional.of(step.is(AggregateLine.class) ? LOST_PARTIAL_AGGREGATE : LOST_GROUP_LIMIT);
        }
        return Optional.ofNullable(step.isShuffle() ? SHUFFLE : step.is(SortLine.class) ? SORT : null);
    }

    public boolean savesWork() {
        return !saving.isEmpty();
    }

    /** Completes a sentence about the operator that the steps serve. */
    String predicate(int amount) {
        if (savesWork()) {
            return (amount > 0 ? "no longer" : "now") + saving;
        }
        return amount > 0 ? "needs " + Words.count(amount, "more " + noun) : "saves " + Words.count(-amount, noun);
    }

    /** The same without the amount. */
    String cause(int amount) {
        return savesWork() ? predicate(amount) : (amount > 0 ? "needs another " : "saves a ") + noun;
    }

    /** {@code adding 2 shuffles}. */
    String participle(int amount) {
        return (amount > 0 ? "adding " : "saving ") + Words.count(Math.abs(amount), noun);
    }

    /** The sentence for an effect that comes on top of another change. */
    String consequence(int amount) {
        return savesWork()
                ? noun + " " + predicate(amount)
                : "that " + (amount > 0 ? "adds " : "saves ") + Words.count(Math.abs(amount), noun);
    }
}
