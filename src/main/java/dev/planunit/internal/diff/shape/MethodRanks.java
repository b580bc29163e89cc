package dev.planunit.internal.diff.shape;

import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.Detail.BuildSide;
import dev.planunit.internal.outline.Headline.AggregateLine;
import dev.planunit.internal.outline.Headline.CoalesceLine;
import dev.planunit.internal.outline.Headline.CodeLine;
import dev.planunit.internal.outline.Headline.ExpandLine;
import dev.planunit.internal.outline.Headline.JoinLine;
import dev.planunit.internal.outline.Headline.LimitLine;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.Headline.ShuffleLine;
import dev.planunit.internal.outline.Headline.SortLine;
import dev.planunit.internal.outline.Headline.WindowLine;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.JoinStrategy;

/** Ranks the ways of doing one job. Only the ranks of operators that can take each other's place are compared. */
final class MethodRanks {
    private MethodRanks() {}

    /** Positive if the first way costs more, and zero if that depends on the steps that each needs. */
    static int compare(MatchedNode node, MatchedNode other) {
        if (node.line instanceof AggregateLine one && other.line instanceof AggregateLine two) {
            // A sort aggregate is the cheapest of all when its rows come sorted.
            return one.strategy() == Aggregate.Strategy.SORT || two.strategy() == Aggregate.Strategy.SORT
                    ? 0
                    : one.strategy().compareTo(two.strategy());
        }
        return rank(node) - rank(other);
    }

    /** Whether a plan is worse for having this operator at all, whatever shuffles it needs. */
    static boolean isCostlyInItself(MatchedNode node) {
        if (node.is(JoinLine.class)) {
            return rank(node) > 1 || node.builds(BuildSide.LARGER);
        } else if (node.is(ScanLine.class)) {
            return node.details().saysNone(Detail.PARTITION_FILTERS)
                    && !node.details().has(Detail.DYNAMIC_PRUNING);
        } else if (node.is(WindowLine.class) || node.is(LimitLine.class)) {
            return gathersAllRows(node);
        }
        return (rank(node) > 0 && !node.is(ShuffleLine.class))
                || node.isRdd()
                || node.is(ExpandLine.class)
                || node.is(SortLine.class)
                || node.details().saysNone(Detail.WATERMARK);
    }

    private static int rank(MatchedNode node) {
        if (node.line instanceof JoinLine join) {
            return rank(node, join);
        } else if (node.line instanceof CodeLine code) {
            return switch (code.kind()) {
                case LAMBDA -> 1;
                case PANDAS_UDF, PANDAS_MAP -> 2;
                case LAMBDA_GROUPS -> 3;
                default -> 4;
            };
        }
        // A coalesce narrows all the work below it; a repartition only what follows.
        boolean coalesces = node.is(CoalesceLine.class);
        return switch (node.tasks()) {
            case MANY -> 0;

            case FEW -> 4;
            case ONE -> coalesces ? 5 : 3;
        };
    }

    private static int rank(MatchedNode node, JoinLine join) {
        if (node.builds(BuildSide.ONE_ROW)) {
            return join.strategy() == JoinStrategy.CARTESIAN_PRODUCT ? 1 : 0;
        }
        return switch (join.strategy()) {
            // NOT IN broadcasts its subquery whatever the size.
            case BROADCAST_HASH -> join.nullAware() ? 2 : 0;
            case SHUFFLED_HASH, SORT_MERGE -> 1;
            case BROADCAST_NESTED_LOOP -> 3;
            case CARTESIAN_PRODUCT -> 4;
        };
    }

    /** Whether the operator brings a shuffle of all rows into one task, for which no saved shuffle makes up. */
    private static boolean gathersAllRows(MatchedNode node) {
        // A shuffle with any other counterpart has been reported as running in one task, or already did.
        return node.upstream()
                .skip(1)
                .takeWhile(step -> step.isStep)
                .filter(MatchedNode::isShuffle)
                .limit(1)
                .anyMatch(shuffle -> shuffle.isSingleTask()
                        && !shuffle.takesPartialAggregate()
                        && (shuffle.partner == null
                                || (shuffle.partner.isSingleTask() && shuffle.partner.takesPartialAggregate())));
    }
}
