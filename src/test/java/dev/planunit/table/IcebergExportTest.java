package dev.planunit.table;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.internal.outline.Outline;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.junit.SparkSetting;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes real Iceberg tables, exports and declares them, and compares the plans on the two. */
@Tag("spark")
@Tag("slow")
@EnabledIf("dev.planunit.job.Jobs#hasIceberg")
@SparkPlanTest
@SparkSetting(key = "spark.sql.extensions", value = IcebergExportTest.EXTENSIONS)
@SparkSetting(key = "spark.sql.session.timeZone", value = IcebergExportTest.ZONE)
class IcebergExportTest {
    static final String EXTENSIONS = "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions";
    static final String ZONE = "America/New_York";

    private static final String WRITE = """
            CREATE TABLE lake.w.clicks USING iceberg PARTITIONED BY (days(ts), bucket(2, id)) TBLPROPERTIES ('api.token' = 'hunter2')
              AS SELECT id, timestamp_seconds(1735689600 + id * 100) ts, md5(string(id)) url FROM range(0, 3456, 1, 1);
            CREATE TABLE lake.w.items (id BIGINT NOT NULL, sold DATE) USING iceberg TBLPROPERTIES ('write.delete.mode' = 'merge-on-read');
            INSERT INTO lake.w.items SELECT id, date_add(DATE '2025-01-01', int(id / 10)) FROM range(0, 800, 1, 8);
            ALTER TABLE lake.w.items WRITE ORDERED BY sold;
            DELETE FROM lake.w.items WHERE id = 5;
            ALTER TABLE lake.w.items ADD PARTITION FIELD truncate(10, id);
            """;

    private static String ddl;
    private static SparkSession declared;

    @BeforeAll
    static void write(Tables tables) {
        tables.loadSql(WRITE);
        ddl = tables.export("lake.w.clicks", "lake.w.items").ddl();
        declared = PlanSessions.create(Map.of("spark.sql.extensions", EXTENSIONS, "spark.sql.session.timeZone", ZONE));
        Tables.of(declared).loadSql(ddl);
    }

    @AfterAll
    static void stop() {
        declared.stop();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT url FROM lake.w.clicks WHERE ts >= '2025-01-02' AND ts < '2025-01-03'",
                "SELECT url FROM lake.w.clicks WHERE id = 7",
                "SELECT count(*), max(ts) FROM lake.w.clicks",
                "SELECT count(*) FROM lake.w.items",
                "SELECT url FROM lake.w.clicks JOIN lake.w.items USING (id) WHERE sold < '2025-01-20'",
                "SELECT url FROM lake.w.clicks JOIN lake.w.items USING (id)",
                "UPDATE lake.w.clicks SET url = '' WHERE ts > '2025-01-04' AND url LIKE '%a'"
            })
    void plansOnExportedTablesAreThoseOnTheRealOnes(String query, SparkSession real) {
        // A quarter of items is below this, and the whole above.
        List.of(real, declared).forEach(spark -> spark.conf().set("spark.sql.autoBroadcastJoinThreshold", "4k"));
        Plan expected = Plans.ofSql(real, query);
        Plan actual = Plans.ofSql(declared, query);

        assertThat(Outline.parse(actual.outline()).shape())
                .isEqualTo(Outline.parse(expected.outline()).shape());
        assertThat(files(actual)).isEqualTo(files(expected));
    }

    @Test
    void theExportHoldsWhatPlansDependOnAndNothingElse() {
        assertThat(ddl)
                .contains(
                        "PARTITIONED BY (days(`ts`), bucket(2, `id`))",
                        "'planunit.partitions.ts' = '2025-01-01..2025-01-04'")
                .contains("`id` BIGINT NOT NULL", "'sort-order' = 'sold ASC NULLS FIRST'", "slices=8")
                .contains("'write.delete.mode' = 'merge-on-read'", "'planunit.deletes' = 'files=1, size=")
                .doesNotContain("hunter2", "file:", ":58:");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hash", "none"})
    void aWriteIsExpectedToMakeTheFilesThatItMakes(String distribution, SparkSession real) {
        String table =
                "CREATE OR REPLACE TABLE lake.w.copy (id BIGINT, ts TIMESTAMP) USING iceberg PARTITIONED BY (days(ts), bucket(3, id))"
                        + " TBLPROPERTIES ('write.distribution-mode' = '" + distribution + "'%s)";
        String insert = "INSERT INTO lake.w.copy SELECT id, ts FROM lake.w.clicks";
        real.sql(table.formatted(""));
        real.sql(insert);
        Tables.of(declared).loadSql(table.formatted(", 'planunit.size' = '0'"));

        assertThat(Plans.ofSql(declared, insert).cost().filesWritten().value())
                .isCloseTo(
                        real.table("lake.w.copy.files").count(),
                        withinPercentage(distribution.equals("hash") ? 0 : 100));
    }

    @Test
    void distinctCountsAreExportedOnlyWhileTheyAreThoseOfTheCurrentSnapshot(SparkSession real, Tables tables) {
        real.sql("CREATE TABLE lake.w.counted USING iceberg AS SELECT id % 7 AS kind FROM range(0, 70, 1, 1)");
        real.sql("CALL lake.system.compute_table_stats('w.counted')");
        assertThat(tables.export("lake.w.counted").ddl()).contains("distinctCount=7");

        real.sql("INSERT INTO lake.w.counted VALUES (8)");
        assertThat(tables.export("lake.w.counted").ddl()).doesNotContain("distinctCount");
    }

    @Test
    void aScanOfARealTableCountsItsDeleteFiles(SparkSession real) {
        assertThat(files(Plans.ofSql(real, "SELECT id FROM lake.w.items"))).containsExactly(9L);
        assertThatPlan(real.table("lake.w.items").where("id > 700"))
                .scan("items")
                .readsAtMostFiles(1);
    }

    @Test
    void aDeclaredTableIsExportedAsItWasDeclared(Tables tables) {
        tables.loadSql("""
                CREATE TABLE lake.w.log (ts TIMESTAMP, kind STRING, n INT) USING iceberg PARTITIONED BY (hours(ts), truncate(1, kind))
                TBLPROPERTIES ('planunit.size' = '9 GB', 'planunit.partitions.ts' = '2025-01-01..2025-01-03', 'planunit.partitions.kind' = 'a, b, NULL')""");

        assertThat(tables.export("lake.w.log").ddl())
                .contains("'2025-01-01..2025-01-03'", "'a, b, NULL'", "'planunit.files' = '216'")
                .doesNotContain("min=");
    }

    private static List<Long> files(Plan plan) {
        return plan.nodes(Scan.class).stream()
                .map(scan -> scan.selected().value().files())
                .toList();
    }
}
