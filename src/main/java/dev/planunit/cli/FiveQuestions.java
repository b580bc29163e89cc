package dev.planunit.cli;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.planunit.diff.PlanDiff;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import dev.planunit.internal.why.ExchangeReasons;
import dev.planunit.internal.why.Names;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Join;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.ShuffleRead;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** What an engineer asks of a plan: how much it reads, shuffles and joins, what code it runs, and what AQE did. */
final class FiveQuestions {
    private final Plan plan;

    private FiveQuestions(Plan plan) {
        this.plan = plan;
    }

    /** The lines of each answer, by a one-word name of its question. */
    static Map<String, List<String>> answer(Plan plan) {
        FiveQuestions questions = new FiveQuestions(plan);
        Map<String, List<String>> answers = new LinkedHashMap<>();
        answers.put("reads", questions.each(Scan.class, questions::scan));
        answers.put("shuffles", questions.each(Exchange.class, questions::shuffle));
        answers.put("joins", questions.each(Join.class, questions::join));
        answers.put("code", questions.each(Node.class, questions::code));
        answers.put("aqe", questions.adaptations());
        return answers;
    }

    /** A line for each operator that runs and has something to say; equal lines are counted. */
    private <N extends Node> List<String> each(Class<N> kind, Function<N, String> describe) {
        List<String> lines = new ArrayList<>(
                counted(plan.nodes(kind).stream().filter(plan::runs).map(describe)));
        plan.blindSpot(kind)
                .ifPresent(reason -> lines.add((lines.isEmpty() ? "unknown: " : "there may be more: ") + reason));
        return lines.isEmpty() ? List.of("none") : lines;
    }

    private static List<String> counted(Stream<String> lines) {
        return lines
                .filter(line -> !line.isEmpty())
                .collect(groupingBy(line -> line, LinkedHashMap::new, counting()))
                .entrySet()
                .stream()
                .map(line -> line.getKey() + (line.getValue() > 1 ? " (" + line.getValue() + " times)" : ""))
                .toList();
    }

    private String scan(Scan scan) {
        Fact<List<String>> columns = scan.readColumns();
        List<String> parts = new ArrayList<>(List.of(
                Names.volume(scan),
                columns.isKnown() ? Words.count(columns.value().size(), "column") : "unknown columns",
                filters(scan.partitionFilters(), "partition filter", "no partition filter"),
                filters(scan.dynamicPruning(), "run-time pruning", ""),
                filters(scan.pushedFilters(), "pushed filter", "no pushed filter"),
                filters(Fact.of(plan.residualFilters(scan).orElse(List.of())), "unpushed filter", "")));
        parts.removeIf(String::isEmpty);
        return scan.table().name() + ": " + String.join("; ", parts);
    }

    private static String filters(Fact<List<Expression>> filters, String name, String ifNone) {
        if (!filters.isKnown()) {
            return ifNone.isEmpty() ? "" : "unknown " + name + "s";
        }
        List<String> columns = filters.value().stream()
                .filter(filter -> filter.kind() != Expression.Kind.IS_NOT_NULL)
                .flatMap(filter -> filter.references().stream())
                .map(String::valueOf)
                .distinct()
                .toList();
        return columns.isEmpty() ? ifNone : name + " on " + Names.joined(columns);
    }

    private String shuffle(Exchange exchange) {
        if (!exchange.isShuffle()) {
            return "";
        }
        String size = exchange.metric(Metric.SHUFFLE_BYTES).map(Sizes::format).orElse("");
        return (plan.describe(exchange) + ", " + ExchangeReasons.purpose(plan, exchange) + ", " + size)
                .replaceFirst("(?:, )+$", "");
    }

    private String join(Join join) {
        String built = join.buildSide()
                .map(side -> (join.strategy().broadcasts() ? ", broadcasting " : ", building ")
                        + Names.side(plan, join, side))
                .orElse("");
        return plan.describe(join) + built;
    }

    private String code(Node node) {
        if (node instanceof OpaqueCode code) {
            return plan.describe(code)
                    + (code.kind().leavesTheJvm() ? " leaves the JVM" : " is hidden from the optimizer");
        }
        List<String> functions = node.costlyCalls().stream()
                .filter(Expression::isUserCode)
                .map(Expression::name)
                .distinct()
                .toList();
        if (!functions.isEmpty()) {
            return node.name() + " calls " + Words.list(functions) + ", hidden from the optimizer";
        }
        boolean fallsOut = node.codegen().map(codegen -> codegen.fallsOut()).orElse(false);
        return fallsOut ? node.name() + " runs outside generated code" : "";
    }

    private List<String> adaptations() {
        return switch (plan.context().stage()) {
            case STATIC -> List.of("not used");
            case INITIAL -> List.of("nothing yet: this is the plan before the query runs");
            case FINAL, EXECUTED -> {
                Fact<Plan> initial = plan.context().initial();
                Stream<String> changes = initial.isKnown()
                        ? PlanDiff.between(initial.value(), plan).changes().stream()
                                .map(String::valueOf)
                        : plan.nodes(ShuffleRead.class).stream().map(plan::describe);
                List<String> lines = new ArrayList<>(counted(changes));
                if (!initial.isKnown()) {
                    lines.add("other changes are unknown: " + initial.whyUnknown());
                }
                yield lines.isEmpty() ? List.of("no change") : lines;
            }
        };
    }
}
