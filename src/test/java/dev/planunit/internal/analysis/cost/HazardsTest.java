package dev.planunit.internal.analysis.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.planunit.Plans;
import dev.planunit.diff.PlanDiff;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.plan.JobPlans;
import dev.planunit.plan.Plan;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HazardsTest extends OnDeclaredTables {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            OVERLOADED_TASK     | the query asks for 1 partition     | SELECT /*+ COALESCE(1) */ * FROM items WHERE qty = 1
            OVERLOADED_TASK     | the query asks for 4 partitions    | SELECT /*+ REPARTITION(4) */ * FROM items WHERE sku IS NOT NULL
            OVERLOADED_TASK     | all rows go to one partition       | SELECT /*+ REPARTITION(1) */ explode(split(sku, ',')) FROM items
            OVERLOADED_TASK     | all rows go to one partition       | SELECT rank() OVER (ORDER BY qty) FROM items
            FEW_KEY_VALUES      | the shuffle's key has 5 values     | SELECT * FROM orders DISTRIBUTE BY status
            FEW_KEY_VALUES      | the shuffle's key has 1 value      | SELECT *, rank() OVER (PARTITION BY status ORDER BY amount) FROM orders WHERE status = 'new'
            FEW_KEY_VALUES      | the shuffle's key has 5 values     | SELECT amount FROM orders FULL JOIN customers ON status <=> email
            NULL_KEYS           | is null in 90% of the rows         | SELECT amount FROM orders FULL JOIN customers ON coupon = email
            OVERLOADED_TASK     | the query asks for 4 partitions    | SELECT /*+ REPARTITION(4) */ * FROM items WHERE sku <> 'a' AND qty <> 3
            OVERLOADED_TASK     | shuffle.partitions is 200          | SELECT * FROM clicks DISTRIBUTE BY order_id
            OVERLOADED_TASK     | rows in 1 task                     | SELECT band, explode(sequence(low, low + 9000000)) FROM bands
            OVERSIZED_ROW       | percentile gathers about           | SELECT status, percentile(order_id, 0.5) FROM orders GROUP BY status, int(amount / 70)
            OVERLOADED_TASK     | the files of dump cannot be split  | SELECT * FROM dump
            OVERSIZED_BROADCAST | Spark refuses more than 8 GB       | SELECT /*+ BROADCAST(i) */ url FROM clicks JOIN (SELECT * FROM items WHERE qty > 0) i USING (order_id)
            OVERSIZED_BROADCAST | Spark refuses more than 8 GB       | SELECT /*+ BROADCAST(i) */ url, qty FROM clicks JOIN (SELECT DISTINCT order_id, qty FROM items) i USING (order_id)
            OVERSIZED_BROADCAST | spark.driver.maxResultSize is 1 GB | SELECT /*+ BROADCAST(o) */ qty, note FROM items JOIN orders o USING (order_id) WHERE day > '2025-12-29'
            ALL_PAIRS           | the join has no equal keys         | SELECT id FROM customers JOIN calendar ON email LIKE d
            ALL_PAIRS           | the join's keys have few values    | SELECT a.id FROM customers a JOIN customers b USING (country)
            ALL_PAIRS           | the window's frame                 | SELECT max(id) OVER (PARTITION BY country ORDER BY email ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) FROM customers
            SMALL_FILES         | one for each partition             | INSERT INTO by_day SELECT order_id, to_date(ordered_at) FROM orders DISTRIBUTE BY order_id
            """)
    void isFound(Hazard.Kind kind, String cause, String sql) {
        assertThat(PlanCost.of(plan(sql)).hazards()).singleElement().satisfies(hazard -> {
            assertThat(hazard.kind()).isEqualTo(kind);
            assertThat(hazard.description()).contains(cause);
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT amount FROM orders LEFT JOIN customers ON coupon = email",
                "SELECT rank() OVER (PARTITION BY sku ORDER BY qty) FROM items",
                "SELECT rank() OVER (ORDER BY sum(amount)) FROM orders GROUP BY status",
                "SELECT /*+ COALESCE(1) */ status, sum(amount) FROM orders GROUP BY 1",
                "SELECT /*+ REBALANCE(status) */ * FROM orders",
                "SELECT amount FROM orders JOIN customers ON coupon = email",
                "SELECT /*+ BROADCAST(customers) */ country FROM orders JOIN customers ON customer_id = id",
                "SELECT qty FROM items JOIN bands ON qty BETWEEN low AND high",
                "SELECT * FROM customers CROSS JOIN calendar LIMIT 10",
                "INSERT INTO by_day SELECT order_id, day FROM orders",
                "INSERT INTO stage SELECT order_id FROM clicks"
            })
    void isNotFound(String sql) {
        PlanCost cost = PlanCost.of(plan(sql));

        assertThat(cost.work().isKnown()).isTrue();
        assertThat(cost.hazards()).extracting(Hazard::description).isEmpty();
    }

    @Test
    void fewShufflePartitionsInATestAreNoHazard() {
        spark.conf().set("spark.sql.shuffle.partitions", 2);

        assertThat(PlanCost.of(plan("SELECT * FROM items DISTRIBUTE BY sku")).hazards())
                .isEmpty();
    }

    @Test
    void moreShufflePartitionsEndAHazardAndFewerAreWorse() {
        String sql = "SELECT * FROM clicks DISTRIBUTE BY order_id";
        Plan byDefault = plan(sql);
        spark.conf().set("spark.sql.shuffle.partitions", 9600);
        assertThat(PlanCost.of(plan(sql)).hazards()).isEmpty();
        assertThat(PlanDiff.between(plan(sql), byDefault).verdict()).isEqualTo(Verdict.WORSE);
    }

    @Test
    void aHazardThatOnlyDropsJustUnderItsLimitHasNotEnded() {
        String hinted = "SELECT /*+ REPARTITION(%d) */ * FROM customers CROSS JOIN range(40)";
        int enough = (int) Math.ceil(
                PlanCost.of(plan(hinted.formatted(2))).hazards().get(0).load() * 2 / 100);
        assertThat(PlanCost.of(plan(hinted.formatted(enough))).hazards()).isEmpty();
        Plan justOver = plan(hinted.formatted(enough - 1));
        assertThat(PlanDiff.between(justOver, plan(hinted.formatted(enough))).verdict())
                .isEqualTo(Verdict.NEUTRAL);
        assertThat(PlanDiff.between(justOver, plan(hinted.formatted(2 * enough)))
                        .verdict())
                .isEqualTo(Verdict.BETTER);
    }

    @Test
    void onlyAResultThatTheDriverCollectsWholeIsHeldToItsLimit() {
        Dataset<Row> items = spark.table("items");
        JobPlans plans = Plans.dryRun(spark, () -> {
            items.collectAsList();
            items.takeAsList(500_000_000);
            items.takeAsList(10);
            items.groupBy("sku").count().collectAsList();
            items.toLocalIterator();
            items.write().saveAsTable("copy");
        });
        assertThat(plans)
                .map(plan ->
                        PlanCost.of(plan).hazards().stream().map(Hazard::kind).toList())
                .containsExactly(
                        List.of(Hazard.Kind.OVERSIZED_RESULT),
                        List.of(Hazard.Kind.OVERSIZED_RESULT),
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of());
        assertThat(PlanDiff.betweenOutlines(
                                Plans.of(items).outline(), plans.get(0).outline())
                        .toString())
                .contains("worse", "sends the driver a larger result than it accepts");
    }

    @Test
    void aHazardThatRestsOnAGuessIsNotSure() {
        String hinted = "SELECT /*+ REPARTITION(1) */ * FROM items";

        assertThat(PlanCost.of(plan(hinted)).hazards().get(0).isSure()).isTrue();
        assertThat(PlanCost.of(plan(hinted + " WHERE sku = 'a'"))
                        .hazards()
                        .get(0)
                        .isSure())
                .isFalse();
    }

    @Test
    void aSlidingWindowHasAsManyGroupsAsItsSlide() {
        assertThat(rows("SELECT count(*) FROM orders GROUP BY window(ordered_at, '1 hour', '5 minutes')"))
                .isCloseTo(365 * 24 * 12, withinPercentage(10));
    }

    @Test
    void aWriteMakesAFileForEachTaskAndPartition() {
        String write = "INSERT INTO by_country SELECT id, country FROM customers ";

        assertThat(total(Measure.FILES_WRITTEN, write)).isCloseTo(3 * 50, withinPercentage(1));
        assertThat(total(Measure.FILES_WRITTEN, write + "DISTRIBUTE BY country"))
                .isCloseTo(50, withinPercentage(1));
        assertThat(total(Measure.FILES_WRITTEN, write + "WHERE country = 'de'")).isCloseTo(3, withinPercentage(1));
    }
}
