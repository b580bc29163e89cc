package dev.planunit.rule;

import dev.planunit.plan.Exchange;
import dev.planunit.plan.Join;
import dev.planunit.plan.Node;
import dev.planunit.plan.Scan;

/**
 * The catalogue, and the first word of your own rules.
 *
 * <pre>{@code
 * assertThatPlan(df).compliesWith(PlanRules.recommended()
 *     .and(scans().that(arePartitioned()).should(prunePartitions()).because("the lake is large")));
 * }</pre>
 */
public final class PlanRules {
    private PlanRules() {}

    /** The rules against what is almost always a mistake. */
    public static RuleSet recommended() {
        return Catalogue.RECOMMENDED;
    }

    /** The recommended rules, and those against what is costly but may be intended. */
    public static RuleSet all() {
        return Catalogue.ALL;
    }

    /** The catalogue's rule with this id. A check fails if a rule that was picked like this cannot apply. */
    public static Rule rule(String id) {
        return all().rule(id);
    }

    public static Selection<Scan> scans() {
        return Selection.of(Scan.class, "scans", scan -> true);
    }

    public static Selection<Join> joins() {
        return Selection.of(Join.class, "joins", join -> true);
    }

    /** The exchanges other than broadcasts. */
    public static Selection<Exchange> shuffles() {
        return Selection.of(Exchange.class, "shuffles", Exchange::isShuffle);
    }

    /** The operators of any kind, such as {@code Window.class}; {@code Node.class} selects all. */
    public static <N extends Node> Selection<N> operators(Class<N> kind) {
        String noun = kind == Node.class ? "operators" : kind.getSimpleName() + " operators";
        return Selection.of(kind, noun, node -> true);
    }
}
