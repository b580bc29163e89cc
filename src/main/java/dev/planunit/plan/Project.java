package dev.planunit.plan;

/**
 * Selects and computes columns.
 *
 * @param operator its {@linkplain #expressions() expressions} are the select list
 */
public record Project(Operator operator) implements Node {}
