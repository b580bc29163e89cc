package dev.planunit.internal.analysis.cost.charge;

import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;

/** What an operator, and so a plan, costs. */
public enum Measure {
    /** In proportion to task CPU time. The unit is what scanning one byte of Parquet takes, so it reads as a size. */
    WORK("work"),
    /** Of the needed columns, after pruning. */
    BYTES_READ("read"),
    ROWS_SHUFFLED("rows shuffled"),
    /** Compressed, as the Spark UI shows them. */
    BYTES_SHUFFLED("shuffled"),
    /** In memory. */
    BYTES_BROADCAST("broadcast"),
    FILES_WRITTEN("files written"),
    /** The stored or shuffled bytes that one task takes in. A plan's is the largest of its operators', not their sum. */
    LARGEST_TASK("largest task");

    private final String label;

    Measure(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    public boolean isSize() {
        return this != ROWS_SHUFFLED && this != FILES_WRITTEN;
    }

    /** {@code 3.9 GB} or {@code 1,200}. */
    public String format(double value) {
        return isSize() ? Sizes.format(Math.round(value)) : Words.number(Math.round(value));
    }

    /** The figure of two operators, or two plans, together. */
    public Amount combine(Amount first, Amount second) {
        return this == LARGEST_TASK ? first.max(second) : first.plus(second);
    }
}
