package dev.planunit.job;

import static dev.planunit.PlanAssertions.assertThatJob;
import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.DryRunOptions;
import dev.planunit.Plans;
import dev.planunit.SoftPlanAssertions;
import dev.planunit.assertion.JobAssert;
import dev.planunit.internal.job.JobOutline;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.JobPlans;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Write;
import dev.planunit.rule.PlanRules;
import dev.planunit.table.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("spark")
@SparkPlanTest
class JobAssertTest {
    private static List<Plan> plans;

    private static final class NightlyJob {
        static void run(SparkSession spark) {
            Dataset<Row> week = spark.table("orders").where("event_date >= DATE '2025-01-04'");
            week.repartition(col("event_date"))
                    .sortWithinPartitions("event_date", "customer_id")
                    .write()
                    .mode("overwrite")
                    .partitionBy("event_date")
                    .saveAsTable("daily");
            week.write().bucketBy(8, "customer_id").saveAsTable("by_customer");
            week.sortWithinPartitions("amount")
                    .write()
                    .partitionBy("event_date")
                    .parquet("s3a://lake/archive");
        }
    }

    @BeforeAll
    static void dryRun(SparkSession spark, Tables tables) {
        tables.table("orders")
                .columns("customer_id BIGINT, amount DOUBLE, event_date DATE")
                .partitionedBy("event_date")
                .partitionValues("event_date", "2025-01-01..2025-01-10")
                .size("2 GB")
                .declare();
        plans = Plans.dryRun(spark, () -> NightlyJob.run(spark));
    }

