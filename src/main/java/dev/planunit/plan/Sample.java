package dev.planunit.plan;

/**
 * Keeps a random share of the rows.
 *
 * @param operator the shared parts
 * @param fraction that share
 */
public record Sample(Operator operator, double fraction) implements Node {}
