package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.assertion.Shop.assertThatFailureOf;
import static dev.planunit.plan.JoinStrategy.BROADCAST_HASH;
import static dev.planunit.plan.JoinStrategy.BROADCAST_NESTED_LOOP;
import static dev.planunit.plan.JoinStrategy.CARTESIAN_PRODUCT;
import static dev.planunit.plan.JoinStrategy.SHUFFLED_HASH;
import static dev.planunit.plan.JoinStrategy.SORT_MERGE;

import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.JoinType;
import dev.planunit.table.Tables;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;

class JoinAssertTest extends OnShopTables {
    private static final String STAR =
            "SELECT name, amount FROM orders JOIN customers c ON customer_id = id JOIN regions r ON c.region_id = r.region_id";

    @Test
    void explainsASortMergeJoin() {
        Dataset<Row> df = spark.sql(
                "SELECT segment, max(length(notes)), sum(amount) FROM orders JOIN customers ON customer_id = id WHERE event_date = DATE'2025-03-03' GROUP BY segment");

        assertThatFailureOf(() -> assertThatPlan(df).join("orders", "customers").uses(BROADCAST_HASH))
                .isEqualTo("""
                Expected the join of orders and customers to use BROADCAST_HASH, but it uses SORT_MERGE.

                  why    customers is estimated at 44.8 MB, over spark.sql.autoBroadcastJoinThreshold (10 MB)
                  cost   2 shuffles; orders is estimated at 439 MB
                  try    select fewer columns of customers before the join, or wrap it in broadcast(...)

                    Aggregate hash by segment
                      Shuffle hash on segment             for the aggregate
                        Aggregate partial hash
                >         Join inner sort-merge on customer_id = id
                            Shuffle hash on customer_id   for the join
                              Scan orders parquet         1 of 90 partitions, 1 GB; event_date = DATE '2025-03-03'; ...
                            Shuffle hash on id            for the join
                              Scan customers parquet      48 MB; columns id, segment, notes
                """);
        assertThatFailureOf(() -> assertThatPlan(df).usesJoin(BROADCAST_HASH))
                .contains(
                        "the join of orders and customers uses SORT_MERGE",
                        "over spark.sql.autoBroadcastJoinThreshold");
    }

    @Test
    void findsTheJoinOfTwoTablesInEitherOrder() {
        assertThatSql(STAR)
                .join("customers", "orders")
                .uses(SORT_MERGE)
                .hasType(JoinType.INNER)
                .hasKeys("customer_id")
                .hasKeys("id", "customer_id")
                .castsNoKey()
                .hasNoExtraCondition()
                .and()
                .join("customers", "regions")
                .uses(BROADCAST_HASH)
                .broadcasts("regions")
                .buildsHashTableFrom("regions")
                .doesNotShuffle("regions");
    }

    @Test
    void failsOnEachPropertyOfAJoin() {
        JoinAssert join = assertThatSql(
                        "SELECT * FROM orders JOIN customers ON customer_id = id AND order_id = region_id AND status < segment")
                .join("orders", "customers");

        assertThatFailureOf(() -> join.hasType(JoinType.LEFT_OUTER))
                .contains("but it is INNER", "narrows an outer join");
        assertThatFailureOf(() -> join.hasKeys("id"))
                .contains("it joins on customer_id = id and order_id = cast(region_id as bigint)");
        assertThatFailureOf(() -> join.hasKeys("id", "order_id", "status")).contains("it joins on");
        assertThatFailureOf(join::castsNoKey).contains("region_id is cast from int to bigint");
        assertThatFailureOf(join::hasNoExtraCondition).contains("it also tests status < segment");
        assertThatFailureOf(() -> join.buildsHashTableFrom("customers")).contains("it uses SORT_MERGE");
        assertThatFailureOf(() -> join.doesNotShuffle("orders")).contains("orders is not bucketed");
        assertThatFailureOf(() -> join.broadcasts("regions")).contains("regions is on neither side of it");
    }

    @Test
    void strategiesSomeOnlyAndNone() {
        PlanAssert star = assertThatSql(STAR);

        star.usesJoin(SORT_MERGE)
                .usesOnlyJoins(SORT_MERGE, BROADCAST_HASH)
                .usesNoJoin(CARTESIAN_PRODUCT, BROADCAST_NESTED_LOOP);
        assertThatFailureOf(() -> star.usesOnlyJoins(BROADCAST_HASH))
                .contains("the join of orders and customers uses SORT_MERGE");
        assertThatFailureOf(() -> star.usesNoJoin(BROADCAST_HASH)).contains("regions is estimated at 4 MB, within");
        assertThatFailureOf(() -> star.usesJoin(SHUFFLED_HASH)).contains("2 joins use", "SHUFFLE_HASH hint");
        assertThatFailureOf(() -> assertThatSql("SELECT * FROM dates").usesOnlyJoins(BROADCAST_HASH))
                .contains("the plan has no join");
    }

    @Test
    void tablesThatNeverMeetHaveNoJoin() {
        PlanAssert plan = assertThatSql(STAR + " UNION ALL SELECT label, 0 FROM dates");

        assertThatFailureOf(() -> plan.join("orders", "dates")).contains("no join has one of them on each side");
        assertThatFailureOf(() -> plan.join("orders", "customer"))
                .contains("Expected a scan of customer, but the plan scans only");
    }

