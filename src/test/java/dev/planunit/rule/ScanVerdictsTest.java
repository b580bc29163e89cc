package dev.planunit.rule;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.planunit.Plans;
import dev.planunit.assertion.Operation;
import dev.planunit.diff.Change;
import dev.planunit.diff.PlanDiff;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.execution.ExplainMode;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the rules and assertions say of filters that only look as if they pruned or were pushed, and the reverse. */
@Tag("spark")
@SparkPlanTest
class ScanVerdictsTest {
    private static final String ONE_DAY = "day = DATE'2025-01-05'";

    private SparkSession spark;

    @BeforeAll
    static void declare(Tables tables) {
        tables.loadSql("""
                CREATE TABLE orders (id BIGINT, code STRING, ordered_at TIMESTAMP, local TIMESTAMP_NTZ, ship_date DATE, day DATE)
                USING parquet PARTITIONED BY (day) LOCATION 's3a://made-up/orders'
                TBLPROPERTIES ('planunit.size' = '2 TB', 'planunit.partitions.day' = '2025-01-01..2025-01-31');
                CREATE TABLE hits (ts TIMESTAMP, y INT, m INT, d INT) USING parquet PARTITIONED BY (y, m, d)
                TBLPROPERTIES ('planunit.size' = '1 TB', 'planunit.partitions.y' = '2024..2025', 'planunit.partitions.m' = '1..2',
                               'planunit.partitions.d' = '1..2');
                CREATE TABLE items (id BIGINT, sku STRING) USING orc TBLPROPERTIES ('planunit.size' = '500 GB');
                CREATE TABLE users (id BIGINT, code STRING) USING parquet CLUSTERED BY (id) INTO 64 BUCKETS
                TBLPROPERTIES ('planunit.size' = '64 GB');
                """);
    }

