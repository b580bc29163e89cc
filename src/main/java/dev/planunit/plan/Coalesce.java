package dev.planunit.plan;

/**
 * Merges partitions without a shuffle, which limits everything below it, down to the next exchange, to that many tasks.
 *
 * @param operator the shared parts
 * @param partitions the number of tasks
 */
public record Coalesce(Operator operator, int partitions) implements Node {}
