package dev.planunit.plan;

import java.util.OptionalLong;

/**
 * What Spark's planner expects an operator to put out.
 *
 * @param bytes the figure that Spark compares with the broadcast threshold
 * @param rows known only with table statistics and the cost-based optimizer
 */
public record Estimate(long bytes, OptionalLong rows) {}
