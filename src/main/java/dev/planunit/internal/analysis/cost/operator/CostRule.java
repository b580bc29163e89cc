package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.Flow;
import java.util.List;
import java.util.Optional;

/** Estimates one operator from its inputs. A rule is made for each operator, and is listed in {@link CostRules}. */
public interface CostRule {
    /** Returns the rows that the operator puts out. */
    Flow output();

    /** Adds its work and its other measures. */
    default void charge(Flow output, Charges charges) {}

    /** Returns the hazards that such an operator can have, whether or not they are over their limit. */
    default List<Hazard> hazards(Flow output) {
        return List.of();
    }

    /** Returns the share of its rows that it keeps, if only a guess tells that. */
    default Optional<Amount> guessedShare() {
        return Optional.empty();
    }
}
