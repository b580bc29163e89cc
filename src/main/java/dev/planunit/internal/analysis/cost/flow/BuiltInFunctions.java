package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.plan.Expression;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** What Spark's functions make of the values of their arguments, where that is more than a value for each combination. */
final class BuiltInFunctions {
    private static final Map<String, Integer> FIXED_WIDTHS = Map.of("md5", 32, "sha1", 40, "sha2", 64, "uuid", 36);

    private BuiltInFunctions() {}

    /** Refines the result that a function of which nothing is known would have. */
    static ColumnEstimate of(Expression call, List<ColumnEstimate> arguments, ColumnEstimate result, Flow input) {
        if (call.name().equals("spark_partition_id")) {
            return result.withKnownValues(input.stage.tasks()).withPlacingKeys(1);
        } else if (!call.isDeterministic() && arguments.stream().allMatch(argument -> argument.distinct() == 1)) {
            return random(call, result.withKnownValues(input.rows.likely()));
        } else if (arguments.isEmpty()) {
            return result;
        }
        return Periods.of(call, arguments, result)
                .orElseGet(() -> byName(call, arguments, NullShares.of(call, arguments, result, input)));
    }

    private static ColumnEstimate random(Expression call, ColumnEstimate unique) {
        ColumnType type = call.name().equals("uuid") ? ColumnType.TEXT : ColumnType.FLOAT;
        return unique.with(unique.origin().withRows(unique.distinct(), unique.distinct()))
                .from(new ColumnEstimate.Source(""))
                .withRun(1)
                .with(unique.size().as(type, FIXED_WIDTHS.getOrDefault(call.name(), 8)))
                .with(call.name().startsWith("rand") ? new Interval(0, 1) : Interval.UNKNOWN);
    }

    private static ColumnEstimate byName(Expression call, List<ColumnEstimate> arguments, ColumnEstimate result) {
        ColumnEstimate first = arguments.get(0);
        ColumnEstimate last = arguments.get(arguments.size() - 1);
        Interval left = first.range();
        Interval right = last.range();
        double constant = right.constant();
        return switch (call.name()) {
            case "+", "date_add", "dateadd" ->
                result.with(Interval.between(left.min() + right.min(), left.max() + right.max()));
            case "-", "date_sub", "datediff" ->
                result.with(Interval.between(left.min() - right.max(), left.max() - right.min()));
            case "*" -> result.with(Interval.between(left.min() * right.min(), left.max() * right.max()));
            case "/" -> result.with(divided(left, constant));
            case "div" -> wholeNumbers(result, divided(left, constant)).with(divided(left, constant));
            case "%", "pmod" ->
                result.with(result.values().atMost(Math.abs(constant)))
                        .with(Interval.between(0, Math.abs(constant) - 1));
            case "floor", "ceil" -> wholeNumbers(result, left);
            case "coalesce" -> result.withDistinct(Math.min(result.distinct(), first.distinct() + last.distinct()));
            case "if", "case" -> choice(arguments, result);
            case "char_padding" -> padded(result, first, constant);
            case "lower" -> result.with(first.frequencies().mapTexts(text -> text.toLowerCase(Locale.ROOT)));
            case "upper" -> result.with(first.frequencies().mapTexts(text -> text.toUpperCase(Locale.ROOT)));
            case "trim" ->
                arguments.size() == 1 ? result.with(first.frequencies().mapTexts(String::strip)) : result;
            case "substring", "left", "right" -> constant < first.width() ? cut(result, Math.max(1, constant)) : result;
            default -> {
                // What is picked out of a document or a text is a small part of it.
                boolean extracts = call.isCostly() && !call.name().startsWith("from_");
                yield size(call.name(), arguments, result.size())
                        .or(() -> CollectionFunctions.size(call, arguments))
                        .map(result::with)
                        .orElseGet(() ->
                                extracts ? partOf(result, Math.min(result.width(), ColumnType.TEXT.width)) : result);
            }
        };
    }

