package dev.planunit.internal.run;

import java.time.Clock;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/**
 * The day for which tables are declared and queries are planned.
 *
 * @param fixed empty if it is the machine's date
 */
public record Today(Optional<LocalDate> fixed) {
    /** On this day week-, month-, quarter- and year-to-date all differ, and the last three are at their longest. */
    static final String DEFAULT = "2026-12-31";

    private static final String NOW = "now";

    static Today parse(String value) {
        try {
            boolean isNow = value.strip().equalsIgnoreCase(NOW);
            return new Today(isNow ? Optional.empty() : Optional.of(LocalDate.parse(value.strip())));
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(
                    Settings.TODAY + " must be a date such as " + DEFAULT + ", or now, not '" + value + "'.", e);
        }
    }

    public LocalDate date(ZoneId zone) {
        return fixed.orElseGet(() -> LocalDate.now(zone));
    }

    /** A fixed day stands still at noon UTC, when nearly every time zone has the same date. */
    public Clock clock() {
        return fixed.map(day -> Clock.fixed(day.atTime(LocalTime.NOON).toInstant(ZoneOffset.UTC), ZoneOffset.UTC))
                .orElseGet(Clock::systemUTC);
    }

    /** As the setting has it. */
    @Override
    public String toString() {
        return fixed.map(LocalDate::toString).orElse(NOW);
    }
}
