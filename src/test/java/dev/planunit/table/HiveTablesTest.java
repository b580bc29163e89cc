package dev.planunit.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.PlanSessions;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.junit.SparkSetting;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
    void exportsAHiveParquetTable(SparkSession spark, Tables tables) {
        tables.loadSql(
                "CREATE TABLE h (id INT) PARTITIONED BY (p INT) STORED AS PARQUET; INSERT INTO h PARTITION (p = 1) VALUES (1)");
        long bytes = Planned.bytes(spark.table("h").where("p = 1"));

        tables.loadSql(tables.export("h").ddl().replace("`h`", "copy"));

        assertThat(Planned.bytes(spark.table("copy").where("p = 1"))).isEqualTo(bytes);
        assertThat(Planned.bytes(spark.table("copy"))).isEqualTo(Planned.bytes(spark.table("h")));
    }
}
