package dev.planunit.table;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.plan.JoinStrategy.BROADCAST_HASH;
import static dev.planunit.plan.JoinStrategy.SORT_MERGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.diff.PlanDiff;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.junit.SparkSetting;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Volume;
import dev.planunit.rule.PlanRules;
import dev.planunit.testing.OnDelta;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("spark")
@Tag("slow")
@Tag("main-lines")
@SparkPlanTest
@OnDelta
@SparkSetting(key = "spark.databricks.delta.snapshotPartitions", value = "1")
class DeclaredDeltaTest {
    private final SparkSession spark;
    private final Tables tables;

    DeclaredDeltaTest(SparkSession spark, Tables tables) {
        this.spark = spark;
        this.tables = tables;
    }

    @BeforeAll
    static void declare(Tables tables) {
        tables.loadResource("dev/planunit/table/delta.sql");
    }

    private Plan plan(String sql) {
        return Plans.ofSql(spark, sql);
    }

    private static Volume selected(Plan plan) {
        return plan.nodes(Scan.class).get(0).selected().value();
    }

    private long rows(String sql) {
        Plan plan = plan(sql);
        return plan.cost().rowsOf(plan.root()).value();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            sales.orders | true                                         | 16440
            sales.orders | day = '2025-03-03'                           | 15
            sales.orders | day BETWEEN '2025-03-01' AND '2025-03-07'    | 105
            sales.orders | day = '2025-03-03' AND amount IS NULL        | 15
            sales.items  | sold = '2025-03-03'                          | 22
            sales.items  | sold = '2025-03-03' AND sku = 'a'            | 22
            sales.items  | sold >= '2025-12-01'                         | 695
            sales.items  | shipped = '2025-03-03'                       | 24576
            sales.items  | date_format(sold, 'yyyy-MM') = '2025-03'     | 24576
            web.clicks   | ts >= '2025-12-25'                           | 112
            web.clicks   | ts >= '2025-03-03' AND ts < '2025-03-04'     | 16
            web.clicks   | date_format(ts, 'yyyy-MM-dd') = '2025-03-03' | 5840
            """)
    void deltaPrunesAndSkipsFiles(String table, String filter, long files) {
        assertThat(selected(plan("SELECT * FROM " + table + " WHERE " + filter)).files())
                .isCloseTo(files, withinPercentage(files == 22 ? 5 : 0.2));
    }

    @Test
    void skippedFilesDecideTheJoinAndStartNoJob() {
        tables.loadSql("""
                CREATE TABLE customers (id BIGINT, name STRING) USING delta CLUSTER BY (id) TBLPROPERTIES (
                  'planunit.size' = '100 MB', 'planunit.files' = '100', 'planunit.column.id' = 'min=1, max=1000000')""");
        String join = "SELECT name FROM sales.orders JOIN customers ON customer_id = id";
        int jobs = spark.sparkContext().dagScheduler().numTotalJobs();

        assertThatPlan(plan(join)).usesJoin(SORT_MERGE);
        assertThatPlan(plan(join + " WHERE id <= 50000")).usesJoin(BROADCAST_HASH);
        assertThat(spark.sparkContext().dagScheduler().numTotalJobs()).isEqualTo(jobs);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "America/Los_Angeles", "Asia/Tokyo"})
    void aColumnWithoutDeclaredBoundsSkipsNoFileEvenForTheFirstAndLastDay(String zone) {
        spark.conf().set("spark.sql.session.timeZone", zone);
        tables.loadSql("""
                CREATE TABLE history (valid_to TIMESTAMP, born DATE) USING delta
                TBLPROPERTIES ('planunit.size' = '8 MB', 'planunit.files' = '8')""");

        assertThat(List.of("valid_to = '9999-12-31 23:59:59'", "born = '0001-01-01'", "born = '9999-12-31'"))
                .map(filter ->
                        selected(plan("SELECT * FROM history WHERE " + filter)).files())
                .containsOnly(8L);
    }

    @Test
    void aLimitAndACountComeFromTheLog() {
        tables.loadSql("""
                CREATE TABLE few (id INT, p INT) USING delta PARTITIONED BY (p) TBLPROPERTIES ('planunit.size' = '8 MB',
                  'planunit.rows' = '800', 'planunit.files' = '8', 'planunit.partitions.p' = '1, 2')""");

        assertThat(selected(plan("SELECT * FROM few WHERE p = 2 LIMIT 250")).files())
                .isEqualTo(3);
        assertThat(selected(plan("SELECT * FROM few WHERE p = 2 LIMIT 999")).files())
                .isEqualTo(4);
        assertThat(spark.sql("SELECT count(*) FROM few").first().getLong(0)).isEqualTo(800);
    }

    @RepeatedTest(2)
    void aTestThatChangesTablesLeavesTheOthersInMemory() {
        int jobs = spark.sparkContext().dagScheduler().numTotalJobs();

        assertThat(selected(plan("SELECT * FROM web.clicks WHERE day = '2025-03-03'"))
                        .files())
                .isEqualTo(16);
        assertThat(spark.sparkContext().dagScheduler().numTotalJobs()).isEqualTo(jobs);
        assertThat(spark.catalog().tableExists("mine")).isFalse();
        tables.table("mine").columns("id INT").format("delta").size("1 MB").declare();
    }

    @Test
    void boundsMayMoveWithTheDate() {
        tables.loadSql("""
                CREATE TABLE live (id INT, day DATE) USING delta CLUSTER BY (day) TBLPROPERTIES ('planunit.size' = '100 MB',
                  'planunit.files' = '100', 'planunit.column.day' = 'min=today-98, max = Today + 1')""");

        assertThat(selected(plan("SELECT id FROM live WHERE day BETWEEN current_date() - 6 AND current_date()"))
                        .files())
                .isEqualTo(7);
    }

    @Test
    void aFilterThatSkipsFilesIsCountedOnce() {
        assertThat(rows("SELECT sku FROM sales.items WHERE sold >= '2025-12-01'"))
                .isCloseTo(rows("SELECT sku FROM sales.items") * 31 / 1096, withinPercentage(10));
        assertThat(rows("SELECT user_id FROM web.clicks WHERE ts >= '2025-12-25'"))
                .isCloseTo(rows("SELECT user_id FROM web.clicks") * 7 / 365, withinPercentage(10));
    }

    @Test
    void aFilterOffTheClusteringKeyIsWorse() {
        PlanDiff diff = PlanDiff.between(
                plan("SELECT order_id FROM sales.items WHERE sold = '2025-03-03'"),
                plan("SELECT order_id FROM sales.items WHERE shipped = '2025-03-03'"));

        assertThat(diff.verdict()).isEqualTo(Verdict.WORSE);
        assertThat(diff.toString()).contains("""
                worse    sales.items lost its pushed filter on sold
                           the scan of sales.items selects 3 TB instead of 2.7 GB
                           the files of sales.items are ordered by sold, so a filter on shipped skips none
                """);
    }

    @Test
    void aFunctionOnAGeneratedColumnsSourceIsWorse() {
        Plan plain = plan("SELECT user_id FROM web.clicks WHERE ts >= '2025-12-25'");
        Plan wrapped = plan("SELECT user_id FROM web.clicks WHERE date_format(ts, 'yyyy-MM-dd') >= '2025-12-25'");

        assertThatPlan(plain).compliesWith(PlanRules.recommended());
        assertThatThrownBy(() -> assertThatPlan(wrapped).compliesWith(PlanRules.recommended()))
                .hasMessageContainingAll("partition-pruning-lost", "compare ts itself with a constant");
        assertThat(plain.outline()).contains("| partition filters: day >= ?\n");
        assertThat(PlanDiff.between(plain, wrapped).toString())
                .startsWith("worse")
                .contains("365 days instead of 7", "ordered by ts, and only a filter on the plain column skips any");
    }

    @Test
    void yearMonthAndDayMayBeGenerated() {
        tables.loadSql("""
                CREATE TABLE hits (ts TIMESTAMP, y INT GENERATED ALWAYS AS (year(ts)), m INT GENERATED ALWAYS AS (month(ts)))
                USING delta PARTITIONED BY (y, m) TBLPROPERTIES (
                  'planunit.size' = '2 TB', 'planunit.partitions.y' = '2024..2025', 'planunit.partitions.m' = '1..12')""");
        Plan plan = plan("SELECT ts FROM hits WHERE ts >= '2024-12-01' AND ts < '2025-02-01'");

        assertThat(selected(plan).partitions()).isEqualTo(2);
        assertThatPlan(plan).compliesWith(PlanRules.recommended());
    }

    @Test
    void aTableIsTheSameByNameByPathAndThroughDeltaTable(@TempDir Path folder) {
        Object api = Reflect.scalaObject("io.delta.tables.DeltaTable");
        String local = folder.resolve("local").toString();
        tables.table("local")
                .columns("id BIGINT")
                .format("delta")
                .location(local)
                .size("1 GB")
                .declare();
        tables.loadSql(
                "CREATE TABLE delta.`gs://lake/unnamed` (id BIGINT) USING delta TBLPROPERTIES ('planunit.size' = '2 GB')");

        assertThat(Stream.of(
                                spark.read().format("delta").load("s3a://lake/orders"),
                                spark.sql("SELECT * FROM delta.`s3a://lake/orders/`"),
                                (Dataset<?>)
                                        Reflect.call(Reflect.call(api, "forPath", spark, "s3a://lake/orders"), "toDF"),
                                (Dataset<?>) Reflect.call(Reflect.call(api, "forName", spark, "sales.orders"), "toDF"))
                        .map(orders ->
                                Plans.of(orders.where("day = '2025-03-03'")).outline()))
                .containsOnly(plan("SELECT * FROM sales.orders WHERE day = '2025-03-03'")
                        .outline());
        assertThat(spark.table("sales.orders").columns()).startsWith("day");
        assertThat(selected(plan("SELECT * FROM delta.`" + local + "`")).bytes())
                .isEqualTo(1L << 30);
        assertThat(plan("SELECT * FROM delta.`gs://lake/unnamed`").outline())
                .contains("Scan `gs://lake/unnamed` delta", "selects: all 2 GB");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void sessionsMayDeclareDifferentTablesAtOneLocation() {
        try (SparkSession other = PlanSessions.create(Map.of(
                "spark.sql.extensions", spark.conf().get("spark.sql.extensions"),
                "spark.sql.catalog.spark_catalog", spark.conf().get("spark.sql.catalog.spark_catalog")))) {
            Tables.of(other)
                    .table("orders")
                    .columns("id INT")
                    .format("delta")
                    .location("s3a://lake/orders")
                    .size(999)
                    .declare();
            String query = "SELECT * FROM delta.`s3a://lake/orders`";

            assertThat(selected(Plans.ofSql(other, query)).bytes()).isEqualTo(999);
            assertThat(selected(plan(query)).bytes()).isEqualTo(2L << 40);
        }
    }

    @Test
    void deletionVectorsMappedColumnsAndRowTrackingChangeNoFinding() {
        String table = """
                CREATE OR REPLACE TABLE t (p INT, id BIGINT, name STRING) USING delta PARTITIONED BY (p)
                TBLPROPERTIES ('planunit.size' = '20 GB', 'planunit.partitions.p' = '1..100'%s)""";
        List<String> queries = Stream.of("true", "id > 5", "p = 1 OR id = 5", "name = 5", "id + 1 = 7")
                .map(filter -> "SELECT id FROM t WHERE " + filter)
                .toList();
        tables.loadSql(table.formatted(""));
        List<Plan> plain = queries.stream().map(this::plan).toList();
        tables.loadSql(table.formatted("""
                , 'delta.enableDeletionVectors' = 'true', 'delta.columnMapping.mode' = 'name',
                'delta.enableRowTracking' = 'true', 'delta.enableInCommitTimestamps' = 'true',
                'delta.onlyDatabricksKnows' = 'this', 'delta.feature.orThis' = 'supported'"""));

        assertThat(spark.sql(queries.get(0)).queryExecution().executedPlan().toString())
                .contains("is_row_deleted");
        for (int i = 0; i < queries.size(); i++) {
            Plan plan = plan(queries.get(i));
            assertThat(PlanDiff.between(plain.get(i), plan).changes())
                    .as(queries.get(i))
                    .isEmpty();
            assertThat(broken(plan))
                    .as(queries.get(i))
                    .isEqualTo(broken(plain.get(i)))
                    .hasSize(i < 2 ? 0 : 1);
        }
        assertThatPlan(plan(queries.get(0))).scan("t").hasNoResidualFilter().readsOnlyColumns("id");
        assertThatPlan(plan(queries.get(1))).scan("t").hasNoResidualFilter().hasPushedFilter("id");
    }

    private static List<String> broken(Plan plan) {
        return PlanRules.recommended().evaluate(plan).stream()
                .map(violation -> violation.ruleId())
                .toList();
    }

    /** Without the snapshot in memory Delta reads the commit, as it would a real one. */
    @Test
    void deltaSelectsTheSameFilesFromTheLogItself() {
        tables.loadSql("""
                CREATE TABLE grid (a INT, b DOUBLE, s STRING, n STRUCT<x: TIMESTAMP>) USING delta CLUSTER BY (a, b, s)
                TBLPROPERTIES ('planunit.size' = '64 MB', 'planunit.files' = '64',
                  'planunit.column.a' = 'min=1, max=100', 'planunit.column.b' = 'min=0, max=1');
                CREATE TABLE odd (id INT, p STRING) USING delta PARTITIONED BY (p)
                TBLPROPERTIES ('planunit.size' = '3 MB', 'planunit.partitions.p' = '"a b/c:%", NULL, x')""");
        List<String> queries = List.of(
                "SELECT * FROM grid WHERE a = 7 AND n.x > '2025-01-01'",
                "SELECT * FROM grid WHERE b > 0.8 AND s = 'k'",
                "SELECT * FROM odd WHERE p IS NULL OR p = 'a b/c:%'");
        List<Volume> inMemory =
                queries.stream().map(query -> selected(plan(query))).toList();
        Object logs = Reflect.scalaObject("org.apache.spark.sql.delta.DeltaLog");
        Stream.of("grid", "odd")
                .map(name -> spark.table(name).inputFiles()[0].replaceFirst("(/" + name + ")/.*", "$1"))
                .forEach(root -> Reflect.run(logs, "invalidateCache", spark, new org.apache.hadoop.fs.Path(root)));
        spark.sessionState().catalog().invalidateAllCachedTables();
        int jobs = spark.sparkContext().dagScheduler().numTotalJobs();

        assertThat(inMemory).extracting(Volume::files).containsExactly(16L, 4L, 2L);
        assertThat(queries.stream().map(query -> selected(plan(query)))).isEqualTo(inMemory);
        assertThat(spark.sparkContext().dagScheduler().numTotalJobs()).isGreaterThan(jobs);
    }

    @Test
    void propertiesThatOnlyProductionCanSetArePassedOver() {
        tables.loadSql("""
                CREATE TABLE printed (id INT, `full name` STRING) USING delta TBLPROPERTIES (
                  'delta.columnMapping.mode' = 'name', 'delta.columnMapping.maxColumnId' = '7',
                  'delta.isolationLevel' = 'WriteSerializable', 'delta.autoOptimize.autoCompact' = 'auto',
                  'planunit.size' = '1 GB')""");

        assertThat(selected(plan("SELECT `full name` FROM printed")).bytes()).isEqualTo(1L << 30);
    }

    @Test
    void nothingIsReadOrWritten() {
        tables.table("small")
                .columns("id INT, v INT")
                .partitionValues("id", "1..2")
                .format("delta")
                .size("1 MB")
                .declare();

        assertThatThrownBy(() -> spark.table("small").collect()).hasStackTraceContaining("Cannot read rows of small");
        assertThatThrownBy(() -> spark.sql("DELETE FROM small WHERE id = 1"))
                .hasStackTraceContaining("Cannot change the files of small");
        assertThat(selected(plan("SELECT * FROM small")).files()).isEqualTo(2);
    }

    @Test
    void aTableMayBeClusteredByAStructsField() {
        spark.sql("CREATE TABLE real (n STRUCT<x: INT>, `my key` STRING) USING delta CLUSTER BY (n.x, `my key`)"
                + " TBLPROPERTIES ('delta.columnMapping.mode' = 'name')");
        spark.sql("INSERT INTO real VALUES (struct(1), 'a')");
        String ddl = tables.export("real").ddl();
        spark.sql("DROP TABLE real");
        tables.loadSql(ddl);

        assertThat(ddl).contains("CLUSTER BY (n.x, `my key`)");
        assertThat(tables.export("real").ddl()).contains("CLUSTER BY (n.x, `my key`)");
        assertThat(selected(plan("SELECT * FROM real WHERE n.x = 5")).files()).isEqualTo(1);
    }

    @Test
    void theExportTellsHowTheFilesDivideEachColumn() {
        spark.sql("""
                CREATE TABLE real USING delta TBLPROPERTIES ('delta.columnMapping.mode' = 'name', 'secret' = 'x') AS
                SELECT id, id % 7 AS scattered, format_string('k%04d', id) AS key FROM range(0, 800, 1, 8)""");
        List<String> queries = Stream.of("id < 200", "scattered = 3", "key = 'k0150'")
                .map(filter -> "SELECT * FROM real WHERE " + filter)
                .toList();
        List<Long> files =
                queries.stream().map(query -> selected(plan(query)).files()).toList();
        String ddl = tables.export("real").withMinAndMax().ddl();
        spark.sql("DROP TABLE real");
        tables.loadSql(ddl);

        assertThat(ddl)
                .contains("'planunit.rows' = '800'", "min=0, max=799, slices=8", "columnMapping")
                .doesNotContain("secret", "k0");
        assertThat(queries.stream().map(query -> selected(plan(query)).files()))
                .isEqualTo(files)
                .containsExactly(2L, 8L, 1L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            CLUSTER BY (id)                 |                                          | add 'planunit.column.id' = 'min=1, max=100'
            CLUSTER BY (nope)               |                                          | CLUSTER BY names nope
            CLUSTER BY (id, ts, a, b, n.x)  |                                          | up to 4 clustering columns
            CLUSTER BY (a)                  | , 'delta.dataSkippingNumIndexedCols' = '2' | stats
            CLUSTER BY (n)                  |                                          | the columns are: id, ts, a, b
            PARTITIONED BY (days(ts))       |                                          | add a column that is GENERATED ALWAYS AS
            CLUSTERED BY (id) INTO 4 BUCKETS|                                          | Delta has no buckets
                                            | , 'delta.enableDeletionVectors' = 'maybe' | in 'delta.enableDeletionVectors'
            """)
    void aWrongDeclarationIsRefused(String clause, String property, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> tables.loadSql(
                        "CREATE TABLE bad (id INT, ts TIMESTAMP, a STRING, b STRING, n STRUCT<x: INT>) USING delta %s TBLPROPERTIES ('planunit.size' = '1 GB'%s)"
                                .formatted(clause == null ? "" : clause, property == null ? "" : property)))
                .withMessageContaining(cause);
        assertThat(spark.catalog().tableExists("bad")).isFalse();
    }
}
