package dev.planunit.internal.rules;

import dev.planunit.internal.analysis.cost.PlanCost;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import java.util.Optional;
import java.util.function.Predicate;

/** What the rules on declared sizes share. */
public final class HazardFindings {
    private HazardFindings() {}

    /** The node's hazard of such a kind, if it is over its limit. */
    public static Optional<Hazard> at(Plan plan, Node node, Predicate<Hazard.Kind> kind) {
        return PlanCost.of(plan).hazards(node).stream()
                .filter(hazard -> kind.test(hazard.kind()))
                .findFirst();
    }

    /** Notes that the rule has not applied if the node's cost is not production's, and tells whether it is. */
    public static boolean needsSizes(Inspection inspection, Node node, String what) {
        boolean declared = inspection.sizes().isDeclared(node);
        if (!declared) {
            inspection.cannotApply("the size of " + what + " is not declared");
        }
        return declared;
    }

    public static Explanation explain(Hazard hazard) {
        return Explanation.because(hazard.description())
                .note(hazard.isSure() ? "" : hazard.amount().howToNarrow());
    }
}
