package com.example;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.plan.ExchangeKind.HashPartitioning;
import static dev.planunit.plan.JoinStrategy.BROADCAST_HASH;
import static dev.planunit.plan.JoinStrategy.SORT_MERGE;
import static org.apache.spark.sql.functions.broadcast;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.Plans;
import dev.planunit.SoftPlanAssertions;
import dev.planunit.plan.Exchange;
import dev.planunit.rule.PlanRules;
import dev.planunit.rule.Violation;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectPlanTest {
    private static final String MAX_FIELDS = "spark.sql.debug.maxToStringFields";
    private static final String MAX_LENGTH = "spark.sql.maxPlanStringLength";

    private static LocalServer server;
    private static SparkSession spark;

    @BeforeAll
    static void start(@TempDir Path directory) throws Exception {
        server = new LocalServer(directory);
        spark = SparkSession.builder().remote(server.url()).getOrCreate();
        spark.conf().set("spark.sql.autoBroadcastJoinThreshold", "-1");
        spark.sql("CREATE TABLE orders (customer_id BIGINT, amount INT, note STRING, day DATE)"
                + " USING parquet PARTITIONED BY (day)");
        spark.sql("CREATE TABLE customers (customer_id BIGINT, segment STRING) USING parquet");
    }

    @AfterAll
    static void stop() throws Exception {
        if (spark != null) {
            spark.close();
        }
        if (server != null) {
            server.stop();
        }
    }

    private static Dataset<Row> revenue(Dataset<Row> customers) {
        return spark.table("orders")
                .where("day = DATE '2025-03-03'")
                .join(customers, "customer_id")
                .groupBy("segment")
                .sum("amount");
    }

    @Test
    void sparkItselfIsNotOnTheClassPath() {
        assertThatThrownBy(() -> Class.forName("org.apache.spark.sql.execution.SparkPlan"))
                .isInstanceOf(ClassNotFoundException.class);
    }

    @Test
    void readsOneDayAndBroadcastsCustomers() {
        Dataset<Row> df = revenue(broadcast(spark.table("customers")));

        assertThatPlan(df).usesJoin(BROADCAST_HASH).hasShuffleCount(1);
        assertThatPlan(df).scan("orders").hasPartitionFilter("day").readsOnlyColumns("customer_id", "amount");
        assertThatPlan(df).compliesWith(PlanRules.recommended());
    }

    @Test
    void aWorsePlanFails() {
        Dataset<Row> shuffled = revenue(spark.table("customers"));
        Dataset<Row> broadcast = revenue(broadcast(spark.table("customers")));

        assertThatThrownBy(() ->
                        assertThatPlan(shuffled).join("orders", "customers").uses(BROADCAST_HASH))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("SORT_MERGE");
        assertThatThrownBy(() -> assertThatPlan(shuffled).isNoWorseThan(broadcast))
                .isInstanceOf(AssertionError.class);
        assertThatPlan(broadcast).isNoWorseThan(shuffled);
    }

    @Test
    void softAssertionsCollect() {
        SoftPlanAssertions softly = new SoftPlanAssertions();
        softly.assertThatPlan(revenue(spark.table("customers")))
                .usesJoin(SORT_MERGE)
                .hasNoShuffle()
                .hasNoExchange(HashPartitioning);

        assertThat(softly.errorsCollected()).hasSize(2);
    }

    @Test
    void rulesApply() {
        Dataset<Row> ranked = spark.sql("SELECT rank() OVER (ORDER BY segment) FROM customers");

        assertThat(PlanRules.recommended().evaluate(Plans.of(ranked)))
                .extracting(Violation::message)
                .anyMatch(message -> message.contains("window"));
    }

    @Test
    void whatTheServerDoesNotShowFails() {
        Dataset<Row> df = revenue(spark.table("customers"));

        assertThatThrownBy(() -> assertThatPlan(df).scan("orders").readsAtMostPartitions(1))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("classic SparkSession");
        assertThatThrownBy(() -> assertThatPlan(df).afterExecution()).hasMessageContaining("Spark UI");
    }

    @Test
    void longListsArriveInFullAndTheSettingsStay() {
        String keys = IntStream.range(0, 40).mapToObj(i -> "amount + " + i).collect(Collectors.joining(", "));
        Dataset<Row> df = spark.sql("SELECT count(*) FROM orders GROUP BY " + keys);
        spark.conf().set(MAX_LENGTH, "500");
        try {
            assertThat(Plans.of(df).nodes(Exchange.class).get(0).keys()).hasSize(40);
            assertThat(spark.conf().get(MAX_LENGTH)).startsWith("500");
            assertThat(spark.conf().getAll().contains(MAX_FIELDS)).isFalse();
        } finally {
            spark.conf().unset(MAX_LENGTH);
        }
    }
}
