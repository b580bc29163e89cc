package dev.planunit.internal.analysis.cost.flow;

import java.util.ArrayList;
import java.util.List;

/**
 * A table with one row for each day breaks two assumptions that hold elsewhere. Its columns are not independent: a year
 * has 52 weeks of it, not a sample of all weeks. And it may cover centuries, while a query asks for days that the
 * table joined to it has.
 */
final class Calendars {
    private static final double DAYS_IN_A_YEAR = 366;

    /**
     * What a column is to its calendar.
     *
     * @param isPeriod whether it numbers consecutive periods
     * @param days the days for which it keeps a value
     */
    record Role(boolean isPeriod, double days) {
        static final Role NONE = new Role(false, 1);
    }

    private Calendars() {}

    /** Whether the column has a date of its own for each row of its table, with hardly a gap between them. */
    static boolean makesCalendar(ColumnEstimate column) {
        double rows = column.origin().population();
        boolean hasGaps = column.range().length() > 1.2 * rows;
        return column.type() == ColumnType.DATE && column.isKnown() && column.distinct() == rows && !hasGaps;
    }

    /** Returns a calendar's column with its role. */
    static ColumnEstimate withRole(ColumnEstimate column) {
        ColumnEstimate.Origin origin = column.origin();
        Role role = Role.NONE;
        if (column.isKnown() && !repeats(column)) {
            role = new Role(true, origin.population() / column.distinct());
        } else if (column.distinct() == 4 || column.distinct() == 12) {
            role = new Role(false, DAYS_IN_A_YEAR / column.distinct());
        }
        return (column.frequencies().isKnown() ? column : column.evenlySpread())
                .with(new ColumnEstimate.Origin(
                        origin.source(), origin.name(), origin.population(), origin.sourceRows(), role));
    }

    static boolean isPeriod(ColumnEstimate column) {
        return column.origin().calendar().isPeriod();
    }

    /** Flags, weekdays and days of the month come round again, and so do months and weeks in more than a year. */
    private static boolean repeats(ColumnEstimate column) {
        double values = column.distinct();
        boolean withinAMonth = values <= 7 || (values >= 30 && values <= 32);
        boolean yearly = values == 12 || (values >= 51 && values <= 54) || (values >= 365 && values <= 366);
        boolean countsOn = column.range().max() > DAYS_IN_A_YEAR;
        return !countsOn && (withinAMonth || (yearly && column.origin().population() > DAYS_IN_A_YEAR));
    }

    /** The columns once only a stretch of the calendar is left, given as a share of what it was before. */
    static Flow narrowed(Flow after, Flow before, ColumnEstimate.Source calendar, double share) {
        List<ColumnEstimate> columns = new ArrayList<>(after.columns);
        for (int i = 0; i < columns.size(); i++) {
            ColumnEstimate column = columns.get(i);
            if (isPeriod(column) && column.origin().source() == calendar) {
                columns.set(
                        i,
                        column.with(column.values()
                                .within(before.columns.get(i).values().domain() * share)));
            }
        }
        return after.withColumns(columns);
    }

    /** The days of the calendar that a column's values are spread over. A weekly snapshot has just a seventh of them. */
    static double spanOf(ColumnEstimate column, ColumnEstimate day) {
        double allDays = day.values().fullDomain();
        boolean countsDays =
                isPeriod(day) && day.isNearlyUnique() && day.range().length() < 1.2 * allDays;
        if (countsDays && column.range().isKnown() && !isPeriod(column)) {
            return Math.max(column.values().domain(), Math.min(column.range().length() + 1, allDays));
        }
        return column.values().domain();
    }
}
