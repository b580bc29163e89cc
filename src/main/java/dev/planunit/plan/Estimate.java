package dev.planunit.plan;

import java.util.OptionalLong;

/**
 * What Spark's planner expects an operator to put out.
 *
 * @param bytes the figure that Spark compares with the broadcast threshold
 * @param rows known only with table statistics and the cost-based optimizer
 * @param bytesMargin how far Spark's figure may lie from {@code bytes}, which a plan text rounds
 * @param rowsMargin the same for {@code rows}
 */
public record Estimate(long bytes, OptionalLong rows, long bytesMargin, long rowsMargin) {
    public Estimate(long bytes, OptionalLong rows) {
        this(bytes, rows, 0, 0);
    }
}
