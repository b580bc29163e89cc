package dev.planunit.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.PlanSessions;
import dev.planunit.internal.record.OutputFolder;
import dev.planunit.junit.SparkPlanTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("spark")
@SparkPlanTest
class TableExportTest {
    @Test
    void writesSizesRangesAndStatistics(SparkSession spark, Tables tables, @TempDir Path folder) {
        tables.loadResource("dev/planunit/table/tables.sql");
        Path file = folder.resolve("tables.sql");

        Tables.of(spark).export("sales.orders", "sales.customers").writeTo(file);

        assertThat(file).content().startsWith("""
                -- 2 TB in 3,288 partitions
                CREATE TABLE `sales`.`orders` (
                  `order_id` BIGINT,
                  `customer_id` BIGINT,
                  `amount` DECIMAL(12,2),
                  `event_date` DATE,
                  `region` STRING)
                USING parquet
                PARTITIONED BY (`event_date`, `region`)
                TBLPROPERTIES (
                  'planunit.size' = '2199023255552',
                  'planunit.partitions.event_date' = '2023-01-01..2025-12-31',
                  'planunit.partitions.region' = 'apac, eu, us',
                  'planunit.files' = '16440',
                  'planunit.rows' = '9000000000',
                  'planunit.column.customer_id' = 'distinctCount=400000, nullCount=0, min=1, max=400000',
                """);
    }

    @Test
    void aCalendarStaysOneAndATableThatIsStillLoadedFollowsTheDate(SparkSession spark, Tables tables) {
        LocalDate realDate = LocalDate.now(ZoneId.of(spark.conf().get("spark.sql.session.timeZone")));
        tables.loadSql("""
                CREATE TABLE main.web.hits (url STRING) PARTITIONED BY (y INT, m INT, d INT, h STRING) STORED AS TEXTFILE
                TBLPROPERTIES ('planunit.size' = '72 GB', 'planunit.partitions.y,m,d,h' = '2024-02-28..2024-03-01');
                CREATE TABLE live (id INT, day DATE) USING parquet PARTITIONED BY (day)
                TBLPROPERTIES ('planunit.size' = '1 GB', 'planunit.partitions.day' = '%s..%s')""".formatted(realDate.minusDays(30), realDate.minusDays(1)));

        String ddl = tables.export("main.web.hits", "live").ddl();

        assertThat(ddl)
                .contains(
                        "`main`.`web`.`hits`",
                        "USING hive",
                        "y,m,d,h' = '2024-02-28..2024-03-01'",
                        "day' = 'today-30..today-1'");
        tables.loadSql(ddl.replace("CREATE TABLE", "CREATE OR REPLACE TABLE"));
        assertThat(Planned.bytes(spark.table("main.web.hits").where("m = 2 AND h = '07'")))
                .isEqualTo(2L << 30);
    }

    @Test
    void namesInPartitionsAreLeftOutUnlessAskedFor(Tables tables) {
        tables.table("mail")
                .columns("id INT, owner STRING, shop STRING, region STRING")
                .partitionValues("owner", "ada@example.org, bo@example.org, NULL")
                .partitionValues(
                        "shop", IntStream.range(0, 31).mapToObj(i -> "Shop" + i).collect(Collectors.joining(",")))
                .partitionValues("region", "eu, us")
                .size("1 GB")
                .declare();

        assertThat(tables.export("mail").ddl())
                .doesNotContain("ada", "Shop")
                .contains("owner' = '1..2, NULL'", "shop' = '1..31'", "region' = 'eu, us'", "withPartitionValues()");
        assertThat(tables.export("mail").withPartitionValues().ddl()).contains("ada@example.org", "Shop30");
    }

