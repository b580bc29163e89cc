package dev.planunit.internal.diff.cost;

import static java.time.temporal.TemporalAdjusters.firstDayOfMonth;
import static java.time.temporal.TemporalAdjusters.firstDayOfYear;
import static java.time.temporal.TemporalAdjusters.previousOrSame;

import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.Direction;
import dev.planunit.internal.diff.wording.PendingChanges;
import dev.planunit.internal.outline.Basis;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.Quantity;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjuster;
import java.util.List;

/**
 * Finds the scans whose days follow the machine's date. Such a scan slides off the declared days, and would look cheaper.
 *
 * @param then the machine's date for the earlier outline
 * @param now that for the later one
 */
public record MovedDates(LocalDate then, LocalDate now) {
    /** The days from which a job counts back: the day itself, or the start of its week, month, quarter or year. */
    private static final List<TemporalAdjuster> STARTS = List.of(
            day -> day,
            previousOrSame(DayOfWeek.MONDAY),
            previousOrSame(DayOfWeek.SUNDAY),
            firstDayOfMonth(),
            day -> day.with(IsoFields.DAY_OF_QUARTER, 1),
            firstDayOfYear());

    public static void report(Outline first, Outline second, Direction forward) {
        Basis is = second.basis().orElse(Basis.NOT_KEPT);
        LocalDate then = first.basis().flatMap(Basis::machineDate).orElse(null);
        LocalDate now = is.machineDate().orElse(null);
        if (then == null || now == null || then.equals(now)) {
            return;
        }
        for (MatchedNode scan : forward.matched(ScanLine.class)) {
            if (scan.has(Quantity.FIRST_DAY) && scan.other().has(Quantity.FIRST_DAY)) {
                new MovedDates(then, now).check(scan, is.followsMachineDate(), forward.changes());
            }
        }
    }

    private void check(MatchedNode scan, boolean isTodayNow, PendingChanges changes) {
        LocalDate was = LocalDate.ofEpochDay((long) scan.other().measure(Quantity.FIRST_DAY));
        LocalDate is = LocalDate.ofEpochDay((long) scan.measure(Quantity.FIRST_DAY));
        boolean hasMoved = !was.equals(is) && STARTS.stream().anyMatch(start -> follows(start, was, is));
        if (!isTodayNow && hasMoved) {
            changes.addInconclusive(scan, " has a first day that moved with the machine's date")
                    .addConsequence("it starts on " + is + " instead of " + was
                            + "; give the job the test's Clock, or set planunit.today=now");
        } else if (isTodayNow && (hasMoved || was.equals(is)) && selectsAnotherAmount(scan)) {
            changes.addInconclusive(scan, " selects another amount on another date, as month-to-date does")
                    .addConsequence("set planunit.today to a fixed day, such as 2026-12-31");
        }
    }

    private static boolean selectsAnotherAmount(MatchedNode scan) {
        return scan.lineId == scan.other().lineId
                && Balance.differ(scan.measure(Quantity.SELECTED), scan.other().measure(Quantity.SELECTED));
    }

    /** Whether both first days lie equally many days or months before this start of their machine's date. */
    private boolean follows(TemporalAdjuster start, LocalDate was, LocalDate is) {
        LocalDate earlier = then.with(start);
        LocalDate later = now.with(start);
        long months = ChronoUnit.MONTHS.between(was.withDayOfMonth(1), earlier.withDayOfMonth(1));
        boolean byMonths = earlier.minusMonths(months).equals(was)
                && later.minusMonths(months).equals(is);
        boolean byDays = ChronoUnit.DAYS.between(was, is) == ChronoUnit.DAYS.between(earlier, later);
        return was.with(start).equals(was) && (byMonths || byDays);
    }
}
