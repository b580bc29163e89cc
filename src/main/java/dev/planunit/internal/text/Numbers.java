package dev.planunit.internal.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** Estimates and factors as messages write them. */
public final class Numbers {
    private static final List<String> SCALES = List.of("million", "billion", "trillion");

    private Numbers() {}

    /** {@code 1,200}, {@code 3.4 million} or {@code 52 billion}. */
    public static String estimate(double value) {
        int scale = (int) (Math.log10(Math.max(1, value)) / 3) - 2;
        if (scale < 0) {
            return Words.number(Math.round(value));
        } else if (scale >= SCALES.size()) {
            return "10^" + Math.round(Math.log10(value));
        }
        double scaled = value / Math.pow(1000, scale + 2);
        return String.format(Locale.ROOT, scaled < 10 ? "%.1f %s" : "%.0f %s", scaled, SCALES.get(scale));
    }

    /** {@code 52x} or {@code 0.019x}. */
    public static String factor(double factor) {
        BigDecimal rounded =
                BigDecimal.valueOf(factor).round(new MathContext(2)).stripTrailingZeros();
        return (factor < 10
                        ? rounded.toPlainString()
                        : Words.number(
                                rounded.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue()))
                + "x";
    }

    /** {@code 2.5 times}. */
    public static String times(double factor) {
        return BigDecimal.valueOf(factor)
                        .setScale(2, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString() + " times";
    }

    /** {@code once}, {@code twice} or {@code 3 times}. */
    public static String occurrences(int count) {
        return count == 1 ? "once" : count == 2 ? "twice" : Words.number(count) + " times";
    }
}
