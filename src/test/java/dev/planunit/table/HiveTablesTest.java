package dev.planunit.table;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.plan.JoinStrategy.BROADCAST_HASH;
import static dev.planunit.plan.JoinStrategy.SORT_MERGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.diff.PlanDiff;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.junit.SparkSetting;
import dev.planunit.plan.Plan;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("spark")
@Tag("slow")
@Tag("every-line")
@SparkPlanTest
@SparkSetting(key = "spark.sql.catalogImplementation", value = "hive")
class HiveTablesTest {
    @Test
    void declaresInHivesMetastore(SparkSession spark, Tables tables, @TempDir Path folder) {
        Path location = folder.resolve("orders");
        tables.table("sales.orders")
                .columns("id BIGINT, day DATE")
                .partitionValues("day", "2025-01-01..2025-01-10")
                .location(location.toString())
                .size("10 GB")
                .rows(1000)
                .columnStatistics("id", "distinctCount=10")
                .declare();

        assertThat(Planned.bytes(spark.table("sales.orders"))).isEqualTo(10L << 30);
        assertThat(Planned.bytes(spark.table("sales.orders").where("day < '2025-01-03'")))
                .isEqualTo(2L << 30);
        assertThat(Planned.bytes(spark.read().parquet(location.toString()))).isEqualTo(10L << 30);
        spark.conf().set("spark.sql.cbo.enabled", "true");
        assertThat(Planned.rows(spark.table("sales.orders").where("day = '2025-01-03' AND id = 1")))
                .isBetween(100L, 101L);
        spark.sql("DROP DATABASE sales CASCADE");
        assertThat(location).doesNotExist();
    }

    @Test
    void theMetastoreThatTheContextNamesIsNotUsed(SparkSession spark) {
        String key = "javax.jdo.option.ConnectionURL";
        spark.sparkContext().conf().set(key, "jdbc:derby:memory:theirs;create=true");
        try {
            SparkSession later = PlanSessions.create(Map.of("spark.sql.catalogImplementation", "hive"));
            Object client = Reflect.call(later.sharedState().externalCatalog().unwrapped(), "client");

            assertThat((String) Reflect.call(client, "getConf", key, "")).startsWith("jdbc:derby:memory:planunit");
        } finally {
            spark.sparkContext().conf().remove(key);
        }
    }

    @Test
    void aDeclaredSerdeTablePlansAsARealOne(SparkSession spark, Tables tables) {
        tables.loadSql("""
                SET hive.exec.dynamic.partition.mode = nonstrict;
                CREATE TABLE h (id INT, s STRUCT<a: INT, b: STRING>) PARTITIONED BY (p INT) STORED AS TEXTFILE;
                INSERT INTO h SELECT id, struct(1, 'b'), id % 3 FROM range(0, 300, 1, 1);
                ANALYZE TABLE h COMPUTE STATISTICS NOSCAN""");
        List<String> queries = List.of(
                "SELECT s.a FROM h WHERE p = 1 AND id > 5",
                "SELECT p, count(*) FROM h WHERE p = 1 OR id = 2 GROUP BY p",
                "SELECT a.id FROM h a JOIN h b ON a.p = b.id WHERE b.p = 2",
                "SELECT * FROM h ORDER BY id LIMIT 3");
        Supplier<List<String>> outlines = () -> Stream.of("-1", "10MB")
                .flatMap(threshold -> {
                    spark.conf().set("spark.sql.autoBroadcastJoinThreshold", threshold);
                    return queries.stream().map(sql -> Plans.ofSql(spark, sql).outline()).toList().stream();
                })
                .toList();
        List<String> real = outlines.get();

        tables.loadSql("DROP TABLE h;" + tables.export("h").ddl());

        List<String> declared = outlines.get();
        assertThat(declared.get(0)).contains("Scan h hive", "selects: 1 of 3 partitions");
        for (int i = 0; i < real.size(); i++) {
            assertThat(PlanDiff.betweenOutlines(
                                    real.get(i), Outline.parse(declared.get(i)).shape())
                            .changes())
                    .as(real.get(i) + declared.get(i))
                    // Of a real SerDe table, PlanUnit cannot tell how the files are split.
                    .allMatch(change -> change.sentence().endsWith("unsplittable unknown"));
        }
    }

