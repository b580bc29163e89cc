package dev.planunit.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.planunit.junit.SparkPlanTest;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("spark")
@Tag("quick")
@SparkPlanTest
class DeclaredTablesTest {
    private static final long TB = 1L << 40;
    private static final String WEEK =
            "SELECT * FROM sales.orders WHERE event_date BETWEEN '2025-03-03' AND '2025-03-09'";

    @BeforeAll
    static void productionSizes(Tables tables) {
        tables.loadResource("dev/planunit/table/tables.sql");
    }

    @Test
    void aJoinFlipsWhenOnlyTheDeclaredSizeChanges(SparkSession spark, Tables tables) {
        String query = "SELECT * FROM sales.orders JOIN sales.customers ON customer_id = id";
        assertThat(Planned.text(spark.sql(query))).contains("BroadcastHashJoin").doesNotContain("SortMergeJoin");

        tables.table("sales.customers")
                .columns("id BIGINT, segment STRING")
                .size("12 MB")
                .replace();

        assertThat(Planned.text(spark.sql(query))).contains("SortMergeJoin").doesNotContain("Broadcast");
    }

    @Test
    void theEstimateFollowsPartitionPruning(SparkSession spark) {
        assertThat(Planned.bytes(spark.table("sales.orders"))).isEqualTo(2 * TB);
        assertThat(Planned.bytes(spark.sql(WEEK))).isCloseTo(2 * TB / 1096 * 7, withinPercentage(0.001));
        assertThat(Planned.bytes(spark.sql(WEEK + " AND region = 'eu'")))
                .isCloseTo(2 * TB / 1096 * 7 / 3, withinPercentage(0.001));
    }

    @Test
    void theCostBasedOptimizerSeesPruningAndColumnStatistics(SparkSession spark) {
        spark.conf().set("spark.sql.cbo.enabled", "true");

        assertThat(Planned.rows(spark.table("sales.orders"))).isEqualTo(9_000_000_000L);
        // Spark measures a range by the distance of its ends, so seven days count as six.
        assertThat(Planned.rows(spark.sql(WEEK))).isBetween(9_000_000_000L / 1096 * 6, 9_000_000_000L / 1096 * 7);
        assertThat(Planned.rows(spark.table("sales.orders").where("region = 'eu'")))
                .isCloseTo(3_000_000_000L, withinPercentage(0.01));
        assertThat(Planned.rows(spark.table("sales.orders").where("customer_id = 7")))
                .isCloseTo(22_500, withinPercentage(0.01));
    }

    @Test
    void missingMinimaAndMaximaDoNotMakeATableLookEmpty(SparkSession spark, Tables tables) {
        spark.conf().set("spark.sql.cbo.enabled", "true");
        List<String> columns = List.of("b", "d", "m", "t", "f");
        TableBuilder table = tables.table("t")
                .columns("b BIGINT, d DATE, m DECIMAL(9,2), t TIMESTAMP, f DOUBLE, p INT")
                .partitionValues("p", "1..2")
                .size("1 TB")
                .rows(2_000_000);
        columns.forEach(column -> table.columnStatistics(column, "distinctCount=1000, nullCount=0"));
        table.declare();
        // Spark expects half of the rows to hold half of the distinct values.
        Dataset<Row> half = spark.table("t").where("p = 1");

        assertThat(Stream.of("b = 5", "d = '2025-01-01'", "m = 1.5", "t = '2025-01-01'", "f = 2"))
                .allSatisfy(
                        filter -> assertThat(Planned.rows(half.where(filter))).isBetween(2_000L, 2_001L));
        assertThat(Planned.rows(half.where("b IN (1, 2)"))).isBetween(4_000L, 4_001L);
        assertThat(Planned.rows(half.where("b BETWEEN 1 AND 9"))).isEqualTo(1_000_000);
        assertThat(Planned.rows(spark.sql("SELECT * FROM t x JOIN t y USING (b)")))
                .isCloseTo(4_000_000_000L, withinPercentage(1));
        assertThat(Planned.bytes(
                        spark.sql("SELECT * FROM (SELECT * FROM t UNION ALL SELECT * FROM t) x JOIN t y USING (b)")))
                .isGreaterThan(1L << 30);
    }

