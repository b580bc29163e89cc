package dev.planunit.internal.rules.join;

import dev.planunit.internal.analysis.BroadcastThreshold;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.message.JoinReasons;
import dev.planunit.internal.message.Names;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.plan.Estimate;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.Plan;

/** Broadcasts that a little growth would end. */
public final class BroadcastRules {
    public static final RuleDefinition NEAR_THRESHOLD = new RuleDefinition(
            "broadcast-near-threshold",
            "a broadcast should stay well under the threshold",
            "a little growth turns the join into a shuffle of both sides, with no change to the code",
            "wrap the side in broadcast(...), select fewer of its columns, or raise the threshold",
            BroadcastRules::nearThreshold);

    private BroadcastRules() {}

    private static void nearThreshold(Inspection inspection) {
        Plan plan = inspection.plan();
        for (Join join : inspection.nodes(Join.class)) {
            Join.Side side = join.broadcastSide().orElse(null);
            if (side == null
                    || join.strategy() != JoinStrategy.BROADCAST_HASH
                    || join.nullAware()
                    || join.operand(side).hint().isPresent()) {
                continue;
            }
            long threshold = inspection
                    .known(BroadcastThreshold.of(plan, join, side).bytes())
                    .orElse(0L);
            long bytes = inspection
                    .known(join.operand(side).estimate())
                    .map(Estimate::bytes)
                    .orElse(0L);
            if (threshold > 0 && bytes >= Thresholds.NEAR_BROADCAST_THRESHOLD * threshold) {
                inspection.report(
                        join,
                        "The broadcast of " + Names.side(plan, join, side) + " is close to the threshold.",
                        () -> Explanation.because(JoinReasons.estimateAgainstThreshold(plan, join, side)));
            } else if (!inspection.sizes().isDeclared(join.child(side))) {
                inspection.cannotApply("the size of a broadcast table is not declared");
            }
        }
    }
}
