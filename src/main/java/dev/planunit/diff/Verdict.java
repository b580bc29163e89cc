package dev.planunit.diff;

import java.util.Locale;

/** What a {@link Change} does to the cost of a query. */
public enum Verdict {
    WORSE,
    BETTER,
    /** The plan alone does not show that it costs more or less. */
    NEUTRAL;

    /** {@code worse}, {@code better} or {@code neutral}. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
