package dev.planunit.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules about scans on sources other than Spark's own V1 files. */
@Tag("spark")
@Tag("slow")
class LakeRulesTest {
    private static final String ROWS = """
            SELECT id, CAST(id AS STRING) AS code, array(named_struct('sku', 'a', 'qty', 1)) AS items,
              make_timestamp(2024, 3, CAST(1 + id % 4 AS INT), 12, 0, 0) AS ts,
              make_date(2024, 3, CAST(1 + id % 4 AS INT)) AS day FROM range(0, 8, 1, 1)""";

    private static final Map<String, String> RULE_BY_QUERY = Map.of(
            "SELECT id FROM %s WHERE ts >= TIMESTAMP'2024-03-02 00:00:00'", "partition-pruning-lost",
            "SELECT id FROM %s WHERE day = DATE'2024-03-02' OR code = '1'", "partition-pruning-lost",
            "SELECT id FROM %s WHERE code = 1", "cast-blocks-pushdown",
            "SELECT id FROM %s WHERE id + 1 > 3", "function-blocks-pushdown",
            "SELECT size(items) FROM %s", "nested-pruning-lost",
            "SELECT * FROM (SELECT id, day, uuid() FROM %s) WHERE day = DATE'2024-03-02'", "filter-blocked",
            "SELECT id FROM %s WHERE day = DATE'2024-03-02' AND ts >= TIMESTAMP'2024-03-02 00:00:00'", "",
            "SELECT id, items.sku FROM %s WHERE code = '1' AND id > 0", "");

    private static void holdsOn(SparkSession spark, String table) {
        Map<String, String> fired = new HashMap<>();
        for (String query : RULE_BY_QUERY.keySet()) {
            Plan plan = Plans.ofSql(spark, query.formatted(table));
            fired.put(query, String.join(", ", Fired.ids(PlanRules.recommended(), plan)));
        }
        assertThat(fired).containsAllEntriesOf(RULE_BY_QUERY);
    }

    private static SparkSession withLakes() {
        assumeTrue(Set.of("3.5", "4.1").contains(SparkVersion.line()));
        return PlanSessions.create(Map.of(
                "spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension",
                "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog",
                "spark.databricks.delta.snapshotPartitions", "1",
                "spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog"));
    }

    @Test
    void parquetV2(@TempDir Path folder) {
        SparkSession spark = PlanSessions.create(Map.of("spark.sql.sources.useV1SourceList", ""));
        String path = folder.resolve("events").toString();
        spark.sql(ROWS).write().partitionBy("day").parquet(path);
        spark.read().parquet(path).createOrReplaceTempView("events");
        holdsOn(spark, "events");
    }

    @Test
    void delta() {
        SparkSession spark = withLakes();
        spark.sql("CREATE TABLE rule_events USING delta PARTITIONED BY (day) AS " + ROWS);
        holdsOn(spark, "rule_events");
    }

    @Test
    void deltasOptimizedWritesMakeFewFiles() {
        SparkSession spark = withLakes();
        Tables.of(spark).loadSql("""
                CREATE TABLE raw (id BIGINT, shop INT) USING parquet
                TBLPROPERTIES ('planunit.size' = '100 GB', 'planunit.column.shop' = 'distinctCount=900');
                CREATE TABLE plain (id BIGINT, shop INT) USING delta PARTITIONED BY (shop) TBLPROPERTIES ('planunit.size' = '0');
                CREATE TABLE tidy (id BIGINT, shop INT) USING delta PARTITIONED BY (shop) LOCATION 's3a://lake/tidy'
                TBLPROPERTIES ('planunit.size' = '0', 'delta.autoOptimize.optimizeWrite' = 'true');
                """);
        String insert = "INSERT INTO %s SELECT * FROM raw";

        assertThat(Fired.ids(PlanRules.recommended(), Plans.ofSql(spark, insert.formatted("plain"))))
                .containsExactly("too-many-files");
        assertThat(Fired.ids(PlanRules.recommended(), Plans.ofSql(spark, insert.formatted("tidy"))))
                .isEmpty();
        Plan withOption = Plans.dryRun(
                        spark,
                        () -> spark.table("raw")
                                .write()
                                .format("delta")
                                .mode("append")
                                .option("optimizeWrite", true)
                                .saveAsTable("plain"))
                .get(0);
        assertThat(Fired.ids(PlanRules.recommended(), withOption)).isEmpty();
        assertThat(List.of("s3a://lake/tidy", "s3a://lake/new"))
                .map(path -> Plans.dryRun(
                                spark,
                                () -> spark.table("raw")
                                        .write()
                                        .format("delta")
                                        .partitionBy("shop")
                                        .mode("append")
                                        .save(path))
                        .get(0))
                .map(plan -> Fired.ids(PlanRules.recommended(), plan).size())
                .containsExactly(0, 1);
        spark.conf().set("spark.databricks.delta.optimizeWrite.enabled", true);
        assertThat(Fired.ids(PlanRules.recommended(), Plans.ofSql(spark, insert.formatted("plain"))))
                .isEmpty();
    }

    @Test
    void iceberg() {
        SparkSession spark = withLakes();
        spark.sql("CREATE TABLE lake.rules.events USING iceberg PARTITIONED BY (day) AS " + ROWS);
        holdsOn(spark, "lake.rules.events");

        spark.sql("CREATE TABLE lake.rules.hidden USING iceberg PARTITIONED BY (days(ts)) AS " + ROWS);
        String query = "SELECT id FROM lake.rules.hidden WHERE ";
        assertThat(Fired.ids(PlanRules.all(), Plans.ofSql(spark, query + "ts >= TIMESTAMP'2024-03-02 00:00:00'")))
                .isEmpty();
        assertThat(Fired.ids(PlanRules.all(), Plans.ofSql(spark, query + "date_format(ts, 'yyyyMMdd') = '20240302'")))
                .contains("partition-pruning-lost");
    }
}
