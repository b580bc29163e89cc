package dev.planunit.plan;

import java.util.List;

/**
 * One step of an aggregation.
 *
 * @param operator the shared parts
 * @param strategy how it finds the groups
 * @param step its place among the steps
 * @param keys the grouping keys; none for a global aggregate
 * @param functions none for {@code DISTINCT}
 */
public record Aggregate(
        Operator operator, Strategy strategy, Step step, List<Expression> keys, List<Expression> functions)
        implements Node {

    public Aggregate {
        keys = List.copyOf(keys);
        functions = List.copyOf(functions);
    }

    /** How the groups are found. */
    public enum Strategy {
        HASH,
        OBJECT_HASH,
        SORT
    }

    /** The place of an operator among the steps of one aggregation. */
    public enum Step {
        /** Reduces each task's rows before they are shuffled. */
        PARTIAL,
        /** Takes all rows of a group, from a partial step where there is one. */
        FINAL
    }
}
