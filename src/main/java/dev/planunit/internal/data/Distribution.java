package dev.planunit.internal.data;

import java.util.List;
import java.util.Optional;

/**
 * How a column's rows are spread over its values.
 *
 * @param frequent the values that many rows have
 * @param quantiles none, or values from the least to the greatest with equally many non-null rows between two
 */
public record Distribution(List<Frequent> frequent, List<Value> quantiles) {
    public static final Distribution UNKNOWN = new Distribution(List.of(), List.of());

    /**
     * One value with its share of all rows, the null ones included.
     *
     * @param value empty if it must stay hidden
     */
    public record Frequent(Optional<Value> value, double share) {}

    /** Returns this distribution, with the other's parts where this one has none. */
    Distribution orElse(Distribution other) {
        return new Distribution(
                frequent.isEmpty() ? other.frequent : frequent, quantiles.isEmpty() ? other.quantiles : quantiles);
    }
}
