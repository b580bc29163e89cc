package dev.planunit.plan;

/**
 * Turns each row into any number of rows.
 *
 * @param operator the shared parts
 * @param generator such as {@code explode(items)}
 */
public record Generate(Operator operator, Expression generator) implements Node {}
