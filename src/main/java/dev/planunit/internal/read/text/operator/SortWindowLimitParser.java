package dev.planunit.internal.read.text.operator;

import dev.planunit.internal.model.node.LimitNode;
import dev.planunit.internal.model.node.SortNode;
import dev.planunit.internal.model.node.WindowGroupLimitNode;
import dev.planunit.internal.read.Expressions;
import dev.planunit.internal.read.OperatorKind;
import dev.planunit.internal.read.text.expression.ExpressionParser;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Node;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Reads sorts, windows and limits. */
final class SortWindowLimitParser {
    private SortWindowLimitParser() {}

    static ParsedNode sort(ParseStep step) {
        List<Expression> keys = step.parser().list(step.firstList());
        // Other engines do not say whether a sort is global.
        boolean global = step.entry().isNative()
                ? ExchangeParser.behind(step.input().node())
                        .filter(exchange -> exchange.kind() == ExchangeKind.RangePartitioning)
                        .isPresent()
                : step.entry().arguments().contains("], true");
        return step.passing(new SortNode(step.operator(keys), global, keys));
    }

    /** {@code [functions], [partition keys], [sort keys]}. Databricks lists the input columns among the functions. */
    static ParsedNode window(ParseStep step) {
        List<Expression> items = step.parser().namedList(step.firstList());
        List<Expression> functions =
                items.stream().filter(item -> item.kind() != Kind.COLUMN).toList();
        List<Span> keyLists = step.lists().stream().skip(1).toList();
        List<Expression> partitionKeys = keys(step, keyLists, false);
        List<Expression> orderKeys = keys(step, keyLists, true);
        Node window = step.window(partitionKeys, orderKeys, functions);
        if (functions.size() < items.size()) {
            return ParsedNode.selecting(window, items);
        }
        return step.input().complete()
                ? ParsedNode.selecting(window, Expressions.concat(step.input().columns(), functions))
                : step.passing(window);
    }

    static ParsedNode windowGroupLimit(ParseStep step) {
        List<Expression> keys = keys(step, step.lists(), false);
        boolean partial = step.entry().arguments().endsWith("Partial");
        return step.passing(new WindowGroupLimitNode(step.operator(keys), keys, step.firstNumber("limit"), partial));
    }

    /** Either list may be missing, but only sort keys have a direction. */
    private static List<Expression> keys(ParseStep step, List<Span> lists, boolean sorting) {
        return lists.stream()
                .map(step.parser()::list)
                .filter(keys -> !keys.isEmpty() && (keys.get(0).kind() == Kind.SORT_KEY) == sorting)
                .findFirst()
                .orElse(List.of());
    }

    static ParsedNode limit(ParseStep step) {
        Limit.Kind kind = step.type().variant(Limit.Kind.class);
        return kind == Limit.Kind.TOP_N
                ? topN(step)
                : step.passing(new LimitNode(step.operator(), kind, rows(step), List.of()));
    }

    private static OptionalInt rows(ParseStep step) {
        Optional<Span> limit =
                step.entry().part("limit").or(() -> step.arguments().stream().findFirst());
        return limit.map(ParseStep::number).orElse(OptionalInt.empty());
    }

    private static List<Expression> sortKeys(ParseStep step) {
        return step.parser().list(step.entry().part("orderBy", "sortOrder").orElseGet(step::firstList));
    }

    private static ParsedNode topN(ParseStep step) {
        List<Expression> keys = sortKeys(step);
        Optional<Span> selectList = step.entry()
                .part("output")
                .or(() -> step.lists().stream().skip(1).findFirst());
        List<Expression> items = selectList.map(step.parser()::namedList).orElse(List.of());
        // The simple mode lists the columns that come out, but not how those are computed that did not go in.
        boolean hidesWork = !step.entry().isFormatted()
                && !(step.input().complete() && step.input().columns().containsAll(items));
        List<Expression> unlisted = hidesWork ? List.of(ExpressionParser.unknown("(the select list)")) : List.of();
        return ParsedNode.selecting(
                new LimitNode(
                        step.operator(Expressions.concat(keys, items, unlisted)), Limit.Kind.TOP_N, rows(step), keys),
                items);
    }

    /** Photon's top-N works on each partition, and on each group of its first sort keys if it has a count of those. */
    static ParsedNode topK(ParseStep step) {
        List<Expression> keys = sortKeys(step);
        List<Span> arguments = step.arguments();
        int groupKeys = ParseStep.number(
                        step.entry().part("partitionOrderCount").orElse(arguments.get(arguments.size() - 1)))
                .orElse(0);
        boolean partial = step.entry()
                .consumer()
                .filter(above -> above.is(OperatorKind.TOP_K))
                .isPresent();
        if (groupKeys > 0) {
            List<Expression> partitionKeys =
                    keys.stream().limit(groupKeys).map(Expression::unwrapped).toList();
            return step.passing(new WindowGroupLimitNode(
                    step.operator(keys), partitionKeys, rows(step).orElse(Integer.MAX_VALUE), partial));
        }
        return step.passing(
                new LimitNode(step.operator(keys), partial ? Limit.Kind.LOCAL : Limit.Kind.TOP_N, rows(step), keys));
    }
}
