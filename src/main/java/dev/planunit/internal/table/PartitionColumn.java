package dev.planunit.internal.table;

import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A partition column, its values, and how a table's bytes and files spread over them. */
public final class PartitionColumn {
    private final String name;
    private final PartitionValues values;

    /** The sum of the weights before each value and, last, of all. Null for an even spread. */
    private final double @Nullable [] sums;

    public PartitionColumn(String name, PartitionValues values) {
        this(name, values, null);
    }

    private PartitionColumn(String name, PartitionValues values, double @Nullable [] sums) {
        this.name = name;
        this.values = values;
        this.sums = sums;
    }

    /** The column with one weight per value: {@code 70, 25, 5}, or sizes such as {@code 2 TB, 40 GB, 1 GB}. */
    PartitionColumn weighted(String text) {
        String[] weights = text.split(",", -1);
        if (weights.length != values.size()) {
            throw new BadDeclaration("there must be one weight for each value of " + name + ", but there are "
                    + Words.count(weights.length, "weight") + " and " + Words.count(values.size(), "value"));
        }
        double[] totals = new double[weights.length + 1];
        for (int i = 0; i < weights.length; i++) {
            String weight = weights[i].strip();
            totals[i + 1] =
                    totals[i] + (weight.matches("\\d+\\.\\d+") ? Double.parseDouble(weight) : Sizes.parse(weight));
        }
        if (totals[weights.length] == 0) {
            throw new BadDeclaration("all weights are zero");
        }
        return new PartitionColumn(name, values, totals);
    }

    public String name() {
        return name;
    }

    public PartitionValues values() {
        return values;
    }

    /** The part of a total that falls to one value. The parts add up to the total exactly. */
    long share(long total, int position) {
        return before(total, position + 1) - before(total, position);
    }

    private long before(long total, int position) {
        if (position == values.size()) {
            return total;
        }
        double fraction = sums == null ? (double) position / values.size() : sums[position] / sums[values.size()];
        return Math.min(total, Math.round(total * fraction));
    }

    /** Text that is equal for equal columns. */
    @Override
    public String toString() {
        return name + " " + values + " " + Arrays.toString(sums);
    }
}
