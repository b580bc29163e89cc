package dev.planunit.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.planunit.Plans;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.Statistic;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.junit.SparkSetting;
import dev.planunit.testing.OnDelta;
import java.nio.file.Path;
import java.util.Map;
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

    @Nested
    @OnDelta
    class Delta {
        @Test
        void isSampledByItsPath(SparkSession spark, @TempDir Path folder) {
            spark.sql(TRIPS).write().format("delta").partitionBy("region").save(folder.toString());

            assertFindsTrips(spark, "delta.`" + folder + "`");
        }
    }
}
