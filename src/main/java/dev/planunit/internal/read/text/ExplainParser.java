package dev.planunit.internal.read.text;

import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.plan.PhysicalPlan;
import dev.planunit.internal.read.text.operator.PlanBuilder;
import dev.planunit.internal.read.text.syntax.Advice;
import dev.planunit.internal.read.text.syntax.PlanText;
import dev.planunit.internal.read.text.syntax.UnreadableText;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext.Stage;
import java.util.Map;
import java.util.Objects;

/** Reads the physical plan from the output of {@code explain}, in the simple, extended, formatted or cost mode. */
public final class ExplainParser {
    private ExplainParser() {}

    public static Plan parse(String text) {
        return parse(text, "the plan text");
    }

    /**
     * The text's final plan if it has one, with the initial one in its context.
     *
     * @param origin names the text in errors, such as a file name
     * @throws IllegalArgumentException with the line, if the text is no whole plan
     */
    public static Plan parse(String text, String origin) {
        return parse(text, origin, Map.of());
    }

    /** The same with the session's settings, which tell whether a reader uses the filters that the text lists. */
    public static Plan parse(String text, String origin, Map<String, String> settings) {
        Objects.requireNonNull(text, "The plan text must not be null");
        try {
            PlanText parts = new PlanText(text, settings);
            return plan(parts, parts.hasProgressed());
        } catch (UnreadableText e) {
            throw new IllegalArgumentException("Cannot read " + origin + ", " + e.getMessage(), e);
        }
    }

    private static Plan plan(PlanText text, boolean latest) {
        Stage stage = latest && text.isFinal() ? Stage.FINAL : text.isAdaptive() ? Stage.INITIAL : Stage.STATIC;
        QueryFacts context = new QueryFacts(
                stage,
                Map.of(),
                Fact.unknown(Advice.neverShown("the tables that Spark found no need to scan")),
                Fact.unknown(Advice.neverShown("hints")),
                Fact.unknown(Advice.neverShown("the size of the analyzed plan")),
                Fact.unknown(Advice.neverShown("the analyzed expressions")),
                Fact.unknown(Advice.neverShown("the generated code")),
                latest
                        ? Fact.lazy(() -> initial(text))
                        : Fact.unknown("the text holds no final plan, so this is the initial one"),
                stage == Stage.FINAL
                        ? Fact.lazy(() -> Fact.of(plan(text, true)))
                        : Fact.unknown(
                                "the text holds no final plan; explain the query after it has run, or copy its plan from the Spark UI"),
                false);
        return new PhysicalPlan(new PlanBuilder(text, latest, stage == Stage.INITIAL, false).build(text.root), context);
    }

    private static Fact<Plan> initial(PlanText text) {
        try {
            return Fact.of(plan(text, false));
        } catch (UnreadableText e) {
            return Fact.unknown("at " + e.getMessage());
        }
    }
}
