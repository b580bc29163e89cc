package dev.planunit.internal.report;

import static java.util.stream.Collectors.joining;

import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.OutlineNode;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.internal.text.Words;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Where the work of a plan goes, by the measures in its outline. */
public final class Workload {
    private static final List<Quantity> VOLUMES =
            List.of(Quantity.READ, Quantity.SHUFFLED, Quantity.BROADCAST, Quantity.FILES);
    private static final double LEAST_SHARE = 0.01;
    private static final int HEADLINE_WIDTH = 70;

    private Workload() {}

    /** The totals under {@code cost} and the costliest operators under {@code work}; nothing if it has no cost. */
    public static Map<String, List<String>> of(Outline outline) {
        double total = outline.total(Quantity.WORK);
        Map<String, List<String>> answers = new LinkedHashMap<>();
        if (total > 0) {
            answers.put("cost", List.of(volumes(outline::total)));
            answers.put(
                    "work",
                    outline.nodes().stream()
                            .filter(node -> work(node) >= total * LEAST_SHARE)
                            .sorted(Comparator.comparingDouble(node -> -work(node)))
                            .map(node -> String.format(
                                    Locale.ROOT,
                                    "%3.0f%%  %s: %s",
                                    100 * work(node) / total,
                                    Words.abbreviate(node.toString(), HEADLINE_WIDTH),
                                    of(node)))
                            .toList());
        }
        return answers;
    }

    /** {@code 1.2B rows, 200 GB read}, or nothing if the operator has no measures. */
    static String of(OutlineNode node) {
        Map<Quantity, Double> measures = node.figures();
        Double rows = measures.get(Quantity.ROWS);
        return Stream.of(
                        rows == null ? "" : figure(Quantity.ROWS, rows),
                        volumes(quantity -> measures.getOrDefault(quantity, 0.0)))
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }

    private static String volumes(ToDoubleFunction<Quantity> measure) {
        return VOLUMES.stream()
                .filter(quantity -> measure.applyAsDouble(quantity) > 0)
                .map(quantity -> figure(quantity, measure.applyAsDouble(quantity)))
                .collect(joining(", "));
    }

    private static String figure(Quantity quantity, double value) {
        String name = quantity.name().toLowerCase(Locale.ROOT);
        return quantity.unit.print(value, 2) + " " + (value == 1 ? name.replaceFirst("s$", "") : name);
    }

    private static double work(OutlineNode node) {
        return node.figure(Quantity.WORK);
    }
}
