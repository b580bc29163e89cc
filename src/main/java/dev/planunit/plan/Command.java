package dev.planunit.plan;

/**
 * A statement that writes no table from a query, such as {@code DROP TABLE} or {@code CACHE TABLE}.
 *
 * @param operator the shared parts
 */
public record Command(Operator operator) implements Node {}