    private static void assertFails(Consumer<JobAssert> check, String message) {
        assertThatThrownBy(() -> check.accept(assertThatJob(plans)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(message);
    }

    @Test
    void aJobThatStopsOnAnAnswerHasNotBeenChecked(SparkSession spark) {
        Dataset<Row> orders = spark.table("orders").where("event_date = DATE '2025-01-04'");
        List<BooleanSupplier> guards = List.of(
                orders::isEmpty,
                () -> orders.count() == 0,
                () -> orders.takeAsList(1).isEmpty());
        for (BooleanSupplier notYetDone : guards) {
            JobPlans stopped = Plans.dryRun(spark, () -> {
                if (notYetDone.getAsBoolean()) {
                    NightlyJob.run(spark);
                }
            });

            assertThatThrownBy(() -> assertThatJob(stopped).compliesWith(PlanRules.recommended()))
                    .hasMessageContaining("it may have skipped its work");
            assertThatThrownBy(() -> assertThatJob(stopped).matchesSnapshot())
                    .hasMessageContaining("it may have skipped its work");
            assertThat(stopped.writes()).isEmpty();
            assertThatThrownBy(() -> assertThatJob(new ArrayList<>(stopped)).compliesWith(PlanRules.recommended()))
                    .hasMessageContaining("it may have skipped its work");
            assertThatPlan(stopped.get(0)).compliesWith(PlanRules.recommended());
        }
    }

    @Test
    void aJobMayOnlyReadOrCountWhatItWroteOnceTheTestConfirmsIt(SparkSession spark) {
        Dataset<Row> orders = spark.table("orders").where("event_date = DATE '2025-01-04'");
        DryRunOptions confirmed = DryRunOptions.defaults().confirming("count of orders");

        assertThatJob(Plans.dryRun(
                        spark, confirmed, () -> assertThat(orders.count()).isPositive()))
                .compliesWith(PlanRules.recommended());
        assertThatJob(Plans.dryRun(spark, confirmed, () -> {
                    orders.write().saveAsTable("one_day");
                    orders.count();
                }))
                .compliesWith(PlanRules.recommended());
    }

    @Test
    void passes(SparkSession spark) {
        JobPlans plans = Plans.dryRun(spark, () -> NightlyJob.run(spark));

        assertThatJob(plans)
                .writesOnlyTo("daily", "by_customer", "s3a://lake/archive")
                .write("daily")
                .isPartitionedBy("event_date")
                .isShuffledBy("event_date")
                .isSortedBy("event_date", "customer_id")
                .plan()
                .scan("orders")
                .hasPartitionFilter("event_date");
        assertThatJob(plans)
                .hasPlanCount(3)
                .write("daily")
                .hasMode(Write.Mode.OVERWRITE)
                .keepsRequestedOrder();
        assertThatJob(plans)
                .write("by_customer")
                .isNotPartitioned()
                .isBucketedBy(8, "customer_id")
                .isNotShuffled();
        assertThatJob(plans).plan(1).hasNoShuffle();
        assertThatJob(plans.subList(0, 1)).compliesWith(PlanRules.recommended());
        assertThatPlan(plans.get(0)).write("daily").isShuffledBy("EVENT_DATE");
    }

    @Test
    void jobChecksFail() {
        assertFails(
                job -> job.hasPlanCount(2), "Expected 2 plans, but the job has 3: write-daily, write-by_customer and");
        assertFails(
                job -> job.write("dail"), "Expected a write to dail, but the only targets are daily, by_customer and");
        assertFails(job -> job.writesOnlyTo("daily", "by_customer"), "the job also writes to s3a://lake/archive");
        assertFails(job -> job.plan(3), "Expected a plan at index 3");
        assertFails(job -> job.compliesWith(PlanRules.rule("write-sort-dropped")), "drops the sort by amount");
    }

    @Test
    void writeChecksFail() {
        assertFails(job -> job.write("daily").hasMode(Write.Mode.APPEND), "but it has OVERWRITE");
        assertFails(job -> job.write("daily").isNotPartitioned(), "but it is partitioned by event_date");
        assertFails(job -> job.write("by_customer").isPartitionedBy("event_date"), "but it is unpartitioned");
        assertFails(job -> job.write("by_customer").isBucketedBy(9, "customer_id"), "it has 8 buckets by customer_id");
        assertFails(
                job -> job.write("daily").isShuffledBy("customer_id"), "but it follows Repartition hash on event_date");
        assertFails(job -> job.write("daily").isNotShuffled(), "but it follows Repartition hash on event_date");
        assertFails(job -> job.write("daily").isSortedBy("customer_id"), "but they are sorted by event_date");
        assertFails(job -> job.write("s3a://lake/archive").keepsRequestedOrder(), "drops the sort by amount");
        assertFails(job -> job.write("by_customer").keepsRequestedOrder(), "the query ends in no sort");
        assertFails(
                job -> job.write("s3a://lake/archive").isShuffledBy("event_date"), "no shuffle comes right before it");
    }

    @Test
    void eachWriteToATargetMustHold() {
        List<Plan> twice = List.of(plans.get(0), plans.get(0));

        assertThatJob(twice).write("daily").isPartitionedBy("event_date");
        assertThatThrownBy(() -> assertThatJob(twice).write("daily").plan()).hasMessageContaining("the job has 2");
    }

    @Test
    void capturingNothingFailsEveryCheck() {
        List<Consumer<JobAssert>> checks = List.of(
                job -> job.hasPlanCount(0),
                job -> job.compliesWith(PlanRules.recommended()),
                job -> job.write("daily"),
                job -> job.plan(0),
                JobAssert::matchesSnapshot);

        assertThat(checks)
                .allSatisfy(check -> assertThatThrownBy(() -> check.accept(assertThatJob(List.of())))
                        .hasMessageContaining("it ran none"));
    }

    @Test
    void softlyAMissingTargetIsOneFailure() {
        SoftPlanAssertions softly = new SoftPlanAssertions();

        softly.assertThatJob(plans).write("nowhere").isNotPartitioned();
        softly.assertThatJob(plans)
                .hasPlanCount(1)
                .write("daily")
                .isNotShuffled()
                .plan()
                .hasNoShuffle();

        assertThat(softly.assertionErrorsCollected()).hasSize(4);
    }

    @Test
    void theOutlineDoesNotDependOnTheOrderOfTheSteps() {
        assertThat(JobOutline.of(List.of(plans.get(2), plans.get(0), plans.get(1))))
                .isEqualTo(JobOutline.of(plans))
                .containsSubsequence("Command Job", "Write by_customer", "Write daily", "Write ");
    }
}
