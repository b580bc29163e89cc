package dev.planunit.internal.outline;

import dev.planunit.internal.outline.Shape.Name;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Expand;
import dev.planunit.plan.Input;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Limit;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Stateful;
import dev.planunit.plan.Subquery;
import dev.planunit.plan.Write;
import java.util.List;

/** What an operator's own line says, such as {@code Join inner sort-merge on customer_id = id}. */
public sealed interface Headline {
    /** Its keys or conditions. */
    default List<Shape> keys() {
        return List.of();
    }

    /** The format is empty if it is unknown. */
    record ScanLine(Name table, String format) implements Headline {}

    record WriteLine(Name table, String format, Write.Mode mode) implements Headline {}

    record InputLine(Input.Kind source) implements Headline {}

    /** A second use of work that stands earlier in the outline. Its keys are the tables of that work. */
    record ReuseLine(Reused what, List<Shape> keys) implements Headline {}

    record FilterLine(List<Shape> keys) implements Headline {}

    record JoinLine(JoinType type, JoinStrategy strategy, boolean nullAware, boolean skewSplit, List<Shape> keys)
            implements Headline {}

    /** A shuffle that Spark needs. */
    record ShuffleLine(Spread spread, Tasks tasks, List<Shape> keys) implements Headline {}

    /** A shuffle that the author asked for. */
    record RepartitionLine(Spread spread, Tasks tasks, boolean rebalance, List<Shape> keys) implements Headline {}

    record CoalesceLine(Tasks tasks) implements Headline {}

    record ShuffleReadLine(boolean coalesced, boolean skewSplit, boolean local) implements Headline {}

    record AggregateLine(boolean partial, Aggregate.Strategy strategy, List<Shape> keys) implements Headline {}

    record SortLine(boolean global, List<Shape> keys) implements Headline {}

    record WindowLine(boolean unpartitioned, List<Shape> keys) implements Headline {}

    record GroupLimitLine(boolean partial, List<Shape> keys) implements Headline {}

    record LimitLine(Limit.Kind kind, List<Shape> keys) implements Headline {}

    record ExpandLine(Expand.Purpose purpose) implements Headline {}

    record GenerateLine(Name generator, List<Shape> keys) implements Headline {}

    record UnionLine(boolean recursive) implements Headline {}

    record CodeLine(OpaqueCode.Kind kind) implements Headline {}

    record StateLine(Stateful.Kind kind, List<Shape> keys) implements Headline {}

    /** Hangs from the operator that uses it, but is none of its inputs. */
    record SubqueryLine(Subquery.Kind kind) implements Headline {}

    /** A command, or an operator that PlanUnit does not know, by Spark's name. */
    record NamedLine(boolean command, Name name) implements Headline {}

    /** A line with words that only a later PlanUnit knows. */
    record UnfamiliarLine(String text) implements Headline {}

    /** The lines that have nothing more to say. */
    enum PlainLine implements Headline {
        PROJECT,
        BROADCAST,
        CACHE,
        SAMPLE,
        /** The root of a job's outline, with a branch for each query. */
        JOB
    }

    enum Reused {
        SHUFFLE,
        BROADCAST,
        CACHE,
        RESULT
    }

    /** How a shuffle divides the rows. */
    enum Spread {
        HASH,
        RANGE,
        ROUND_ROBIN,
        NONE
    }

    /** How many tasks an operator leaves. Only format 1 has a word for few. */
    enum Tasks {
        MANY,

        FEW,
        ONE
    }
}
