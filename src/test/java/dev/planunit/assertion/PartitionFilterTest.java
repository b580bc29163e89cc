package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.assertion.Shop.assertThatFailureOf;
import static dev.planunit.plan.ExchangeKind.SinglePartition;
import static dev.planunit.plan.JoinStrategy.BROADCAST_HASH;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.planunit.internal.spark.compat.SparkVersion;
import java.sql.Date;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.assertj.core.api.AbstractStringAssert;
import org.junit.jupiter.api.Test;

class PartitionFilterTest extends OnShopTables {
    private static final String ONE_DAY = "event_date = DATE'2025-03-03'";

    @Test
    void theHeadlineAssertionHolds() {
        Dataset<Row> df = spark.sql("SELECT label, sum(amount) FROM orders JOIN dates ON event_date = d WHERE "
                + ONE_DAY + " GROUP BY label");

        assertThatPlan(df)
                .hasNoExchange(SinglePartition)
                .usesJoin(BROADCAST_HASH)
                .scan("orders")
                .hasPartitionFilter("event_date");
    }

    @Test
    void aFunctionOfThePartitionColumnAloneStillPrunes() {
        assertThatSql("SELECT * FROM orders WHERE month(event_date) = 2")
                .scan("default.ORDERS")
                .hasPartitionFilter("Event_Date");
    }

    @Test
    void failsWithoutAnyFilter() {
        assertThatPruningOf("SELECT * FROM orders")
                .contains("but it has none", "nothing filters this scan of orders", "90 of 90 partitions, 90 GB");
    }

    @Test
    void aNullCheckIsNoPruning() {
        assertThatPruningOf("SELECT * FROM orders WHERE event_date IS NOT NULL")
                .contains("the only condition on event_date is IS NOT NULL");
    }

    @Test
    void namesTheOrWithADataColumn() {
        assertThatPruningOf("SELECT order_id FROM orders WHERE " + ONE_DAY + " OR status = 'OPEN'")
                .isEqualTo("""
                Expected the scan of orders to have a partition filter on event_date, but it has none.

                  why    event_date = DATE '2025-03-03' OR status = 'OPEN' is an OR with the data column status, so a row of any partition can match
                  cost   the scan reads 90 of 90 partitions, 90 GB
                  try    add a condition on event_date alone, joined to the rest with AND

                >   Filter                  event_date = DATE '2025-03-03' OR status = 'OPEN'
                >     Scan orders parquet   90 of 90 partitions, 90 GB; columns order_id, status
                """);
    }

    @Test
    void aSecondUnfilteredScanFailsAlsoInASubquery() {
        assertThatPruningOf("SELECT * FROM orders WHERE " + ONE_DAY + " UNION ALL SELECT * FROM orders")
                .contains("nothing filters this scan", "the plan has 2 scans");
        assertThatPruningOf("SELECT * FROM orders WHERE " + ONE_DAY + " AND amount > (SELECT avg(amount) FROM orders)")
                .contains("nothing filters this scan", "the plan has 2 scans");
    }

    @Test
    void aTableWithASimilarNameIsNotTheTable() {
        assertThatPruningOf("SELECT * FROM orders_archive WHERE event_date = DATE'2020-01-01'")
                .startsWith("Expected a scan of orders, but the plan scans only orders_archive.");
    }

    @Test
    void aScanThatWasOptimizedAwaySaysSo() {
        assertThatPruningOf("SELECT * FROM orders WHERE 1 = 0")
                .contains("the query names orders, but Spark found no need to scan it");
    }

    @Test
    void anInMemoryDataFrameHasNoScan() {
        spark.sql("VALUES (1, DATE'2025-03-03') AS t(id, event_date)").createOrReplaceTempView("recent");

        assertThatFailureOf(() ->
                        assertThatSql("SELECT * FROM recent WHERE " + ONE_DAY).scan("recent"))
                .contains("planned as local rows");
    }

    @Test
    void aWrongColumnIsToldFromAMissingFilter() {
        ScanAssert orders =
                assertThatSql("SELECT * FROM orders WHERE status = 'OPEN'").scan("orders");

        assertThatFailureOf(() -> orders.hasPartitionFilter("event_day"))
                .contains("orders has no column event_day", "its columns are event_date, ");
        assertThatFailureOf(() -> orders.hasPartitionFilter("status"))
                .contains("partitioned by event_date, not by status", "hasPushedFilter(\"status\")");
        assertThatFailureOf(
                        () -> assertThatSql("SELECT * FROM dates").scan("dates").hasPartitionFilter("d"))
                .contains("dates is not partitioned");
    }