    @Test
    void aSerdeTableThatWasNeverAnalyzedIsNotBroadcast(SparkSession spark, Tables tables) {
        String ddl = """
                CREATE OR REPLACE TABLE facts (k STRING, v BIGINT) USING parquet TBLPROPERTIES ('planunit.size' = '700 GB');
                CREATE OR REPLACE TABLE tiny (k STRING) STORED AS TEXTFILE
                TBLPROPERTIES ('planunit.size' = '4 KB', 'planunit.catalogSize' = 'unknown')""";
        String join = "SELECT %s * FROM facts LEFT JOIN tiny USING (k)";
        tables.loadSql(ddl);
        Plan plain = Plans.ofSql(spark, join.formatted(""));

        assertThatPlan(plain).usesJoin(SORT_MERGE);
        assertThat(PlanDiff.between(Plans.ofSql(spark, join.formatted("/*+ BROADCAST(tiny) */")), plain)
                        .verdict())
                .isEqualTo(Verdict.WORSE);
        assertThat(tables.export("tiny").ddl()).contains("'planunit.catalogSize' = 'unknown'");

        spark.conf().set("spark.sql.statistics.fallBackToHdfs", true);
        tables.loadSql(ddl);
        assertThatPlan(Plans.ofSql(spark, join.formatted(""))).usesJoin(BROADCAST_HASH);
    }

    @ParameterizedTest
    @ValueSource(strings = {"USING csv", "STORED AS TEXTFILE", "STORED AS PARQUET", "STORED AS ORC"})
    void sparkSizesAnExportedTableAsTheRealOneInEachStateOfStatistics(
            String format, SparkSession real, Tables tables, @TempDir Path folder) {
        String files = format.replaceAll(".* ", "").replace("TEXTFILE", "csv");
        Dataset<Row> rows = real.range(0, 600, 1, 1).selectExpr("id", "md5(string(id)) s", "int(id % 2) p");
        Map<String, String> options = format.endsWith("TEXTFILE") ? Map.of("sep", "\u0001") : Map.of();
        tables.loadSql("""
                CREATE TABLE flat (id BIGINT, s STRING) %1$s LOCATION '%2$s/t/p=0';
                CREATE TABLE cut (id BIGINT, s STRING, p INT) %1$s PARTITIONED BY (p) LOCATION '%2$s/t'""".formatted(format, folder));
        // The metastore would measure files that are there when the table is created.
        rows.write()
                .mode("append")
                .format(files)
                .options(options)
                .partitionBy("p")
                .save(folder.resolve("t").toString());
        real.sql("MSCK REPAIR TABLE cut");
        List<String> queries = List.of(
                "SELECT * FROM flat",
                "SELECT id FROM flat WHERE id < 60",
                "SELECT * FROM cut",
                "SELECT id FROM cut WHERE p = 1");

        try (SparkSession declared = PlanSessions.create()) {
            SoftAssertions softly = new SoftAssertions();
            for (String state : List.of("never", "NOSCAN", "", "FOR ALL COLUMNS")) {
                if (!state.equals("never")) {
                    Stream.of("flat", "cut")
                            .forEach(table -> real.sql("ANALYZE TABLE " + table + " COMPUTE STATISTICS " + state));
                }
                for (boolean costBased : List.of(false, true)) {
                    List.of(real, declared).forEach(spark -> spark.conf().set("spark.sql.cbo.enabled", costBased));
                    String ddl = tables.export("flat", "cut").withMinAndMax().ddl();
                    assertThat(ddl.split("catalogSize' = 'unknown'", -1)).hasSize(state.equals("never") ? 3 : 1);
                    Tables.of(declared)
                            .loadSql(ddl.replace("CREATE TABLE", "CREATE OR REPLACE TABLE")
                                    .replaceAll("LOCATION '.*'", ""));
                    real.sessionState().catalog().invalidateAllCachedTables();
                    queries.forEach(query -> softly.assertThat(Planned.bytes(declared.sql(query)))
                            .as("%s, analyzed %s, cost-based %s", query, state, costBased)
                            .isCloseTo(Planned.bytes(real.sql(query)), withinPercentage(10)));
                }
            }
            softly.assertAll();
        }
    }

    @Test
    void samplesASerdeTable(Tables tables) {
        tables.loadSql("""
                SET hive.exec.dynamic.partition.mode = nonstrict;
                CREATE TABLE h (id INT, state CHAR(4)) PARTITIONED BY (p INT) STORED AS TEXTFILE;
                INSERT INTO h SELECT id, if(id < 240, 'done', 'new'), id % 3 FROM range(0, 300, 1, 1)""");

        assertThat(tables.export("h").withSample().ddl())
                .contains("'planunit.rows' = '300'", "distinctCount=300", "done=80%, \"new \"=20%");
    }

    @Test
    void exportsAHiveParquetTable(SparkSession spark, Tables tables) {
        tables.loadSql(
                "CREATE TABLE h (id INT) PARTITIONED BY (p INT) STORED AS PARQUET; INSERT INTO h PARTITION (p = 1) VALUES (1)");
        long bytes = Planned.bytes(spark.table("h").where("p = 1"));

        tables.loadSql(tables.export("h").ddl().replace("`h`", "copy"));

        assertThat(Planned.bytes(spark.table("copy").where("p = 1"))).isEqualTo(bytes);
        assertThat(Planned.bytes(spark.table("copy"))).isEqualTo(Planned.bytes(spark.table("h")));
    }
}
