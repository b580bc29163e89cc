package dev.planunit.internal.analysis;

import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Node;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext;
import dev.planunit.plan.Window;
import java.util.Map;

/** Tells whether AQE splits the large partitions of a shuffle, as Spark's {@code OptimizeSkewedJoin} decides it. */
public final class SkewSplits {
    public static final String JOINS = "spark.sql.adaptive.skewJoin.enabled";
    public static final String FORCED = "spark.sql.adaptive.forceOptimizeSkewedJoin";
    public static final String REBALANCES = "spark.sql.adaptive.optimizeSkewsInRebalancePartitions.enabled";

    private SkewSplits() {}

    /** A rebalance is also what a table such as Iceberg's asks for. */
    public static boolean splitsRebalance(Plan plan, Exchange shuffle) {
        boolean rebalances = shuffle.origin() == Exchange.Origin.REBALANCE || shuffle.origin() == Exchange.Origin.WRITE;
        return rebalances && isOn(plan, REBALANCES);
    }

    public static boolean splitsJoinSide(Plan plan, Exchange shuffle) {
        if (!isOn(plan, JOINS) || !(plan.causeOf(shuffle).node().orElse(shuffle) instanceof Join join)) {
            return false;
        }
        Exchange left = JoinTraits.shuffleOf(join, Join.Side.LEFT).orElse(null);
        Exchange right = JoinTraits.shuffleOf(join, Join.Side.RIGHT).orElse(null);
        if (left == null || right == null || !canSplit(join.type(), shuffle == left)) {
            return false;
        }
        return "true".equals(plan.context().settings().get(FORCED)) || !isPartitioningUsed(plan, join);
    }

    private static boolean isOn(Plan plan, String setting) {
        Map<String, String> settings = plan.context().settings();
        boolean isAdaptive = plan.context().stage() != PlanContext.Stage.STATIC
                && !"false".equals(settings.get("spark.sql.adaptive.enabled"));
        return isAdaptive && !"false".equals(settings.get(setting));
    }

    /** Each piece of a split side meets all of the other, whose rows without a partner would come out several times. */
    private static boolean canSplit(JoinType type, boolean isLeft) {
        return switch (type) {
            case INNER, CROSS -> true;
            case LEFT_OUTER, LEFT_SEMI, LEFT_ANTI -> isLeft;
            case RIGHT_OUTER -> !isLeft;
            default -> false;
        };
    }

    /** An operator in the join's stage that needs all rows of a key in one task would need a shuffle after a split. */
    private static boolean isPartitioningUsed(Plan plan, Join join) {
        return RowPaths.firstAbove(plan, join, node -> !(node instanceof Exchange) && !needsWholeKeys(node))
                .filter(SkewSplits::needsWholeKeys)
                .isPresent();
    }

    private static boolean needsWholeKeys(Node node) {
        return (node instanceof Aggregate aggregate && aggregate.step() == Aggregate.Step.FINAL)
                || (node instanceof Join join && !join.strategy().broadcasts())
                || (node instanceof OpaqueCode && node.name().contains("Group"))
                || node instanceof Window;
    }
}
