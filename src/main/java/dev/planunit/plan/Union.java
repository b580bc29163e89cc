package dev.planunit.plan;

/**
 * Appends its children's rows.
 *
 * @param operator the shared parts
 */
public record Union(Operator operator) implements Node {}
