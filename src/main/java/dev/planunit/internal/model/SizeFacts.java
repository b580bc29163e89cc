package dev.planunit.internal.model;

import dev.planunit.plan.Expression;
import java.util.List;
import java.util.OptionalLong;

/**
 * What only the cost needs to know of an operator. Each part is empty for the kinds that it does not name.
 *
 * @param output the columns of a generator, an Expand or opaque code
 * @param projections an Expand's values for those columns, one list for each copy
 * @param generatedRows how many rows a generator makes of each, if the query fixes that
 * @param frames those of a window's aggregate functions
 * @param advisoryBytes the size to which AQE cuts a shuffle's partitions, if the table being written asks for one
 */
public record SizeFacts(
        List<Expression> output,
        List<List<Expression>> projections,
        OptionalLong generatedRows,
        List<Frame> frames,
        OptionalLong advisoryBytes) {
    public static final SizeFacts NONE =
            new SizeFacts(List.of(), List.of(), OptionalLong.empty(), List.of(), OptionalLong.empty());

    /**
     * A window frame. Its ends are offsets from the current row, and infinite where they are unbounded.
     *
     * @param countsRows false for {@code RANGE}, whose offsets are values of the sort key, or days for an interval
     * @param function the position of the window's function that has this frame
     */
    public record Frame(boolean countsRows, double from, double to, int function) {}
}
