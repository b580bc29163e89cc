package dev.planunit.internal.spark.read;

/** Whether a query may be run to get its final plan. */
public enum Run {
    /** Once, when {@code afterExecution()} asks for it. A command never runs that way. */
    ON_REQUEST,
    /** It has run, and its own plan holds the metrics. */
    ALREADY,
    /** It belongs to a dry run. */
    NEVER,
    /** An application is about to run it, and so it is planned for the real date. */
    IN_PRODUCTION
}