    @Test
    void timestampPartitionsAreInTheSessionsTimeZone(SparkSession spark, Tables tables) {
        spark.conf().set("spark.sql.cbo.enabled", "true");
        spark.conf().set("spark.sql.session.timeZone", "Asia/Tokyo");
        tables.table("t")
                .columns("v INT, hour TIMESTAMP")
                .partitionValues("hour", "2025-01-01, 2025-01-01 01:00:00")
                .size(2000)
                .rows(100)
                .declare();

        Dataset<Row> first = spark.table("t").where("hour = '2025-01-01 00:00:00'");

        assertThat(Planned.rows(first)).isEqualTo(50);
        assertThat(first.inputFiles()).hasSize(1);
    }

    @Test
    void aPartitionColumnThatSparkCannotEstimateStillPlans(SparkSession spark, Tables tables) {
        spark.conf().set("spark.sql.cbo.enabled", "true");
        tables.table("t")
                .columns("v INT, hour TIMESTAMP_NTZ")
                .partitionValues("hour", "2025-01-01..2025-01-04")
                .size(4000)
                .rows(100)
                .declare();

        assertThat(Planned.text(spark.table("t").where("hour > '2025-01-02'"))).contains("(2 paths)");
    }

    @Test
    void weightsSpreadTheSizeUnevenly(SparkSession spark, Tables tables) {
        tables.table("t")
                .columns("v INT, region STRING")
                .partitionValues("region", "eu, us, NULL")
                .partitionWeights("region", "70, 25, 5")
                .size(1000)
                .declare();

        assertThat(Stream.of("region = 'eu'", "region = 'us'", "region IS NULL")
                        .map(filter -> Planned.bytes(spark.table("t").where(filter))))
                .containsExactly(700L, 250L, 50L);
    }

    @Test
    void aTableThatWasNeverAnalyzedIsEndlessUntilItIsPruned(SparkSession spark, Tables tables) {
        tables.table("t")
                .columns("v INT, p INT")
                .partitionValues("p", "1..4")
                .size(4000)
                .catalogSize("unknown")
                .declare();

        assertThat(Planned.bytes(spark.table("t"))).isEqualTo(Long.MAX_VALUE);
        assertThat(Planned.bytes(spark.table("t").where("p = 1"))).isEqualTo(1000);
    }

    @Test
    void filesAreAsDeclaredOrOfTheUsualSize(SparkSession spark, Tables tables) {
        tables.table("usual").columns("v INT").size("1 GB").declare();
        tables.table("many")
                .columns("v INT, p INT")
                .partitionValues("p", "1..3")
                .size("1 GB")
                .files(100)
                .declare();
        tables.table("zipped")
                .columns("v INT")
                .format("JSON")
                .option("compression", "gzip")
                .size("1 MB")
                .declare();

        assertThat(spark.table("usual").inputFiles()).hasSize(8);
        assertThat(spark.table("many").inputFiles()).hasSize(100);
        assertThat(spark.table("zipped").inputFiles())
                .singleElement()
                .asString()
                .endsWith(".json.gz");
    }

    @Test
    void bucketsSaveTheShuffleAndArePruned(SparkSession spark, Tables tables) {
        tables.table("a")
                .columns("id BIGINT, v INT")
                .bucketedBy(16, "ID")
                .size("1 TB")
                .declare();
        tables.loadSql("CREATE TABLE b (id BIGINT, w INT) USING orc CLUSTERED BY (id) SORTED BY (w) INTO 16 BUCKETS"
                + " TBLPROPERTIES ('planunit.size' = '1 TB')");

        assertThat(Planned.text(spark.sql("SELECT * FROM a JOIN b USING (id)")))
                .contains("SortMergeJoin")
                .doesNotContain("Exchange");
        assertThat(Planned.text(spark.sql("SELECT id, max(v) FROM a WHERE id = 3 GROUP BY id")))
                .contains("1 out of 16");
        assertThat(spark.table("a").groupBy("id").count().rdd().getNumPartitions())
                .isEqualTo(16);
    }

