package dev.planunit.internal.data.layout;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A partition column, its values, and how a table's bytes and files spread over them. */
public final class PartitionColumn {
    private final String name;
    private final PartitionValues values;

    /** The sum of the weights before each value and, last, of all. Null for an even spread. */
    private final double @Nullable [] sums;

    private final @Nullable PartitionCalendar calendar;

    public PartitionColumn(String name, PartitionValues values) {
        this(name, values, null, null);
    }

    PartitionColumn(
            String name, PartitionValues values, double @Nullable [] sums, @Nullable PartitionCalendar calendar) {
        this.name = name;
        this.values = values;
        this.sums = sums;
        this.calendar = calendar;
    }

    /** The column with one weight per value: {@code 70, 25, 5}, or sizes such as {@code 2 TB, 40 GB, 1 GB}. */
    PartitionColumn weighted(String text) {
        return new PartitionColumn(name, values, sums(weights(text, name, values.size())), null);
    }

    static double[] weights(String text, String subject, int count) {
        String[] weights = text.split(",", -1);
        if (weights.length != count) {
            throw new BadDeclaration("there must be one weight for each value of " + subject + ", but there are "
                    + Words.count(weights.length, "weight") + " and " + Words.count(count, "value"));
        }
        double[] numbers = Arrays.stream(weights)
                .map(String::strip)
                .mapToDouble(weight -> weight.matches("\\d+\\.\\d+") ? Double.parseDouble(weight) : Sizes.parse(weight))
                .toArray();
        if (Arrays.stream(numbers).sum() == 0) {
            throw new BadDeclaration("all weights are zero");
        }
        return numbers;
    }

    static double[] sums(double[] weights) {
        double[] sums = new double[weights.length + 1];
        for (int i = 0; i < weights.length; i++) {
            sums[i + 1] = sums[i] + weights[i];
        }
        return sums;
    }

    /** The calendar that it is a part of. Not all combinations of such columns' values exist. */
    Optional<PartitionCalendar> calendar() {
        return Optional.ofNullable(calendar);
    }

    public String name() {
        return name;
    }

    public PartitionValues values() {
        return values;
    }

    /** What {@code ANALYZE TABLE} would find in a table of so many rows. */
    public ColumnStats statistics(long rows) {
        int nulls = values.positionOf(PartitionValues.NULL);
        return ColumnStats.NONE
                .with(Statistic.DISTINCT_COUNT, values.withoutNull().size())
                .with(Statistic.NULL_COUNT, nulls < 0 ? 0 : (double) share(rows, nulls))
                .withBounds(values.boundsOf(values.withoutNull()));
    }

    /** The part of a total that falls to one value. The parts add up to the total exactly. */
    long share(long total, int position) {
        return share(sums, total, position);
    }

    /** The same within a directory, which is given by the positions of the values that lead to it. */
    long share(List<Integer> directory, long total, int position) {
        return share(calendar == null ? sums : calendar.branch(directory).sums(), total, position);
    }

    boolean occursIn(List<Integer> directory, int position) {
        return position >= 0
                && (calendar == null || calendar.branch(directory).present().get(position));
    }

    private long share(double @Nullable [] spread, long total, int position) {
        return before(spread, total, position + 1) - before(spread, total, position);
    }

    private long before(double @Nullable [] spread, long total, int position) {
        double fraction = spread == null ? (double) position / values.size() : spread[position] / spread[values.size()];
        return fraction == 1 ? total : Math.min(total, Math.round(total * fraction));
    }

    /** Text that is equal for equal columns. */
    @Override
    public String toString() {
        return name + " " + values + " " + Arrays.toString(sums) + (calendar == null ? "" : calendar);
    }
}
