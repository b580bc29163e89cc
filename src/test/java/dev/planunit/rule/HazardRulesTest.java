package dev.planunit.rule;

import static dev.planunit.PlanAssertions.assertThatJob;
import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.planunit.Plans;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.junit.SparkSetting;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only the declared sizes show, and the look-alikes that they clear. */
@Tag("spark")
@SparkPlanTest
class HazardRulesTest {
    @BeforeAll
    static void declare(Tables tables) {
        tables.loadResource("dev/planunit/cost/tables.sql");
        tables.loadSql("""
                CREATE TABLE probes (host STRING, loss DOUBLE, ds STRING) USING parquet PARTITIONED BY (ds)
                TBLPROPERTIES ('planunit.size' = '2 MB', 'planunit.partitions.ds' = '20250101..20250131');
                CREATE TABLE ids (order_id BIGINT) USING parquet TBLPROPERTIES ('planunit.size' = '4 GB', 'planunit.rows' = '400000000');
                CREATE TABLE stock (order_id BIGINT, depot STRING) USING parquet TBLPROPERTIES ('planunit.size' = '3 GB');
                CREATE TABLE parcels (order_id BIGINT, d DATE, ts TIMESTAMP) USING parquet TBLPROPERTIES ('planunit.size' = '90 GB');
                CREATE TABLE totals (sku STRING, n BIGINT, d DATE) USING parquet TBLPROPERTIES ('planunit.size' = '0');
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            few-key-values         | SELECT note, rank() OVER (PARTITION BY status ORDER BY amount) FROM orders WHERE status = 'new'
            few-key-values         | SELECT * FROM orders DISTRIBUTE BY status
            too-few-tasks          | SELECT /*+ REPARTITION(500, status) */ * FROM orders
                                   | SELECT /*+ REBALANCE(status) */ * FROM orders
                                   | SELECT status, count(*) FROM orders GROUP BY status
                                   | SELECT rank() OVER (PARTITION BY customer_id ORDER BY note) FROM orders WHERE customer_id = 7
                                   | SELECT amount, country FROM orders LEFT JOIN customers ON coupon = email
            mostly-null-key        | SELECT amount, country FROM orders FULL JOIN customers ON coupon = email
                                   | SELECT amount, country FROM orders JOIN customers ON coupon = email
                                   | SELECT amount, url FROM orders FULL JOIN clicks ON if(coupon IS NULL, concat('n', pmod(customer_id, 999)), coupon) = url
                                   | SELECT * FROM orders DISTRIBUTE BY hash(coupon, amount)
            mostly-null-key        | SELECT amount, url FROM orders FULL JOIN clicks ON CASE WHEN coupon IS NULL THEN '' ELSE coupon END = url
            mostly-null-key        | SELECT amount, url FROM orders FULL JOIN clicks ON concat(note, coupon) = url
            few-key-values         | SELECT rank() OVER (PARTITION BY day ORDER BY note) FROM orders WHERE day = '2025-03-03'
                                   | SELECT * FROM orders WHERE day = '2025-03-03' DISTRIBUTE BY day
                                   | SELECT /*+ REPARTITION(1) */ * FROM orders WHERE order_id IN (1, 2, 3)
            too-few-tasks          | SELECT /*+ REPARTITION(1) */ * FROM clicks WHERE order_id IN (1, 2, 3)
            too-few-tasks          | SELECT /*+ REPARTITION(2000) */ * FROM clicks CROSS JOIN range(9)
            quadratic-window-frame | SELECT max(qty) OVER (PARTITION BY sku ORDER BY qty ROWS 50000 PRECEDING) FROM items
                                   | SELECT max(qty) OVER (PARTITION BY sku ORDER BY qty ROWS 30 PRECEDING) FROM items
            too-many-files         | INSERT INTO by_day SELECT order_id, d FROM parcels JOIN items USING (order_id)
                                   | INSERT INTO by_day SELECT order_id, d FROM parcels JOIN items USING (order_id) WHERE d BETWEEN '2025-03-01' AND '2025-03-03'
                                   | INSERT INTO by_day SELECT order_id, d FROM parcels JOIN items USING (order_id) WHERE d >= current_date() - 3
                                   | INSERT INTO by_day SELECT order_id, to_date(ts) FROM parcels JOIN items USING (order_id) WHERE ts >= '2025-03-01' AND ts < '2025-03-02'
            join-key-type-mismatch | SELECT order_id FROM items INTERSECT SELECT url FROM clicks
            join-blow-up           | SELECT a.id FROM customers a JOIN customers b USING (country)
            broadcast-too-large    | SELECT /*+ BROADCAST(ids) */ url FROM clicks JOIN ids USING (order_id)
            quadratic-window-frame | SELECT max(qty) OVER (PARTITION BY sku ORDER BY qty ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING) FROM items
            quadratic-window-frame | SELECT max(qty) OVER (PARTITION BY order_id ORDER BY qty ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) FROM items
            quadratic-window-frame | SELECT max(amount) OVER (PARTITION BY day ORDER BY ordered_at ROWS 50000 PRECEDING) FROM orders
                                   | SELECT max(amount) OVER (PARTITION BY customer_id ORDER BY day ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) FROM orders
                                   | SELECT lead(qty) OVER (PARTITION BY sku ORDER BY qty), sum(qty) OVER (PARTITION BY sku) FROM items
            too-many-files         | INSERT INTO by_day SELECT order_id, to_date(ordered_at) FROM orders JOIN items USING (order_id)
                                   | INSERT INTO by_day SELECT order_id, day FROM orders
            too-many-files         | INSERT INTO by_country SELECT order_id, sku FROM items
                                   | INSERT INTO totals SELECT sku, sum(qty), to_date('2025-01-10') AS d FROM items GROUP BY sku ORDER BY d, sku
                                   | INSERT INTO totals SELECT sku, qty, DATE'2025-01-10' AS d FROM items SORT BY d, sku
                                   | SELECT /*+ COALESCE(1) */ a.host, b.host FROM probes a JOIN probes b ON a.loss > 2 OR b.loss > 2 WHERE a.ds = '20250110' AND b.ds = '20250110'
                                   | SELECT * FROM (SELECT DISTINCT day FROM orders WHERE day > '2025-12-28'), (SELECT DISTINCT sku FROM items)
                                   | SELECT * FROM (SELECT DISTINCT day FROM orders WHERE day > '2025-12-28'), (SELECT DISTINCT host FROM probes)
                                   | SELECT /*+ COALESCE(1) */ status, count(*) FROM orders GROUP BY status ORDER BY 2
            """)
    void theRecommendedRulesFind(String rule, String sql, SparkSession spark) {
        spark.conf().set("spark.sql.shuffle.partitions", 480);
        Plan plan = Plans.ofSql(spark, sql);
        assertThat(String.join(" ", Fired.ids(PlanRules.recommended(), plan)))
                .as("%s", plan.outline())
                .isEqualTo(rule == null ? "" : rule);
    }

    @Test
    void oneFileIsAdvisedOnlyForASmallResult(SparkSession spark) {
        assertThat(PlanRules.recommended()
                        .evaluate(Plans.of(spark.table("stock").coalesce(1)))
                        .get(0)
                        .details())
                .contains("REBALANCE")
                .doesNotContain("repartition(1)");
        Advice.works(
                "parallelism-collapsed", Plans.of(spark.table("stock").coalesce(1)), Plans.of(spark.table("stock")));
        Dataset<Row> few = spark.table("orders").where("customer_id = 7");
        assertThat(PlanRules.recommended()
                        .evaluate(Plans.of(few.coalesce(1)))
                        .get(0)
                        .details())
                .contains("repartition(1)");
        assertThatPlan(few.repartition(1)).compliesWith(PlanRules.recommended());
    }

    @Test
    void aSmallResultThatAJobSavedMayBeExportedAsOneFile(SparkSession spark) {
        assertThatJob(Plans.dryRun(spark, () -> {
                    spark.sql("SELECT day, count(*) AS n FROM orders WHERE day > '2025-12-28' GROUP BY day")
                            .write()
                            .saveAsTable("by_date");
                    spark.sql("SELECT * FROM by_date ORDER BY n")
                            .coalesce(1)
                            .write()
                            .csv("s3a://made-up/export");
                }))
                .compliesWith(PlanRules.recommended());
    }

    @Test
    void anEstimateKeepsTheOptimizerThatThePlanWasReadWith(SparkSession spark) {
        String sql = "SELECT * FROM customers WHERE email = 'a'";
        Plan early = Plans.ofSql(spark, sql);
        spark.conf().set("spark.sql.cbo.enabled", true);

        assertThatThrownBy(() -> assertThatPlan(early).optimizer().estimatesAtMostBytes("1 MB"))
                .isInstanceOf(AssertionError.class);
        assertThatPlan(Plans.ofSql(spark, sql)).optimizer().estimatesAtMostBytes("1 MB");
    }

    @Test
    void aHintIsNotAdvisedWhereTheDriverWouldRefuseIt(SparkSession spark) {
        assertThatThrownBy(() -> assertThatPlan(withStock(spark, "")).usesJoin(JoinStrategy.BROADCAST_HASH))
                .hasMessageContaining("a hint would fail")
                .hasMessageNotContaining("broadcast(...)");
    }

    @Test
    @SparkSetting(key = "spark.driver.maxResultSize", value = "10m")
    void theDriversResultSizeLimitsABroadcast(SparkSession spark) {
        assertThatThrownBy(() -> assertThatPlan(withCustomers(spark)).compliesWith(PlanRules.recommended()))
                .hasMessageContainingAll("broadcast-too-large", "spark.driver.maxResultSize is 10 MB");
    }

    @Test
    @SparkSetting(key = "spark.driver.maxResultSize", value = "0")
    void sparksOwnLimitCanBeSetFromSpark41(SparkSession spark) {
        assertThatPlan(withCustomers(spark))
                .compliesWith(PlanRules.recommended())
                .join("orders", "customers")
                .staysBroadcastIfGrownBy(2);
        assumeTrue(SparkVersion.isAtLeast("4.1"));
        spark.conf().set("spark.sql.maxBroadcastTableSize", "500m");
        assertThatThrownBy(() -> assertThatPlan(withCustomers(spark))
                        .join("orders", "customers")
                        .staysBroadcastIfGrownBy(2))
                .hasMessageContaining("500 MB");
        spark.conf().set("spark.sql.maxBroadcastTableSize", "64g");
        assertThatPlan(withStock(spark, "/*+ BROADCAST(stock) */")).compliesWith(PlanRules.recommended());
    }

    private static Dataset<Row> withStock(SparkSession spark, String hint) {
        return spark.sql("SELECT " + hint + " url, depot FROM clicks JOIN stock USING (order_id)");
    }

    private static Dataset<Row> withCustomers(SparkSession spark) {
        return spark.sql(
                "SELECT /*+ BROADCAST(customers) */ amount, country FROM orders JOIN customers ON customer_id = id");
    }

    @Test
    void aJoinThatRanIsHeldToTheAdaptiveThreshold(SparkSession spark) {
        spark.conf().set("spark.sql.shuffle.partitions", 2);
        spark.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
        spark.conf().set("spark.sql.adaptive.autoBroadcastJoinThreshold", "100MB");
        spark.range(0, 200, 1, 1).write().saveAsTable("many");
        spark.range(0, 20, 1, 1).write().saveAsTable("few");
        Dataset<Row> joined = spark.sql("SELECT * FROM many JOIN few USING (id)");

        assertThatThrownBy(() -> assertThatPlan(joined).usesJoin(JoinStrategy.BROADCAST_HASH))
                .hasMessageContaining("AQE still switches");
        assertThatPlan(joined).afterExecution().join("many", "few").staysBroadcastIfGrownBy(2);
        assertThatThrownBy(() -> assertThatPlan(joined).afterExecution().usesJoin(JoinStrategy.SORT_MERGE))
                .hasMessageContaining("spark.sql.adaptive.autoBroadcastJoinThreshold")
                .hasMessageContaining("within");
    }

    @Test
    void theReasonNamesACollationAndTheCompressionFactor(SparkSession spark) {
        spark.conf().set("spark.sql.sources.fileCompressionFactor", 4);
        assertThatThrownBy(() -> assertThatPlan(withStock(spark, "")).usesJoin(JoinStrategy.BROADCAST_HASH))
                .hasMessageContaining("fileCompressionFactor");
        assumeTrue(SparkVersion.isAtLeast("4.0"));
        Plan collated = Plans.ofSql(
                spark, "SELECT qty FROM items JOIN probes ON sku COLLATE UTF8_LCASE = host COLLATE UTF8_LCASE");
        assumeTrue(collated.nodes(Join.class).get(0).strategy() == JoinStrategy.SORT_MERGE);
        assertThatThrownBy(() -> assertThatPlan(collated).usesJoin(JoinStrategy.BROADCAST_HASH))
                .hasMessageContaining("collation");
    }
}
