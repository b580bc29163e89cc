package dev.planunit.internal.rules.shuffle;

import dev.planunit.internal.analysis.Duplicates;
import dev.planunit.internal.analysis.JoinTraits;
import dev.planunit.internal.analysis.OperatorTraits;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.message.Names;
import dev.planunit.internal.model.PlanWalk;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.rules.HazardFindings;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.plan.Coalesce;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Join;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import java.util.Optional;

/** A broadcast or a number of tasks that does not suit the declared sizes. */
public final class LoadRules {
    public static final RuleDefinition BROADCAST = new RuleDefinition(
            "broadcast-too-large",
            "a join should not broadcast more than Spark allows",
            "the driver collects the whole side, and the query fails once that passes a limit",
            "remove the hint, or filter or aggregate that side before the join",
            LoadRules::broadcasts);

    public static final RuleDefinition TASKS = new RuleDefinition(
            "too-few-tasks",
            "coalesce and repartition should leave enough tasks for the declared size",
            "a few cores work through gigabytes each while the rest of the cluster waits",
            "raise the number, or leave it to Spark with a REBALANCE hint",
            LoadRules::tasks);

    private LoadRules() {}

    /** Leaves out what {@link CoalesceRules#COLLAPSED} reports. */
    private static void tasks(Inspection inspection) {
        Plan plan = inspection.plan();
        for (Coalesce coalesce : inspection.nodes(Coalesce.class)) {
            if (CoalesceRules.heavyWork(plan, coalesce).isEmpty()) {
                checkTasks(inspection, coalesce, "coalesce");
            }
        }
        for (Exchange shuffle : inspection.nodes(Exchange.class)) {
            if (hasOwnNumber(plan, shuffle)
                    && !(shuffle.isSingleTask()
                            && CoalesceRules.heavyWorkAbove(plan, shuffle).isPresent())) {
                checkTasks(inspection, shuffle, "repartition");
            }
        }
    }

    /** Without a number of its own, a repartition takes that of the setting. */
    static boolean hasOwnNumber(Plan plan, Exchange shuffle) {
        return shuffle.origin() == Exchange.Origin.REPARTITION
                && shuffle.partitions().orElse(0)
                        != QueryFacts.of(plan)
                                .number(QueryFacts.SHUFFLE_PARTITIONS)
                                .orElse(-1L);
    }

    private static void checkTasks(Inspection inspection, Node node, String call) {
        HazardFindings.needsSizes(inspection, node, "a table under a " + call);
        overload(inspection.plan(), node)
                .ifPresent(hazard -> inspection.report(
                        node,
                        "A " + call + " leaves too few tasks.",
                        () -> HazardFindings.explain(hazard)
                                .why(
                                        node instanceof Coalesce
                                                ? "coalesce adds no shuffle, so it limits its whole stage"
                                                : "")
                                .advice(hazard.kind() == Hazard.Kind.OVERLOADED_TASK ? "" : KeyRules.REBALANCE)));
    }

    /**
     * The number of groups, and of the rows that a lookup by a key finds, are the least certain of all guesses. A few tasks
     * are the usual way to write either.
     */
    static Optional<Hazard> overload(Plan plan, Node node) {
        return HazardFindings.at(plan, node, Hazard.Kind::overloadsTask)
                .filter(hazard -> !hazard.restsOnAGuess()
                        || !(OperatorTraits.isGrouped(node)
                                || hazard.amount().likely()
                                        > Thresholds.WIDEST_USEFUL_RANGE
                                                * hazard.amount().low()));
    }

    private static void broadcasts(Inspection inspection) {
        Plan plan = inspection.plan();
        for (Join join : inspection.nodes(Join.class)) {
            Join.Side side = join.broadcastSide().orElse(null);
            // NOT IN has a rule of its own.
            if (side == null || join.nullAware() || JoinTraits.isNotIn(join)) {
                continue;
            }
            boolean hinted = join.operand(side).hint().isPresent();
            if (hinted) {
                HazardFindings.needsSizes(inspection, join.child(side), "a broadcast table");
            }
            Node broadcast = PlanWalk.original(join.child(side));
            HazardFindings.at(
                            plan,
                            Duplicates.runsInsteadOf(plan, broadcast).orElse(broadcast),
                            Hazard.Kind.OVERSIZED_BROADCAST::equals)
                    .filter(hazard -> hinted || !hazard.restsOnAGuess())
                    .ifPresent(
                            hazard -> inspection.report(
                                    join,
                                    (hinted ? "A hint" : "Spark") + " broadcasts " + Names.side(plan, join, side)
                                            + ", which is " + (hazard.restsOnAGuess() ? "likely " : "") + "too large.",
                                    () -> HazardFindings.explain(hazard)
                                            .advice(
                                                    hinted
                                                            ? ""
                                                            : "check the statistics by which Spark sizes that side, or add a MERGE hint")));
        }
    }
}
