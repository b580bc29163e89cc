package dev.planunit.internal.diff.wording;

import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.outline.Detail.BuildSide;
import dev.planunit.internal.outline.DetailCodec;
import dev.planunit.internal.outline.Headline;
import dev.planunit.internal.outline.Headline.AggregateLine;
import dev.planunit.internal.outline.Headline.CoalesceLine;
import dev.planunit.internal.outline.Headline.CodeLine;
import dev.planunit.internal.outline.Headline.ExpandLine;
import dev.planunit.internal.outline.Headline.FilterLine;
import dev.planunit.internal.outline.Headline.GenerateLine;
import dev.planunit.internal.outline.Headline.InputLine;
import dev.planunit.internal.outline.Headline.JoinLine;
import dev.planunit.internal.outline.Headline.LimitLine;
import dev.planunit.internal.outline.Headline.NamedLine;
import dev.planunit.internal.outline.Headline.RepartitionLine;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.Headline.ShuffleLine;
import dev.planunit.internal.outline.Headline.SortLine;
import dev.planunit.internal.outline.Headline.Spread;
import dev.planunit.internal.outline.Headline.StateLine;
import dev.planunit.internal.outline.Headline.Tasks;
import dev.planunit.internal.outline.Headline.WindowLine;
import dev.planunit.internal.outline.Headline.WriteLine;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.internal.outline.Unit;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Expand;
import dev.planunit.plan.Input;
import dev.planunit.plan.Limit;
import dev.planunit.plan.OpaqueCode;
import java.util.Collection;
import java.util.stream.Collectors;

/** Names operators in sentences. */
public final class Phrases {
    private static final int MOST_NAMES = 4;
    private static final int WIDTH = 160;

    private Phrases() {}

    /** An item that is already in words. */
    public record Worded(String text) {}

    /** {@code the join of orders and customers}. A pair is named as the later outline has it. */
    public static String the(MatchedNode node) {
        return "the " + noun(node.later()) + qualifier(node.later());
    }

    /** As {@link #the}, but without naming its keys. */
    public static String theKeyless(MatchedNode node) {
        return node.is(JoinLine.class) ? the(node) : "the " + noun(node) + over(node);
    }

    /** {@code a join}. */
    public static String a(MatchedNode node) {
        return withArticle(noun(node));
    }

    /** {@code a sort-merge join}: as {@link #a}, with the way it works. */
    public static String aKindOf(MatchedNode node) {
        if (node.line instanceof JoinLine join) {
            return withArticle(strategy(join) + " join");
        } else if (node.line instanceof AggregateLine aggregate && aggregate.strategy() == Aggregate.Strategy.SORT) {
            return "a sort aggregate";
        } else if (node.is(WindowLine.class) && node.keys().isEmpty()) {
            return "a window without partition keys";
        } else if (node.line instanceof LimitLine limit && limit.kind() == Limit.Kind.GLOBAL) {
            return "a limit inside the query";
        }
        return a(node)
                + switch (node.is(ShuffleLine.class) ? Tasks.MANY : node.tasks()) {
                    case MANY -> "";

                    case FEW -> " to a few tasks";
                    case ONE -> " to one task";
                };
    }

    /** The way in which an operator does its job, if there are several. */
    public static String method(MatchedNode node) {
        if (node.line instanceof JoinLine join) {
            return strategy(join) + (node.builds(BuildSide.ONE_ROW) ? " with one row" : "");
        } else if (node.line instanceof AggregateLine aggregate) {
            return item(aggregate.strategy());
        }
        boolean hasSeveral = node.is(CoalesceLine.class)
                || node.is(RepartitionLine.class)
                || node.is(CodeLine.class)
                || node.is(LimitLine.class);
        return hasSeveral ? aKindOf(node) : "";
    }

