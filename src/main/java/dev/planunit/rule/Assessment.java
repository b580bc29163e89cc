package dev.planunit.rule;

import java.util.List;
import java.util.Map;

/**
 * What a {@link RuleSet} made of one plan.
 *
 * @param violations those that no waiver covers
 * @param waived those that one does
 * @param skipped the rules that could not apply to the plan, or not to all of it, and so have not passed
 * @param userRules for the id of each rule that is not from the catalogue, whether it selected any operator
 */
public record Assessment(
        List<Violation> violations, List<Waived> waived, List<Skipped> skipped, Map<String, Boolean> userRules) {
    public Assessment {
        violations = List.copyOf(violations);
        waived = List.copyOf(waived);
        skipped = List.copyOf(skipped);
        userRules = Map.copyOf(userRules);
    }

    /**
     * A violation that a waiver covers.
     *
     * @param violation what the rule found
     * @param reason the waiver's reason
     */
    public record Waived(Violation violation, String reason) {}

    /**
     * A rule that could not apply.
     *
     * @param ruleId the rule
     * @param reason a clause, such as {@code the query has not run}
     * @param required whether a check must fail on this: the user wrote or picked the rule, or the plan has an
     *     unknown operator that may be the shuffle, join or scan that the rule looks for
     */
    public record Skipped(String ruleId, String reason, boolean required) {}
}
