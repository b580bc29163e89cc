package dev.planunit.plan;

/**
 * Takes the result of an exchange, subquery or cache that stands elsewhere in the plan. It has no children.
 *
 * @param operator its {@linkplain #expressions() expressions} name its columns after those of the original
 * @param original the node that does the work
 */
public record Reuse(Operator operator, Node original) implements Node {}
