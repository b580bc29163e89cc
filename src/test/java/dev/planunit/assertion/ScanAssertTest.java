package dev.planunit.assertion;

import static dev.planunit.assertion.Shop.assertThatFailureOf;

import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Join;
import dev.planunit.table.Tables;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.assertj.core.api.AbstractStringAssert;
import org.junit.jupiter.api.Test;

class ScanAssertTest extends OnShopTables {

    @Test
    void pushedFiltersGoDownToFields() {
        ScanAssert events = assertThatSql("SELECT event_id FROM events WHERE device.os = 'ios'")
                .scan("events");

        events.hasPushedFilter("device.os").hasNoResidualFilter();
        assertThatFailureOf(() -> events.hasPushedFilter("device.model")).contains("the query filters on device.os");
    }

    @Test
    void namesWhatKeepsAFilterFromTheSource() {
        spark.udf().register("clean", (UDF1<String, String>) value -> value, DataTypes.StringType);

        assertThatPushdownOf("clean(status) = 'OPEN'").contains("calls the UDF clean");
        assertThatPushdownOf("lower(status) = 'open'").contains("applies the function lower to status");
        assertThatPushdownOf("status = 'OPEN' OR amount > 5").contains("an OR with a branch that allows any status");
        assertThatPushdownOf("status = 'OPEN' OR abs(amount) > 5")
                .contains("the function abs to amount", "an OR is pushed only if all its branches can be");

        assertThatPushdownOf("status LIKE '%new%s%n'").contains("'%new%s%n'", "the function like");
        assertThatPushdownOf("status IS NOT NULL").contains("the only condition on status is IS NOT NULL");
    }

    @Test
    void aSubquerysResultIsPushedFromSpark4() {
        String condition = "status = (SELECT max(label) FROM dates)";

        if (SparkVersion.isAtLeast("4.0")) {
            assertThatSql("SELECT * FROM orders WHERE " + condition)
                    .scan("orders")
                    .hasPushedFilter("status");
        } else {
            assertThatPushdownOf(condition).contains("needs a subquery's result");
        }
    }

    @Test
    void aPartitionFilterIsNotAPushedFilter() {
        assertThatFailureOf(() -> assertThatSql("SELECT * FROM orders WHERE event_date = DATE'2025-03-03'")
                        .scan("orders")
                        .hasPushedFilter("event_date"))
                .contains("event_date is a partition column", "hasPartitionFilter");
    }

    @Test
    void residualFiltersIncludeThoseFarAboveTheScan() {
        assertThatFailureOf(() -> assertThatSql("SELECT * FROM orders WHERE order_id = customer_id")
                        .scan("orders")
                        .hasNoResidualFilter())
                .contains("the source does not get order_id = customer_id", "compares two columns");
        assertThatFailureOf(() -> assertThatSql("SELECT * FROM (SELECT * FROM orders LIMIT 5) WHERE amount > 1")
                        .scan("orders")
                        .hasNoResidualFilter())
                .contains("stays above the limit");
    }

    @Test
    void aFilterSitsBelowAJoinEvenIfItIsNotPushed() {
        ScanAssert orders = assertThatSql(
                        "SELECT * FROM orders LEFT JOIN customers ON customer_id = id AND amount > 5 WHERE lower(status) = 'open'")
                .scan("orders");

        orders.isFilteredBelow(Join.class, "status");
        assertThatFailureOf(() -> orders.isFilteredBelow(Join.class, "amount")).contains("runs later", "ON clause");
        assertThatFailureOf(() -> orders.isFilteredBelow(Join.class, "order_id"))
                .contains("there is none below it");
        assertThatFailureOf(() -> orders.isFilteredBelow(Aggregate.class, "status"))
                .contains("its rows reach no aggregate");
    }

    @Test
    void columnsAreAnUpperBound() {
        ScanAssert events =
                assertThatSql("SELECT event_id, upper(device.os) FROM events").scan("events");

        events.readsOnlyColumns("event_id", "device.os").readsOnlyColumns("event_id", "device", "payload");
        assertThatFailureOf(() -> events.readsOnlyColumns("event_id", "device.model"))
                .contains("it also reads device.os", "Project uses device.os");
        assertThatFailureOf(() -> events.readsOnlyColumns("event_id", "device", "paylod"))
                .contains("events has no column paylod");
        assertThatSql("SELECT amount, event_date FROM orders")
                .scan("orders")
                .readsOnlyColumns("amount")
                .readsOnlyColumns("amount", "event_date");
    }

    @Test
    void formatAndReader(Tables tables) {
        tables.table("logs").columns("line STRING").format("json").size("1 GB").declare();
        ScanAssert logs = assertThatSql("SELECT * FROM logs").scan("logs");

        assertThatSql("SELECT * FROM dates")
                .scan("dates")
                .hasFormat("Parquet")
                .isVectorized()
                .readsInParallel();
        assertThatFailureOf(() -> logs.hasFormat("parquet")).contains("but it reads json");
        assertThatFailureOf(logs::isVectorized).contains("the json source has no vectorized reader");
        assertThatFailureOf(logs::usesBuckets).contains("logs is not bucketed");
    }

    @Test
    void aDatabaseTakesAggregatesAndLimits() {
        spark.conf()
                .set("spark.sql.catalog.depot", "org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog");
        spark.conf()
                .set(
                        "spark.sql.catalog.depot.url",
                        "jdbc:h2:mem:scanassert;DB_CLOSE_DELAY=-1;INIT=CREATE TABLE IF NOT EXISTS STOCK(ID INT, QTY INT)");
        spark.conf().set("spark.sql.catalog.depot.pushDownAggregate", "true");
        spark.conf().set("spark.sql.catalog.depot.pushDownLimit", "true");
        ScanAssert maximum =
                assertThatSql("SELECT max(QTY) FROM depot.PUBLIC.STOCK").scan("STOCK");
        ScanAssert firstRows =
                assertThatSql("SELECT * FROM depot.PUBLIC.STOCK LIMIT 10").scan("STOCK");

        maximum.hasPushedAggregate("max").hasPushedAggregate("max(qty)");
        firstRows.hasPushedLimit(10);
        assertThatFailureOf(() -> maximum.hasPushedAggregate("min")).containsIgnoringCase("it computes only max");
        assertThatFailureOf(() -> maximum.hasPushedLimit(10)).contains("the source gets no limit");
        assertThatFailureOf(() -> firstRows.hasPushedLimit(5)).contains("its limit is 10");
        assertThatFailureOf(() -> firstRows.readsAtMostBytes("1 TB")).contains("this plan cannot show that");
    }

    @Test
    void aScanThatWillBeReusedRunsOnce() {
        String totals = "WITH t AS (SELECT customer_id, sum(amount) s FROM orders GROUP BY 1) ";

        assertThatSql(totals + "SELECT * FROM t UNION ALL SELECT * FROM t")
                .scan("orders")
                .runsAtMost(1);
        assertThatFailureOf(
                        () -> assertThatSql(totals + "SELECT * FROM t UNION ALL SELECT order_id, amount FROM orders")
                                .scan("orders")
                                .runsAtMost(1))
                .contains("Expected at most 1 scan of orders, but the plan runs 2.");
    }

    private AbstractStringAssert<?> assertThatPushdownOf(String condition) {
        ScanAssert scan =
                assertThatSql("SELECT order_id FROM orders WHERE " + condition).scan("orders");
        return assertThatFailureOf(() -> scan.hasPushedFilter("status"));
    }
}
