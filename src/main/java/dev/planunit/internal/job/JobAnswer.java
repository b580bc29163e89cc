package dev.planunit.internal.job;

import dev.planunit.plan.Plan;

/**
 * What a dry run told a job in place of a query's result.
 *
 * @param position the number of the job's plans up to and including the query's
 * @param question such as {@code max(day) of silver}
 * @param place where the job's code asked, or an empty text
 * @param foundNothing whether the declarations have no rows for the query
 */
public record JobAnswer(
        Plan query, int position, String question, String text, String place, Kind kind, boolean foundNothing) {
    public enum Kind {
        /** The test gave it. */
        GIVEN,
        MADE_UP,
        /** It was made up for {@code show()}, which hands the job nothing. */
        PRINTED
    }

    @Override
    public String toString() {
        return question + " = " + text;
    }
}
