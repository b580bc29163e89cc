package dev.planunit.table;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.diff.PlanDiff;
import dev.planunit.diff.Verdict;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.junit.SparkSetting;
import dev.planunit.plan.Input;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Volume;
import dev.planunit.rule.PlanRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The session has no setting for Iceberg: the catalog {@code lake} is stood in for. */
@Tag("spark")
@Tag("slow")
@Tag("main-lines")
@EnabledIf("dev.planunit.job.Jobs#hasIceberg")
@SparkPlanTest
@SparkSetting(key = "spark.sql.session.timeZone", value = "UTC")
class DeclaredIcebergTest {
    private static final long GB = 1L << 30;
    private static final String WEEK = "ts >= '2025-03-01' AND ts < '2025-03-08'";

    @BeforeAll
    static void declare(Tables tables) {
        tables.loadResource("dev/planunit/table/iceberg.sql");
    }

    @Test
    void icebergPrunesByDaysAndBuckets(SparkSession spark) {
        Plan week = Plans.ofSql(spark, "SELECT url FROM lake.web.clicks WHERE " + WEEK);
        Plan user = Plans.ofSql(spark, "SELECT url FROM lake.web.clicks WHERE user_id = 7 AND " + WEEK);
        Plan quarter =
                Plans.ofSql(spark, "SELECT url FROM lake.web.clicks WHERE ts >= '2025-01-01' AND ts < '2025-03-31'");

        assertThatPlan(week).scan("clicks").hasFormat("iceberg").hasPartitionFilter("ts");
        assertThat(selected(week).partitions()).isEqualTo(7 * 16);
        assertThat(selected(week).bytes() / GB).isEqualTo(2048 * 7 / 90);
        assertThat(selected(user).partitions()).isEqualTo(7);
        assertThat(PlanDiff.between(week, quarter).verdict()).isEqualTo(Verdict.WORSE);
        assertThat(PlanDiff.between(week, quarter).toString()).contains("clicks is read for 89 days instead of 7");
    }

    @Test
    void aColumnWithoutDeclaredBoundsSkipsNoFileEvenForTheFirstAndLastDay(SparkSession spark, Tables tables) {
        tables.loadSql("""
                CREATE TABLE lake.web.history (valid_to TIMESTAMP, born DATE) USING iceberg
                TBLPROPERTIES ('planunit.size' = '8 MB', 'planunit.files' = '8')""");

        assertThat(List.of("valid_to = '9999-12-31 23:59:59'", "born = '0001-01-01'", "born = '9999-12-31'"))
                .map(filter -> selected(Plans.ofSql(spark, "SELECT * FROM lake.web.history WHERE " + filter))
                        .files())
                .containsOnly(8L);
    }

    @Test
    void theFilesOfASortedMonthShareItsDaysEvenly(SparkSession spark, Tables tables) {
        tables.loadSql("""
                CREATE TABLE lake.x.months (d DATE) USING iceberg PARTITIONED BY (months(d)) TBLPROPERTIES (
                  'planunit.size' = '9 GB', 'planunit.files' = '93', 'planunit.partitions.d' = '2025-01-01..2025-01-31');
                ALTER TABLE lake.x.months WRITE ORDERED BY d""");

        assertThat(List.of("2025-01-01", "2025-01-15", "2025-01-31"))
                .map(day -> selected(Plans.ofSql(spark, "SELECT * FROM lake.x.months WHERE d = '" + day + "'"))
                        .files())
                .containsOnly(3L);
    }

