package dev.planunit.internal.diff.wording;

import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.diff.match.MatchedNode;

/**
 * A sentence about what the figures of an operator show.
 *
 * @param cause the same sentence without names and figures
 * @param trend whether it tells of more cost or of less
 */
public record CostSentence(ChangeKind kind, MatchedNode subject, String sentence, String cause, Verdict trend) {
    /** Makes the operator the subject of the two predicates. */
    public static CostSentence of(MatchedNode subject, String predicate, String cause, boolean rises) {
        String sentence = Phrases.the(subject) + predicate;
        return new CostSentence(ChangeKind.DATA_VOLUME, subject, sentence, Phrases.a(subject) + cause, trend(rises));
    }

    public static Verdict trend(boolean rises) {
        return rises ? Verdict.WORSE : Verdict.BETTER;
    }
}
