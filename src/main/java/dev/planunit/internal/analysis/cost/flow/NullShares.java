package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.internal.analysis.cost.flow.ColumnEstimate.Nulls;
import dev.planunit.plan.Expression;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;

/** In what share of the rows a call gives null, or one value in its place. Either way those rows hash to one task. */
final class NullShares {
    private static final Set<String> TAKE_NULLS =
            Set.of("hash", "xxhash64", "concat_ws", "struct", "named_struct", "array", "greatest", "least");

    private NullShares() {}

    /** Refines the nulls of the call's argument with the most values. */
    static Nulls of(Expression call, List<ColumnEstimate> arguments, Nulls main, Flow input) {
        List<Nulls> variables = arguments.stream()
                .filter(argument -> argument.distinct() > 1)
                .map(ColumnEstimate::nulls)
                .toList();
        if (call.name().equals("coalesce")) {
            double allNull = product(
                    arguments.stream().mapToDouble(argument -> argument.nulls().share()));
            double variablesNull = product(variables.stream().mapToDouble(Nulls::share));
            double replaced = arguments.get(0).distinct() > 1 ? Math.max(0, variablesNull - allNull) : 0;
            return new Nulls(allNull, main.isKnown(), replaced);
        } else if (call.name().equals("if") || call.name().equals("case")) {
            return choice(call, arguments, main, input);
        } else if (TAKE_NULLS.contains(call.name())) {
            return new Nulls(
                    0,
                    main.isKnown(),
                    variables.isEmpty() ? 0 : product(variables.stream().mapToDouble(Nulls::sameKeyShare)));
        }
        Nulls result = main;
        for (Nulls variable : variables) {
            Nulls most = variable.isKnown() && variable.share() > result.share() ? variable : result;
            result = most.withDefaultShare(Math.min(result.defaultShare(), variable.defaultShare()));
        }
        return result;
    }

    private static double product(DoubleStream shares) {
        return shares.reduce(1, (one, other) -> one * other);
    }

    /** Which rows take which branch is unknown, except for the nulls that the first condition picks out. */
    private static Nulls choice(Expression call, List<ColumnEstimate> arguments, Nulls main, Flow input) {
        Nulls fewest = main.withShare(1, main.isKnown());
        for (ColumnEstimate branch : BuiltInFunctions.branches(arguments)) {
            fewest = branch.nulls().share() < fewest.share() ? branch.nulls() : fewest;
        }
        Expression test = call.children().get(0);
        boolean replacesNulls =
                switch (test.kind()) {
                    case IS_NULL -> arguments.get(1).distinct() == 1;
                    case IS_NOT_NULL ->
                        arguments.size() == 3 && arguments.get(2).distinct() == 1;
                    default -> false;
                };
        if (!replacesNulls) {
            return fewest.withDefaultShare(0);
        }
        Nulls tested = ComputedColumns.of(test.children().get(0), input).nulls();
        return fewest.withDefaultShare(tested.isKnown() ? Math.max(0, tested.share() - fewest.share()) : 0);
    }
}
