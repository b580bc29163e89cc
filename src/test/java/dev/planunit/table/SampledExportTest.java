package dev.planunit.table;

import static dev.planunit.table.FrequentValuesTest.shares;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.planunit.Plans;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.Statistic;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.junit.SparkSetting;
import dev.planunit.testing.OnDelta;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes real tables, exports them with a sample, and looks at what the scans of the declared tables get. */
@Tag("spark")
@SparkPlanTest
@SparkSetting(key = "spark.sql.session.timeZone", value = "America/New_York")
class SampledExportTest {
    private static final String TRIPS = """
            SELECT id,
              CASE WHEN id % 500 = 1 THEN 'fraud' WHEN id % 10 = 0 THEN 'cancelled' ELSE 'done' END status,
              CASE WHEN id % 10 < 3 THEN 4821377 WHEN id % 10 = 3 THEN NULL ELSE 4000000 + id % 5000 * 200 END rider,
              id % 1000 / 10D km,
              timestamp_seconds(1735707600 + id * 600) at,
              concat('r', id % 2) region
            FROM range(0, 20000, 1, 2)""";

    /** Returns the statistics that the table has once it is declared by its export. */
    private static Map<String, ColumnStats> declared(SparkSession spark, String table, String ddl) {
        String copy = table.replaceFirst("\\w+$", "copy");
        Tables.of(spark).loadSql(ddl.replaceFirst("CREATE TABLE \\S+", "CREATE TABLE " + copy));
        assertThat(Plans.of(spark.table(copy)).cost().toString()).isNotEmpty();
        return FrequentValuesTest.statistics(spark, copy);
    }

    private static String export(SparkSession spark, String rows) {
        spark.sql("CREATE TABLE t USING parquet AS " + rows);
        return Tables.of(spark).export("t").withSample().ddl();
    }

