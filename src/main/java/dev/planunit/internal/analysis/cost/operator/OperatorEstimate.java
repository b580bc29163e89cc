package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.ExpressionWork;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.Flow;
import java.util.List;
import java.util.Optional;

/** What its rule has found for one operator, before it is known how much of its output is asked for. */
public record OperatorEstimate(
        Flow flow, Charges charges, List<Hazard> possibleHazards, Optional<Amount> guessedShare) {
    public static OperatorEstimate of(OperatorInputs inputs) {
        CostRule rule = CostRules.of(inputs);
        Flow output = rule.output();
        Charges charges = new Charges();
        rule.charge(output, charges);
        charges.measures.computeIfPresent(
                Measure.WORK, (measure, work) -> work.times(ExpressionWork.doubt(inputs.node())));
        return new OperatorEstimate(output, charges, rule.hazards(output), rule.guessedShare());
    }
}
