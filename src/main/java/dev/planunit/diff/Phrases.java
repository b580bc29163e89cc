package dev.planunit.diff;

import dev.planunit.internal.outline.NodeKind;
import dev.planunit.internal.outline.Terms;
import dev.planunit.internal.text.Words;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Names operators in sentences. */
final class Phrases {
    private static final int MOST_NAMES = 4;
    private static final int WIDTH = 160;

    private Phrases() {}

    /** {@code the join of orders and customers}. A pair is named as the later outline has it. */
    static String the(Op op) {
        Op named = op.isBefore && op.partner != null ? op.partner : op;
        return "the " + noun(named) + qualifier(named);
    }

    /** As {@link #the}, but without naming its keys. */
    static String theKeyless(Op op) {
        return op.is(NodeKind.JOIN) ? the(op) : "the " + noun(op) + over(op);
    }

    /** {@code a join}. */
    static String a(Op op) {
        return withArticle(noun(op));
    }

    /** {@code a sort-merge join}: as {@link #a}, with the way it works. */
    static String aKindOf(Op op) {
        return withArticle(
                switch (op.kind()) {
                    case JOIN -> strategy(op) + " join";
                    case AGGREGATE -> op.says(Terms.SORT) ? "sort aggregate" : noun(op);
                    case WINDOW -> op.keys().isEmpty() ? "window without partition keys" : noun(op);
                    case LIMIT -> op.says(Terms.GLOBAL) ? "limit inside the query" : noun(op);
                    case COALESCE, REPARTITION -> noun(op) + tasks(op);
                    default -> noun(op);
                });
    }

    /** The words after the noun that tell it from others of its kind. */
    static String qualifier(Op op) {
        return switch (op.kind()) {
            case SCAN -> " of " + op.word(0);
            case WRITE -> " to " + op.word(0);
            case OPERATOR, COMMAND -> " " + op.word(0);
            case JOIN -> " of " + sides(op);
            case AGGREGATE, SORT -> op.keys().isEmpty() ? over(op) : " by " + names(op.keys());
            case FILTER -> op.keys().isEmpty() ? over(op) : " on " + items(op.keys());
            case GENERATE -> op.keys().isEmpty() ? over(op) : " of " + names(op.keys());
            default -> over(op);
        };
    }

    static String strategy(Op join) {
        return (join.broadcastsTooMuch() ? "oversized " : "")
                + (join.says(Terms.NULL_AWARE) ? Terms.NULL_AWARE + " " : "")
                + join.word(1);
    }

    /** {@code a, b and c}, cut short if there are many. */
    static String names(Collection<String> names) {
        return names.size() <= MOST_NAMES + 1
                ? Words.list(names)
                : String.join(", ", names.stream().limit(MOST_NAMES).toList()) + " and "
                        + Words.number(names.size() - MOST_NAMES) + " more";
    }

    /** Items as the outline has them, cut short if they are long. */
    static String items(Collection<String> items) {
        return items.isEmpty() ? Terms.NONE : Words.abbreviate(String.join(", ", items), WIDTH);
    }

    static String times(int count) {
        return count == 1 ? "once" : count == 2 ? "twice" : Words.number(count) + " times";
    }

    /** Where the rows of an operator come from. */
    static String source(Op op) {
        return op.tables.isEmpty() ? "rows from no table" : names(op.tables);
    }

    private static String noun(Op op) {
        return switch (op.kind()) {
            case INPUT -> op.says(Terms.RDD) ? "RDD input" : "input of kind " + op.word(0);
            // Both repartitionByRange and orderBy leave one.
            case REPARTITION -> op.says("range") ? "range shuffle" : "repartition";
            case PROJECT -> "projection";
            case SORT -> op.says(Terms.GLOBAL) ? "global sort" : "local sort";
            case LIMIT -> op.says("top-n") ? "top-N" : "limit";
            case EXPAND ->
                "Expand" + (op.word(0).isEmpty() ? "" : " for " + op.word(0).replace('-', ' '));
            case GENERATE -> op.word(0).isEmpty() ? "generator" : op.word(0);
            case CODE -> code(op.word(0));
            case STATE -> "stateful " + op.word(0);
            case GROUP_LIMIT -> "group limit";
            case SHUFFLE_READ -> "shuffle read";
            default -> op.kind().toString().toLowerCase(Locale.ROOT);
        };
    }

    private static String code(String kind) {
        return switch (kind) {
            case "python-udf" -> "row-wise Python UDF";
            case "pandas-udf" -> "pandas UDF";
            case "pandas-map" -> "pandas map function";
            case "pandas-groups" -> "pandas function on whole groups";
            case "lambda" -> "typed lambda";
            case "lambda-groups" -> "typed lambda on whole groups";
            default -> kind + " step";
        };
    }

    private static String tasks(Op op) {
        if (op.says(Terms.TOO_FEW)) {
            return " to too few tasks";
        }
        return op.says(Terms.SINGLE) ? " to one task" : op.says(Terms.FEW) ? " to a few tasks" : "";
    }

    private static String sides(Op join) {
        List<Op> sides = join.inputs();
        boolean simple = sides.stream().allMatch(side -> side.tables.size() < 2);
        return source(sides.get(0)) + (simple ? " and " : " with ") + source(sides.get(1));
    }

    private static String over(Op op) {
        return op.tables.isEmpty() || op.is(NodeKind.INPUT) ? "" : " over " + names(op.tables);
    }

    private static String withArticle(String noun) {
        boolean vowel = "aeioE".indexOf(noun.charAt(0)) >= 0 || noun.startsWith("RDD");
        return (vowel ? "an " : "a ") + noun;
    }
}
