package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.assertion.Operation.EXPAND;
import static dev.planunit.assertion.Shop.assertThatFailureOf;
import static dev.planunit.plan.ExchangeKind.HashPartitioning;
import static dev.planunit.plan.ExchangeKind.SinglePartition;
import static dev.planunit.plan.JoinStrategy.SORT_MERGE;

import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Cause;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/** Six plans that every Spark engineer comes to know. */
class SixPlansTest extends OnShopTables {

    @Test
    void twoDistinctCountsCopyEachRowBeforeTwoShuffles() {
        Dataset<Row> df = spark.sql("SELECT count(DISTINCT customer_id), count(DISTINCT status) FROM orders");

        assertThatPlan(df).hasOperation(EXPAND).hasShuffleCount(2);
        assertThatFailureOf(() -> assertThatPlan(df).hasNoOperation(EXPAND))
                .contains("distinct aggregates over different columns");
    }

    @Test
    void aSortMergeJoinOverAnUnprunedScanCouldHaveBeenABroadcast() {
        Dataset<Row> df = spark.sql("SELECT * FROM orders JOIN customers ON customer_id = id");

        assertThatPlan(df)
                .usesJoin(SORT_MERGE)
                .exchange(HashPartitioning, "customer_id")
                .hasPartitionCount(200);
        assertThatFailureOf(() -> assertThatPlan(df).scan("orders").hasPartitionFilter("event_date"))
                .contains("it has none");
        assertThatFailureOf(() -> assertThatPlan(df).join("orders", "customers").broadcasts("customers"))
                .contains("wrap it in broadcast(...)");
    }

    @Test
    void aWindowOverEverythingRunsInOneTask() {
        Dataset<Row> df = spark.sql("SELECT order_id, row_number() OVER (ORDER BY amount) FROM orders");

        assertThatPlan(df).exchange(SinglePartition).isCausedBy(Cause.Kind.WINDOW);
        assertThatFailureOf(() -> assertThatPlan(df).hasNoExchange(SinglePartition))
                .contains("the window has no PARTITION BY column, so all rows go to one task");
    }

    @Test
    void aGroupedSumNeedsItsOneShuffle() {
        Dataset<Row> df = spark.table("orders").groupBy("status").sum("amount");

        assertThatPlan(df).aggregatesBeforeShuffling().hasShuffleCount(1);
    }

    @Test
    void aFilterOnTheGroupingKeyMovesIntoTheScan() {
        Dataset<Row> df = spark.table("orders").groupBy("status").count().filter("status = 'OPEN'");

        assertThatPlan(df)
                .scan("orders")
                .isFilteredBelow(Aggregate.class, "status")
                .hasPushedFilter("status");
    }

    @Test
    void onlyAFilterOnAPartitionColumnSkipsDirectories() {
        Dataset<Row> df = spark.table("orders").filter("event_date = DATE'2025-03-03' AND status = 'OPEN'");

        assertThatPlan(df).scan("orders").hasPartitionFilter("event_date").hasPushedFilter("status");
        assertThatFailureOf(() -> assertThatPlan(df).scan("orders").hasPartitionFilter("status"))
                .contains("not by status");
    }
}
