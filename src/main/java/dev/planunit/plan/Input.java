package dev.planunit.plan;

import java.util.OptionalLong;

/**
 * Rows that come from no table.
 *
 * @param operator its {@linkplain #expressions() expressions} are the columns that it puts out
 * @param kind where they come from
 * @param rows how many there are, where the plan says
 */
public record Input(Operator operator, Kind kind, OptionalLong rows) implements Node {
    /** Where the rows come from. */
    public enum Kind {
        /** Rows on the driver: an in-memory DataFrame, {@code VALUES}, or an answer that the optimizer worked out. */
        LOCAL_ROWS,
        /** A part of the query that Spark found to be empty. */
        EMPTY,
        /** The one row under a {@code SELECT} without {@code FROM}. */
        ONE_ROW,
        RANGE,
        RDD,
        /** An RDD whose lineage holds a shuffle or another query, which this plan does not show. */
        RDD_OF_QUERY,
        /** In a {@linkplain Union#isRecursive() recursive CTE}, the rows that the round before put out. */
        PREVIOUS_ROUND
    }

    @Override
    public boolean mayHide(Class<? extends Node> hidden) {
        // A plan text does not show an RDD's lineage.
        return kind == Kind.RDD_OF_QUERY || gap().isPresent();
    }
}
