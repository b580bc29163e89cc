package dev.planunit.internal.rules;

import dev.planunit.internal.analysis.cost.PlanCost;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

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

    /** The plan's hazards of a kind that none of these rules reports, at their operator or at the one that it serves. */
    public static List<Hazard> unreported(
            Inspection inspection, Predicate<Hazard.Kind> kind, List<RuleDefinition> rules) {
        Plan plan = inspection.plan();
        List<Hazard> hazards = PlanCost.of(plan).hazards().stream()
                .filter(hazard -> kind.test(hazard.kind()))
                .toList();
        if (hazards.isEmpty()) {
            return hazards;
        }
        Set<Node> reported = rules.stream()
                .flatMap(rule -> inspection.findingsOf(rule).stream())
                .map(Inspection.Found::node)
                .collect(Collectors.toSet());
        return hazards.stream()
                .filter(hazard -> !reported.contains(hazard.node()) && !reported.contains(served(plan, hazard.node())))
                .toList();
    }

    /** The operator that needs an exchange; any other node stands for itself. */
    public static Node served(Plan plan, Node node) {
        return node instanceof Exchange exchange ? plan.causeOf(exchange).node().orElse(node) : node;
    }

    /** Reports a hazard, also in a step that a table's format has added. An empty advice leaves the rule's own. */
    public static void report(Inspection inspection, Hazard hazard, String message, String advice) {
        inspection.reportAnywhere(
                hazard.node(), "", message, () -> explain(hazard).advice(advice));
    }

    public static Explanation explain(Hazard hazard) {
        return Explanation.because(hazard.description())
                .note(hazard.isSure() ? "" : hazard.amount().howToNarrow());
    }
}
