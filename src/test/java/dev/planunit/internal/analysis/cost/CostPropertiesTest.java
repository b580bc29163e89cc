package dev.planunit.internal.analysis.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.planunit.Plans;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for any query. */
class CostPropertiesTest extends OnDeclaredTables {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM orders",
                "SELECT id FROM customers WHERE id NOT IN (SELECT order_id FROM items)",
                "SELECT id FROM customers c WHERE id = 1 OR EXISTS (SELECT 1 FROM items WHERE order_id = c.id AND qty > c.id)",
                "SELECT (SELECT max(qty) FROM items WHERE order_id = id) FROM customers",
                "SELECT * FROM items FULL JOIN customers ON order_id = id AND sku <> email",
                "SELECT /*+ SHUFFLE_REPLICATE_NL(items) */ * FROM items RIGHT JOIN bands ON qty < low",
                "SELECT sku FROM items INTERSECT ALL SELECT email FROM customers EXCEPT SELECT url FROM clicks",
                "SELECT count(DISTINCT qty), count(DISTINCT sku), sum(qty) FILTER (WHERE qty > 1) FROM items GROUP BY CUBE (order_id, sku)",
                "SELECT percentile_approx(qty, 0.5), collect_set(sku), count(DISTINCT qty) FROM items GROUP BY order_id",
                "SELECT * FROM customers PIVOT (count(email) FOR segment IN ('a', 'b'))",
                "SELECT * FROM bands UNPIVOT (bound FOR side IN (low, high))",
                "SELECT stack(2, qty, qty), sku FROM items UNION ALL SELECT posexplode(tags) FROM orders",
                "SELECT a FROM logs LATERAL VIEW json_tuple(line, 'a', 'b') t AS a, b",
                "SELECT transform(tags, t -> upper(t)), _metadata.file_name, input_file_name() FROM orders",
                "SELECT sum(amount) OVER (ORDER BY ordered_at RANGE BETWEEN INTERVAL 7 DAYS PRECEDING AND CURRENT ROW) FROM orders",
                "SELECT lag(qty) OVER w, sum(qty) OVER (ORDER BY qty DESC RANGE BETWEEN 1 FOLLOWING AND 5 FOLLOWING) FROM items WINDOW w AS (ORDER BY qty DESC)",
                "SELECT count(*) FROM orders GROUP BY session_window(ordered_at, '5 minutes'), customer_id",
                "SELECT count(*) FROM orders GROUP BY window(ordered_at, '1 hour', '10 minutes')",
                "SELECT * FROM orders WHERE amount / 0 > 1 AND order_id % 0 = 1 AND status IS NULL AND amount > double('nan')",
                "SELECT * FROM (SELECT * FROM items ORDER BY qty LIMIT 5 OFFSET 2) JOIN range(10) ON id = qty OFFSET 1",
                "SELECT TRANSFORM (sku) USING 'cat' AS (line) FROM items",
                "CREATE TABLE copy USING parquet PARTITIONED BY (qty) CLUSTERED BY (sku) INTO 8 BUCKETS AS SELECT * FROM items"
            })
    void everyOperatorHasFiniteFiguresInOrder(String sql) {
        assertSound(plan(sql));
    }

    @Test
    void soHaveLambdas() {
        assertSound(Plans.of(spark.table("items")
                .map((MapFunction<Row, String>) row -> row.getString(2), Encoders.STRING())
                .groupByKey((MapFunction<String, Integer>) String::length, Encoders.INT())
                .count()));
    }

    private static void assertSound(Plan plan) {
        assertThat(plan.cost().work().whyUnknown()).isEmpty();
        assertThat(plan.cost().work().value()).isPositive();
        for (Node node : plan.nodes(Node.class)) {
            OperatorCost cost = PlanCost.of(plan).of(node).value();
            List<Amount> figures = new ArrayList<>(cost.measures().values());
            figures.addAll(List.of(cost.rows(), cost.bytes()));
            assertThat(figures).as(plan.describe(node)).allSatisfy(figure -> {
                assertThat(figure.atMost()).isFinite();
                assertThat(List.of(0.0, figure.atLeast(), figure.likely(), figure.atMost()))
                        .isSorted();
            });
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT customer_id, max(note) FROM orders WHERE day < DATE '2025-01-01' + %d GROUP BY 1",
                "SELECT /*+ MERGE(orders) */ sku FROM orders JOIN items USING (order_id) WHERE day < DATE '2025-01-01' + %d",
                "SELECT email FROM orders JOIN customers ON customer_id = id WHERE amount < %d"
            })
    void aWiderFilterNeverCostsLess(String query) {
        List<Double> work = new Random(14)
                .ints(6, 1, 365)
                .sorted()
                .mapToObj(width -> work(query.formatted(width)))
                .toList();

        assertThat(work).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void aYearIs52WeeksWhateverTheRowWidth(Tables tables) {
        for (String columns : List.of("id BIGINT", "id BIGINT, a STRING, b STRING, c ARRAY<DOUBLE>")) {
            tables.table("events")
                    .columns(columns + ", day DATE")
                    .partitionValues("day", "2025-01-02..2025-12-31")
                    .size("2 TB")
                    .replace();
            String query = "SELECT * FROM events WHERE day >= '%s' DISTRIBUTE BY id";

            assertThat(work(query.formatted("2025-01-01")) / work(query.formatted("2025-12-25")))
                    .isCloseTo(52, withinPercentage(3));
        }
    }
}
