package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.plan.Expression;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** How many elements the functions on arrays and maps give, and how large those are. */
public final class CollectionFunctions {
    private static final Set<String> TAKE_LAMBDA = Set.of(
            "transform",
            "filter",
            "exists",
            "forall",
            "aggregate",
            "reduce",
            "zip_with",
            "array_sort",
            "map_filter",
            "map_zip_with",
            "transform_keys",
            "transform_values");
    private static final Set<String> ADD = Set.of("+", "date_add", "dateadd", "timeadd", "timestampaddinterval");
    private static final Set<String> SUBTRACT = Set.of("-", "date_sub");

    private CollectionFunctions() {}

    /** Whether the call evaluates its other arguments once for each element of the first. */
    public static boolean takesLambda(Expression call) {
        return call.kind() == Expression.Kind.FUNCTION
                && call.children().size() > 1
                && TAKE_LAMBDA.contains(call.name());
    }

    static boolean isElement(Expression value) {
        return value.children().isEmpty() && value.name().equals("element");
    }

    /** The number of a collection's elements, known or guessed. */
    public static double elements(ColumnEstimate collection) {
        return collection.size().elements().orElse(DeclaredColumns.USUAL_ELEMENTS);
    }

    /** The rows as a lambda on the collection sees them. The model does not know the type of an element. */
    public static Flow insideLambda(ColumnEstimate collection, Flow input) {
        ColumnEstimate element = ColumnEstimate.unknown(ColumnType.TEXT, input.rows.likely());
        return input.withElement(element.with(element.size().withWidth(elementWidth(collection))));
    }

    private static double elementWidth(ColumnEstimate collection) {
        return collection.width() / Math.max(1, elements(collection));
    }

    /** Refines the result of a call that takes a lambda. */
    static ColumnEstimate withLambda(Expression call, ColumnEstimate collection, ColumnEstimate result, Flow input) {
        if (!call.name().equals("transform")) {
            return result.with(collection.size());
        }
        ColumnEstimate element = ComputedColumns.of(call.children().get(1), insideLambda(collection, input));
        return result.with(collection.size().withWidth(elements(collection) * element.width()));
    }

    /** The size of the call's result, if it builds a collection or picks from one. */
    static Optional<ValueSize> size(Expression call, List<ColumnEstimate> arguments) {
        ColumnEstimate first = arguments.get(0);
        Interval last = arguments.get(arguments.size() - 1).range();
        double together = arguments.stream().mapToDouble(ColumnEstimate::width).sum();
        return Optional.ofNullable(
                switch (call.name()) {
                    case "array" -> collection(arguments.size(), together / arguments.size());
                    case "sequence" -> collection(1 + Math.abs(steps(call, arguments)), first.width());
                    case "array_repeat" -> collection(Math.max(0, (last.min() + last.max()) / 2), first.width());
                    case "slice" ->
                        last.constant() < elements(first)
                                ? collection(Math.max(0, last.constant()), elementWidth(first))
                                : first.size();
                    case "concat", "array_union" -> {
                        double elements = arguments.stream()
                                .mapToDouble(
                                        argument -> argument.size().elements().orElse(Double.NaN))
                                .sum();
                        yield first.size().withWidth(together).withElements(elements);
                    }
                    case "sort_array",
                            "array_distinct",
                            "reverse",
                            "shuffle",
                            "array_compact",
                            "array_remove",
                            "array_except",
                            "array_intersect",
                            "map_entries",
                            "map_keys",
                            "map_values" -> first.size();
                    case "element_at",
                            "try_element_at",
                            "get",
                            "getarrayitem",
                            "getmapvalue",
                            "array_max",
                            "array_min" ->
                        first.size().as(ColumnType.TEXT, elementWidth(first)).withElements(Double.NaN);
                    default -> null;
                });
    }

    /** A number of elements that is not a number stands for an unknown one. */
    private static ValueSize collection(double elements, double elementWidth) {
        double width = elementWidth * (Double.isFinite(elements) ? elements : DeclaredColumns.USUAL_ELEMENTS);
        return ValueSize.usual(ColumnType.COMPLEX).withWidth(width).withElements(elements);
    }

    /** How many steps lead from a sequence's start to its end. */
    private static double steps(Expression sequence, List<ColumnEstimate> arguments) {
        Expression start = sequence.children().get(0);
        Expression end = sequence.children().get(1);
        Interval starts = arguments.get(0).range();
        Interval ends = arguments.get(1).range();
        double distance = base(start).equals(base(end))
                ? offset(end) - offset(start)
                : (ends.min() + ends.max() - starts.min() - starts.max()) / 2;
        return distance
                / (arguments.size() > 2 ? Periods.amount(sequence.children().get(2)) : 1);
    }

    /** The value to which the expression adds a constant, or else the expression. */
    private static Expression base(Expression value) {
        if (value.kind() == Expression.Kind.CAST || sign(value) != 0) {
            return base(value.children().get(0));
        }
        return value;
    }

    private static double offset(Expression value) {
        if (value.kind() == Expression.Kind.CAST) {
            return offset(value.children().get(0));
        }
        return sign(value) == 0
                ? 0
                : offset(value.children().get(0))
                        + sign(value) * Periods.amount(value.children().get(1));
    }

    /** 1 for a call that adds a constant, -1 for one that subtracts it, and otherwise 0. */
    private static int sign(Expression call) {
        if (call.children().size() != 2 || call.children().get(1).kind() != Expression.Kind.LITERAL) {
            return 0;
        } else if (SUBTRACT.contains(call.name())) {
            return -1;
        }
        return ADD.contains(call.name()) ? 1 : 0;
    }
}