    @Test
    void footersGiveATableThatWasNeverAnalyzedItsFigures(SparkSession spark, Tables tables) {
        spark.conf().set("spark.sql.session.timeZone", "Asia/Tokyo");
        tables.loadSql("""
                SET spark.sql.parquet.outputTimestampType = TIMESTAMP_MICROS;
                CREATE TABLE pay USING parquet PARTITIONED BY (part) AS SELECT
                  if(id % 4 = 0, NULL, 31234 + id * 57) salary, CAST(id / 8 + 0.01 AS DECIMAL(20, 2)) bonus,
                  date_add(DATE '2025-01-01', int(id % 31)) day, TIMESTAMP '2025-03-03 04:05:06' at, double('NaN') odd,
                  concat('Ada', sha2(string(id), 256)) name, struct(id) nested, int(id % 2) part FROM range(0, 1000, 1, 2)""");

        String ddl = tables.export("pay").ddl();

        assertThat(ddl)
                .contains(
                        "'planunit.catalogSize' = 'unknown'",
                        "'planunit.rows' = '1000'",
                        "salary' = 'nullCount=250, min=31200, max=88200, size=",
                        "bonus' = 'nullCount=0, min=0, max=125, size=",
                        "day' = 'nullCount=0, min=2025-01-01, max=2025-01-31, size=",
                        "at' = 'nullCount=0, min=2025-03-03, max=2025-03-04, size=",
                        "odd' = 'nullCount=0, size=",
                        "nested' = 'size=")
                .containsPattern("name' = 'nullCount=0, size=6\\d{4}'")
                .doesNotContain("Ada");
        assertThat(tables.export("pay").withMinAndMax().ddl())
                .contains("min=31291, max=88177", "min=0.01, max=124.89", "min=2025-03-03 04:05:06");

        SparkSession other = PlanSessions.create();
        assertThat(Tables.of(other).loadSql(ddl).export("pay").ddl()).contains("'planunit.rows' = '1000'", "min=31200");
        assertThat(other.sql("DESCRIBE EXTENDED pay").collectAsList().toString())
                .doesNotContain("Statistics");

        spark.sql("ANALYZE TABLE pay COMPUTE STATISTICS FOR COLUMNS name");
        assertThat(tables.export("pay").ddl()).containsPattern("name' = 'distinctCount=\\d+, nullCount=0, avgLen=67");
        spark.conf().set("spark.sql.cbo.enabled", true);
        assertThat(tables.export("pay").ddl()).contains("salary' = 'size=", "name' = 'distinctCount=");
    }

    @Test
    void aSampleOfFootersIsScaledUpAndGivesNoBounds(SparkSession spark, Tables tables, @TempDir Path folder)
            throws IOException {
        spark.range(0, 10, 1, 1).write().mode("append").parquet(folder.toString());
        Path written = OutputFolder.filesBelow(folder, ".parquet").get(0);
        for (int copy = 1; copy < 1_200; copy++) {
            Files.copy(written, folder.resolve(copy + ".parquet"));
        }
        tables.loadSql("CREATE TABLE t (id BIGINT, added INT) USING parquet LOCATION '" + folder + "'");

        assertThat(tables.export("t").ddl())
                .contains(
                        "'planunit.rows' = '12000'", "id' = 'nullCount=0, size=", "added' = 'nullCount=12000, size=0'");
    }

    @Test
    void aDamagedFooterIsMentionedAndDoesNotStopTheExport(Tables tables, @TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("part-0.parquet"), "not Parquet at all");
        tables.loadSql("CREATE TABLE t (id INT) USING parquet LOCATION '" + folder + "'");