    @BeforeEach
    void keep(SparkSession session) {
        spark = session;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            orders | ordered_at >= '2025-01-30' AND day <= '2030-01-01'       | partition-pruning-lost
            orders | ordered_at >= '2025-01-30' AND day < '2025-01-31'        | partition-pruning-lost
            orders | ordered_at >= '2025-01-30' AND day >= '1900-01-01'       | partition-pruning-lost
            orders | ordered_at >= '2025-01-01' AND day >= '2025-01-01'       |
            orders | ordered_at >= '2025-01-30' AND day >= '2025-01-30'       |
            orders | day >= '2025-01-03' OR day <= '2025-01-09'               | partition-pruning-lost
            orders | day >= '1900-01-01' AND (day = '2025-01-03' OR id = 5)   | partition-pruning-lost
            orders | ship_date = '2025-01-03'                                 |
            hits   | ts >= '2025-02-02'                                       | partition-pruning-lost
            hits   | ts >= '2025-02-02' AND m BETWEEN 1 AND 12                | partition-pruning-lost
            hits   | ts >= '2025-02-02' AND y >= 2000                         | partition-pruning-lost
            hits   | ts >= '2024-02-02' AND y >= 2024                         |
            orders | year(local) = 2025 AND day <= '2030-01-01'               | partition-pruning-lost
            orders | day = '2025-01-05' AND code = 7                          | cast-blocks-pushdown
            orders | day = '2025-01-05' AND code = (SELECT max(id) FROM items) |
            orders | day = '2025-01-05' AND year(local) = 2025                |
            items  | substring(sku, 1, 2) = 'K1'                              | function-blocks-pushdown
            """)
    void theRecommendedRulesSayTheSameWithMetadata(String table, String where, String rule) {
        for (String select : List.of("1", "_metadata.file_name")) {
            assertThat(Fired.ids(
                            PlanRules.recommended(), plan("SELECT " + select + " FROM " + table + " WHERE " + where)))
                    .as(select)
                    .isEqualTo(rule == null ? Set.of() : Set.of(rule));
        }
    }

    @Test
    void aCastThatRoundsIsReplacedByARange() {
        spark.sql("CREATE TABLE rides (km DOUBLE) USING parquet");

        assertThatThrownBy(() -> assertThatPlan(plan("SELECT km FROM rides WHERE CAST(km AS INT) = 3"))
                        .compliesWith(PlanRules.recommended()))
                .hasMessageContaining("compare km itself with the start and the end of the range");
    }

    @Test
    void aCastCostsNoSkippingOnAvro() {
        spark.sql("CREATE TABLE logs (code STRING) USING avro");

        assertThat(Fired.ids(PlanRules.all(), plan("SELECT code FROM logs WHERE code = 5")))
                .containsExactly("filter-not-pushed");
    }

    @Test
    void aBooleanColumnOrFieldIsPushedAsItStands() {
        spark.sql("CREATE TABLE flags (open BOOLEAN, s STRUCT<paid: BOOLEAN>) USING parquet");

        assertThatPlan(plan("SELECT 1 FROM flags WHERE open AND NOT s.paid"))
                .scan("flags")
                .hasPushedFilter("open")
                .hasPushedFilter("s.paid")
                .hasNoResidualFilter();
    }

    @Test
    void metadataChangesNeitherTheOutlineNorTheResiduals() {
        String from = " FROM orders WHERE " + ONE_DAY + " AND id = 7";
        Plan plan = plan("SELECT code, _metadata.file_name" + from + " AND _metadata.file_size > 0");

        assertThatPlan(plan).scan("orders").hasPushedFilter("id").hasNoResidualFilter();
        assertThat(shape(plan("SELECT code, _metadata.file_name" + from))).isEqualTo(shape(plan("SELECT code" + from)));
    }

    @Test
    void aRangeThatLeavesOutOneDayDoesNotPrune() {
        assertThatThrownBy(() -> assertThatPlan(
                                plan("SELECT id FROM orders WHERE day < '2025-01-09' OR day > '2025-01-09'"))
                        .scan("orders")
                        .hasPartitionFilter("day"))
                .hasMessageContaining("only excludes values of day");
        assertThatPlan(plan("SELECT id FROM orders WHERE day NOT BETWEEN '2025-01-03' AND '2025-01-29'"))
                .scan("orders")
                .hasPartitionFilter("day");
    }

    @Test
    void aPartitionFolderPrunesButAGlobOfAllDoesNot() {
        var reader = spark.read().option("basePath", "s3a://made-up/orders");

        assertThatPlan(reader.parquet("s3a://made-up/orders/day=2025-01-03").select("id"))
                .compliesWith(PlanRules.all())
                .scan("orders")
                .hasPartitionFilter("day");
        assertThat(Fired.ids(
                        PlanRules.all(),
                        Plans.of(reader.parquet("s3a://made-up/orders/day=*").select("id"))))
                .containsExactly("full-scan");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            orders | ordered_at | ordered_at >= '2025-01-30'           | outputTimestampType=TIMESTAMP_MICROS
            orders | ordered_at | year(ordered_at) = 2025              | outputTimestampType=TIMESTAMP_MICROS
            orders | local      | local >= '2025-01-30'                | of type timestamp_ntz
            items  | sku        | sku LIKE 'K1%'                       | sku >= 'abc' AND sku < 'abd'
            items  | sku        | substring(sku, 1, 2) = 'K1'          | sku >= 'abc' AND sku < 'abd'
            """)
    void aFilterThatTheReaderIgnoresIsNotPushed(String table, String column, String where, String advice) {
        Plan plan = plan("SELECT id FROM " + table + " WHERE " + where);

        assertThatThrownBy(() -> assertThatPlan(plan).scan(table).hasPushedFilter(column))
                .hasMessageContaining(advice);
        assertThatThrownBy(() -> assertThatPlan(plan).scan(table).hasNoResidualFilter())
                .hasMessageContaining(advice);
    }

    @Test
    void aDeclaredTableHoldsTimestampsAsTheSessionWritesThem() {
        String query = "SELECT id FROM orders WHERE ordered_at >= '2025-01-30'";
        Plan int96 = plan(query);
        spark.conf().set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");

        assertThatPlan(plan(query)).scan("orders").hasPushedFilter("ordered_at").hasNoResidualFilter();
        assertThat(int96.outline())
                .contains("| ignored filters: ordered_at >= ?")
                .doesNotContain("pushed");
        assertThat(PlanDiff.between(plan(query), int96).changes())
                .extracting(Change::sentence)
                .containsExactly("orders lost its pushed filter on ordered_at");
    }

