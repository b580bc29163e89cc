package dev.planunit.internal.data.layout;

import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/**
 * A column whose range of values is cut into equal slices, so that each file holds one of them.
 *
 * @param slices 1 if every file holds the whole range
 */
record SlicedColumn(String name, SqlType type, Bounds whole, long slices) {
    private static final int FIRST_LETTER = ' ';
    private static final int LETTERS = '~' - FIRST_LETTER + 1;
    private static final int PREFIX_LENGTH = 4;
    private static final int EXTRA_DECIMALS = 4;

    SlicedColumn {
        if (type.is(SqlType.Kind.BOOLEAN)) {
            slices = Math.min(slices, whole.min().equals(whole.max()) ? 1 : 2);
        } else if (type.isInteger() || type.isTime()) {
            BigDecimal values =
                    number(whole.max()).subtract(number(whole.min())).add(BigDecimal.ONE);
            slices = values.min(BigDecimal.valueOf(slices)).longValue();
        }
    }

    /** From one slice to another; just the first if the other lies before it. */
    Bounds span(long first, long last) {
        Bounds start = slice(first);
        return last <= first ? start : new Bounds(start.min(), slice(last).max());
    }

    Bounds slice(long position) {
        if (type.is(SqlType.Kind.BOOLEAN) && slices > 1) {
            Value only = position == 0 ? whole.min() : whole.max();
            return new Bounds(only, only);
        }
        return new Bounds(
                position == 0 ? whole.min() : start(position), position + 1 == slices ? whole.max() : end(position));
    }

    private Value start(long position) {
        return type.isText() ? new Value.Text(prefix(position)) : value(border(position));
    }

    /** Between two texts or fractions lie others, and a time stands for its whole second, so their slices touch. */
    private Value end(long position) {
        boolean touchesNext = !type.isInteger() && !type.isDate();
        return touchesNext ? start(position + 1) : value(border(position + 1).subtract(BigDecimal.ONE));
    }

    private BigDecimal border(long position) {
        BigDecimal min = number(whole.min());
        BigDecimal max = number(whole.max());
        int scale = type.isFraction() ? Math.max(min.scale(), max.scale()) + EXTRA_DECIMALS : 0;
        BigDecimal range = max.subtract(min).add(type.isFraction() ? BigDecimal.ZERO : BigDecimal.ONE);
        return min.add(range.multiply(BigDecimal.valueOf(position))
                .divide(BigDecimal.valueOf(slices), scale, RoundingMode.FLOOR));
    }

    private String prefix(long position) {
        StringBuilder letters = new StringBuilder();
        double rest = (double) position / slices;
        for (int i = 0; i < PREFIX_LENGTH; i++) {
            rest *= LETTERS;
            letters.append((char) (FIRST_LETTER + (int) rest));
            rest %= 1;
        }
        return letters.toString();
    }

    /** Dates count in days, and timestamps in seconds. */
    private static BigDecimal number(Value value) {
        if (value instanceof Value.Time time) {
            LocalDateTime at = time.at();
            return BigDecimal.valueOf(time.isDate() ? at.toLocalDate().toEpochDay() : at.toEpochSecond(ZoneOffset.UTC));
        }
        return ((Value.Numeric) value).amount();
    }

    private Value value(BigDecimal number) {
        ChronoUnit unit = type.isDate() ? ChronoUnit.DAYS : ChronoUnit.SECONDS;
        return type.isTime()
                ? new Value.Time(LocalDate.EPOCH.atStartOfDay().plus(number.longValue(), unit), type.isDate())
                : new Value.Numeric(number);
    }
}
