package dev.planunit.internal.analysis.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.planunit.Plans;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkTest extends OnDeclaredTables {
    private static final String FRAME =
            "SELECT max(id) OVER (PARTITION BY country ORDER BY email ROWS BETWEEN %s) FROM customers";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT %s FROM orders                                           | length(note) | get_json_object(note, '$.a')
            SELECT %s FROM orders                                           | length(note) | regexp_replace(note, 'a+', '')
            SELECT order_id, %s FROM orders DISTRIBUTE BY order_id          | status       | note, tags
            SELECT note, %s FROM orders DISTRIBUTE BY note                  | tags         | explode(tags)
            SELECT %s FROM orders GROUP BY status                           | count(note)  | collect_list(note)
            SELECT count(%s order_id) FROM orders                           | ALL          | DISTINCT
            SELECT qty FROM items JOIN bands ON %s                          | qty = band   | qty BETWEEN low AND high
            SELECT qty FROM items WHERE order_id %s 5                       | =            | <>
            """)
    void costlyEdits(String query, String before, String after) {
        assertThat(work(query.formatted(after))).isGreaterThan(1.5 * work(query.formatted(before)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT status, sum(amount) FROM orders GROUP BY 1 %s            | ""           | ORDER BY 2
            SELECT sum(amount) %s FROM orders                               | ""           | / (SELECT count(*) FROM bands)
            SELECT email FROM orders %s JOIN customers ON customer_id = id  | INNER        | LEFT
            """)
    void harmlessEdits(String query, String before, String after) {
        assertThat(work(query.formatted(after))).isCloseTo(work(query.formatted(before)), withinPercentage(5));
    }

    @Test
    void eachFieldOfFromJsonIsAParseOfItsOwn() {
        String parsed = "from_json(note, 'a INT, b INT')";

        assertThat(work("SELECT %1$s.a, %1$s.b FROM orders".formatted(parsed)))
                .isGreaterThan(1.5 * work("SELECT %s.a FROM orders".formatted(parsed)));
    }

    @Test
    void aUdfMayCostFarMoreThanIsLikely() {
        spark.udf().register("tidy", (UDF1<String, String>) String::strip, DataTypes.StringType);

        Amount work = PlanCost.of(plan("SELECT tidy(note) FROM orders")).knownPart(Measure.WORK);

        assertThat(work.likely()).isGreaterThan(2 * work("SELECT note FROM orders"));
        assertThat(work.high()).isGreaterThan(10 * work.likely());
    }

    @Test
    void readingRowByRowCostsMore() {
        double vectorized = work("SELECT sum(qty) FROM items");
        spark.conf().set("spark.sql.parquet.enableVectorizedReader", false);

        assertThat(work("SELECT sum(qty) FROM items")).isGreaterThan(2 * vectorized);
    }

    @Test
    void aSlidingFrameCostsItsLength() {
        double running = work(FRAME.formatted("UNBOUNDED PRECEDING AND CURRENT ROW"));

        assertThat(work(FRAME.formatted("3 PRECEDING AND CURRENT ROW"))).isLessThan(1.2 * running);
        assertThat(work(FRAME.formatted("999 PRECEDING AND CURRENT ROW"))).isGreaterThan(4 * running);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aReusedShuffleIsWrittenOnce(boolean adaptive) {
        spark.conf().set("spark.sql.adaptive.enabled", adaptive);
        String totals = "WITH t AS (SELECT order_id, sum(qty) n FROM items GROUP BY 1) SELECT * FROM t";

        assertThat(read(totals + " UNION ALL SELECT * FROM t")).isEqualTo(read(totals));
        assertThat(work(totals + " UNION ALL SELECT * FROM t")).isStrictlyBetween(work(totals), 1.5 * work(totals));
    }

    @Test
    void aCacheIsFilledOnce() {
        Dataset<Row> items = spark.table("items").cache();

        assertThat(Plans.of(items.union(items)).cost().bytesRead().value().doubleValue())
                .isCloseTo(500 * GB, withinPercentage(1));
        items.unpersist();
    }

    @Test
    void theFiguresDependNeitherOnTheCoresNorOnTheTimeZone() {
        String query = "SELECT segment, count(*) FROM customers GROUP BY 1 UNION ALL"
                + " SELECT status, count(*) FROM orders WHERE ordered_at > '2025-12-31 12:00:00' GROUP BY note, 1";
        String before = plan(query).cost().toString();

        spark.conf().set("spark.sql.leafNodeDefaultParallelism", 64);
        spark.conf().set("spark.sql.session.timeZone", "Pacific/Auckland");

        assertThat(plan(query).cost()).hasToString(before);
    }

    @Test
    void theOperatorsSharesAddUp() {
        Plan plan = plan("SELECT country, sum(amount) FROM orders JOIN customers ON customer_id = id GROUP BY 1");

        assertThat(plan.nodes(Node.class).stream()
                        .mapToDouble(node -> plan.cost().shareOf(node).value())
                        .sum())
                .isCloseTo(1, withinPercentage(0.001));
        assertThatThrownBy(() -> plan.cost().shareOf(plan("SELECT 1").root()))
                .hasMessage("Project is not a node of this plan");
    }
}