    @Test
    void namesWhatKeepsTheFilterFromTheScan() {
        assertThatPruningOf("SELECT * FROM orders WHERE event_date IN (SELECT d FROM dates)")
                .contains("event_date is only a key of the join of orders and dates");
        assertThatPruningOf("SELECT * FROM (SELECT * FROM orders LIMIT 10) WHERE " + ONE_DAY)
                .contains("stays above the limit");
        assertThatPruningOf("SELECT * FROM (SELECT *, rand() r FROM orders) WHERE " + ONE_DAY)
                .contains("stays above rand(", "not deterministic");
        assertThatPruningOf(
                        "SELECT * FROM (SELECT status, max(event_date) event_date FROM orders GROUP BY status) WHERE "
                                + ONE_DAY)
                .contains("tests the result of max(event_date)");
        assertThatPruningOf("SELECT * FROM orders LEFT JOIN customers ON customer_id = id AND " + ONE_DAY)
                .contains("is in the ON clause of a left outer join");
        assertThatPruningOf("SELECT * FROM customers LEFT JOIN orders ON customer_id = id WHERE event_date IS NULL OR "
                        + ONE_DAY)
                .contains("may accept the nulls");
        assertThatPruningOf(
                        "SELECT * FROM orders JOIN customers ON customer_id = id WHERE segment = 'b2b' OR " + ONE_DAY)
                .contains("also tests customers.segment");
    }

    @Test
    void namesATypedMapInTheWay() {
        Dataset<Row> df = spark.table("orders")
                .select("event_date")
                .as(Encoders.DATE())
                .map((MapFunction<Date, Date>) day -> day, Encoders.DATE())
                .toDF("event_date")
                .filter(ONE_DAY);

        assertThatFailureOf(() -> assertThatPlan(df).scan("orders").hasPartitionFilter("event_date"))
                .contains("a typed lambda");
    }

    @Test
    void showsTheLineOfTheSqlText() {
        assertThatPruningOf("SELECT *\nFROM orders\nWHERE " + ONE_DAY + " OR amount > 5")
                .contains("where  line 3");
    }

    @Test
    void showsTheLineOfJavaCodeWhereSparkRecordsIt() {
        assumeTrue(SparkVersion.isAtLeast("4.0"));
        Dataset<Row> orders = spark.table("orders");
        Dataset<Row> df = orders.filter(
                orders.col("event_date").isNull().or(orders.col("amount").gt(5)));

        assertThatFailureOf(() -> assertThatPlan(df).scan("orders").hasPartitionFilter("event_date"))
                .contains("where  PartitionFilterTest.java:");
    }

    @Test
    void dynamicPruningIsItsOwnAssertion() {
        String sql = "SELECT amount FROM orders JOIN dates ON event_date = d WHERE label = 'sale'";

        assertThatSql(sql).scan("orders").hasDynamicPartitionFilter("event_date");
        assertThatPruningOf(sql).contains("pruned only while the query runs", "hasDynamicPartitionFilter");
    }

    @Test
    void saysWhyNoJoinPrunes() {
        assertThatDynamicPruningOf("SELECT amount FROM orders JOIN dates ON event_date = d")
                .contains("nothing filters dates");
        assertThatDynamicPruningOf("SELECT amount FROM orders LEFT JOIN dates ON event_date = d AND label = 'sale'")
                .contains("does not prune the left side of a left outer join");
        assertThatDynamicPruningOf("SELECT amount FROM orders").contains("no join has an equality key from orders");
        assertThatDynamicPruningOf(
                        "SELECT /*+ MERGE(dates) */ amount FROM orders JOIN dates ON event_date = d WHERE label = 'sale'")
                .contains("takes its keys from a broadcast of dates", "the hint MERGE(dates)");
    }

    private AbstractStringAssert<?> assertThatPruningOf(String sql) {
        PlanAssert plan = assertThatSql(sql);
        return assertThatFailureOf(() -> plan.scan("orders").hasPartitionFilter("event_date"));
    }

    private AbstractStringAssert<?> assertThatDynamicPruningOf(String sql) {
        ScanAssert scan = assertThatSql(sql).scan("orders");
        return assertThatFailureOf(() -> scan.hasDynamicPartitionFilter("event_date"));
    }
}
