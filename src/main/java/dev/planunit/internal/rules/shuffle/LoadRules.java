package dev.planunit.internal.rules.shuffle;

import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.message.Names;
import dev.planunit.internal.model.node.ExchangeNode;
import dev.planunit.internal.rules.HazardFindings;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.internal.rules.join.JoinRules;
import dev.planunit.plan.Coalesce;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Join;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import java.util.List;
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
            if (ExchangeNode.statesCount(shuffle)
                    && !(shuffle.isSingleTask()
                            && CoalesceRules.heavyWorkAbove(plan, shuffle).isPresent())) {
                checkTasks(inspection, shuffle, "repartition");
            }
        }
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

    static Optional<Hazard> overload(Plan plan, Node node) {
        return HazardFindings.at(plan, node, Hazard.Kind::overloadsTask);
    }

    private static void broadcasts(Inspection inspection) {
        Plan plan = inspection.plan();
        for (Join join : inspection.nodes(Join.class)) {
            join.broadcastSide()
                    .filter(side -> join.operand(side).hint().isPresent())
                    .ifPresent(side -> HazardFindings.needsSizes(inspection, join.child(side), "a broadcast table"));
        }
        for (Hazard hazard : HazardFindings.unreported(
                inspection, Hazard.Kind.OVERSIZED_BROADCAST::equals, List.of(JoinRules.NOT_IN))) {
            String size = hazard.restsOnAGuess() ? "likely too large." : "too large.";
            if (!(HazardFindings.served(plan, hazard.node()) instanceof Join join)) {
                HazardFindings.report(inspection, hazard, "A broadcast is " + size, "");
                continue;
            }
            Join.Side side = join.broadcastSide().orElse(Join.Side.RIGHT);
            boolean hinted = join.operand(side).hint().isPresent();
            String advice = "check the statistics by which Spark sizes that side, or add a MERGE hint";
            inspection.reportAnywhere(
                    join,
                    "",
                    (hinted ? "A hint" : "Spark") + " broadcasts " + Names.side(plan, join, side) + ", which is "
                            + size,
                    () -> HazardFindings.explain(hazard).advice(hinted ? "" : advice));
        }
    }
}
