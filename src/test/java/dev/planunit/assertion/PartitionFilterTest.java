package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.assertion.Shop.assertThatFailureOf;
import static dev.planunit.plan.ExchangeKind.SinglePartition;
import static dev.planunit.plan.JoinStrategy.BROADCAST_HASH;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.table.Tables;
import java.sql.Date;
import java.util.List;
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
    void aFilterThatHoldsForAnyValueIsNoPruning() {
        assertThatPruningOf("SELECT * FROM orders WHERE event_date >= '2025-03-03' OR event_date <= '2025-03-09'")
                .contains("holds for any event_date", "whether the OR should be an AND");
        assertThatPruningOf("SELECT * FROM orders WHERE event_date LIKE '%'").contains("90 of 90 partitions");
        assertThatPruningOf("SELECT * FROM orders WHERE event_date = event_date")
                .contains("90 of 90 partitions");
    }

    @Test
    void aFilterThatKeepsEveryDeclaredValueIsNoPruning() {
        assertThatPruningOf("SELECT * FROM orders WHERE event_date >= DATE'1900-01-01'")
                .contains(
                        "its filter rules out no event_date",
                        "every event_date that is declared for orders meets event_date >= DATE '1900-01-01'",
                        "90 of 90 partitions");
        assertThatSql("SELECT * FROM orders WHERE event_date > DATE'2025-01-01'")
                .scan("orders")
                .hasPartitionFilter("event_date");
        assertThatSql("SELECT * FROM orders WHERE event_date = (SELECT max(d) FROM dates)")
                .scan("orders")
                .hasPartitionFilter("event_date");
    }

    @Test
    void eachPartitionColumnMustPruneByItself(Tables tables) {
        tables.loadSql("""
                CREATE TABLE visits (id BIGINT, y INT, M INT, site STRING) USING parquet PARTITIONED BY (y, M, site)
                LOCATION 's3a://lake/visits'
                TBLPROPERTIES ('planunit.size' = '9 GB', 'planunit.partitions.y' = '2024..2025',
                  'planunit.partitions.M' = '1, 2, 3, null', 'planunit.partitions.site' = 'eu');
                """);
        for (Dataset<Row> visits : List.of(spark.table("visits"), spark.read().parquet("s3a://lake/visits"))) {
            ScanAssert oneYear = assertThatPlan(visits.where("y = 2025 AND m > 0 AND site = 'eu'"))
                    .scan("visits");
            ScanAssert turnOfYear = assertThatPlan(visits.where("y = 2024 AND m >= 2 OR y = 2025 AND m < 2"))
                    .scan("visits");

            oneYear.hasPartitionFilter("y").hasPartitionFilter("site");
            assertThatFailureOf(() -> oneYear.hasPartitionFilter("m")).contains("rules out no m");
            turnOfYear.hasPartitionFilter("y").hasPartitionFilter("m");
        }
    }

    @Test
    void aFixtureMayHoldOnlyThePartitionsThatTheQueryReads(Tables tables) {
        tables.table("sample")
                .partitionedBy("day")
                .create(spark.range(0, 2, 1, 1).selectExpr("id", "id AS day"));

        assertThatSql("SELECT * FROM sample WHERE day < 7").scan("sample").hasPartitionFilter("day");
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
