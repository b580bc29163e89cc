package dev.planunit.internal.rules.shuffle;

import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.message.Names;
import dev.planunit.internal.model.node.ExchangeNode;
import dev.planunit.internal.rules.HazardFindings;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.plan.Cause;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Plan;

/** Shuffle keys that leave most rows to a few tasks, as the declared sizes and statistics show. */
public final class KeyRules {
    public static final RuleDefinition FEW_VALUES = new RuleDefinition(
            "few-key-values",
            "a shuffle's key should have enough values to spread its rows",
            "all rows of one value go to one task, while the rest of the cluster waits",
            "use a REBALANCE hint in place of a repartition; give a window or group a finer key, which changes the result",
            inspection -> inspect(inspection, Hazard.Kind.FEW_KEY_VALUES));
    public static final RuleDefinition NULLS = new RuleDefinition(
            "mostly-null-key",
            "rows with a null key should not all be shuffled to one task",
            "all nulls hash to one partition, and its task lasts far longer than the others",
            "process the rows that have a key, and add the others back with a union",
            inspection -> inspect(inspection, Hazard.Kind.NULL_KEYS));

    public static final RuleDefinition HOT = new RuleDefinition(
            "hot-key",
            "the rows of a frequent key should not all be shuffled to one task",
            "AQE cannot split this partition, and its task lasts far longer than the others",
            "process the frequent keys apart, and add them back with a union",
            inspection -> inspect(inspection, Hazard.Kind.HOT_KEY));

    static final String REBALANCE = "use a REBALANCE hint on the same columns, whose large partitions AQE splits";

    private KeyRules() {}

    private static void inspect(Inspection inspection, Hazard.Kind kind) {
        Plan plan = inspection.plan();
        for (Exchange shuffle : inspection.nodes(Exchange.class)) {
            if (!shuffle.isShuffle() || shuffle.keys().isEmpty() || ExchangeNode.statesCount(shuffle)) {
                continue;
            }
            HazardFindings.needsSizes(inspection, shuffle, "a shuffled table");
            Cause.Kind cause = plan.causeOf(shuffle).kind();
            HazardFindings.at(plan, shuffle, kind::equals)
                    .ifPresent(hazard -> inspection.report(
                            shuffle,
                            "The shuffle on " + Names.joined(shuffle.keys()) + " puts too much into one task.",
                            () -> HazardFindings.explain(hazard)
                                    .advice(advice(kind, cause))
                                    .marking(plan.causeOf(shuffle).node().stream()
                                            .toList())));
        }
    }

    private static String advice(Hazard.Kind kind, Cause.Kind cause) {
        if (cause == Cause.Kind.REPARTITION) {
            return REBALANCE;
        } else if (kind != Hazard.Kind.FEW_KEY_VALUES) {
            return "";
        }
        return switch (cause) {
            case WINDOW ->
                "compute a total with groupBy and join it back with a broadcast hint, or partition by a further column, which changes the result";
            case JOIN -> "join on a further column, or broadcast the other side";
            case SORT -> "sort by a further column";
            default -> "group by a further column, which changes the result";
        };
    }
}
