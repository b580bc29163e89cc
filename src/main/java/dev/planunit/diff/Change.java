package dev.planunit.diff;

import java.util.List;

/**
 * One difference between two plans, together with what follows from it.
 *
 * @param sentence what changed, such as {@code orders lost its partition filter on event_date}
 * @param verdict what that does to the cost
 * @param consequences the smaller differences that came with it, each a sentence
 * @param cause a phrase without table or column names that changes of the same sort share, such as {@code a join went
 *     from broadcast to sort-merge}
 * @param beforeLines the lines of the operators concerned in the first outline, in order and counted from 1; the
 *     detail lines under an operator belong to it and are not listed
 * @param afterLines the same for the second outline
 */
public record Change(
        String sentence,
        Verdict verdict,
        List<String> consequences,
        String cause,
        List<Integer> beforeLines,
        List<Integer> afterLines) {
    public Change {
        consequences = List.copyOf(consequences);
        beforeLines = List.copyOf(beforeLines);
        afterLines = List.copyOf(afterLines);
    }

    /** The verdict and the sentence, then each consequence on a line of its own. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(String.format("%-9s%s", verdict.word(), sentence));
        consequences.forEach(consequence -> text.append("\n           ").append(consequence));
        return text.toString();
    }
}
