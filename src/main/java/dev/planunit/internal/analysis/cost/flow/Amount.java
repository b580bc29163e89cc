package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.internal.data.MissingStatistic;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A figure with two kinds of uncertainty. Guesses about operators, such as a filter's selectivity, make the range from
 * {@code low} to {@code high}. Doubt about the data itself, such as bytes per row and compression, is the same for any
 * plan over these tables, so it is kept apart as {@code spread}. Compare two plans by the range; compare one plan with
 * a limit by {@link #atLeast()} and {@link #atMost()}.
 *
 * @param spread the factor, 1 or more, by which the whole range may be off in either direction
 * @param missing the undeclared statistic that adds most to the uncertainty
 */
public record Amount(
        double low,
        double likely,
        double high,
        double spread,
        @Nullable MissingStatistic missing) {
    public static final Amount ZERO = of(0);
    public static final Amount ONE = of(1);

    // A chain of cross joins would otherwise reach infinity, and infinity times zero is not a number.
    private static final double LARGEST = 1e60;

    public Amount {
        likely = Math.min(likely, LARGEST);
        low = Math.min(low, likely);
        high = Math.min(Math.max(high, likely), LARGEST);
        Plausibility.require(!Double.isNaN(low + high + spread), "amount", low + high + spread);
    }

    public static Amount of(double exact) {
        return new Amount(exact, exact, exact, 1, null);
    }

    public static Amount between(double low, double likely, double high) {
        return new Amount(low, likely, high, 1, null);
    }

    /** The least that it can plausibly be, with both kinds of uncertainty. */
    public double atLeast() {
        return low / spread;
    }

    /** The most that it can plausibly be, with both kinds of uncertainty. */
    public double atMost() {
        return high * spread;
    }

    public long rounded() {
        return Math.round(likely);
    }

    /** The declaration that would narrow it most, such as {@code 'planunit.rows' of orders}. */
    public Optional<String> narrowedBy() {
        return Optional.ofNullable(missing).map(MissingStatistic::toString);
    }

    /** A clause that asks for that declaration; empty if there is none. */
    public String howToNarrow() {
        return narrowedBy()
                .map(declaration -> "declare " + declaration + " for a closer estimate")
                .orElse("");
    }

    public Amount plus(Amount other) {
        if (other.high == 0 || high == 0) {
            return high == 0 ? other : this;
        }
        double sum = likely + other.likely;
        return new Amount(
                low + other.low,
                sum,
                high + other.high,
                sum == 0 ? spread : (spread * likely + other.spread * other.likely) / sum,
                blame(other, atMost() - atLeast() >= other.atMost() - other.atLeast()));
    }

    public Amount times(double factor) {
        return factor == 1 ? this : new Amount(low * factor, likely * factor, high * factor, spread, missing);
    }

    /**
     * Two guesses are rarely both as wrong as can be, so their ranges combine as independent errors do. The spreads do not
     * combine, since they mostly stem from one doubt: more rows in a size are narrower rows.
     */
    public Amount times(Amount other) {
        double product = likely * other.likely;
        return new Amount(
                product == 0 ? 0 : product / combined(likely / low, other.likely / other.low),
                product,
                product == 0 ? high * other.high : product * combined(high / likely, other.high / other.likely),
                Math.max(spread, other.spread),
                blame(other, atMost() * other.atLeast() >= other.atMost() * atLeast()));
    }

    public Amount min(Amount other) {
        Amount smaller = likely <= other.likely ? this : other;
        return smaller.withRange(Math.min(low, other.low), Math.min(high, other.high));
    }

    public Amount max(Amount other) {
        Amount larger = likely >= other.likely ? this : other;
        return larger.withRange(Math.max(low, other.low), Math.max(high, other.high));
    }

    /** Applies a function that only rises or only falls. */
    public Amount map(DoubleUnaryOperator function) {
        double first = function.applyAsDouble(low);
        double last = low == high ? first : function.applyAsDouble(high);
        double middle = low == likely ? first : function.applyAsDouble(likely);
        return new Amount(Math.min(first, last), middle, Math.max(first, last), spread, missing);
    }

    public Amount withRange(double newLow, double newHigh) {
        return new Amount(newLow, likely, newHigh, spread, missing);
    }

    public Amount withSpread(double factor) {
        return factor <= spread ? this : new Amount(low, likely, high, factor, missing);
    }

    /** For a ratio of two figures that the doubt about the data would change alike. */
    public Amount withoutSpread() {
        return new Amount(low, likely, high, 1, missing);
    }

    public Amount lacking(@Nullable MissingStatistic statistic) {
        return new Amount(low, likely, high, spread, statistic);
    }

    private static double combined(double factor, double other) {
        if (factor == 1 || other == 1) {
            return factor * other;
        }
        double first = Math.log(factor);
        double second = Math.log(other);
        return Math.exp(Math.sqrt(first * first + second * second));
    }

    private @Nullable MissingStatistic blame(Amount other, boolean thisIsWider) {
        return other.missing == null || (thisIsWider && missing != null) ? missing : other.missing;
    }
}
