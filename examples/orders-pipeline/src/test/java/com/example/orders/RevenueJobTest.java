package com.example.orders;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.plan.ExchangeKind.SinglePartition;
import static dev.planunit.plan.JoinStrategy.BROADCAST_HASH;

import dev.planunit.junit.SparkPlanTest;
import dev.planunit.rule.PlanRules;
import dev.planunit.table.Tables;
import java.nio.file.Path;
import java.time.LocalDate;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

@SparkPlanTest
class RevenueJobTest {
    @BeforeAll
    static void productionSizes(Tables tables) {
        tables.load(Path.of("src/test/resources/tables.sql")); // 2 TB of orders, no data
    }

    @Test
    void weekly(SparkSession spark) {
        Dataset<Row> df = RevenueJob.weekly(spark, LocalDate.of(2025, 3, 3));

        assertThatPlan(df).compliesWith(PlanRules.recommended()).isNoWorseThanSnapshot();
    }

    @Test
    void prunesOrdersAndBroadcastsCustomers(SparkSession spark) {
        assertThatPlan(RevenueJob.weekly(spark, LocalDate.of(2025, 3, 3)))
                .hasNoExchange(SinglePartition)
                .usesJoin(BROADCAST_HASH)
                .scan("orders")
                .hasPartitionFilter("event_date");
    }

    @Test
    void staysWithinItsBudget(SparkSession spark) {
        assertThatPlan(RevenueJob.weekly(spark, LocalDate.of(2025, 3, 3)))
                .hasShuffleCount(1)
                .scan("orders")
                .readsAtMostPartitions(7)
                .readsAtMostBytes("15 GB")
                .readsOnlyColumns("customer_id", "amount")
                .and()
                .join("orders", "customers")
                .broadcasts("customers")
                .staysBroadcastIfGrownBy(1.25);
    }
}
