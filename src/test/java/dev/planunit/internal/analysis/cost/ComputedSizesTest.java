package dev.planunit.internal.analysis.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.planunit.Plans;
import dev.planunit.diff.PlanDiff;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The lengths, widths and prices of what a query computes. */
class ComputedSizesTest extends OnDeclaredTables {
    private static final double ROWS = 100_000_000;

    @BeforeAll
    static void declareLists(Tables tables) {
        tables.loadSql("""
                CREATE TABLE lists (k BIGINT, g INT, at TIMESTAMP, d DATE, x DOUBLE, fare DECIMAL(9, 2), doc STRING,
                  names ARRAY<STRING>) USING parquet
                TBLPROPERTIES ('planunit.size' = '40 GB', 'planunit.rows' = '100000000',
                  'planunit.column.k' = 'distinctCount=50000', 'planunit.column.g' = 'distinctCount=20',
                  'planunit.column.x' = 'distinctCount=90000000', 'planunit.column.doc' = 'avgLen=80',
                  'planunit.column.names' = 'avgLen=900, avgElements=10')""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            43201 | sequence(at, at + INTERVAL 30 DAYS, INTERVAL 1 MINUTE)
            365   | sequence(d, date_add(d, 364))
            7     | sequence(date_sub(d, 3), d + 3)
            11    | sequence(k, k + 100, 10)
            10    | names
            10    | sort_array(transform(names, name -> upper(name)))
            3     | slice(names, 1, 3)
            20    | concat(names, names)
            """)
    void anExplodeMakesARowForEachElement(double elements, String array) {
        assertThat(rows("SELECT explode_outer(" + array + ") FROM lists") / ROWS)
                .isCloseTo(elements, withinPercentage(1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT k, collect_list(struct(at, x)) FROM lists GROUP BY k | SELECT k, max(size(l)) FROM (SELECT k, collect_list(x) OVER (PARTITION BY k ORDER BY at) l FROM lists) GROUP BY k
            SELECT k, approx_percentile(x, 0.5) FROM lists GROUP BY k   | SELECT k, percentile(x, 0.5) FROM lists GROUP BY k
            SELECT g, count(*), max(fare) FROM lists GROUP BY g         | SELECT g, count(*), sum(fare) FROM lists GROUP BY g
            SELECT regexp_extract(doc, 'system=(.)', 1) FROM lists      | SELECT get_json_object(doc, '$.os') FROM lists
            SELECT count(*) FROM items JOIN bands ON qty BETWEEN low AND high | SELECT count(qty) FROM bands LEFT JOIN items ON qty BETWEEN low AND high
            """)
    void whatMeasuredCostlierIsWorseAndItsFixIsNot(String cheap, String costly) {
        assertThat(PlanDiff.between(plan(cheap), plan(costly)).verdict()).isEqualTo(Verdict.WORSE);
        assertThat(PlanDiff.between(plan(costly), plan(cheap)).regressions()).isEmpty();
    }

    @Test
    void anArrayOfDigestsIsNarrowerThanOneOfNames() {
        String gathered = "SELECT k, collect_list(%s) FROM lists GROUP BY k";
        assertThat(total(Measure.BYTES_SHUFFLED, gathered.formatted("names"))
                        / total(
                                Measure.BYTES_SHUFFLED,
                                gathered.formatted("transform(names, name -> left(md5(name), 10))")))
                .isBetween(5.0, 9.0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"id", "s"})
    void aBroadcastIsAsLargeAsSparksHashTable(String key, Tables tables) {
        tables.loadSql("""
                CREATE TABLE declared (id BIGINT, s STRING, n BIGINT) USING parquet
                TBLPROPERTIES ('planunit.size' = '5 MB', 'planunit.rows' = '180000', 'planunit.column.s' = 'avgLen=16')""");
        spark.range(0, 180_000, 1, 1)
                .selectExpr("id * 7919 AS id", "lpad(string(id), 16, '0') AS s", "id AS n")
                .createOrReplaceTempView("real");
        String sql =
                "SELECT /*+ BROADCAST(d) */ n FROM (SELECT id, string(id) AS s FROM range(3)) LEFT JOIN %s d USING ("
                        + key + ")";
        Plan run =
                Plans.of(spark.sql(sql.formatted("real"))).context().executed().value();
        double measured = run.nodes(Exchange.class)
                .get(0)
                .metric(Metric.BROADCAST_BYTES)
                .value()
                .doubleValue();
        // Spark's table takes memory in pages, whose size follows the JVM's heap.
        double page = key.equals("s")
                ? (double) spark.sparkContext().env().memoryManager().pageSizeBytes()
                : 0;
        assertThat(total(Measure.BYTES_BROADCAST, sql.formatted("declared")))
                .isBetween((measured - page) / 1.5, measured * 1.5);
    }

    @Test
    void theSettingsOfAWriteDecideItsFiles() {
        String write = "INSERT INTO by_country SELECT %s id, country FROM customers %s";
        String byId = write.formatted("", "DISTRIBUTE BY id");
        assertThat(total(Measure.FILES_WRITTEN, write.formatted("/*+ REPARTITION(200) */", "")))
                .isCloseTo(200 * 50, withinPercentage(1));
        assertThat(total(Measure.FILES_WRITTEN, byId)).isLessThan(5 * 50);
        spark.conf().set("spark.sql.adaptive.coalescePartitions.enabled", false);
        assertThat(total(Measure.FILES_WRITTEN, byId)).isCloseTo(200 * 50, withinPercentage(1));
        spark.conf().set("spark.sql.files.maxRecordsPerFile", 500);
        assertThat(total(Measure.FILES_WRITTEN, write.formatted("", "DISTRIBUTE BY country")))
                .isCloseTo(10_000_000 / 500.0, withinPercentage(1));
    }

    @Test
    void aRebalanceLeavesTasksOfTheAdvisorySize() {
        Plan plan = plan("INSERT INTO stage SELECT /*+ REBALANCE */ order_id FROM clicks");
        assertThat(plan.cost().filesWritten().value().doubleValue())
                .isCloseTo(plan.cost().bytesShuffled().value().doubleValue() / (64 << 20), withinPercentage(1));
        assertThat(plan.cost().largestTaskBytes().value()).isLessThanOrEqualTo(128L << 20);
    }
}
