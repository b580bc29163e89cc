package dev.planunit;

import dev.planunit.assertion.JobAssert;
import dev.planunit.assertion.PlanAssert;
import dev.planunit.internal.spark.read.PlanReader;
import dev.planunit.internal.spark.read.Run;
import dev.planunit.plan.Plan;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.execution.QueryExecution;
import org.assertj.core.api.AbstractSoftAssertions;

/**
 * Assertions on query plans that collect their failures and report them together.
 *
 * <pre>{@code
 * SoftPlanAssertions.assertSoftly(softly -> {
 *     softly.assertThatPlan(df).hasShuffleCount(1).usesJoin(BROADCAST_HASH);
 *     softly.assertThatPlan(df).scan("orders").hasPartitionFilter("event_date");
 * });
 * }</pre>
 */
public class SoftPlanAssertions extends AbstractSoftAssertions {

    /** Runs the checks, then fails with all that did not hold. */
    public static void assertSoftly(Consumer<SoftPlanAssertions> checks) {
        SoftPlanAssertions softly = new SoftPlanAssertions();
        checks.accept(softly);
        softly.assertAll();
    }

    /** See {@link PlanAssertions#assertThatPlan(Dataset)}. */
    public PlanAssert assertThatPlan(Dataset<?> dataset) {
        return assertThatPlan(Plans.of(dataset));
    }

    /** See {@link PlanAssertions#assertThatPlan(QueryExecution)}. */
    public PlanAssert assertThatPlan(QueryExecution execution) {
        return assertThatPlan(PlanReader.read(execution, Run.ON_REQUEST));
    }

    /** See {@link PlanAssertions#assertThatPlan(Plan)}. */
    public PlanAssert assertThatPlan(Plan plan) {
        if (plan == null) {
            throw new IllegalArgumentException("The plan must not be null");
        }
        return proxy(PlanAssert.class, Plan.class, plan);
    }

    /** See {@link PlanAssertions#assertThatJob}. */
    @SuppressWarnings("unchecked") // A class literal has no type arguments.
    public JobAssert assertThatJob(List<Plan> plans) {
        return proxy(JobAssert.class, (Class<List<Plan>>) (Class<?>) List.class, List.copyOf(plans));
    }
}
