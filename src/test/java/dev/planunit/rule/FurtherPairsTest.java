package dev.planunit.rule;

import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.Plans;
import dev.planunit.plan.Plan;
import dev.planunit.testing.Cases;
import java.util.Set;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Ten model-written pairs of the kinds that are hardest to detect. They were written after the rules. */
@Tag("spark")
class FurtherPairsTest {
    private final SparkSession spark = Cases.session();

    @AfterEach
    void clearCache() {
        spark.catalog().clearCache();
    }

    private void tellsApart(String rule, String bad, String good) {
        tellsApart(rule, Plans.ofSql(spark, bad), Plans.ofSql(spark, good));
    }

    private static void tellsApart(String rule, Plan bad, Plan good) {
        Set<String> onlyOnBad = Fired.ids(PlanRules.all(), bad);
        onlyOnBad.removeAll(Fired.ids(PlanRules.all(), good));
        assertThat(onlyOnBad).as(bad.outline()).contains(rule);
        assertThat(PlanRules.recommended().evaluate(good)).isEmpty();
    }

    @Test
    void partitionFilterInAnOrAcrossAJoin() {
        String join = "SELECT o.order_id FROM orders o JOIN customers c ON o.customer_id = c.customer_id WHERE ";
        tellsApart(
                "partition-pruning-lost",
                join + "o.order_date = DATE'2024-03-02' OR c.country = 'DE'",
                join + "o.order_date = DATE'2024-03-02' AND c.country = 'DE'");
    }

    @Test
    void partitionFilterAboveAFullOuterJoinOnIt() {
        tellsApart(
                "partition-pruning-lost",
                "SELECT amount, label FROM orders FULL JOIN (SELECT d AS order_date, label FROM dates) USING (order_date)"
                        + " WHERE order_date = DATE'2024-03-02'",
                "SELECT amount, label FROM (SELECT * FROM orders WHERE order_date = DATE'2024-03-02')"
                        + " FULL JOIN (SELECT d AS order_date, label FROM dates WHERE d = DATE'2024-03-02') USING (order_date)");
    }

    @Test
    void aStructCarriedInsideAnotherIsPrunedBySparkItself() {
        Plan plan = Plans.ofSql(
                spark, "SELECT x.d.os FROM (SELECT explode(array(named_struct('d', device))) AS x FROM events)");
        assertThat(PlanRules.recommended().evaluate(plan)).isEmpty();
    }

    @Test
    void firstElementOfASortedArrayOfStructs() {
        tellsApart(
                "nested-pruning-lost",
                "SELECT array_sort(items, (a, b) -> b.qty - a.qty)[0].sku FROM events",
                "SELECT items.sku[array_position(items.qty, array_max(items.qty)) - 1] FROM events");
    }

    @Test
    void calendarJoinedByARange() {
        tellsApart(
                "non-equi-join",
                "SELECT /*+ BROADCAST(d) */ order_id FROM orders JOIN dates d ON order_date BETWEEN d.d AND d.d + 1"
                        + " WHERE label = 'sale'",
                "SELECT /*+ BROADCAST(d) */ order_id FROM orders"
                        + " JOIN (SELECT explode(array(d, d + 1)) AS d FROM dates WHERE label = 'sale') d ON order_date = d.d");
    }

    @Test
    void dynamicPruningBlockedByAWindow() {
        String query =
                "SELECT /*+ BROADCAST(d) */ total FROM (SELECT order_date, sum(amount) OVER (PARTITION BY %s) AS total"
                        + " FROM orders) JOIN dates d ON order_date = d.d WHERE label = 'sale'";
        tellsApart("dynamic-pruning-lost", query.formatted("customer_id"), query.formatted("customer_id, order_date"));
    }

    @Test
    void udfInTheFilterAndInTheGroupingKey() {
        tellsApart(
                "repeated-expensive-call",
                "SELECT plain_udf(url), count(*) FROM page_views WHERE plain_udf(url) LIKE '/p%' GROUP BY 1",
                "SELECT plain_udf(url), count(*) FROM page_views WHERE url LIKE '/p%' GROUP BY 1");
    }

    @Test
    void oneRowAggregatesOfOneTableJoinedTogether() {
        tellsApart(
                "repeated-scan",
                "SELECT * FROM (SELECT sum(price) FROM order_items WHERE quantity = 1),"
                        + " (SELECT max(price) FROM order_items WHERE quantity = 2)",
                "SELECT sum(price) FILTER (WHERE quantity = 1), max(price) FILTER (WHERE quantity = 2) FROM order_items");
    }

    @Test
    void repartitionByAnotherKeyBeforeDropDuplicates() {
        Dataset<Row> items = spark.table("order_items").select("order_id", "product_id", "quantity");
        tellsApart(
                "redundant-shuffle",
                Plans.of(items.repartition(col("product_id")).dropDuplicates("order_id")),
                Plans.of(items.dropDuplicates("order_id")));
    }

    @Test
    void partitionFilterAfterMapPartitions() {
        Dataset<Row> orders = spark.table("orders").selectExpr("CAST(order_date AS STRING) AS day");
        MapPartitionsFunction<String, String> same = days -> days;
        tellsApart(
                "full-scan",
                Plans.of(orders.as(Encoders.STRING())
                        .mapPartitions(same, Encoders.STRING())
                        .filter("value = '2024-03-02'")),
                Plans.of(orders.filter("day = '2024-03-02'")
                        .as(Encoders.STRING())
                        .mapPartitions(same, Encoders.STRING())));
    }
}
