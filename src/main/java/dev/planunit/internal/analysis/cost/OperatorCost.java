package dev.planunit.internal.analysis.cost;

import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.Flow;
import java.util.List;
import java.util.Map;

/**
 * What one operator puts out, and what it costs without the operators below it. One that does not run costs nothing.
 *
 * @param flow the rows that it puts out
 * @param measures only those that apply to it
 * @param possibleHazards the hazards that such an operator can have, whether or not they are over their limit
 */
public record OperatorCost(Flow flow, Map<Measure, Amount> measures, List<Hazard> possibleHazards) {
    public Amount rows() {
        return flow.rows;
    }

    /** The size of its rows in memory. */
    public Amount bytes() {
        return flow.bytes();
    }

    public Amount get(Measure measure) {
        return measures.getOrDefault(measure, Amount.ZERO);
    }

    public Amount work() {
        return get(Measure.WORK);
    }
}
