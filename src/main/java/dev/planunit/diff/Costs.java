package dev.planunit.diff;

import dev.planunit.internal.outline.NodeKind;
import dev.planunit.internal.outline.Terms;
import java.util.List;

/** Ranks the ways of doing one job. Only the ranks of operators that can take each other's place are compared. */
final class Costs {
    private Costs() {}

    /** Positive if the first way costs more, and zero if that depends on the steps that each needs. */
    static int compare(Op op, Op other) {
        if (op.is(NodeKind.AGGREGATE)) {
            // A sort aggregate is the cheapest of all when its rows come sorted.
            return op.says(Terms.SORT) || other.says(Terms.SORT)
                    ? 0
                    : Boolean.compare(op.says("object-hash"), other.says("object-hash"));
        }
        return rank(op) - rank(other);
    }

    private static int rank(Op op) {
        return switch (op.kind()) {
            case JOIN -> join(op);
            // A coalesce narrows all the work below it; a repartition only what follows.
            case COALESCE -> op.says(Terms.SINGLE) ? 5 : op.says(Terms.FEW) ? 4 : op.says(Terms.TOO_FEW) ? 2 : 0;
            case REPARTITION -> op.says(Terms.SINGLE) ? 3 : op.says(Terms.TOO_FEW) ? 1 : 0;
            case CODE -> code(op.word(0));
            default -> 0;
        };
    }

    /** Whether a plan is worse for having this operator at all, whatever shuffles it needs. */
    static boolean isCostlyInItself(Op op) {
        return switch (op.kind()) {
            case JOIN -> join(op) > 1 || op.detail(Terms.BUILD_SIDE).contains(Terms.LARGER);
            case COALESCE, REPARTITION -> rank(op) > 0;

            case INPUT -> op.says(Terms.RDD);
            case SCAN ->
                op.detail(Terms.PARTITION_FILTERS).contains(Terms.NONE)
                        && op.detail(Terms.DYNAMIC_PRUNING).isEmpty();
            case STATE -> op.detail(Terms.WATERMARK).contains(Terms.NONE);
            case CODE, EXPAND, SORT -> true;
            case WINDOW, LIMIT -> gathersAllRows(op);
            default -> false;
        };
    }

    /** Whether the operator brings a shuffle of all rows into one task, for which no saved shuffle makes up. */
    private static boolean gathersAllRows(Op op) {
        for (List<Op> inputs = op.inputs(); inputs.size() == 1 && inputs.get(0).isStep; ) {
            Op step = inputs.get(0);
            if (step.isShuffle()) {
                // Any other counterpart has been reported as running in one task, or already did.
                return step.says(Terms.SINGLE)
                        && !step.takesPartialAggregate()
                        && (step.partner == null
                                || (step.partner.says(Terms.SINGLE) && step.partner.takesPartialAggregate()));
            }
            inputs = step.inputs();
        }
        return false;
    }

    private static int join(Op join) {
        if (join.broadcastsTooMuch()) {
            // Any join that finishes is better than one that Spark refuses.
            return 5;
        } else if (join.detail(Terms.BUILD_SIDE).contains(Terms.ONE_ROW)) {
            return join.word(1).equals(Terms.CARTESIAN) ? 1 : 0;
        }
        return switch (join.word(1)) {
            // NOT IN broadcasts its subquery whatever the size.
            case Terms.BROADCAST_HASH -> join.says(Terms.NULL_AWARE) ? 2 : 0;
            case Terms.NESTED_LOOP -> 3;
            case Terms.CARTESIAN -> 4;
            default -> 1;
        };
    }

    private static int code(String kind) {
        return switch (kind) {
            case "lambda" -> 1;
            case "pandas-udf", "pandas-map" -> 2;
            case "lambda-groups" -> 3;
            default -> 4;
        };
    }
}