    @Test
    void anIgnoredFilterIsLeftOverBesideAPushedOneOnItsColumn() {
        assertThatThrownBy(() -> assertThatPlan(plan("SELECT id FROM items WHERE sku > 'A' AND sku LIKE '%x'"))
                        .scan("items")
                        .hasPushedFilter("sku")
                        .hasNoResidualFilter())
                .hasMessageContaining("does not use");
    }

    @Test
    void observeHoldsFiltersBackAndRunsItsMetrics() {
        spark.udf().register("slow", (UDF1<Long, Long>) id -> id, DataTypes.LongType);
        Dataset<Row> observed = spark.table("orders").where(ONE_DAY).observe("m", expr("sum(slow(id))"));
        Dataset<Row> late = observed.where("id = 7").select("code");

        for (Plan plan : List.of(
                Plans.of(late),
                Plans.parse(late.queryExecution().explainString(ExplainMode.fromString("formatted"))))) {
            assertThat(Fired.ids(PlanRules.recommended(), plan)).containsExactly("filter-blocked");
            assertThatThrownBy(() -> assertThatPlan(plan).scan("orders").hasPushedFilter("id"))
                    .hasMessageContaining("stays above observe()");
            assertThatThrownBy(() -> assertThatPlan(plan).hasNoOperation(Operation.JVM_UDF))
                    .hasMessageContaining("slow");
            assertThatThrownBy(() -> assertThatPlan(plan).codegen().fusesEverything())
                    .hasMessageContaining("CollectMetrics");
        }
        assertThatPlan(observed).compliesWith(PlanRules.recommended());
        assertThatThrownBy(() -> assertThatPlan(spark.table("orders")
                                .observe("m", expr("count(1)"))
                                .where(ONE_DAY))
                        .scan("orders")
                        .hasPartitionFilter("day"))
                .hasMessageContaining("stays above observe()");
    }

    @Test
    void budgetsCountOnlyTheBucketsThatAreRead() {
        assertThatPlan(plan("SELECT code FROM users WHERE id = 5"))
                .scan("users")
                .readsAtMostBytes("2 GB");
        assertThatThrownBy(() -> assertThatPlan(plan("SELECT code FROM users WHERE id > 5"))
                        .scan("users")
                        .readsAtMostBytes("2 GB"))
                .hasMessageContaining("it reads 64 GB");
    }

    @Test
    @Tag("slow")
    void soDoTheyAfterARun() {
        spark.sql(
                "CREATE TABLE real USING parquet CLUSTERED BY (id) INTO 4 BUCKETS AS SELECT id FROM range(0, 400, 1, 1)");
        spark.conf().set("spark.sql.parquet.filterPushdown", false);

        assertThatPlan(plan("SELECT id FROM real WHERE id = 5"))
                .scan("real")
                .readsAtMostFiles(1)
                .and()
                .afterExecution()
                .hasPerOperatorAtMost(Metric.OUTPUT_ROWS, 150)
                .scan("real")
                .readsAtMostFiles(1);
    }

    @Test
    void aFilterOnAPathOfAVariantIsNoNeedlessCast() {
        assumeTrue(SparkVersion.isAtLeast("4.1"));
        spark.sql("CREATE TABLE docs (id BIGINT, v VARIANT) USING parquet");
        Dataset<Row> query =
                spark.sql("SELECT v:b::int FROM docs WHERE v:a::int = 3 AND variant_get(v, '$.c', 'int') = 4");

        for (Plan plan : List.of(
                Plans.of(query),
                Plans.parse(query.queryExecution().explainString(ExplainMode.fromString("formatted"))))) {
            assertThat(Fired.ids(PlanRules.recommended(), plan)).isEmpty();
            assertThat(plan.outline())
                    .contains("| residual filters: f(v) = ?\n| columns: v\n")
                    .doesNotContain("pushed filters");
        }
    }

    @Test
    void anOutlineKeepsOnlyTheNullChecksThatSparkDidNotInfer() {
        assertThat(plan("SELECT id FROM users WHERE code IS NOT NULL AND id > 1")
                        .outline())
                .contains("| not null: code\n");
        assertThat(
                        plan("SELECT sku FROM (SELECT id AS a FROM users UNION ALL SELECT id FROM orders) JOIN items ON a = id")
                                .outline())
                .doesNotContain("not null");
    }

    private Plan plan(String sql) {
        return Plans.ofSql(spark, sql);
    }

    private static String shape(Plan plan) {
        return Outline.parse(plan.outline()).shape();
    }
}