    /** The size of a function's result, if the function builds a text or a struct, or measures one. */
    private static Optional<ValueSize> size(String function, List<ColumnEstimate> arguments, ValueSize size) {
        ColumnEstimate first = arguments.get(0);
        Interval second = arguments.get(Math.min(1, arguments.size() - 1)).range();
        Interval last = arguments.get(arguments.size() - 1).range();
        double together = arguments.stream().mapToDouble(ColumnEstimate::width).sum();
        return Optional.ofNullable(
                switch (function) {
                    case "rpad", "lpad" ->
                        arguments.size() > 1 && second.isKnown() ? size.withWidth(Math.max(0, second.max())) : size;
                    case "repeat" -> size.withWidth(first.width() * (last.constant() > 0 ? last.constant() : 1));
                    case "concat" -> first.type() == ColumnType.COMPLEX ? null : size.as(ColumnType.TEXT, together);
                    case "concat_ws", "array_join" -> size.as(ColumnType.TEXT, together);
                    case "size", "length", "char_length", "hash" -> ValueSize.usual(ColumnType.INT);
                    case "xxhash64", "crc32" -> ValueSize.usual(ColumnType.BIGINT);

                    case "named_struct", "struct", "map", "to_json", "format_string" ->
                        size.as(ColumnType.COMPLEX, together);

                    default ->
                        FIXED_WIDTHS.containsKey(function)
                                ? size.as(ColumnType.TEXT, FIXED_WIDTHS.get(function))
                                : null;
                });
    }

    /** Spark pads a CHAR column, and the constants that it is compared with. */
    private static ColumnEstimate padded(ColumnEstimate result, ColumnEstimate text, double length) {
        if (!(length >= 0)) {
            return result;
        }
        return result.with(result.size().withWidth(length))
                .with(text.frequencies()
                        .mapTexts(value -> value + " ".repeat(Math.max(0, (int) length - value.length()))));
    }

    private static Interval divided(Interval range, double divisor) {
        return Interval.between(range.min() / divisor, range.max() / divisor);
    }

    private static ColumnEstimate wholeNumbers(ColumnEstimate result, Interval range) {
        return result.with(result.values().atMost(Math.ceil(range.length())));
    }

    /** Each character of a short piece of text is taken to have ten values. */
    private static ColumnEstimate cut(ColumnEstimate text, double length) {
        double most = Math.pow(10, length);
        return text.with(text.size().withWidth(length))
                .with(text.values()
                        .withCounts(
                                Math.min(text.distinct(), most),
                                Math.min(text.values().domain(), most)));
    }

    /** The statistics of a whole value do not hold for a part of it. */
    static ColumnEstimate partOf(ColumnEstimate whole, double width) {
        return whole.with(whole.size().withWidth(width))
                .with(Frequencies.UNKNOWN)
                .with(whole.values().withBasis(DistinctValues.Basis.GUESSED));
    }

    private static ColumnEstimate choice(List<ColumnEstimate> arguments, ColumnEstimate result) {
        ColumnType type = result.type();
        double values = 0;
        double mostValues = 0;
        double width = 0;
        boolean known = true;
        for (ColumnEstimate branch : branches(arguments)) {
            if (branch.nulls().share() < 1) {
                values += branch.distinct();
                known &= branch.isKnown();
                // The model has no type for a constant, so another branch's goes first.
                type = branch.distinct() > mostValues ? branch.type() : type;
                mostValues = Math.max(mostValues, branch.distinct());
                width = Math.max(width, branch.width());
            }
        }
        ColumnEstimate sized = result.with(result.size().as(type, width));
        return known ? sized.withKnownValues(values) : sized.withDistinct(Math.max(1, values));
    }

    /** The arguments of a choice are conditions and values in turn, and last the value for all other rows. */
    static List<ColumnEstimate> branches(List<ColumnEstimate> arguments) {
        return IntStream.range(0, arguments.size())
                .filter(i -> i % 2 == 1 || i == arguments.size() - 1)
                .mapToObj(arguments::get)
                .toList();
    }
}
