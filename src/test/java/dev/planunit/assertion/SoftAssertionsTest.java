package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.assertion.Operation.LOCAL_SORT;
import static dev.planunit.assertion.Shop.assertThatFailureOf;
import static dev.planunit.plan.ExchangeKind.Broadcast;
import static dev.planunit.plan.ExchangeKind.HashPartitioning;
import static dev.planunit.plan.JoinStrategy.BROADCAST_HASH;
import static dev.planunit.plan.JoinStrategy.SORT_MERGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.planunit.Plans;
import dev.planunit.SoftPlanAssertions;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Window;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class SoftAssertionsTest extends OnShopTables {
    private static final String JOIN =
            "SELECT * FROM orders JOIN customers ON customer_id = id WHERE notes LIKE '%new%s%n'";

    @Test
    void collectsFailuresThroughEveryNavigation() {
        SoftPlanAssertions softly = new SoftPlanAssertions();

        softly.assertThatPlan(spark.sql(JOIN))
                .as("weekly %s", "report")
                .hasNoShuffle()
                .scan("orders")
                .hasPartitionFilter("event_date")
                .hasFormat("parquet")
                .and()
                .join("orders", "customers")
                .broadcasts("customers")
                .and()
                .exchange(HashPartitioning)
                .hasPartitionCount(1)
                .and()
                .optimizer()
                .honoursHints()
                .and()
                .codegen()
                .fuses(Window.class)
                .and()
                .hasNoOperation(LOCAL_SORT);

        assertThat(softly.errorsCollected())
                .hasSize(7)
                .allSatisfy(error -> assertThat(error)
                        .hasMessageStartingWith("[weekly report] Expected")
                        .hasMessageContaining("'%new%s%n'"));
    }

    @Test
    void oneMissingTableGivesOneError() {
        Dataset<Row> df = spark.sql(JOIN);
        SoftPlanAssertions softly = new SoftPlanAssertions();

        softly.assertThatPlan(df)
                .scan("order")
                .hasPartitionFilter("event_date")
                .runsAtMost(0)
                .and()
                .usesJoin(SORT_MERGE);
        softly.assertThatPlan(df.queryExecution()).join("order", "customer").uses(BROADCAST_HASH);
        softly.assertThatPlan(Plans.of(df)).exchange(Broadcast).isReused();

        assertThat(softly.errorsCollected())
                .hasSize(3)
                .allSatisfy(error ->
                        assertThat(error).hasMessageContaining("at SoftAssertionsTest.oneMissingTableGivesOneError"));
    }

    @Test
    void assertSoftlyFailsOnceAtTheEnd() {
        Dataset<Row> df = spark.range(4).groupBy("id").count().repartition(2);

        ThrowingCallable checks = () -> {
            SoftPlanAssertions.assertSoftly(softly -> {
                softly.assertThatPlan(df).hasNoShuffle();
                softly.assertThatPlan(df).afterExecution().returnsRows(5);
            });
        };

        assertThatFailureOf(checks).contains("Expected no shuffle", "it returned 4");
    }

    @Test
    void hardAssertionsKeepTheirDescription() {
        assertThatFailureOf(
                        () -> assertThatSql(JOIN).as("weekly").scan("orders").hasPartitionFilter("event_date"))
                .startsWith("[weekly] Expected the scan of orders");
    }

    @Test
    void misuseIsNotCollected() {
        SoftPlanAssertions softly = new SoftPlanAssertions();
        PlanAssert plan = softly.assertThatPlan(spark.sql(JOIN));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> plan.scan(" "))
                .withMessage("The table name must not be blank");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> plan.usesJoin(null))
                .withMessage("The strategy must not be null");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> plan.hasShuffleCount(-1))
                .withMessageContaining("negative");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> plan.broadcastsAtMost("ten"))
                .withMessageContaining("not a size");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> plan.join("orders", "customers").staysBroadcastIfGrownBy(Double.NaN));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> plan.optimizer().estimatesRowsBetween(2, 1))
                .withMessageContaining("reversed");
        assertThatIllegalArgumentException().isThrownBy(() -> softly.assertThatPlan((Plan) null));
        assertThatIllegalArgumentException().isThrownBy(() -> assertThatPlan((Plan) null));
        assertThat(softly.errorsCollected()).isEmpty();
    }

    @Test
    void aCredentialInAPathIsNotRepeated() {
        assertThatFailureOf(() -> assertThatSql(JOIN).scan("s3a://key:hunter2@lake/orders"))
                .contains("s3a://lake/orders")
                .doesNotContain("hunter2");
    }
}
