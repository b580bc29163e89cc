package com.example.shop;

import static dev.planunit.PlanAssertions.assertThatPlan;

import dev.planunit.junit.SparkPlanTest;
import dev.planunit.table.Tables;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The snapshots are from Spark 3.5. On 4.1 the first three queries return the same rows at a higher cost. */
@SparkPlanTest
class ShopQueriesTest {
    @BeforeAll
    static void productionSizes(Tables tables) {
        tables.loadResource("tables.sql");
    }

    @Test
    void itemsOfTwoStores(SparkSession spark) {
        assertThatPlan(spark.sql("SELECT order_id FROM order_items WHERE store_code IN (101, 102)"))
                .matchesSnapshot();
    }

    @Test
    void membersWithLegacyTier(SparkSession spark) {
        assertThatPlan(spark.sql("""
                SELECT m.country, a.tier
                FROM members m JOIN legacy_accounts a ON m.member_id = a.member_ref""")).matchesSnapshot();
    }

    @Test
    void weeklyOrdersDueOnDay(SparkSession spark) {
        assertThatPlan(spark.sql("""
                SELECT o.order_id
                FROM orders o JOIN customers c ON o.customer_id = c.customer_id
                WHERE array_contains(sequence(order_date, DATE'2024-03-31', INTERVAL 7 DAYS), DATE'2024-03-09')""")).matchesSnapshot();
    }

    @Test
    void revenueByCountry(SparkSession spark) {
        assertThatPlan(spark.sql("""
                SELECT c.country, sum(o.amount)
                FROM orders o JOIN customers c ON o.customer_id = c.customer_id
                WHERE o.order_date BETWEEN '2024-03-01' AND '2024-03-07'
                GROUP BY c.country""")).matchesSnapshot();
    }

    @Test
    void largestOpenOrders(SparkSession spark) {
        assertThatPlan(spark.sql("""
                SELECT order_id, amount FROM orders
                WHERE order_date = DATE'2024-03-09' AND status = 'OPEN'
                ORDER BY amount DESC LIMIT 100""")).matchesSnapshot();
    }

    @Test
    void latestOrderOfEachCustomer(SparkSession spark) {
        assertThatPlan(spark.sql("""
                SELECT customer_id, order_id FROM (
                  SELECT *, row_number() OVER (PARTITION BY customer_id ORDER BY order_date DESC) AS place
                  FROM orders WHERE order_date >= DATE'2024-01-01')
                WHERE place = 1""")).matchesSnapshot();
    }

    @Test
    void unitsOfEachProduct(SparkSession spark) {
        assertThatPlan(spark.sql("""
                SELECT i.product_id, sum(i.quantity * i.price)
                FROM order_items i JOIN orders o ON i.order_id = o.order_id
                WHERE year(o.order_date) = 2024 AND i.quantity > 0
                GROUP BY i.product_id""")).matchesSnapshot();
    }

    @Test
    void membersOfEachCountry(SparkSession spark) {
        assertThatPlan(spark.sql("SELECT country, count(DISTINCT member_id) FROM members GROUP BY country"))
                .matchesSnapshot();
    }
}
