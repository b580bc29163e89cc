package dev.planunit.internal.read.text.operator;

import dev.planunit.internal.model.node.AggregateNode;
import dev.planunit.internal.read.Expressions;
import dev.planunit.internal.read.OperatorKind;
import dev.planunit.internal.read.text.expression.CallParser;
import dev.planunit.internal.read.text.expression.ExpressionParser;
import dev.planunit.internal.read.text.syntax.Lists;
import dev.planunit.internal.read.text.syntax.OperatorEntry;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Node;
import dev.planunit.plan.Sort;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Reads the steps of an aggregation, and the Expand that may precede them. */
final class AggregateParser {
    private static final Span NONE = Span.of("[]");

    private AggregateParser() {}

    /** The lists of an aggregate. The simple mode leaves out the last two. */
    private record Parts(Span keys, Span functions, Optional<Span> attributes, Optional<Span> results) {
        static Parts of(OperatorEntry entry) {
            // Photon has an operator of its own for an aggregate without keys.
            boolean global = entry.name.equals("PhotonAgg");
            if (!entry.details.containsKey("Arguments")) {

                return new Parts(
                        global ? NONE : entry.requiredPart("Keys", "keys", "key"),
                        entry.requiredPart("Functions", "functions"),
                        entry.part("Aggregate Attributes"),
                        entry.part("Results"));
            }
            // Photon prints keys, functions, attributes and results in a row, without those that are empty.
            List<Span> lists = new ArrayList<>(Lists.lists(Lists.items(Span.of(entry.arguments()))));
            Span keys = global || lists.isEmpty() ? NONE : lists.remove(0);
            Optional<Span> results =
                    lists.size() % 2 == 1 ? Optional.of(lists.remove(lists.size() - 1)) : Optional.empty();
            return lists.isEmpty()
                    ? new Parts(keys, NONE, Optional.empty(), results)
                    : new Parts(keys, lists.get(0), Optional.of(lists.get(1)), results);
        }

        List<Span> functionItems() {
            return Lists.items(Lists.inside(functions));
        }
    }

    static ParsedNode read(ParseStep step) {
        Parts parts = Parts.of(step.entry());
        ExpressionParser parser = step.parser();
        List<Expression> keys = parser.namedList(parts.keys());
        List<Expression> functions = parts.functionItems().stream()
                .map(function -> CallParser.aggregate(function, parser))
                .toList();
        boolean merges = comesFromPartialStep(step.input().node());
        boolean partial = isPartial(step, parts, merges);
        List<Expression> calls =
                merges ? functions.stream().map(Expressions::merging).toList() : functions;
        List<Expression> attributes = parts.attributes().map(parser::namedList).orElse(List.of());
        if (!partial && attributes.size() == calls.size()) {
            calls = Expressions.aliases(calls, attributes);
        }
        List<Expression> unlisted = partial || functions.isEmpty()
                ? List.of()
                : List.of(ExpressionParser.unknown("(the aggregate's results)"));
        List<Expression> results = parts.results().map(parser::namedList).orElse(unlisted);
        Aggregate aggregate = new AggregateNode(
                step.operator(Expressions.concat(keys, calls, results)),
                step.type().variant(Aggregate.Strategy.class),
                partial ? Aggregate.Step.PARTIAL : Aggregate.Step.FINAL,
                keys,
                functions);
        return parts.results().isPresent()
                ? ParsedNode.selecting(aggregate, results)
                : new ParsedNode(
                        aggregate,
                        partial ? ParsedNode.selecting(aggregate, keys).columns() : List.of(),
                        false);
    }

    /** The two steps of a DISTINCT print alike, so only their neighbours tell them apart. */
    private static boolean isPartial(ParseStep step, Parts parts, boolean merges) {
        List<Span> functions = parts.functionItems();
        if (!functions.isEmpty()) {
            return functions.stream().anyMatch(function -> function.startsWith("partial_"));
        } else if (merges) {
            return false;
        }
        OperatorEntry above = step.entry().consumer().orElse(null);
        if (above == null) {
            // It tops a reused exchange that is printed apart. Only a partial step feeds a required shuffle.
            return step.entry()
                    .upwards()
                    .anyMatch(entry ->
                            entry.is(OperatorKind.EXCHANGE) && entry.arguments().contains("ENSURE_"));
        }
        return above.is(OperatorKind.AGGREGATE)
                && Parts.of(above).functionItems().isEmpty()
                && Lists.named(Parts.of(above).keys()).size()
                        == Lists.named(parts.keys()).size();
    }

    private static boolean comesFromPartialStep(Node input) {
        Node sorted = input instanceof Sort ? input.children().get(0) : input;
        Node below = ExchangeParser.behind(sorted)
                .map(exchange -> exchange.children().get(0))
                .orElse(sorted);
        return below instanceof Aggregate aggregate && aggregate.step() == Aggregate.Step.PARTIAL;
    }

    /** {@code [[a#1, null, 0], [null, b#2, 1]], [a#3, b#4, gid#5]} */
    static ParsedNode expand(ParseStep step) {
        List<Span> lists = step.lists();
        List<Expression> columns = lists.size() < 2 ? List.of() : step.parser().namedList(lists.get(1));
        List<List<Expression>> projections = new ArrayList<>();
        int copies = 0;
        for (Span projection : Lists.items(step.firstList().inside())) {
            copies += Math.max(1, Lists.omitted(projection));
            // Spark 2 and RAPIDS print each projection as a Scala collection, such as List(a#1, null).
            int open = projection.lastPair(')');
            Span values = open > 0 ? projection.from(open).inside() : Lists.inside(projection);
            projections.add(
                    Lists.items(values).stream().map(step.parser()::value).toList());
        }
        // Where Spark cut the list before the marker column, the aggregate above still groups by it.
        Optional<String> above = step.entry().consumer().map(consumer -> consumer.label + consumer.details.values());
        String text = step.entry().arguments() + above.orElse("");
        Predicate<String> hasMarker = name -> text.contains(" " + name + "#") || text.contains("[" + name + "#");
        Node expand = step.expand(projections, columns, copies, hasMarker);
        return columns.isEmpty() ? ParsedNode.withUnlistedColumns(expand) : ParsedNode.selecting(expand, columns);
    }
}