    /** The words after the noun that tell it from others of its kind. */
    public static String qualifier(MatchedNode node) {
        if (node.is(ScanLine.class) || node.is(WriteLine.class)) {
            return (node.is(ScanLine.class) ? " of " : " to ") + node.table();
        } else if (node.line instanceof NamedLine named) {
            return " " + named.name();
        } else if (node.is(JoinLine.class)) {
            return JoinNames.of(node);
        } else if (node.keys().isEmpty()) {
            return over(node);
        } else if (node.is(AggregateLine.class) || node.is(SortLine.class)) {
            return " by " + names(node.keys());
        }
        return node.is(FilterLine.class)
                ? " on " + items(node.keys())
                : node.is(GenerateLine.class) ? " of " + names(node.keys()) : over(node);
    }

    /** {@code a, b and c}, cut short if there are many. */
    public static String names(Collection<?> items) {
        return Words.list(items.stream().map(Phrases::item).toList(), MOST_NAMES);
    }

    /** Items as the outline has them, cut short if they are long. */
    public static String items(Collection<?> items) {
        return items.isEmpty()
                ? "none"
                : Words.abbreviate(items.stream().map(Phrases::item).collect(Collectors.joining(", ")), WIDTH);
    }

    public static String item(Object item) {
        return item instanceof Worded worded ? worded.text() : DetailCodec.printItem(item);
    }

    /** {@code 3.9 GB} or {@code 120M}. */
    public static String amount(Quantity quantity, double value) {
        String amount = quantity.unit.print(value, 2);
        return quantity.unit == Unit.COUNT ? amount.replace("B", " billion").replace("T", " trillion") : amount;
    }

    /** Where the rows of an operator come from. */
    public static String source(MatchedNode node) {
        return node.tables.isEmpty() ? "rows from no table" : names(node.tables);
    }

    private static String strategy(JoinLine join) {
        return (join.nullAware() ? "null-aware " : "") + item(join.strategy());
    }

    private static String noun(MatchedNode node) {
        Headline line = node.line;
        if (line instanceof InputLine input) {
            return node.isRdd()
                    ? "RDD input"
                    : input.source() == Input.Kind.METADATA
                            ? "read of table metadata"
                            : "input of kind " + item(input.source());
        } else if (line instanceof RepartitionLine shuffle) {
            // Both repartitionByRange and orderBy leave one.
            return shuffle.spread() == Spread.RANGE ? "range shuffle" : "repartition";
        } else if (line instanceof SortLine sort) {
            return sort.global() ? "global sort" : "local sort";
        } else if (line instanceof LimitLine limit) {
            return limit.kind() == Limit.Kind.TOP_N ? "top-N" : "limit";
        } else if (line instanceof ExpandLine expand) {
            return expand.purpose() == Expand.Purpose.OTHER
                    ? "Expand"
                    : "Expand for " + item(expand.purpose()).replace('-', ' ');
        } else if (line instanceof GenerateLine generate) {
            return item(generate.generator());
        } else if (line instanceof CodeLine code) {
            return code(code.kind());
        } else if (line instanceof StateLine state) {
            return "stateful " + item(state.kind());
        } else if (line instanceof NamedLine named && named.command()) {
            return "command";
        }
        return OperatorTopic.of(node).noun();
    }

    private static String code(OpaqueCode.Kind kind) {
        return switch (kind) {
            case PYTHON_UDF -> "row-wise Python UDF";
            case PANDAS_UDF -> "pandas UDF";
            case PANDAS_MAP -> "pandas map function";
            case PANDAS_GROUPS -> "pandas function on whole groups";
            case LAMBDA -> "typed lambda";
            case LAMBDA_GROUPS -> "typed lambda on whole groups";
            default -> item(kind) + " step";
        };
    }

    private static String over(MatchedNode node) {
        return node.tables.isEmpty() || node.is(InputLine.class) ? "" : " over " + names(node.tables);
    }

    private static String withArticle(String noun) {
        boolean vowel = "aeioE".indexOf(noun.charAt(0)) >= 0 || noun.startsWith("RDD");
        return (vowel ? "an " : "a ") + noun;
    }
}
