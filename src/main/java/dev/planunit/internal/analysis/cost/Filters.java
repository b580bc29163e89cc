package dev.planunit.internal.analysis.cost;

import dev.planunit.internal.model.PlanWalk;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Node;
import dev.planunit.plan.Subquery;
import java.util.List;

/** The rows that a filter keeps, and the work of testing them. */
final class Filters {
    private Filters() {}

    static Flow estimate(Filter filter, Tally tally) {
        Flow input = tally.input();
        List<Expression> conditions = filter.condition().conjuncts();
        Flow tested = filter.subqueries().isEmpty() ? input : tally.withSubqueryValue(input);
        Selectivity selectivity = Selectivity.of(conditions, tested);
        if (selectivity.isGuess() && !tally.trustsGuess()) {
            List<Expression> declared = conditions.stream()
                    .filter(condition ->
                            !Selectivity.of(List.of(condition), tested).isGuess())
                    .toList();
            selectivity = Selectivity.of(declared, tested);
        }
        Flow kept = selectivity.applied(input.rows.times(selectivity.share()));
        if (filter.condition().contains(Expression.Kind.RUNTIME_FILTER)) {
            kept = withBloomFilters(filter, conditions, kept, tally);
        }
        // A row that fails one condition is spared the others, which matters only where those are costly.
        Amount reaching = input.rows;
        double nanos = 0;
        for (Expression condition : conditions) {
            nanos += ExpressionWork.of(condition, input);
            if (!filter.costlyCalls().isEmpty()) {
                tally.charge(reaching, nanos);
                nanos = 0;
                reaching =
                        reaching.times(Selectivity.of(List.of(condition), input).share());
            }
        }
        tally.charge(reaching, nanos);
        return kept.withRows(tally.rows(kept.rows));
    }

    private static Flow withBloomFilters(Filter filter, List<Expression> conditions, Flow input, Tally tally) {
        List<Subquery> builders = filter.subqueries().stream()
                .filter(subquery -> subquery.kind() == Subquery.Kind.RUNTIME_FILTER)
                .toList();
        List<Expression> tests = conditions.stream()
                .filter(condition -> condition.kind() == Expression.Kind.RUNTIME_FILTER)
                .toList();
        Flow kept = input;
        for (int i = 0; i < Math.min(builders.size(), tests.size()); i++) {
            Node below = builders.get(i);
            while (!(below instanceof Aggregate step && step.step() == Aggregate.Step.PARTIAL)
                    && !PlanWalk.inputs(below).isEmpty()) {
                below = PlanWalk.inputs(below).get(0);
            }
            if (below instanceof Aggregate builder && tests.get(i).children().size() == 1) {
                List<Expression> otherKeys = builder.functions().get(0).references();
                Flow other = tally.flowOf(builder.children().get(0));
                kept = otherKeys.size() == 1
                        ? new JoinKeys(tests.get(i).children(), kept, otherKeys, other).prefiltered()
                        : kept;
            }
        }
        return kept;
    }
}
