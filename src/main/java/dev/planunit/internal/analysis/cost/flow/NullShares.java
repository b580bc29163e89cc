package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.internal.analysis.cost.flow.ColumnEstimate.Nulls;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.expression.Expr;
import dev.planunit.plan.Expression;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** In what share of the rows a call gives null, or one value in its place. Either way those rows hash to one task. */
final class NullShares {
    private static final Set<String> TAKE_NULLS =
            Set.of("hash", "xxhash64", "concat_ws", "struct", "named_struct", "array", "greatest", "least");

    private NullShares() {}

    /** Refines a result that has the nulls of the call's argument with the most values. */
    static ColumnEstimate of(Expression call, List<ColumnEstimate> arguments, ColumnEstimate result, Flow input) {
        List<ColumnEstimate> variables =
                arguments.stream().filter(argument -> argument.distinct() > 1).toList();
        if (call.name().equals("coalesce")) {
            return coalesce(call, arguments, variables, result);
        } else if (call.name().equals("if") || call.name().equals("case")) {
            return choice(call, arguments, result, input);
        } else if (TAKE_NULLS.contains(call.name())) {
            double allNull = variables.isEmpty() ? 0 : product(variables, NullShares::knownNulls);
            return result.with(new Nulls(0, result.nulls().isKnown()))
                    .with(result.frequencies()
                            .withStandIn(Frequencies.hiddenValue(-1), allNull)
                            .hidden());
        }
        Nulls most = result.nulls();
        for (ColumnEstimate variable : variables) {
            most = knownNulls(variable) > most.share() ? variable.nulls() : most;
        }
        return result.with(most);
    }

    private static double knownNulls(ColumnEstimate column) {
        return column.nulls().isKnown() ? column.nulls().share() : 0;
    }

    private static double product(List<ColumnEstimate> columns, ToDoubleFunction<ColumnEstimate> share) {
        return columns.stream().mapToDouble(share).reduce(1, (one, other) -> one * other);
    }

    private static ColumnEstimate coalesce(
            Expression call, List<ColumnEstimate> arguments, List<ColumnEstimate> variables, ColumnEstimate result) {
        double allNull = product(arguments, argument -> argument.nulls().share());
        ColumnEstimate filled = result.with(new Nulls(allNull, result.nulls().isKnown()));
        ColumnEstimate first = arguments.get(0);
        if (first.distinct() <= 1 || allNull == 1) {
            return filled;
        }
        double replaced = product(variables, variable -> variable.nulls().share()) - allNull;
        Value standIn = Expr.value(call.children().get(arguments.size() - 1));
        Frequencies own = variables.size() == 1 ? first.frequencies() : result.frequencies();
        return filled.with(own.withStandIn(standIn, Math.max(0, replaced) / (1 - allNull)));
    }

    /** Which rows take which branch is unknown, except for the nulls that the first condition picks out. */
    private static ColumnEstimate choice(
            Expression call, List<ColumnEstimate> arguments, ColumnEstimate result, Flow input) {
        Nulls fewest = new Nulls(1, result.nulls().isKnown());
        for (ColumnEstimate branch : BuiltInFunctions.branches(arguments)) {
            fewest = branch.nulls().share() < fewest.share() ? branch.nulls() : fewest;
        }
        ColumnEstimate chosen = result.with(fewest).with(Frequencies.UNKNOWN);
        Expression test = call.children().get(0);
        int standIn =
                switch (test.kind()) {
                    case IS_NULL -> 1;
                    case IS_NOT_NULL -> arguments.size() == 3 ? 2 : 0;
                    default -> 0;
                };
        if (standIn == 0 || arguments.get(standIn).distinct() != 1) {
            return chosen;
        }
        double replaced = knownNulls(ComputedColumns.of(test.children().get(0), input)) - fewest.share();
        return chosen.with(
                Frequencies.UNKNOWN.withStandIn(Expr.value(call.children().get(standIn)), Math.max(0, replaced)));
    }
}
