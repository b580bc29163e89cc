package dev.planunit.internal.read.text.operator;

import dev.planunit.internal.model.node.JoinNode;
import dev.planunit.internal.model.node.JoinOperand;
import dev.planunit.internal.read.Expressions;
import dev.planunit.internal.read.OperatorCatalog;
import dev.planunit.internal.read.OperatorKind;
import dev.planunit.internal.read.text.expression.Casts;
import dev.planunit.internal.read.text.expression.ExpressionParser;
import dev.planunit.internal.read.text.syntax.Lists;
import dev.planunit.internal.read.text.syntax.OperatorEntry;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Join;
import dev.planunit.plan.Join.Side;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads joins. The simple mode prints {@code [left keys], [right keys], type, build side, condition, flags}. */
final class JoinParser {
    private static final Pattern TYPE =
            Pattern.compile("Inner|Cross|(Left|Right|Full)[A-Z][a-z]++|ExistenceJoin\\(.*+");
    private static final Pattern FLAG = Pattern.compile("Build(Left|Right)|true|false");

    private JoinParser() {}

    static ParsedNode read(ParseStep step) {
        OperatorEntry entry = step.entry();
        JoinStrategy strategy = step.type().variant(JoinStrategy.class);
        Optional<JoinType> type = type(entry, strategy);
        if (type.isEmpty()) {
            return OperatorParser.unknown(step);
        }
        List<Expression> leftKeys = keys(step, Side.LEFT, type.get());
        List<Expression> rightKeys = keys(step, Side.RIGHT, type.get());
        if (!strategy.comparesAllPairs() && !isAsOf(entry) && (leftKeys.isEmpty() || rightKeys.isEmpty())) {
            throw entry.lacks("keys");
        }
        if (leftKeys.size() != rightKeys.size()) {
            // A comma in a string, which Spark prints without quotes, leaves no telling which keys belong together.
            leftKeys = List.of(ExpressionParser.unknown("(the left keys)"));
            rightKeys = List.of(ExpressionParser.unknown("(the right keys)"));
        }
        Optional<Expression> condition = Expressions.allOf(Expressions.concat(
                isAsOf(entry) ? List.of(matchCondition(step)) : List.of(),
                condition(step).map(step.parser()::condition).stream().toList()));
        Join join = new JoinNode(
                step.operator(Expressions.concat(
                        leftKeys, rightKeys, condition.stream().toList())),
                strategy,
                type.get(),
                operand(step, Side.LEFT, leftKeys),
                operand(step, Side.RIGHT, rightKeys),
                condition,
                statedBuildSide(entry).or(() -> broadcastSide(step)),
                type.get() == JoinType.LEFT_ANTI && isNullAware(step),
                entry.skewed);
        ParsedNode left = step.input();
        ParsedNode right = step.inputs().get(1);
        return switch (type.get()) {
            case LEFT_SEMI, LEFT_ANTI -> left.passedThrough(join);
            case EXISTENCE -> new ParsedNode(join, left.columns(), false);
            default ->
                left.complete()
                        ? new ParsedNode(join, Expressions.concat(left.columns(), right.columns()), right.complete())
                        : left.passedThrough(join);
        };
    }

    private static List<Span> words(OperatorEntry entry) {
        List<Span> words =
                new ArrayList<>(entry.isFormatted() ? Span.of(entry.label).split(" ") : List.of());
        words.addAll(Lists.items(Span.of(entry.arguments())));
        return words;
    }

    private static Optional<JoinType> type(OperatorEntry entry, JoinStrategy strategy) {
        if (strategy == JoinStrategy.CARTESIAN_PRODUCT) {
            return Optional.of(JoinType.INNER);
        }
        Span type = words(entry).stream()
                .filter(word -> TYPE.matcher(word).matches())
                .findFirst()
                .orElseGet(() -> entry.requiredPart("Join type"));
        return JoinNode.parseType(type.toString());
    }

    private static List<Expression> keys(ParseStep step, Side side, JoinType type) {
        return keys(step.entry(), side).map(step.parser()::list).orElse(List.of()).stream()
                .map(key -> Casts.inJoinKey(key, type))
                .toList();
    }

    static Optional<Span> keys(OperatorEntry join, Side side) {
        if (join.details.containsKey("Left keys")) {
            return join.part(side == Side.LEFT ? "Left keys" : "Right keys");
        }
        List<Span> lists = Lists.lists(words(join));
        return lists.stream()
                .limit(Math.max(0, lists.size() - (isAsOf(join) ? 2 : 0)))
                .skip(side == Side.LEFT ? 0 : 1)
                .findFirst();
    }

    /** An ASOF join needs no keys. After them it prints two lists of sort keys and its match condition. */
    private static boolean isAsOf(OperatorEntry join) {
        return OperatorCatalog.isAsOfJoin(join.name);
    }

    private static Expression matchCondition(ParseStep step) {
        return step.arguments().stream()
                .filter(word -> !word.isPair("[") && word.contains('#'))
                .findFirst()
                .map(step.parser()::condition)
                .orElseGet(() -> ExpressionParser.unknown("(the match condition)"));
    }

    private static Optional<Span> condition(ParseStep step) {
        OperatorEntry entry = step.entry();
        if (entry.isFormatted() && !entry.details.containsKey("Arguments")) {
            return Optional.of(entry.requiredPart("Join condition"))
                    .filter(text -> !text.toString().equals("None"));
        }
        List<Span> rest = new ArrayList<>(step.arguments());
        while (isAsOf(entry) && !rest.isEmpty() && !TYPE.matcher(rest.get(0)).matches()) {
            rest.remove(0);
        }
        rest.removeIf(word -> word.isPair("[")
                || TYPE.matcher(word).matches()
                || FLAG.matcher(word).matches());
        return rest.isEmpty() ? Optional.empty() : Optional.of(rest.get(0).through(rest.get(rest.size() - 1)));
    }

    static Optional<Side> statedBuildSide(OperatorEntry join) {
        return words(join).stream()
                .map(Span::toString)
                .filter(word -> word.equals("BuildLeft") || word.equals("BuildRight"))
                .map(word -> word.equals("BuildLeft") ? Side.LEFT : Side.RIGHT)
                .findFirst();
    }

    /** Photon does not always say which side it builds. */
    private static Optional<Side> broadcastSide(ParseStep step) {
        for (Side side : List.of(Side.RIGHT, Side.LEFT)) {
            ParsedNode input = step.inputs().get(side == Side.LEFT ? 0 : 1);
            if (ExchangeParser.behind(input.node())
                    .filter(exchange -> !exchange.isShuffle())
                    .isPresent()) {
                return Optional.of(side);
            }
        }
        return Optional.empty();
    }

    /** The simple mode has a flag for it. The formatted one has it only in the mode of the broadcast. */
    private static boolean isNullAware(ParseStep step) {
        if (!step.entry().isFormatted()) {
            return step.arguments().stream()
                    .map(Span::toString)
                    .filter(word -> word.equals("true") || word.equals("false"))
                    .findFirst()
                    .equals(Optional.of("true"));
        }
        OperatorEntry build = step.entry().children.get(1);
        while (build.is(OperatorKind.WRAPPER) && !build.children.isEmpty()) {
            build = build.children.get(0);
        }
        return build.arguments().contains("),true)");
    }

    private static Join.Operand operand(ParseStep step, Side side, List<Expression> keys) {
        return new JoinOperand(keys, step.estimates().ofInput(step.entry(), side), Optional.empty());
    }
}