    private static void assertFindsTrips(SparkSession spark, String table) {
        String ddl = Tables.of(spark).export(table).withSample().ddl();
        Map<String, ColumnStats> columns = declared(spark, table.contains("/") ? "by_path" : table, ddl);

        assertThat(ddl)
                .contains("'planunit.rows' = '20000'", "'done=89.8%, cancelled=10%, fraud=0.2%'", "'?=30%'")
                .doesNotContain("4821377", "frequent.region");
        assertThat(columns.get("id").count(Statistic.DISTINCT_COUNT)).contains(20_000L);
        assertThat(columns.get("rider").count(Statistic.DISTINCT_COUNT)).contains(3001L);
        assertThat(columns.get("rider").count(Statistic.NULL_COUNT)).contains(2000L);
        assertThat(columns.get("status").count(Statistic.AVERAGE_LENGTH)).contains(5L);
        assertThat(columns.get("km").distribution().quantiles()).hasSize(21);
        assertThat(columns.get("km").distribution().quantiles().get(15).number())
                .isCloseTo(75, within(1.0));
        assertThat(columns.get("at").distribution().quantiles().get(10)).hasToString("2025-03-11 00:00:00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "csv", "json", "avro"})
    void findsWhatTheMetadataLack(String format, SparkSession spark) {
        spark.sql("CREATE TABLE trips USING " + format + " PARTITIONED BY (region) AS " + TRIPS);

        assertFindsTrips(spark, "trips");
    }

    @Test
    @EnabledIf("dev.planunit.job.Jobs#hasIceberg")
    void samplesIceberg(SparkSession spark, Tables tables) {
        tables.loadSql("CREATE TABLE lake.db.trips USING iceberg PARTITIONED BY (region, months(at)) AS " + TRIPS);

        assertFindsTrips(spark, "lake.db.trips");
    }

    @Test
    @EnabledIf("dev.planunit.job.Jobs#hasIceberg")
    void readsSomeFilesOfALargeIcebergTableAndAlwaysTheSame(SparkSession spark, Tables tables) {
        tables.loadSql(
                "CREATE TABLE lake.db.days (id BIGINT, day INT, batch INT, key BIGINT) USING iceberg PARTITIONED BY (day)");
        for (int part = 0; part < 2; part++) {
            spark.sql(
                    "INSERT INTO lake.db.days SELECT id, int(id / 200), int(id / 200), if(id % 4 = 0, 0, pmod(hash(id), 3000))"
                            + " FROM range(" + part * 15000 + ", " + (part + 1) * 15000 + ", 1, 1)");
        }
        spark.sql("USE lake.db");

        String ddl = tables.export("days").withSample().ddl();

        assertThat(tables.export("days").withSample().ddl()).isEqualTo(ddl);
        Map<String, ColumnStats> columns = declared(spark, "lake.db.days", ddl);
        assertThat(columns.get("id").count(Statistic.DISTINCT_COUNT)).contains(30_000L);
        assertThat(columns.get("key").get(Statistic.DISTINCT_COUNT, 0)).isCloseTo(3000, withinPercentage(3));
        assertThat(shares(columns.get("key"))).containsOnlyKeys("0");
        assertThat(columns.get("batch").count(Statistic.DISTINCT_COUNT)).contains(150L);
        // Each batch is a 64th of what was read, and no more frequent than the others.
        assertThat(shares(columns.get("batch"))).containsOnlyKeys("hidden");
        assertThat(shares(columns.get("batch")).get("hidden")).isCloseTo(1 / 150.0, withinPercentage(1));
        assertThat(columns.get("id").distribution().quantiles().get(10).number())
                .isCloseTo(15_000, withinPercentage(5));
    }

    @Test
    void theSessionsSettingsNeitherMatterNorChange(SparkSession spark, Tables tables) {
        String ddl = export(spark, "SELECT pmod(hash(id), 50000) key FROM range(0, 150000, 1, 2)");
        spark.conf().set("spark.sql.files.maxPartitionBytes", "10k");

        assertThat(tables.export("t").withSample().ddl()).isEqualTo(ddl);
        assertThat(spark.conf().get("spark.sql.files.maxPartitionBytes")).isEqualTo("10k");
    }

    @Test
    void showsCategoriesAndStandInsAndNothingPrivate(SparkSession spark) {
        String ddl = export(spark, """
                SELECT if(id < 1500, 'ann@example.com', if(id < 1800, '', 'bob')) contact,
                  if(id < 1500, 'swordfish', 'x') api_token,
                  if(id < 1500, 'Annabel', 'Bob') first_name,
                  md5(string(id % 2)) session,
                  repeat('lorem ', 20 + int(id % 2)) note,
                  if(id < 1000, 'Hotshot', if(id < 1500, 'unknown', concat('u', id))) buyer,
                  if(id < 1000, 4821377, if(id < 1500, -1, 4820000 + id)) account,
                  4821377 + id % 3 tenant,
                  if(id < 19, 'scarce', if(id < 39, "it's = 1, or", 'ok')) state,
                  if(id < 1000, 'US', concat('C', id % 90)) country,
                  id < 500 paid
                FROM range(0, 2000, 1, 1)""");
        Map<String, ColumnStats> columns = declared(spark, "t", ddl);

        assertThat(ddl).doesNotContain("ann@", "bob", "swordfish", "Annabel", "cfcd2", "lorem", "Hotshot", "scarce");
        assertThat(ddl.lines().filter(line -> line.matches(".*(frequent|quantiles).*")))
                .noneMatch(line -> line.contains("4821377"));
        assertThat(shares(columns.get("contact"))).isEqualTo(Map.of("hidden", 0.85, "", 0.15));
        assertThat(shares(columns.get("buyer"))).isEqualTo(Map.of("hidden", 0.5, "unknown", 0.25));
        assertThat(shares(columns.get("account"))).isEqualTo(Map.of("hidden", 0.5, "-1", 0.25));
        assertThat(shares(columns.get("state"))).isEqualTo(Map.of("ok", 0.9805, "it's = 1, or", 0.01));
        assertThat(shares(columns.get("country"))).isEqualTo(Map.of("US", 0.5));
        assertThat(shares(columns.get("paid"))).isEqualTo(Map.of("true", 0.25, "false", 0.75));
    }

    @Test
    void quantilesGiveAwayNoHiddenValue(SparkSession spark) {
        assertThat(
                        export(
                                spark,
                                "SELECT if(id % 2 = 0, 7300, id) salary, if(id % 2 = 0, 4915112345678, id * 1000000007) contact FROM range(0, 2000, 1, 1)"))
                .contains("'planunit.frequent.salary' = '?=50%'", "'planunit.frequent.contact' = '?=50%'")
                .doesNotContain("quantiles");
    }

    @Test
    void aSmallTableGivesAwayNoRow(SparkSession spark) {
        assertThat(export(spark, "SELECT id * 1013 pay, concat('n', id % 25) who FROM range(0, 300, 1, 1)"))
                .contains("distinctCount=300", "distinctCount=25", "'planunit.frequent.who' = '?=4%'")
                .doesNotContain("frequent.pay", "quantiles");
    }

    @Test
    void oddTypesAndValuesLoadAgain(SparkSession spark) {
        String ddl = export(spark, """
                SELECT array_repeat('abc', int(id % 4)) tags, map(1, id) counts, struct(id, 'xy') pair, binary('four') raw,
                  double(CASE id % 10 WHEN 0 THEN 'NaN' WHEN 1 THEN 'Infinity' WHEN 2 THEN '-0.0' WHEN 3 THEN '0' ELSE string(id) END) ratio,
                  if(id % 2 = 0, 1.7E308, -1.7E308) huge, float(id / 1E9) tiny, tinyint(id % 256 - 128) `a b.c`,
                  CAST(id % 7 AS DECIMAL(38, 18)) exact, string(NULL) absent, INTERVAL 1 DAY span,
                  if(id % 2 = 0, DATE '9999-12-31', date_add(DATE '2020-01-01', int(id))) until,
                  TIMESTAMP_NTZ '2025-03-09 00:00:00' + make_dt_interval(0, 0, int(id)) local
                FROM range(0, 1000, 1, 1)""");
        Map<String, ColumnStats> columns = declared(spark, "t", ddl);

        assertThat(ddl)
                .contains("avgLen=5, avgElements=1.5", "avgLen=12, avgElements=1", "avgLen=10")
                .doesNotContain("NaN", "Infinity");
        assertThat(columns.get("raw").count(Statistic.AVERAGE_LENGTH)).contains(4L);
        assertThat(shares(columns.get("ratio")).values()).containsExactly(0.2);
        assertThat(shares(columns.get("until"))).isEqualTo(Map.of("9999-12-31", 0.5));
        assertThat(columns.get("absent").count(Statistic.DISTINCT_COUNT)).contains(0L);
        assertThat(columns.get("local").distribution().quantiles().get(3))
                .asString()
                .startsWith("2025-03-09 02:");
    }

    @Test
    void readsAWideTableInSeveralJobs(SparkSession spark) {
        String columns = IntStream.rangeClosed(1, 52)
                .mapToObj(i -> "id % " + i + " c" + i)
                .collect(joining(", "));

        assertThat(export(spark, "SELECT " + columns + " FROM range(0, 60, 1, 1)"))
                .contains("c50' = 'distinctCount=50,", "c52' = 'distinctCount=52,");
    }

    @Test
    void theDatesOfALiveTableCountFromToday(SparkSession spark, Tables tables, Clock clock) {
        spark.sql("""
                CREATE TABLE t USING json AS SELECT date_sub(current_date(), int(id % 401)) day,
                  if(id % 2 = 0, DATE '1970-01-01', current_date()) seen
                FROM range(0, 4010, 1, 1)""");

        Map<String, ColumnStats> columns =
                declared(spark, "t", tables.export("t").withSample().ddl());

        LocalDate today = LocalDate.now(clock);
        assertThat(columns.get("day").distribution().quantiles().get(10))
                .hasToString(today.minusDays(200).toString());
        assertThat(shares(columns.get("seen"))).containsOnlyKeys("1970-01-01", today.toString());
    }

    @Test
    void theCostBasedOptimizerGetsNoFigureThatProductionLacks(SparkSession spark, Tables tables) {
        spark.sql("CREATE TABLE t USING parquet AS " + TRIPS);
        spark.sql("ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS km");
        spark.conf().set("spark.sql.cbo.enabled", true);

        Map<String, ColumnStats> columns =
                declared(spark, "t", tables.export("t").withSample().ddl());

        assertThat(shares(columns.get("rider"))).isEqualTo(Map.of("hidden", 0.3));
        for (String filter : List.of("status = 'fraud'", "km > 90", "rider = 1")) {
            assertThat(Planned.rows(spark.table("copy").where(filter)))
                    .isEqualTo(Planned.rows(spark.table("t").where(filter)));
        }
    }

    @Test
    void anEmptyTableHasNoSample(SparkSession spark, Tables tables) {
        assertThat(export(spark, "SELECT id FROM range(0)"))
                .isEqualTo(tables.export("t").ddl());
    }

    @Test
    void saysWhichTableItCannotRead(Tables tables) {
        tables.table("big").columns("id INT").size("1 GB").declare();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> tables.export("big").withSample().ddl())
                .withMessageStartingWith("Cannot export big: withSample() could not read its rows: ")
                .withMessageContaining("Cannot read rows of big");
    }

    @Nested
    @OnDelta
    class Delta {
        @Test
        void isSampledByItsPath(SparkSession spark, @TempDir Path folder) {
            spark.sql(TRIPS).write().format("delta").partitionBy("region").save(folder.toString());

            assertFindsTrips(spark, "delta.`" + folder + "`");
        }

        @Test
        @Tag("slow")
        void leavesOutDeletedRows(SparkSession spark, Tables tables) {
            spark.sql("CREATE TABLE d USING delta TBLPROPERTIES ('delta.enableDeletionVectors' = 'true',"
                    + " 'delta.columnMapping.mode' = 'name') AS " + TRIPS);
            spark.sql("DELETE FROM d WHERE status = 'cancelled'");

            assertThat(tables.export("d").withSample().ddl())
                    .contains("fraud=0.2222%")
                    .doesNotContain("cancelled");
        }
    }
}
