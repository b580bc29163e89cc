package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.ExpressionWork;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.JoinKeys;
import dev.planunit.internal.analysis.cost.flow.Selectivity;
import dev.planunit.internal.model.PlanWalk;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Node;
import dev.planunit.plan.Subquery;
import java.util.List;
import java.util.Optional;

/** The rows that a filter keeps, and the work of testing them. */
final class FilterCostRule implements CostRule {
    private final Filter filter;
    private final OperatorInputs inputs;
    private final List<Expression> conditions;
    private final Flow tested;
    private final Selectivity ofAll;

    FilterCostRule(Filter filter, OperatorInputs inputs) {
        this.filter = filter;
        this.inputs = inputs;
        conditions = filter.condition().conjuncts();
        tested = inputs.withSubqueryValue(inputs.first());
        ofAll = Selectivity.of(conditions, tested);
    }

    @Override
    public Optional<Amount> guessedShare() {
        return ofAll.isGuess() ? Optional.of(ofAll.share()) : Optional.empty();
    }

    @Override
    public Flow output() {
        Flow kept = ofAll.isGuess() && !inputs.trustsGuesses()
                ? mostKept()
                : ofAll.applied(tested.rows.times(ofAll.share()));
        if (filter.condition().contains(Expression.Kind.RUNTIME_FILTER)) {
            kept = withBloomFilters(kept);
        }
        return kept.withRows(inputs.rows(kept.rows));
    }

    /** Each condition whose share is a guess keeps as many rows as the declarations allow. */
    private Flow mostKept() {
        List<Expression> declared = conditions.stream()
                .filter(condition -> !Selectivity.of(List.of(condition), tested).isGuess())
                .toList();
        Selectivity known = Selectivity.of(declared, tested);
        return known.applied(tested.rows.times(known.share().min(Amount.of(ofAll.ceiling()))));
    }

    private Flow withBloomFilters(Flow input) {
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
                Flow other = inputs.flowOf(builder.children().get(0));
                JoinKeys keys = new JoinKeys(tests.get(i).children(), kept, otherKeys, other);
                boolean counts = inputs.trustsGuesses() || keys.guessedShare().isEmpty();
                kept = otherKeys.size() == 1 && counts ? keys.prefiltered() : kept;
            }
        }
        return kept;
    }

    /** A row that fails one condition is spared the others, which matters only where those are costly. */
    @Override
    public void charge(Flow output, Charges charges) {
        Flow input = inputs.first();
        Amount reaching = input.rows;
        double nanos = 0;
        for (Expression condition : conditions) {
            nanos += ExpressionWork.of(condition, input);
            if (!filter.costlyCalls().isEmpty()) {
                charges.add(reaching, nanos);
                nanos = 0;
                reaching =
                        reaching.times(Selectivity.of(List.of(condition), input).share());
            }
        }
        charges.add(reaching, nanos);
    }
}
