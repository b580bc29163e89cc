package dev.planunit.internal.data.layout;

import dev.planunit.internal.data.ValueType;
import dev.planunit.internal.data.layout.MadeUpFile.Bounds;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/**
 * A column whose range of values is cut into equal slices, so that each file holds one of them.
 *
 * @param whole not used for strings, whose slices divide the alphabet
 * @param slices 1 if every file holds the whole range
 */
record SlicedColumn(String name, ValueType type, Bounds whole, long slices) {
    private static final int FIRST_LETTER = ' ';
    private static final int LETTERS = '~' - FIRST_LETTER + 1;
    private static final int PREFIX_LENGTH = 4;
    private static final int EXTRA_DECIMALS = 4;

    SlicedColumn {
        if (type == ValueType.BOOLEAN) {
            slices = Math.min(slices, whole.min().equals(whole.max()) ? 1 : 2);
        } else if (type != ValueType.STRING && type != ValueType.FRACTION) {
            BigDecimal values = number(whole.max(), type)
                    .subtract(number(whole.min(), type))
                    .add(BigDecimal.ONE);
            slices = values.min(BigDecimal.valueOf(slices)).longValue();
        }
    }

    /** From one slice to another; just the first if the other lies before it. */
    Bounds span(long first, long last) {
        Bounds start = slice(first);
        return last <= first ? start : new Bounds(start.min(), slice(last).max());
    }

    Bounds slice(long position) {
        if (type == ValueType.STRING) {
            return new Bounds(
                    position == 0 ? "" : prefix(position), position + 1 == slices ? "\uFFFD" : prefix(position + 1));
        } else if (slices == 1) {
            return whole;
        } else if (type == ValueType.BOOLEAN) {
            return new Bounds(Boolean.toString(position > 0), Boolean.toString(position > 0));
        }
        BigDecimal min = number(whole.min(), type);
        BigDecimal max = number(whole.max(), type);
        int scale = type == ValueType.FRACTION ? Math.max(min.scale(), max.scale()) + EXTRA_DECIMALS : 0;
        // Between two fractions lie others, so their slices touch.
        BigDecimal step = type == ValueType.FRACTION ? BigDecimal.ZERO : BigDecimal.ONE;
        BigDecimal range = max.subtract(min).add(step);
        BigDecimal from = min.add(part(range, position, scale));
        BigDecimal to = min.add(part(range, position + 1, scale)).subtract(step);
        // A time stands for its whole second.
        String last = type == ValueType.TIMESTAMP ? text(to.add(step)) : text(to);
        return new Bounds(position == 0 ? whole.min() : text(from), position + 1 == slices ? whole.max() : last);
    }

    private BigDecimal part(BigDecimal range, long position, int scale) {
        return range.multiply(BigDecimal.valueOf(position))
                .divide(BigDecimal.valueOf(slices), scale, RoundingMode.FLOOR);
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

    private static BigDecimal number(String value, ValueType type) {
        return switch (type) {
            case DATE -> BigDecimal.valueOf(LocalDate.parse(value).toEpochDay());
            case TIMESTAMP -> BigDecimal.valueOf(ValueType.timestamp(value).toEpochSecond(ZoneOffset.UTC));
            default -> new BigDecimal(value);
        };
    }

    private String text(BigDecimal number) {
        return switch (type) {
            case DATE -> LocalDate.ofEpochDay(number.longValue()).toString();
            case TIMESTAMP ->
                type.canonical(LocalDateTime.ofEpochSecond(number.longValue(), 0, ZoneOffset.UTC)
                        .toString());
            default -> number.toPlainString();
        };
    }
}