        assertThat(tables.export("t").ddl()).contains("footer could not be read", "'planunit.size' = '18'");
    }

    @Test
    void writesOnlyOptionsThatAreKnownToBeHarmless(Tables tables) {
        tables.loadSql(
                "CREATE TABLE t (id INT) USING csv OPTIONS (HEADER 'true', encryptionKey 'hunter2', x 'hunter2')");

        assertThat(tables.export("t").ddl())
                .containsIgnoringCase("'header' = 'true'")
                .doesNotContain("hunter2");
    }

    @Test
    void aDistinctCountAloneSizesAJoin(SparkSession spark, Tables tables) {
        spark.conf().set("spark.sql.cbo.enabled", true);
        for (String name : List.of("a", "b")) {
            tables.table(name)
                    .columns("id BIGINT")
                    .size("20 GB")
                    .rows(300_000_000)
                    .columnStatistics("id", "distinctCount=100000000")
                    .declare();
        }

        assertThat(spark.sql("SELECT * FROM a JOIN b USING (id)")
                        .queryExecution()
                        .optimizedPlan()
                        .stats()
                        .rowCount()
                        .get()
                        .longValue())
                .isBetween(899_000_000L, 901_000_000L);
    }

    @Test
    void awkwardNamesAndValuesSurviveTheRoundTripWithoutAJob(SparkSession spark, Tables tables) {
        List<String> values =
                List.of("a, b", "it's \"x\"", "1..3", "null", "today", " pad", "${user.name}", "a\\b/c=d%;", "--");
        tables.table("t")
                .columns("`a b` STRING, `se``lect` CHAR(2), part STRING")
                .format("csv")
                .option("compression", "gzip")
                .option("sep", "\t")
                .option("fs.s3a.secret.key", "hunter2")
                .partitionedBy("part")
                .create(Stream.concat(values.stream(), Stream.of((String) null))
                        .map(value -> RowFactory.create(String.valueOf(value).repeat(9), "x", value))
                        .toArray(Row[]::new));
        SparkSession other = PlanSessions.create();

        int jobs = Planned.jobsOf(
                spark, () -> Tables.of(other).loadSql(tables.export("t").ddl()));

        assertThat(jobs).isZero();
        assertThat(Tables.of(other).export("t").ddl())
                .isEqualTo(tables.export("t").ddl())
                .contains("gzip")
                .doesNotContain("hunter2");
        assertThat(other.sql("SHOW PARTITIONS t").collectAsList())
                .hasSize(10)
                .isEqualTo(spark.sql("SHOW PARTITIONS t").collectAsList());
        assertThat(Planned.bytes(other.table("t").where("part = 'a, b'")))
                .isEqualTo(Planned.bytes(spark.table("t").where("part = 'a, b'")));
    }

    @Test
    void anEmptyPartitionedTableKeepsItsBucketsAndLocation(Tables tables, @TempDir Path folder) {
        tables.loadSql("CREATE TABLE t (id INT, code CHAR(2), day DATE) USING orc PARTITIONED BY (day)"
                + " CLUSTERED BY (id) SORTED BY (code) INTO 4 BUCKETS LOCATION '" + folder + "'");
        String ddl = tables.export("t").ddl();

        assertThat(ddl)
                .contains(
                        "CHAR(2)", "CLUSTERED BY (`id`) SORTED BY (`code`) INTO 4 BUCKETS", "LOCATION 'file:" + folder);
        assertThat(Tables.of(PlanSessions.create()).loadSql(ddl).export("t").ddl())
                .isEqualTo(ddl);
    }

    @Test
    void aFailedExportLeavesTheFileAlone(Tables tables, @TempDir Path folder) throws IOException {
        tables.loadSql(
                "CREATE TABLE t (id INT) USING parquet; CREATE TABLE lines (content BINARY) USING binaryFile; CREATE VIEW v AS SELECT 1 x");
        Path file = Files.writeString(folder.resolve("tables.sql"), "old");

        assertThatThrownBy(() -> tables.export("t", "absent").writeTo(file))
                .hasMessage("Cannot export absent: there is no such table");
        assertThatThrownBy(() -> tables.export("v").writeTo(file)).hasMessageContaining("it is a view");
        assertThatThrownBy(() -> tables.export("lines").writeTo(file))
                .hasMessageContaining("format binaryfile cannot be declared");
        assertThat(file).hasContent("old");
    }
}
