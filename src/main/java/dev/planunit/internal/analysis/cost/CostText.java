package dev.planunit.internal.analysis.cost;

import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.text.Numbers;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Write;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The account of where a plan's work goes. */
final class CostText {
    private static final int MOST_OPERATORS = 8;
    private static final double LEAST_SHARE = 0.02;
    private static final int HEADLINE_WIDTH = 70;

    private CostText() {}

    static String of(Plan plan, PlanCost cost) {
        Fact<Amount> work = cost.total(Measure.WORK);
        if (!work.isKnown()) {
            return "The cost is unknown, because " + work.whyUnknown() + ".";
        }
        List<String> lines = new ArrayList<>(List.of(cost.isMeasured() ? "Measured cost" : "Estimated cost"));
        for (Measure measure : Measure.values()) {
            Amount total = cost.knownPart(measure);
            if (total.likely() > 0) {
                String least = figure(measure, total.atLeast());
                String most = figure(measure, total.atMost());
                String range = cost.isMeasured() || least.equals(most) ? "" : "(" + least + " to " + most + ")";
                lines.add(String.format(
                                Locale.ROOT,
                                "  %-14s %-13s %s",
                                measure.label(),
                                figure(measure, total.likely()),
                                range)
                        .stripTrailing());
            }
        }
        for (Write write : plan.nodes(Write.class)) {
            write.replaced()
                    .optional()
                    .flatMap(rows -> rows.volume().optional())
                    .filter(volume -> volume.bytes() > 0)
                    .ifPresent(volume -> lines.add(String.format(
                            Locale.ROOT,
                            "  %-14s %s of %s",
                            "replaced",
                            Sizes.format(volume.bytes()),
                            write.table().name())));
        }
        lines.addAll(List.of("", "Where the work goes"));
        plan.nodes(Node.class).stream()
                .filter(node -> cost.shareOf(node).value() >= LEAST_SHARE)
                .sorted(Comparator.comparing((Node node) -> cost.shareOf(node).value())
                        .reversed())
                .limit(MOST_OPERATORS)
                .forEach(node -> lines.add(operator(plan, cost, node)));
        if (!cost.hazards().isEmpty()) {
            lines.addAll(List.of("", "Hazards"));
            cost.hazards()
                    .forEach(hazard -> lines.add("  " + plan.describe(hazard.node()) + ": " + hazard.description()));
        }
        if (!cost.isMeasured()) {
            work.value()
                    .narrowedBy()
                    .ifPresent(declaration ->
                            lines.addAll(List.of("", "For a closer estimate, declare " + declaration + ".")));
        }
        return String.join("\n", lines);
    }

    private static String operator(Plan plan, PlanCost cost, Node node) {
        OperatorCost own = cost.of(node).value();
        StringBuilder figures = new StringBuilder(
                Numbers.estimate(own.rows().likely()) + (own.rows().rounded() == 1 ? " row" : " rows"));
        for (Measure measure :
                List.of(Measure.BYTES_READ, Measure.BYTES_SHUFFLED, Measure.BYTES_BROADCAST, Measure.FILES_WRITTEN)) {
            if (own.get(measure).likely() > 0) {
                figures.append(", ")
                        .append(figure(measure, own.get(measure).likely()))
                        .append(' ')
                        .append(measure.label());
            }
        }
        return String.format(
                Locale.ROOT,
                "  %3d%%  %s: %s",
                Math.round(100 * cost.shareOf(node).value()),
                Words.abbreviate(plan.describe(node), HEADLINE_WIDTH),
                figures);
    }

    private static String figure(Measure measure, double value) {
        return measure.isSize() ? measure.format(value) : Numbers.estimate(value);
    }
}
