package dev.planunit;

import dev.planunit.assertion.JobAssert;
import dev.planunit.assertion.PlanAssert;
import dev.planunit.internal.spark.read.PlanReader;
import dev.planunit.internal.spark.read.Run;
import dev.planunit.plan.Plan;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.execution.QueryExecution;

/**
 * The entry point for assertions on query plans.
 *
 * <pre>{@code
 * import static dev.planunit.PlanAssertions.assertThatPlan;
 *
 * assertThatPlan(df).hasNoExchange(SinglePartition).usesJoin(BROADCAST_HASH)
 *     .scan("orders").hasPartitionFilter("event_date");
 * }</pre>
 */
public final class PlanAssertions {
    private PlanAssertions() {}

    /** Asserts on the plan that Spark would start to run for the Dataset. It runs no query. */
    public static PlanAssert assertThatPlan(Dataset<?> dataset) {
        return assertThatPlan(Plans.of(dataset));
    }

    /** Asserts on the plan of a query execution, such as one that a listener received. */
    public static PlanAssert assertThatPlan(QueryExecution execution) {
        return assertThatPlan(PlanReader.read(execution, Run.ON_REQUEST));
    }

    /** Asserts on a plan from {@link Plans}. */
    public static PlanAssert assertThatPlan(Plan plan) {
        return new PlanAssert(plan);
    }

    /** Asserts on the plans of a job, from {@link Plans#capture} or {@link Plans#dryRun}. */
    public static JobAssert assertThatJob(List<Plan> plans) {
        return new JobAssert(plans);
    }
}
