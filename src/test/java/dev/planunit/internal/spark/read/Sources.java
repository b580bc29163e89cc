package dev.planunit.internal.spark.read;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.SparkSession;

/** The same events table on every source, in one session per JVM. */
enum Sources {
    PARQUET("parquet", "parquet_events", "USING parquet PARTITIONED BY (day, region)"),
    PARQUET_V2("parquet", "v2_events", ""),
    HIVE("hive", "hive_events", "USING hive PARTITIONED BY (day, region)"),
    DELTA("delta", "delta_events", "USING delta PARTITIONED BY (day, region)"),
    ICEBERG("iceberg", "lake.db.events", "USING iceberg PARTITIONED BY (day, region)");

    static final int PARTITIONS = 8;
    // Every partition holds every amount, so that statistics on files skip nothing.
    static final String ROWS = """
            SELECT CAST(id DIV 8 AS INT) AS amount, named_struct('os', 'a', 'model', 'b') AS device,
              CAST(id % 4 + 1 AS INT) AS day, IF(id % 8 < 4, 'eu', 'us') AS region FROM range(0, 80, 1, 1)""";

    private static final Set<Sources> FILLED = EnumSet.noneOf(Sources.class);
    private static final Map<Boolean, SparkSession> SESSIONS = new HashMap<>();

    final String format;
    final String table;
    private final String storage;

    Sources(String format, String table, String storage) {
        this.format = format;
        this.table = table;
        this.storage = storage;
    }

    /** The session, with this source's table in it. Skips the test on a Spark line that has no build of the source. */
    synchronized SparkSession session() {
        org.junit.jupiter.api.Assumptions.assumeTrue(hasLakes() || (this != DELTA && this != ICEBERG));
        SparkSession spark = SESSIONS.computeIfAbsent(this == HIVE, Sources::create);
        if (FILLED.add(this)) {
            if (this == PARQUET_V2) {
                String location = PARQUET.session()
                        .sql("DESCRIBE EXTENDED parquet_events")
                        .filter("col_name = 'Location'")
                        .first()
                        .getString(1);
                spark.conf().set("spark.sql.sources.useV1SourceList", "");
                spark.read().parquet(location).createOrReplaceTempView(table);
                spark.conf().unset("spark.sql.sources.useV1SourceList");
            } else {
                spark.sql("CREATE TABLE " + table + " " + storage + " AS " + ROWS);
            }
        }
        return spark;
    }

    Plan plan(String select, String where) {
        return Plans.ofSql(session(), "SELECT " + select + " FROM " + table + " WHERE " + where);
    }

    Scan scan(String select, String where) {
        return plan(select, where).scans(table).get(0);
    }

    private static boolean hasLakes() {
        return Set.of("3.5", "4.1").contains(SparkVersion.line());
    }

    private static SparkSession create(boolean hive) {
        if (hive) {
            return PlanSessions.create(
                    Map.of("spark.sql.catalogImplementation", "hive", "hive.exec.dynamic.partition.mode", "nonstrict"));
        }
        return PlanSessions.create(
                !hasLakes()
                        ? Map.of()
                        : Map.of(
                                "spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension",
                                "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog",
                                "spark.databricks.delta.snapshotPartitions", "1",
                                "spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog"));
    }
}
