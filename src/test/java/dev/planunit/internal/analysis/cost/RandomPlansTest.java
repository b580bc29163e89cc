package dev.planunit.internal.analysis.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.planunit.Plans;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import dev.planunit.testing.RandomQueries;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An estimate refuses impossible figures, so no combination of operators may lead to one, estimated or measured. */
class RandomPlansTest extends OnDeclaredTables {
    private static final int ROUNDS = Boolean.getBoolean("all.rounds") ? 10 : 1;

    @Test
    void onDeclaredTables() {
        RandomQueries queries = new RandomQueries(
                25,
                List.of(
                        "customer_id, amount, coupon, day FROM orders",
                        "order_id, amount, status, to_date(ordered_at) FROM orders",
                        "id, double(id), country, DATE '2025-01-03' FROM customers",
                        "bigint(month_number), double(weekday), string(d), d FROM calendar",
                        "order_id, double(qty), sku, DATE '2025-01-01' + qty FROM items"));

        for (int round = 0; round < 60 * ROUNDS; round++) {
            String sql = queries.next(2 + round % 4);
            assertThatCode(() -> plan(sql).outline()).as(sql).doesNotThrowAnyException();
        }
    }

    @Test
    void onRuns(Tables tables) {
        spark.conf().set("spark.sql.shuffle.partitions", 2);
        spark.conf().set("spark.sql.ansi.enabled", false);
        createSmallTables(tables);
        RandomQueries queries = new RandomQueries(25, List.of("k, n, s, d FROM facts", "k, n, s, d FROM days"));

        for (int round = 0; round < 6 * ROUNDS; round++) {
            spark.conf().set("spark.sql.adaptive.enabled", round % 2 == 0);
            String sql = queries.next(2 + round % 3);
            assertThatCode(() -> run(sql).outline()).as(sql).doesNotThrowAnyException();
        }
    }

    @Test
    void aUnionOfNullsAndTheirStandInHasACost() {
        Plan plan = plan("""
                SELECT xxhash64(k) AS hashed FROM (
                  SELECT customer_id, coalesce(coupon, 'none') AS k FROM orders UNION ALL SELECT customer_id, NULL FROM orders)
                JOIN customers ON customer_id = id DISTRIBUTE BY hashed""");

        assertThat(plan.cost().largestTaskBytes().value()).isPositive();
    }

    @Test
    void aRunWhoseBloomFilterKeptNothingHasACost(Tables tables) {
        spark.conf().set("spark.sql.adaptive.enabled", false);
        createSmallTables(tables);

        Plan run = run(
                "SELECT /*+ MERGE(days) */ facts.s, count(*) FROM facts JOIN days USING (k) WHERE days.s = 'nothing' GROUP BY 1");

        assertThat(run.cost().rowsOf(run.root()).value()).isZero();
        assertThat(run.cost().work().value()).isPositive();
    }

    private void createSmallTables(Tables tables) {
        spark.conf().set("spark.sql.optimizer.runtime.bloomFilter.applicationSideScanSizeThreshold", 0);
        spark.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
        String[] columns = {
            "nullif(id % 9, 0) k", "double(id) n", "nullif(string(id % 3), '0') s", "DATE '2025-01-01' + int(id % 4) d"
        };
        tables.table("facts").partitionedBy("d").create(spark.range(0, 20, 1, 1).selectExpr(columns));
        tables.table("days").create(spark.range(0, 4, 1, 1).selectExpr(columns));
    }

    private Plan run(String sql) {
        return Plans.of(spark.sql(sql)).context().executed().value();
    }
}