    @Test
    void aFilterOnAnotherPartitionColumnLeavesAllDays(SparkSession spark, Tables tables) {
        tables.loadSql("""
                CREATE TABLE lake.x.regions (d DATE, region STRING) USING iceberg PARTITIONED BY (days(d), region)
                TBLPROPERTIES ('planunit.size' = '40 GB', 'planunit.rows' = '1000000000', 'planunit.files' = '400',
                  'planunit.partitions.d' = '2025-01-01..2025-01-10', 'planunit.partitions.region' = 'eu, us, ap, sa',
                  'planunit.column.d' = 'distinctCount=10');
                ALTER TABLE lake.x.regions WRITE ORDERED BY d""");
        Plan region = Plans.ofSql(spark, "SELECT DISTINCT d FROM lake.x.regions WHERE region = 'eu'");
        Plan day = Plans.ofSql(spark, "SELECT * FROM lake.x.regions WHERE d = '2025-01-10'");
        Plan dayOrRegion = Plans.ofSql(spark, "SELECT * FROM lake.x.regions WHERE d = '2025-01-10' OR region = 'eu'");

        assertThat(region.cost().rowsOf(region.root()).value()).isEqualTo(10);
        assertThat(PlanDiff.between(day, dayOrRegion).toString()).contains("10 days instead of 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            DATE          | c              | partitions.c | 2025-01-01..2025-01-10, NULL | c IS NULL                   | 1  | 11
            DATE          | years(c)       | partitions.c | 2023-01-01..2025-12-31       | c >= '2024-06-01'           | 2  | 3
            TIMESTAMP     | month(C)       | partitions.c | 2025-01-01..2025-12-31       | c < '2025-03-01'            | 2  | 12
            TIMESTAMP_NTZ | hours(c)       | partitions.c | 2025-01-01..2025-01-02       | c >= '2025-01-02 21:30:00'  | 3  | 48
            DATE          | days(c)        | column.c     | min=2025-01-01, max=2025-01-20 | c = '2025-01-05'          | 1  | 20
            STRING        | truncate(2, c) | partitions.c | apple, apricot, berry, c     | c LIKE 'app%'               | 1  | 3
            BIGINT        | truncate(c, 100) | column.c   | min=-50, max=999             | c BETWEEN -1 AND 100        | 3  | 11
            DECIMAL(6,2)  | truncate(50, c) | column.c    | min=0, max=2.4               | c > 1.2                     | 3  | 5
            STRING        | bucket(8, c)   | column.c     | distinctCount=1000           | c = 'x'                     | 1  | 8
            """)
    void everyTransformPrunes(
            String type,
            String transform,
            String key,
            String value,
            String filter,
            long kept,
            long all,
            SparkSession spark) {
        Tables.of(spark)
                .loadSql(
                        "CREATE TABLE lake.x.t (c %s, v INT) USING iceberg PARTITIONED BY (%s) TBLPROPERTIES ('planunit.size' = '1 GB', 'planunit.%s' = '%s')"
                                .formatted(type, transform, key, value));
        Plan plan = Plans.ofSql(spark, "SELECT v FROM lake.x.t WHERE " + filter);

        assertThat(selected(plan).partitions()).isEqualTo(kept);
        assertThat(plan.scans("t").get(0).table().volume().value().partitions()).isEqualTo(all);
        assertThat(plan.cost().bytesRead().value()).isPositive();
    }

    @Test
    void aFilterOffTheSortKeyCostsMore(SparkSession spark) {
        String query = "SELECT user_id FROM lake.web.users WHERE ";
        Plan onKey = Plans.ofSql(spark, query + "joined >= '2025-01-01'");
        Plan offKey = Plans.ofSql(spark, query + "year(joined) + 0 >= 2025");

        assertThat(selected(onKey).files()).isEqualTo(16);
        assertThat(selected(offKey).files()).isEqualTo(80);
        assertThat(onKey.cost().rowsOf(onKey.root()).value()).isBetween(80_000_000L, 100_000_000L);
        assertThat(PlanDiff.between(onKey, offKey).verdict()).isEqualTo(Verdict.WORSE);
    }

    @Test
    void theJoinFollowsTheDeclaredRows(SparkSession spark, Tables tables) {
        TableBuilder pages = tables.table("lake.web.pages").format("iceberg").columns("url STRING, title STRING");
        String join = "SELECT ts, title FROM lake.web.clicks JOIN lake.web.pages USING (url) WHERE " + WEEK;

        pages.size("5 MB").rows(100_000).declare();
        assertThatPlan(spark.sql(join)).usesJoin(JoinStrategy.BROADCAST_HASH);
        pages.rows(1_000_000).replace();
        assertThatPlan(spark.sql(join)).usesJoin(JoinStrategy.SORT_MERGE);
    }

    @Test
    void aJoinPrunesDaysButHardlyEverBuckets(SparkSession spark, Tables tables) {
        tables.loadSql("""
                CREATE TABLE lake.x.t (d DATE, id BIGINT) USING iceberg PARTITIONED BY (d, bucket(4, id))
                TBLPROPERTIES ('planunit.size' = '100 GB', 'planunit.partitions.d' = '2025-01-01..2025-04-10', 'planunit.column.id' = 'distinctCount=1000000');
                CREATE TABLE picks (day DATE, key BIGINT, kind INT) USING parquet TBLPROPERTIES ('planunit.size' = '1 MB', 'planunit.rows' = '100',
                  'planunit.column.kind' = 'distinctCount=10', 'planunit.column.key' = 'distinctCount=100',
                  'planunit.column.day' = 'distinctCount=100, min=2025-01-01, max=2025-04-10')""");
        String query = "SELECT d, id FROM lake.x.t JOIN picks ON %s WHERE kind = 1";
        Plan byDay = Plans.ofSql(spark, query.formatted("d = day"));
        Plan byKey = Plans.ofSql(spark, query.formatted("id = key"));

        assertThatPlan(byDay).scan("t").hasDynamicPartitionFilter("d");
        assertThat(byDay.cost().bytesRead().value()).isBetween(5 * GB, 20 * GB);
        assertThat(byKey.cost().bytesRead().value()).isGreaterThan(80 * GB);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT country, count(*) FROM lake.web.clicks JOIN lake.web.users USING (user_id) WHERE " + WEEK
                        + " GROUP BY 1",
                "SELECT user_id FROM lake.web.users WHERE country = 'de'",
                "INSERT INTO lake.web.clicks SELECT * FROM lake.web.clicks WHERE ts < '2025-03-01'",
                "SELECT url FROM lake.web.clicks WHERE user_id > 5 AND " + WEEK,
                "SELECT max(ts) FROM lake.web.clicks",
                "INSERT INTO lake.web.users SELECT user_id, url, NULL FROM lake.web.clicks WHERE " + WEEK,
                "UPDATE lake.web.clicks SET url = '' WHERE user_id = 7 AND " + WEEK
            })
    void aSoundStatementHasACostAndBreaksNoRule(String statement, SparkSession spark) {
        Plan plan = Plans.ofSql(spark, statement);

        assertThat(plan.cost().work().value()).isNotNegative();
        assertThatPlan(plan).compliesWith(PlanRules.recommended());
    }

    @Test
    void aKeyThatCouldPickItsBucketIsReported(SparkSession spark) {
        Plan plan = Plans.ofSql(spark, "SELECT url FROM lake.web.clicks WHERE (user_id = 5 OR url = 'a') AND " + WEEK);

        assertThat(PlanRules.recommended().evaluate(plan).toString()).contains("partition-pruning-lost");
    }

    @Test
    void nestedAndCalendarColumnsPruneToo(SparkSession spark, Tables tables) {
        tables.loadSql("""
                CREATE TABLE lake.x.n (e STRUCT<ts: TIMESTAMP, k: STRING>) USING iceberg PARTITIONED BY (days(e.ts))
                TBLPROPERTIES ('planunit.size' = '9 GB', 'planunit.partitions.e.ts' = '2025-01-01..2025-01-09');
                CREATE TABLE lake.x.c (v INT, y INT, m INT, d INT) USING iceberg PARTITIONED BY (bucket(2, v), y, m, d)
                TBLPROPERTIES ('planunit.size' = '9 GB', 'planunit.partitions.y,m,d' = '2025-01-01..2025-03-31')""");
        Plan nested = Plans.ofSql(spark, "SELECT e.k FROM lake.x.n WHERE e.ts < '2025-01-03'");
        Plan february = Plans.ofSql(spark, "SELECT v FROM lake.x.c WHERE m = 2");

        assertThat(selected(nested).partitions()).isEqualTo(2);
        assertThat(nested.cost().bytesRead().value()).isBetween(GB, 2 * GB);
        assertThat(selected(february).partitions()).isEqualTo(2 * 28);
        assertThat(february.cost().bytesRead().value()).isBetween(2 * GB, 3 * GB);
    }

    @ParameterizedTest
    @CsvSource({
        "write.metadata.metrics.default, full, s, 1",
        "write.format.default, orc, id, 0",
        "write.format.default, avro, id, 1"
    })
    void theMetadataAnswersTheSameAggregatesAsARealTables(
            String key, String value, String column, int scans, SparkSession spark, Tables tables) {
        String ddl = "CREATE TABLE lake.x.%s (id INT, s STRING) USING iceberg TBLPROPERTIES ('" + key + "' = '" + value
                + "'%s)";
        tables.loadSql(ddl.formatted("declared", ", 'planunit.size' = '1 GB'"));
        spark.sql(ddl.formatted("real", ""));
        spark.sql("INSERT INTO lake.x.real VALUES (1, 'a')");

        assertThat(List.of("real", "declared"))
                .map(table -> Plans.ofSql(spark, "SELECT max(" + column + ") FROM lake.x." + table)
                        .nodes(Scan.class)
                        .size())
                .containsExactly(scans, scans);
    }

    @Test
    void avroFilesAreReadWhole(SparkSession spark, Tables tables) {
        tables.loadSql("""
                CREATE TABLE lake.x.t (id INT, s STRING) USING iceberg
                TBLPROPERTIES ('write.format.default' = 'avro', 'planunit.size' = '10 GB')""");
        Plan plan = Plans.ofSql(spark, "SELECT id FROM lake.x.t");

        assertThat(plan.cost().bytesRead().value()).isEqualTo(10 * GB);
        assertThat(plan.nodes(Scan.class).get(0).reader().vectorized().value()).isFalse();
    }

    @Test
    void anAggregateFromMetadataIsCheapAndDeleteFilesEndThat(SparkSession spark, Tables tables) {
        String query = "SELECT count(*), max(id) FROM lake.x.t";
        String ddl =
                "CREATE OR REPLACE TABLE lake.x.t (id BIGINT) USING iceberg TBLPROPERTIES ('planunit.size' = '10 GB'%s)";
        tables.loadSql(ddl.formatted(""));
        Plan fromMetadata = Plans.ofSql(spark, query);
        Plan filtered = Plans.ofSql(spark, query + " WHERE id % 2 = 0");

        assertThat(fromMetadata.nodes(Input.class)).extracting(Input::kind).containsExactly(Input.Kind.METADATA);
        assertThatPlan(fromMetadata).readsAtMost("1 KB").isNoWorseThan(filtered);
        assertThat(PlanDiff.between(filtered, fromMetadata).verdict()).isEqualTo(Verdict.BETTER);
        assertThat(PlanDiff.between(fromMetadata, filtered).verdict()).isEqualTo(Verdict.WORSE);
        for (int version = 2; version <= 3; version++) {
            tables.loadSql(
                    ddl.formatted(", 'format-version' = '" + version + "', 'planunit.deletes' = 'files=4, size=1 GB'"));
            assertThat(selected(Plans.ofSql(spark, query))).isEqualTo(new Volume(1, 24, 11 * GB));
        }
    }

    @Test
    void theWriteModeDecidesHowAMergeIsPlanned(SparkSession spark) {
        String merge =
                "MERGE INTO lake.web.%s t USING (SELECT id FROM range(9)) s ON t.user_id = s.id WHEN MATCHED THEN DELETE";

        assertThat(spark.sql("EXPLAIN " + merge.formatted("users")).first().getString(0))
                .contains("WriteDelta");
        assertThat(spark.sql("EXPLAIN " + merge.formatted("clicks")).first().getString(0))
                .contains("ReplaceData");
        assertThat(Plans.ofSql(spark, merge.formatted("users"))
                        .scans("users")
                        .get(0)
                        .table()
                        .sizeDeclared())
                .isTrue();
    }

    @Test
    void aFilterBeyondTheDeclaredDaysHasNoCost(SparkSession spark) {
        Plan plan = Plans.ofSql(spark, "SELECT url FROM lake.web.clicks WHERE ts > '2026-01-01'");

        assertThat(plan.cost().bytesRead().whyUnknown()).contains("selects none of the declared files", "2025-03-31");
    }

    @Test
    void rowsAreNeitherReadNorWritten(SparkSession spark) {
        assertThatThrownBy(() -> spark.sql("SELECT * FROM lake.web.users WHERE user_id = 1 LIMIT 1")
                        .collect())
                .hasStackTraceContaining("Cannot read rows of lake.web.users: it is a declared table");
        assertThatThrownBy(() -> spark.sql("INSERT INTO lake.web.users VALUES (1, 'de', NULL)"))
                .hasStackTraceContaining("Cannot change the files of lake.web.users");
    }

    @RepeatedTest(2)
    void whatATestDoesToTheTablesIsUndone(SparkSession spark, Tables tables) {
        String all = "SELECT url FROM lake.web.clicks";
        assertThat(selected(Plans.ofSql(spark, all)).partitions()).isEqualTo(90 * 16);

        spark.sql("DELETE FROM lake.web.clicks WHERE ts < '2025-01-11'");
        assertThat(selected(Plans.ofSql(spark, all)).partitions()).isEqualTo(80 * 16);
        spark.sql("DROP TABLE lake.web.users");
        tables.table("other.web.users")
                .format("iceberg")
                .columns("id INT")
                .size(0)
                .declare();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ORDERED BY (id DESC, d)                        | id DESC NULLS LAST, d ASC NULLS FIRST | range
            DISTRIBUTED BY PARTITION LOCALLY ORDERED BY id | id ASC NULLS FIRST                    | hash
            UNORDERED                                      |                                       | none
            """)
    void aWriteClauseAmendsTheDeclaration(String clause, String order, String mode, SparkSession spark, Tables tables) {
        tables.loadSql("CREATE TABLE lake.x.t (id INT, d DATE) USING iceberg TBLPROPERTIES ('planunit.size' = '0');"
                + "ALTER TABLE lake.x.t WRITE " + clause);
        Map<String, String> properties = new HashMap<>();
        spark.sql("SHOW TBLPROPERTIES lake.x.t")
                .collectAsList()
                .forEach(row -> properties.put(row.getString(0), row.getString(1)));

        assertThat(properties.get("sort-order")).isEqualTo(order);
        assertThat(properties).containsEntry("write.distribution-mode", mode);
    }

    @Test
    void productionsPlacesAreLeftOut(SparkSession spark, Tables tables) {
        tables.loadSql("""
                CREATE TABLE lake.x.t (id BIGINT NOT NULL, d DATE) USING iceberg PARTITIONED BY (d) LOCATION 'nostore://bucket/t'
                TBLPROPERTIES ('write.metadata.path' = 'nostore://bucket/m', 'write.data.path' = 'nostore://bucket/d',
                  'current-snapshot-id' = '42', 'format' = 'iceberg/parquet', 'sort-order' = 'd ASC NULLS FIRST, bucket(4, id) DESC NULLS LAST',
                  'planunit.size' = '1 GB', 'planunit.partitions.d' = '2025-01-01..2025-01-04')""");

        assertThat(spark.sql("SHOW CREATE TABLE lake.x.t").first().getString(0))
                .contains("d ASC NULLS FIRST, bucket(4, id) DESC NULLS LAST", "NOT NULL")
                .doesNotContain("nostore");
        assertThatPlan(spark.table("lake.x.t").where("d = '2025-01-02'"))
                .scan("nostore://bucket/t")
                .readsAtMostBytes("256 MB");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            lake.x.t        | PARTITIONED BY (days(ts))     |                      | the partition column ts has no values
            lake.x.t        | PARTITIONED BY (days(id))     |                      | Iceberg refuses it
            lake.x.t        | PARTITIONED BY (weeks(ts))    |                      | Iceberg has no transform weeks(ts)
            lake.x.t        | PARTITIONED BY (days(nope))   |                      | names nope, but the columns are: id
            lake.x.t        |                               | ,'sort-order'='id'   | the files are ordered by id
            lake.x.t        |                               | ,'sort-order'='id up'| is not a sort order
            lake.x.t        |                               | ,'planunit.deletes'='9' | as 'files=120, size=3 GB'
            lake.x.t        |                               | ,'write.format.default'='csv' | must be parquet, orc or avro
            lake.x.t        | CLUSTER BY (id)               |                      | Iceberg has no CLUSTER BY: write 'sort-order' = 'id'
            lake.x.t        | PARTITIONED BY (ts, days(ts)) |                      | only one of the transforms of ts
            lake.x.t        |                               | ,'planunit.catalogSize'='1 GB' | takes no size from the catalog
            lake.web.users  |                               |                      | already declared
            lake.`..`.t     |                               |                      | cannot hold /
            x.t             |                               |                      | value = "org.apache.iceberg.spark.SparkSessionCatalog")
            """)
    void aWrongDeclarationSaysWhy(String name, String clause, String more, String cause, Tables tables) {
        assertThatThrownBy(() -> tables.loadSql(
                        "CREATE TABLE %s (id BIGINT, ts TIMESTAMP) USING iceberg %s TBLPROPERTIES ('planunit.size' = '9 GB' %s)"
                                .formatted(name, clause == null ? "" : clause, more == null ? "" : more)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void onlyACatalogInTheWarehouseTakesDeclarations() {
        SparkSession spark = PlanSessions.create(Map.of(
                "spark.sql.catalog.spark_catalog", "org.apache.iceberg.spark.SparkSessionCatalog",
                "spark.sql.catalog.prod", "org.apache.iceberg.spark.SparkCatalog",
                "spark.sql.catalog.prod.catalog-impl", "no.such.Catalog"));
        try {
            Tables.of(spark)
                    .table("x.t")
                    .format("iceberg")
                    .columns("d DATE, v INT")
                    .partitionedBy("months(d)")
                    .partitionValues("d", "2025-01-01..2025-12-31")
                    .size("12 GB")
                    .declare();

            assertThat(selected(Plans.ofSql(spark, "SELECT v FROM x.t WHERE d = '2025-02-02'"))
                            .partitions())
                    .isEqualTo(1);
            assertThatThrownBy(() -> Tables.of(spark)
                            .table("prod.x.t")
                            .format("iceberg")
                            .columns("v INT")
                            .size(1)
                            .declare())
                    .hasMessageContaining("Remove the settings that start with spark.sql.catalog.prod.");
        } finally {
            spark.stop();
        }
    }

    private static Volume selected(Plan plan) {
        return plan.nodes(Scan.class).get(0).selected().value();
    }
}
