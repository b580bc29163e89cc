package dev.planunit.internal.job;

/**
 * A job's look for a table or path in a dry run.
 *
 * @param subject what it looked for, such as {@code s3a://lake/landing/_READY}
 * @param position the number of the job's plans before it
 * @param place where the job's code looked, or an empty text
 */
public record JobLookup(String subject, int position, String place, Outcome outcome) {
    public enum Outcome {
        FOUND,
        MISSING,
        /** It was missing, and the job went on to create it. */
        CREATED
    }

    public static String question(String subject) {
        return "existence of " + subject;
    }

    public String question() {
        return question(subject);
    }

    public JobLookup created() {
        return new JobLookup(subject, position, place, Outcome.CREATED);
    }

    @Override
    public String toString() {
        return question() + " = " + (outcome == Outcome.FOUND);
    }
}
