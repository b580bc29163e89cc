package dev.planunit.assertion;

import dev.planunit.plan.Metric;
import dev.planunit.plan.Plan;

/**
 * Assertions on the plan that a query ended with, and on its metrics. It has no snapshot, because AQE's choices can
 * differ from run to run. A metric that Spark did not fill fails; it never counts as zero.
 */
public class ExecutedPlanAssert extends AbstractPlanAssert<ExecutedPlanAssert, Plan> {

    public ExecutedPlanAssert(Plan plan) {
        super(plan, ExecutedPlanAssert.class);
    }

    /**
     * AQE made this change somewhere.
     *
     * <pre>{@code assertThatPlan(df).afterExecution().hasAdaptation(SKEW_SPLIT);}</pre>
     */
    public ExecutedPlanAssert hasAdaptation(Adaptation adaptation) {
        return verify(actual, AdaptationChecks.hasAdaptation(actual, Arguments.present(adaptation, "adaptation")));
    }

    /**
     * AQE made this change nowhere.
     *
     * <pre>{@code assertThatPlan(df).afterExecution().hasNoAdaptation(JOIN_CONVERTED);}</pre>
     */
    public ExecutedPlanAssert hasNoAdaptation(Adaptation adaptation) {
        return verify(actual, AdaptationChecks.hasNoAdaptation(actual, Arguments.present(adaptation, "adaptation")));
    }

    /**
     * The query put out exactly this many rows.
     *
     * <pre>{@code assertThatPlan(df).afterExecution().returnsRows(12);}</pre>
     */
    public ExecutedPlanAssert returnsRows(long count) {
        return verify(actual, MetricChecks.returnsRows(actual, Arguments.count(count)));
    }

    /**
     * No join put out more than this multiple of the rows of its larger input.
     *
     * <pre>{@code assertThatPlan(df).afterExecution().hasJoinBlowUpOfAtMost(1.5);}</pre>
     */
    public ExecutedPlanAssert hasJoinBlowUpOfAtMost(double factor) {
        return verify(actual, MetricChecks.hasJoinBlowUpOfAtMost(actual, Arguments.factor(factor)));
    }

    /**
     * No shuffle's largest partition is more than this multiple of its median one.
     *
     * <pre>{@code assertThatPlan(df).afterExecution().hasSkewOfAtMost(5);}</pre>
     */
    public ExecutedPlanAssert hasSkewOfAtMost(double factor) {
        return verify(actual, MetricChecks.hasSkewOfAtMost(actual, Arguments.factor(factor)));
    }

    /**
     * The metric, summed over the operators that record it, is at most this.
     *
     * <pre>{@code assertThatPlan(df).afterExecution().hasTotalOfAtMost(SPILL_BYTES, 0);}</pre>
     */
    public ExecutedPlanAssert hasTotalOfAtMost(Metric metric, long limit) {
        return verify(
                actual,
                MetricChecks.hasTotalOfAtMost(actual, Arguments.present(metric, "metric"), Arguments.count(limit)));
    }

    /**
     * The same for a metric in bytes.
     *
     * <pre>{@code assertThatPlan(df).afterExecution().hasTotalOfAtMost(SHUFFLE_BYTES, "10 MB");}</pre>
     */
    public ExecutedPlanAssert hasTotalOfAtMost(Metric metric, String size) {
        return hasTotalOfAtMost(metric, bytes(metric, size));
    }

    /**
     * The metric is at most this for each operator that records it.
     *
     * <pre>{@code assertThatPlan(df).afterExecution().hasPerOperatorAtMost(OUTPUT_ROWS, 10_000);}</pre>
     */
    public ExecutedPlanAssert hasPerOperatorAtMost(Metric metric, long limit) {
        return verify(
                actual,
                MetricChecks.hasPerOperatorAtMost(actual, Arguments.present(metric, "metric"), Arguments.count(limit)));
    }

    /**
     * The same for a metric in bytes.
     *
     * <pre>{@code assertThatPlan(df).afterExecution().hasPerOperatorAtMost(BROADCAST_BYTES, "100 MB");}</pre>
     */
    public ExecutedPlanAssert hasPerOperatorAtMost(Metric metric, String size) {
        return hasPerOperatorAtMost(metric, bytes(metric, size));
    }

    private static long bytes(Metric metric, String size) {
        if (!MetricChecks.isSize(Arguments.present(metric, "metric"))) {
            throw new IllegalArgumentException(metric + " is not a size: give its limit as a number");
        }
        return Arguments.size(size);
    }
}