    @Test
    void everyJoinOfTheTwoTablesMustHold() {
        String join = " amount FROM orders JOIN customers ON customer_id = id";
        PlanAssert plan = assertThatSql(
                "SELECT /*+ BROADCAST(customers) */" + join + " UNION ALL SELECT" + join + " WHERE notes > segment");

        assertThatFailureOf(() -> plan.join("orders", "customers").broadcasts("customers"))
                .contains("the plan has 2 joins");
    }

    @Test
    void namesTheJoinTypeThatForbidsABroadcast() {
        assertThatFailureOf(() -> assertThatSql("SELECT * FROM regions LEFT JOIN customers USING (region_id)")
                        .usesJoin(BROADCAST_HASH))
                .contains("regions is small enough, but a left outer join cannot broadcast its left side");
        assertThatFailureOf(() -> assertThatSql("SELECT * FROM regions FULL JOIN customers USING (region_id)")
                        .usesJoin(BROADCAST_HASH))
                .contains("a full outer join cannot broadcast either side");
    }

    @Test
    void saysWhySparkOverestimatesASide() {
        assertThatFailureOf(() -> assertThatSql(
                                "SELECT * FROM orders JOIN customers ON customer_id = id WHERE segment = 'b2b'")
                        .usesJoin(BROADCAST_HASH))
                .contains("a filter on a data column does not shrink the estimate");
        assertThatFailureOf(() -> assertThatSql(
                                "SELECT * FROM orders JOIN (SELECT * FROM dates JOIN regions ON label = name) ON event_date = d")
                        .usesOnlyJoins(BROADCAST_HASH))
                .contains("(dates, regions) is estimated at", "the product of its sides' sizes");
        assertThatFailureOf(() -> assertThatSql("SELECT * FROM orders JOIN dates ON event_date = d")
                        .join("orders", "dates")
                        .broadcasts("orders"))
                .contains("but it broadcasts dates", "filter or aggregate orders before the join");
    }

    @Test
    void namesTheHintOrSettingThatForbidsABroadcast() {
        assertThatFailureOf(() -> assertThatSql(
                                "SELECT /*+ MERGE(regions) */ * FROM regions JOIN customers USING (region_id)")
                        .usesJoin(BROADCAST_HASH))
                .contains("the hint MERGE(regions) asks for this strategy");
        spark.conf().set("spark.sql.autoBroadcastJoinThreshold", "-1");
        assertThatFailureOf(() -> assertThatSql("SELECT * FROM regions JOIN customers USING (region_id)")
                        .usesJoin(BROADCAST_HASH))
                .contains("spark.sql.autoBroadcastJoinThreshold is -1");
    }

    @Test
    void bucketsSpareTheShuffleOnlyIfTheyFit(Tables tables) {
        tables.table("clicks")
                .columns("id BIGINT, other BIGINT")
                .bucketedBy(8, "id")
                .size("9 GB")
                .declare();
        tables.table("views")
                .columns("id BIGINT")
                .bucketedBy(8, "id")
                .size("9 GB")
                .declare();
        tables.table("likes")
                .columns("id BIGINT")
                .bucketedBy(3, "id")
                .size("9 GB")
                .declare();

        assertThatSql("SELECT * FROM clicks JOIN views USING (id)")
                .join("clicks", "views")
                .doesNotShuffle("clicks")
                .doesNotShuffle("views")
                .and()
                .scan("views")
                .usesBuckets();
        assertThatFailureOf(() -> assertThatSql("SELECT * FROM clicks JOIN likes USING (id)")
                        .join("clicks", "likes")
                        .doesNotShuffle("likes"))
                .contains("likes has 3 buckets and clicks has 8");
        assertThatFailureOf(() -> assertThatSql("SELECT * FROM clicks JOIN views ON other = views.id")
                        .join("clicks", "views")
                        .doesNotShuffle("clicks"))
                .contains("clicks is bucketed by id, but joined on other");
    }

    @Test
    void aJoinOfTinyFixturesSaysSo(Tables tables) {
        tables.table("sample").columns("id INT").create(RowFactory.create(1));

        assertThatFailureOf(() -> assertThatSql("SELECT * FROM sample a JOIN sample b USING (id)")
                        .join("sample", "sample")
                        .uses(SORT_MERGE))
                .contains("tiny test files", "declare production's sizes");
    }

    @Test
    void aNullSafeKeyGoesByItsColumn() {
        assertThatSql("SELECT * FROM orders JOIN customers ON customer_id <=> id")
                .hasExchange(ExchangeKind.HashPartitioning, "customer_id")
                .join("orders", "customers")
                .hasKeys("customer_id");
        assertThatFailureOf(() -> assertThatSql("SELECT * FROM orders JOIN customers ON coalesce(customer_id, 0) = id")
                        .join("orders", "customers")
                        .hasKeys("customer_id"))
                .contains("it joins on coalesce(customer_id");
    }

    @Test
    void aCastIsFoundInANullSafeKey() {
        JoinAssert join = assertThatSql("SELECT * FROM orders JOIN customers ON customer_id <=> region_id")
                .join("orders", "customers");

        assertThatFailureOf(join::castsNoKey).contains("but region_id is cast from int to bigint.");
    }

    @Test
    void aSemiJoinIsNotSaidToMultiplyTheEstimate() {
        String sql =
                "SELECT * FROM orders JOIN (SELECT * FROM customers WHERE id IN (SELECT event_id FROM events)) ON customer_id = id";

        assertThatFailureOf(() -> assertThatSql(sql).join("orders", "customers").broadcasts("customers"))
                .contains("is estimated at 48 MB")
                .doesNotContain("product");
    }
}
