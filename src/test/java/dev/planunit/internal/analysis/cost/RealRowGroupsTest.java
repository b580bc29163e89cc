package dev.planunit.internal.analysis.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.Plans;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.junit.SparkSetting;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.table.Tables;
import dev.planunit.testing.OnDelta;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs filters on columns that follow the partitions' day, and holds the rows that each format scans against the estimate. */
@Tag("spark")
@Tag("slow")
@Tag("main-lines")
@SparkPlanTest
@OnDelta
@SparkSetting(key = "spark.databricks.delta.snapshotPartitions", value = "1")
@SparkSetting(key = "spark.sql.catalog.lake", value = "org.apache.iceberg.spark.SparkCatalog")
@SparkSetting(key = "spark.sql.session.timeZone", value = "UTC")
class RealRowGroupsTest {
    private static final String WRITE = """
            CREATE TABLE %s USING %s PARTITIONED BY (day) TBLPROPERTIES (%s) AS
            SELECT id, ts, to_date(ts) d, to_date(ts) day
            FROM (SELECT id, timestamp_seconds(1735689600 + id * 864) ts FROM range(0, 600, 1, 1))""";
    private static final String DECLARE = """
            CREATE TABLE %s (id BIGINT, ts TIMESTAMP, d DATE, day DATE) USING %s PARTITIONED BY (day)
            TBLPROPERTIES (%s, 'planunit.size' = '60 GB', 'planunit.rows' = '600000000',
              'planunit.partitions.day' = '2025-01-01..2025-01-06',
              'planunit.column.ts' = 'min=2025-01-01, max=2025-01-06 23:59:59, slices=6',
              'planunit.column.d' = 'min=2025-01-01, max=2025-01-06, slices=6')""";
    private static final String TWO_DAYS = "%1$s >= '2025-01-03' AND %1$s < '2025-01-05'";

    /** The last three figures are the days that are scanned for two days of ts, of ts without pushdown, and of d. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            parquet | INT96            | 'a' = 'b'                                 | 6 | 6 | 2
            parquet | TIMESTAMP_MICROS | 'a' = 'b'                                 | 2 | 6 | 2
            orc     | INT96            | 'a' = 'b'                                 | 2 | 6 | 2
            delta   | INT96            | 'a' = 'b'                                 | 2 | 2 | 2
            delta   | INT96            | 'delta.dataSkippingNumIndexedCols' = '0'  | 6 | 6 | 2
            iceberg | INT96            | 'a' = 'b'                                 | 2 | 2 | 2
            iceberg | INT96            | 'write.metadata.metrics.column.d' = 'none' | 2 | 2 | 2
            iceberg | INT96            | 'write.format.default' = 'avro'           | 6 | 6 | 6
            """)
    void theEstimateSkipsWhatTheRunSkips(
            String format,
            String timestamps,
            String property,
            int byTime,
            int withoutPushdown,
            int byDate,
            SparkSession spark,
            Tables tables) {
        String prefix = format.equals("iceberg") ? "lake.db." : "";
        List<String> names = List.of(prefix + "real", prefix + "declared");
        spark.conf().set("spark.sql.parquet.outputTimestampType", timestamps);
        tables.loadSql(DECLARE.formatted(names.get(1), format, property));
        spark.sql(WRITE.formatted(names.get(0), format, property));

        assertScans(spark, names, TWO_DAYS.formatted("ts"), byTime);
        assertScans(spark, names, TWO_DAYS.formatted("d"), byDate);
        assertScans(spark, names, TWO_DAYS.formatted("ts") + " AND " + TWO_DAYS.formatted("day"), 2);
        spark.conf().set("spark.sql.parquet.filterPushdown", false);
        spark.conf().set("spark.sql.orc.filterPushdown", false);
        assertScans(spark, names, TWO_DAYS.formatted("ts"), withoutPushdown);
    }

    @ParameterizedTest
    @CsvSource({"TIMESTAMP_MICROS, 2", "INT96, 6"})
    void theExportTellsWhichColumnsDivideTheirRange(String timestamps, int days, SparkSession spark, Tables tables) {
        spark.conf().set("spark.sql.parquet.outputTimestampType", timestamps);
        spark.sql(WRITE.formatted("real", "parquet", "'a' = 'b'")
                .replace("SELECT id, ts,", "SELECT if(id = 0, 1000000, id % 100) id, ts,"));
        String ddl = tables.export("real").ddl();
        tables.loadSql(ddl.replace("`real`", "declared"));
        Plan plan = Plans.ofSql(spark, "SELECT id FROM declared WHERE " + TWO_DAYS.formatted("ts"));

        assertThat(ddl).containsPattern("column.d'.*slices=6").doesNotContainPattern("column.id'.*slices");
        assertThat(ddl.contains("outputTimestampType")).isEqualTo(days == 2);
        assertThat(plan.cost().rowsOf(plan.scans("declared").get(0)).value()).isBetween(100L * days, 100L * days + 100);
    }

    private static void assertScans(SparkSession spark, List<String> names, String filter, int days) {
        String query = "SELECT id FROM %s WHERE " + filter;
        Plan run = Plans.of(spark.sql(query.formatted(names.get(0))))
                .context()
                .executed()
                .value();
        Plan estimate = Plans.ofSql(spark, query.formatted(names.get(1)));

        assertThat(run.nodes(Scan.class).get(0).metric(Metric.OUTPUT_ROWS).value())
                .as(filter)
                .isEqualTo(100L * days);
        // The estimate allows for a range that starts within a slice, and so touches one more.
        assertThat(estimate.cost().rowsOf(estimate.nodes(Scan.class).get(0)).value() / 1e8)
                .as(filter)
                .isBetween(days - 0.01, days + 1.01);
    }
}
