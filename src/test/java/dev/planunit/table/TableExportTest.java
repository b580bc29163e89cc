package dev.planunit.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.PlanSessions;
import dev.planunit.junit.SparkPlanTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
    void writesSizesRangesAndStatisticsButNoValuesFromTheData(SparkSession spark, Tables tables, @TempDir Path folder) {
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
                  'planunit.column.customer_id' = 'distinctCount=400000, nullCount=0',
                """);
        assertThat(tables.export("sales.orders").withMinAndMax().ddl()).contains("nullCount=0, min=1, max=400000");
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
                "CREATE TABLE t (id INT) USING parquet; CREATE TABLE lines (line STRING) USING text; CREATE VIEW v AS SELECT 1 x");
        Path file = Files.writeString(folder.resolve("tables.sql"), "old");

        assertThatThrownBy(() -> tables.export("t", "absent").writeTo(file))
                .hasMessage("Cannot export absent: there is no such table");
        assertThatThrownBy(() -> tables.export("v").writeTo(file)).hasMessageContaining("it is a view");
        assertThatThrownBy(() -> tables.export("lines").writeTo(file))
                .hasMessageContaining("format text cannot be declared");
        assertThat(file).hasContent("old");
    }
}
