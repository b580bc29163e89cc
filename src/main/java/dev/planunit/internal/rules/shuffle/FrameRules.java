package dev.planunit.internal.rules.shuffle;

import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.analysis.cost.PlanCost;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.rules.HazardFindings;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Window;
import java.util.Optional;

/** Window frames that Spark computes anew for each row. */
public final class FrameRules {
    public static final RuleDefinition QUADRATIC = new RuleDefinition(
            "quadratic-window-frame",
            "a window's frame should not be read again for each row",
            "its time grows with the square of the rows in a partition",
            "reverse the order, so that the frame starts at UNBOUNDED PRECEDING",
            FrameRules::quadratic);

    private FrameRules() {}

    private static void quadratic(Inspection inspection) {
        Plan plan = inspection.plan();
        for (Window window : inspection.nodes(Window.class)) {
            if (plan.context().settings().isEmpty()) {
                inspection.cannotApply("PlanUnit does not read the window frames of a plan text");
            }
            Optional<Hazard> pairs = PlanCost.of(plan)
                    .of(window)
                    .optional()
                    .flatMap(cost -> cost.possibleHazards().stream().findFirst());
            if (runsToTheEnd(window)) {
                reportUnlessPartitionsAreSmall(inspection, window, pairs);
            } else if (pairs.isPresent() && (pairs.get().isOverLimit() || asksForManyRows(window, pairs.get()))) {
                reportLongFrame(inspection, window, pairs.get());
            }
        }
    }

    private static boolean runsToTheEnd(Window window) {
        return Operator.of(window).sizeFacts().frames().stream()
                .anyMatch(frame -> Double.isFinite(frame.from()) && Double.isInfinite(frame.to()));
    }

    /** Nobody asks for thousands of rows of a partition that has a few, so here even a wide guess counts. */
    private static boolean asksForManyRows(Window window, Hazard pairs) {
        return pairs.amount().likely() > pairs.limit()
                && Operator.of(window).sizeFacts().frames().stream()
                        .filter(frame -> frame.countsRows() && Double.isFinite(frame.from()))
                        .anyMatch(frame -> frame.to() - frame.from() > Thresholds.MOST_PAIRS_PER_ROW);
    }

    /** Reversing a frame that runs to the end costs nothing, so only proof of small partitions excuses it. */
    private static void reportUnlessPartitionsAreSmall(Inspection inspection, Window window, Optional<Hazard> pairs) {
        boolean areSmall = inspection.sizes().isDeclared(window)
                && pairs.filter(hazard -> hazard.amount().high() <= hazard.limit())
                        .isPresent();
        if (!areSmall && !inspection.sizes().fitsOneTask(window)) {
            inspection.report(
                    window,
                    "A window's frame ends at UNBOUNDED FOLLOWING.",
                    () -> pairs.filter(Hazard::isOverLimit)
                            .map(HazardFindings::explain)
                            .orElse(Explanation.because("Spark goes through the window's frame again for each row")
                                    .note(pairs.map(hazard -> hazard.amount().howToNarrow())
                                            .orElse(""))));
        }
    }

    private static void reportLongFrame(Inspection inspection, Window window, Hazard pairs) {
        if (window.functions().stream()
                .anyMatch(function -> function.unwrapped().name().startsWith("collect_"))) {
            HazardFindings.report(
                    inspection,
                    pairs,
                    "Each row of a window gets its own copy of a long list.",
                    "collect the values with groupBy, and sort that array if their order matters");
        } else {
            HazardFindings.report(
                    inspection,
                    pairs,
                    "A window's sliding frame is very long.",
                    "for a sum or count, subtract two running totals; otherwise aggregate by the sort key first");
        }
    }
}