    @Test
    void declaringAndPlanningStartNoJobAndWriteNoFile(SparkSession spark, Tables tables) throws IOException {
        int jobs = Planned.jobsOf(spark, () -> {
            tables.table("new_db.t")
                    .columns("v INT, p INT")
                    .partitionValues("p", "1..500")
                    .size("1 TB")
                    .declare();
            assertThat(spark.table("new_db.t").where("p > 100").inputFiles()).hasSize(400 * 17);
        });

        assertThat(jobs).isZero();
        try (Stream<Path> files = Files.walk(
                Path.of(URI.create(spark.conf().get("spark.sql.warehouse.dir")).getPath()))) {
            assertThat(files.filter(Files::isRegularFile)).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "csv", "json"})
    void readingRowsFailsAndNamesTheTableEvenIfBadFilesAreIgnored(String format, SparkSession spark, Tables tables) {
        spark.conf().set("spark.sql.files.ignoreCorruptFiles", "true");
        spark.conf().set("spark.sql.files.ignoreMissingFiles", "true");
        tables.table("sales.t")
                .columns("v INT")
                .format(format)
                .location("nowhere://lake/t")
                .size("1 MB")
                .declare();

        assertThat(Planned.text(spark.table("sales.t"))).contains("FileScan " + format);
        assertThat(Planned.messages(catchThrowable(() -> spark.table("sales.t").collectAsList())))
                .contains("Cannot read rows of sales.t: it is a declared table");
    }

    @Test
    void aNewSessionSeesTheSameTables(SparkSession spark) {
        assertThat(Planned.bytes(spark.newSession().sql(WEEK))).isEqualTo(Planned.bytes(spark.sql(WEEK)));
    }

    @Test
    void pastedDdlKeepsItsMeaning(SparkSession spark, Tables tables) {
        String ddl = """
                CREATE DATABASE IF NOT EXISTS web COMMENT 'clicks; mostly' LOCATION 'nowhere://lake/web';
                /* From SHOW CREATE TABLE; /* nested */ unchanged. */
                CREATE EXTERNAL TABLE IF NOT EXISTS `spark_catalog`.`Web`.`Clicks`(
                  `url` varchar(200) COMMENT 'it\\'s the page; not the site',
                  `device` struct<os:string,`a b`:int>)
                COMMENT 'raw clicks'
                PARTITIONED BY (`DT` string, `hour` string)
                CLUSTERED BY (url) INTO 8 BUCKETS
                ROW FORMAT SERDE 'org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe'
                STORED AS INPUTFORMAT 'org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat'
                OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat'
                LOCATION 'nowhere://lake/web/clicks/'
                TBLPROPERTIES ('transient_lastDdlTime'='1700000000', 'PlanUnit.Size'='48gb',
                  'planunit.partitions.dt'='2025-01-01..2025-01-02', 'planunit.partitions.hour'='00..23');
                CREATE VIEW web.morning AS SELECT * FROM web.clicks WHERE hour < '12';
                """;
        tables.loadSql(ddl);
        tables.loadSql(ddl.substring(0, ddl.indexOf("CREATE VIEW")));

        assertThat(spark.table("web.morning").inputFiles()).hasSize(24 * 8);
        assertThat(spark.table("web.clicks").columns()).containsExactly("url", "device", "DT", "hour");
        assertThat(Planned.text(spark.table("web.clicks").groupBy("url").count()))
                .contains("FileScan parquet", "Exchange");
        assertThat(spark.sql("SHOW TBLPROPERTIES web.clicks").collectAsList().toString())
                .contains("transient_lastDdlTime");
    }

    @Test
    void columnDefaultsAndConstraintsAreAccepted(SparkSession spark, Tables tables) {
        tables.loadSql(
                "CREATE TABLE t (day DATE, id BIGINT NOT NULL, state STRING DEFAULT 'new') USING csv OPTIONS (header true)"
                        + " PARTITIONED BY (day) TBLPROPERTIES ('planunit.size' = '0')");

        assertThat(spark.table("t").columns()).containsExactly("id", "state", "day");
        assertThat(spark.table("t").collectAsList()).isEmpty();
    }
}
