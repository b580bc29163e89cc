package dev.planunit.assertion;

import dev.planunit.plan.Fact;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext;
import java.util.Optional;

/** Assertions on the plan that Spark would start to run. They run no query, except for {@link #afterExecution()}. */
public class PlanAssert extends AbstractPlanAssert<PlanAssert, Plan> {

    public PlanAssert(Plan plan) {
        super(plan, PlanAssert.class);
    }

    /**
     * Runs the query, unless it has run, and goes to the final plan with its metrics. No rows are collected to the
     * driver.
     *
     * <pre>{@code assertThatPlan(df).afterExecution().hasTotalOfAtMost(SPILL_BYTES, 0);}</pre>
     */
    public final ExecutedPlanAssert afterExecution() {
        hasExecutedPlan();
        return navigate(new ExecutedPlanAssert(executed().orElse(actual)));
    }

    /** The check behind {@link #afterExecution()}, apart from it so that soft assertions can collect its failure. */
    protected PlanAssert hasExecutedPlan() {
        return verify(actual, new Expectation("the plan after a run").given(executed(), plan -> Optional.empty()));
    }

    private Fact<Plan> executed() {
        PlanContext context = actual.context();
        return context.stage() == PlanContext.Stage.EXECUTED || context.stage() == PlanContext.Stage.FINAL
                ? Fact.of(actual)
                : context.executed();
    }
}
