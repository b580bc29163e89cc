package dev.planunit.internal.analysis.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected figures follow by hand from the declarations. */
class RowEstimatesTest extends OnDeclaredTables {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            status = 'new'                                   | 0.2
            status <> 'new'                                  | 0.8
            status IN ('new', 'paid')                        | 0.4
            amount < 100                                     | 0.1
            amount BETWEEN 100 AND 350                       | 0.25
            amount BETWEEN 2000 AND 2250                     | 0.25
            amount < 100 AND status = 'new'                  | 0.02
            amount < 100 OR status = 'new'                   | 0.28
            coupon IS NULL                                   | 0.9
            coupon IS NOT NULL                               | 0.1
            to_date(ordered_at) = '2025-03-03'               | 0.00274
            ordered_at >= '2025-10-20'                       | 0.2
            order_id % 10 = 3                                | 0.1
            rand() < 0.3                                     | 0.3
            """)
    void filters(String condition, double share) {
        assertThat(rows("SELECT * FROM orders WHERE " + condition))
                .isCloseTo(share * 365 * ORDERS_A_DAY, withinPercentage(3));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            orders JOIN customers ON customer_id = id                                     | 3.65e9
            orders JOIN customers ON customer_id = id WHERE country = 'de'                | 7.3e7
            orders LEFT JOIN customers ON customer_id = id AND country = 'de'             | 3.65e9
            orders SEMI JOIN customers ON customer_id = id AND segment = 'new'            | 9.1e8
            orders ANTI JOIN customers ON customer_id = id AND segment = 'new'            | 2.74e9
            customers a JOIN customers b ON a.country = b.country                         | 2e12
            customers a JOIN customers b ON a.country = b.country AND a.id = b.id         | 1e7
            orders a JOIN orders b ON a.coupon = b.coupon                                 | 1.33e12
            orders a JOIN orders b ON a.coupon <=> b.coupon                               | 1.08e19
            customers CROSS JOIN calendar                                                 | 3.65e11
            (SELECT DISTINCT country, segment FROM customers)                             | 200
            (SELECT DISTINCT to_date(ordered_at) FROM orders WHERE day > '2025-12-24')    | 7
            (SELECT DISTINCT date_format(ordered_at, 'yyyy-MM') FROM orders)              | 12
            (SELECT DISTINCT date_format(ordered_at, 'HH:mm') FROM orders)                | 1440
            (SELECT DISTINCT date_trunc('week', ordered_at) FROM orders)                  | 53
            (SELECT 1 FROM orders GROUP BY window(ordered_at, '1 hour'))                  | 8760
            (SELECT DISTINCT id, country FROM customers)                                  | 1e7
            (SELECT DISTINCT month(ordered_at), status FROM orders)                       | 60
            (SELECT DISTINCT customer_id, email FROM orders JOIN customers ON customer_id = id) | 1e7
            (SELECT 1 FROM customers GROUP BY ROLLUP (country, segment))                  | 251
            (SELECT id, explode(array(1, 2, 3)) FROM customers)                           | 3e7
            (SELECT id, explode(sequence(1, 30)) FROM customers)                          | 3e8
            (SELECT explode(tags) FROM orders)                                            | 1.095e10
            (SELECT id FROM customers UNION ALL SELECT order_id FROM orders)              | 3.66e9
            customers TABLESAMPLE (10 PERCENT)                                            | 1e6
            (SELECT * FROM customers LIMIT 70)                                            | 70
            (SELECT rank() OVER (PARTITION BY country ORDER BY id) n FROM customers) WHERE n <= 3 | 150
            """)
    void operators(String from, double expected) {
        Plan plan = plan("SELECT * FROM " + from);

        assertThat(PlanCost.of(plan).of(plan.root()).value().rows().likely()).isCloseTo(expected, withinPercentage(5));
    }

    @Test
    void withoutStatisticsTheSmallerTableIsLookedUp() {
        double items = rows("SELECT * FROM items");

        assertThat(rows("SELECT * FROM items JOIN bands ON qty = band")).isCloseTo(items, withinPercentage(1));
        assertThat(rows("SELECT * FROM items JOIN bands ON qty BETWEEN low AND high"))
                .isCloseTo(items, withinPercentage(1));
    }

    @Test
    void aColumnThatIsSmallInItsFilesComesInRuns(Tables tables) {
        String lines = """
    CREATE OR REPLACE TABLE lines (order_id BIGINT, buyer BIGINT) USING parquet TBLPROPERTIES (
      'planunit.size' = '1 GB', 'planunit.rows' = '1000000000',
      'planunit.column.order_id' = 'distinctCount=100000000%1$s', 'planunit.column.buyer' = 'distinctCount=50000000%1$s')""";
        String query = "SELECT DISTINCT order_id, buyer FROM lines";

        tables.loadSql(lines.formatted(""));
        assertThat(rows(query)).isCloseTo(1e9, withinPercentage(1));
        tables.loadSql(lines.formatted(", size=512 MB"));
        assertThat(rows(query)).isCloseTo(1e8, withinPercentage(10));
    }

    @Test
    void aBloomFilterDropsRowsBeforeTheShuffleAndIsCountedOnce() {
        spark.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
        spark.conf().set("spark.sql.optimizer.runtime.bloomFilter.creationSideThreshold", "1GB");
        String query = "SELECT amount FROM orders JOIN customers ON customer_id = id WHERE country = 'de'";

        assertThat(total(Measure.ROWS_SHUFFLED, query)).isCloseTo(7.3e7, withinPercentage(2));
        assertThat(rows(query)).isCloseTo(7.3e7, withinPercentage(2));
    }

    @Test
    void eachTaskShufflesItsOwnGroups() {
        double tasks = total(Measure.ROWS_SHUFFLED, "SELECT sum(amount) FROM orders");

        assertThat(tasks).isCloseTo(365 * 8, withinPercentage(5));
        assertThat(total(Measure.ROWS_SHUFFLED, "SELECT sum(amount) FROM orders GROUP BY status"))
                .isCloseTo(5 * tasks, withinPercentage(1));
        assertThat(total(Measure.ROWS_SHUFFLED, "SELECT sum(amount) FROM orders GROUP BY day"))
                .isCloseTo(tasks, withinPercentage(1));
        assertThat(total(Measure.ROWS_SHUFFLED, "SELECT sum(amount) FROM orders GROUP BY order_id"))
                .isCloseTo(365 * ORDERS_A_DAY, withinPercentage(1));
    }

    @Test
    void aGuessHasARangeAndNamesWhatWouldNarrowIt() {
        Plan plan = plan("SELECT * FROM items WHERE sku = 'a'");

        Amount rows = PlanCost.of(plan).of(plan.root()).value().rows();

        assertThat(rows.high() / rows.low()).isGreaterThan(100);
        assertThat(rows.narrowedBy()).contains("distinctCount in 'planunit.column.sku' of items");
    }

    @Test
    void aListOfValuesBoundsTheGroupsWithoutStatistics() {
        Plan plan = plan("SELECT sku, count(*) FROM items WHERE sku IN ('a', 'b', 'c') GROUP BY sku");

        assertThat(PlanCost.of(plan).of(plan.root()).value().rows().atMost()).isEqualTo(3);
    }

    @Test
    void doubtAboutTheRowWidthStaysOutOfTheRange() {
        Amount rows = PlanCost.of(plan("SELECT * FROM items DISTRIBUTE BY sku"))
                .total(Measure.ROWS_SHUFFLED)
                .value();

        assertThat(rows.low()).isEqualTo(rows.high());
        assertThat(rows.atMost()).isGreaterThan(2 * rows.likely());
        assertThat(rows.narrowedBy()).contains("'planunit.rows' of items");
    }
}
