package dev.planunit.rule;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.date_format;
import static org.apache.spark.sql.functions.dense_rank;
import static org.apache.spark.sql.functions.first;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.lower;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.monotonically_increasing_id;
import static org.apache.spark.sql.functions.substring_index;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.to_date;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.planunit.Plans;
import dev.planunit.diff.PlanDiff;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.plan.Plan;
import dev.planunit.testing.Cases;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.Window;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Ten model-written slow queries and their fixes in the Dataset API. They were written after the rules and the diff. */
@Tag("spark")
class DatasetPairsTest {
    private final SparkSession spark = Cases.session();
    private final Dataset<Row> orders = spark.table("orders");
    private final Dataset<Row> items = spark.table("order_items");
    private final Dataset<Row> customers = spark.table("customers");

    private static void tellsApart(String rule, Dataset<?> slow, Dataset<?> fixed) {
        Plan bad = Plans.of(slow);
        Plan good = Plans.of(fixed);
        assertThat(Fired.ids(PlanRules.recommended(), bad)).as(bad.outline()).contains(rule);
        assertThat(PlanRules.recommended().evaluate(good)).isEmpty();
        assertThat(PlanDiff.between(good, bad).regressions()).isNotEmpty();
        assertThat(PlanDiff.between(bad, good).regressions()).isEmpty();
    }

    @Test
    void theDayIsComputedAgainUnderThePartitionColumnsName() {
        Column twoDays = col("order_date").between("2024-03-02", "2024-03-03");
        tellsApart(
                "partition-pruning-lost",
                orders.withColumn("order_date", to_date(col("order_ts")))
                        .where(twoDays)
                        .groupBy("status")
                        .count(),
                orders.where(twoDays).groupBy("status").count());
    }

    @Test
    void nullsAreFilledBeforeTheFilter() {
        tellsApart(
                "function-blocks-pushdown",
                items.na()
                        .fill("none", new String[] {"coupon"})
                        .where("coupon = 'C1'")
                        .select("order_id"),
                items.where("coupon = 'C1'").select("order_id"));
    }

    @Test
    void rowsAreNumberedBeforeAMonthIsPicked() {
        Column month = date_format(col("order_date"), "yyyy-MM");
        tellsApart(
                "filter-blocked",
                orders.withColumn("row_id", monotonically_increasing_id())
                        .withColumn("month", month)
                        .where("month = '2024-03'")
                        .select("row_id", "amount"),
                orders.where(month.equalTo("2024-03")).select(monotonically_increasing_id(), col("amount")));
    }

    @Test
    void aStructIsRebuiltAndCarriedThroughAnAggregateForOneField() {
        Dataset<Row> events = spark.table("events");
        Column os = lower(col("device.os"));
        tellsApart(
                "nested-pruning-lost",
                events.withColumn("device", col("device").withField("os", os))
                        .groupBy("customer_id")
                        .agg(first("device").as("d"))
                        .select("d.os"),
                events.groupBy("customer_id").agg(first(os)));
    }

    @Test
    void aSemiJoinBySuffix() {
        Dataset<Row> topics = spark.table("newsletter");
        tellsApart(
                "non-equi-join",
                customers
                        .join(topics, col("alt_email").endsWith(col("topic")), "left_semi")
                        .select("name"),
                customers
                        .join(topics, substring_index(col("alt_email"), "@", -1).equalTo(col("topic")), "left_semi")
                        .select("name"));
    }

    @Test
    void aSortToPickWhichDuplicateStays() {
        tellsApart(
                "wasted-global-sort",
                items.select("order_id", "price").orderBy(col("price").desc()).dropDuplicates("order_id"),
                items.groupBy("order_id").agg(max("price")));
    }

    @Test
    void aLoopOfUnionsWithALookupInEach() {
        Dataset<Row> products = broadcast(spark.table("products"));
        String[] stores = {"S1", "S2", "S3", "S4"};
        tellsApart(
                "scan-per-branch",
                Stream.of(stores)
                        .map(store -> items.where(col("store_code").equalTo(store))
                                .join(products, "product_id")
                                .groupBy("category")
                                .agg(sum("price").as("total"))
                                .withColumn("store", lit(store)))
                        .reduce((one, other) -> one.unionByName(other))
                        .orElseThrow(),
                items.where(col("store_code").isin((Object[]) stores))
                        .join(products, "product_id")
                        .groupBy("category", "store_code")
                        .agg(sum("price")));
    }

    @Test
    void aRankThatStartsAtZero() {
        assumeFalse(SparkVersion.line().equals("3.4"), "Spark 3.4 has no group limits");
        Column rank = dense_rank().over(Window.partitionBy("order_id").orderBy("price"));
        tellsApart(
                "window-group-limit-lost",
                items.withColumn("place", rank.minus(1)).where("place = 0").select("order_id", "coupon"),
                items.withColumn("place", rank).where("place = 1").select("order_id", "coupon"));
    }

    @Test
    void theCalendarIsJoinedByFormattedTimes() {
        Dataset<Row> sales = broadcast(spark.table("dates").where("label = 'sale'"));
        Column sameDay = date_format(col("order_ts"), "yyyyMMdd").equalTo(date_format(col("d"), "yyyyMMdd"));
        tellsApart(
                "dynamic-pruning-lost",
                orders.join(sales, sameDay).agg(sum("amount")),
                orders.join(sales, col("order_date").equalTo(col("d"))).agg(sum("amount")));
    }

    @Test
    void thePreservedSideOfAnAntiJoinIsBroadcast() {
        Dataset<Row> names = customers.select("customer_id", "name");
        String[] key = {"customer_id"};
        tellsApart(
                "hint-ignored",
                broadcast(names).join(orders, key, "left_anti"),
                names.join(broadcast(orders), key, "left_anti"));
    }
}
