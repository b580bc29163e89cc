package dev.planunit.internal.rules.shuffle;

import dev.planunit.internal.analysis.OperatorTraits;
import dev.planunit.internal.analysis.RowPaths;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Project;

/** Limits that are not the last step of their query. */
public final class LimitRules {
    public static final RuleDefinition LARGE = new RuleDefinition(
            "large-limit-inside-query",
            "a large limit should not stand inside a query",
            "each task keeps that many rows, and one task then takes them all and runs the steps above",
            "repartition right after it; moving it to the end or using sample() is cheaper, but changes the result",
            inspection -> inspect(inspection, true));

    public static final RuleDefinition SMALL = new RuleDefinition(
            "limit-inside-query",
            "a limit should be the last step of its query",
            "every input split is opened, and the steps above the limit run in one task",
            "repartition right after it; moving it to the end is cheaper, but changes the result",
            inspection -> inspect(inspection, false));

    private LimitRules() {}

    private static void inspect(Inspection inspection, boolean large) {
        for (Limit limit : inspection.nodes(Limit.class)) {
            int rows = limit.rows().orElse(Integer.MAX_VALUE);
            boolean inside = limit.kind() == Limit.Kind.GLOBAL
                    || (limit.kind() == Limit.Kind.TOP_N
                            && rows >= Thresholds.LARGE_LIMIT_ROWS
                            && RowPaths.firstAbove(inspection.plan(), limit, Project.class::isInstance)
                                    .isPresent());
            if (!inside
                    || rows <= 1
                    || (rows >= Thresholds.LARGE_LIMIT_ROWS) != large
                    || isSpreadAgain(inspection.plan(), limit)) {
                continue;
            }
            Node input = RowPaths.firstBelow(limit, node -> OperatorTraits.isTransport(node) || node instanceof Limit);
            if (!inspection.sizes().fitsOneTask(input)) {
                String what = limit.rows().isPresent() ? "A limit of " + Words.count(rows, "row") : "An offset";
                inspection.report(
                        limit,
                        what + " inside the query runs in one task.",
                        () -> Explanation.NONE.advice(
                                limit.rows().isPresent()
                                        ? ""
                                        : "filter by a key instead of skipping rows, or add a limit"));
            }
        }
    }

    /** An offset without a limit still sends every row through one task. */
    private static boolean isSpreadAgain(Plan plan, Limit limit) {
        return limit.rows().isPresent()
                && RowPaths.firstAbove(
                                        plan,
                                        limit,
                                        node -> OperatorTraits.isRowWise(node) && !OperatorTraits.isCostly(node))
                                .orElse(limit)
                        instanceof Exchange shuffle
                && shuffle.origin().isAuthor()
                && !shuffle.isSingleTask();
    }
}
