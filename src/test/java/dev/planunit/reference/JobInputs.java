package dev.planunit.reference;

import dev.planunit.Plans;
import dev.planunit.table.Tables;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** Dry runs that write in each way to each format, read what they wrote, and ask for values. */
final class JobInputs {
    private static final String TABLES = """
            CREATE TABLE source (id BIGINT, amount DECIMAL(9,2), ts TIMESTAMP, note STRING, day DATE, region STRING)
            USING parquet PARTITIONED BY (day, region) TBLPROPERTIES ('planunit.size' = '900 GB', 'planunit.rows' = '9000000000',
              'planunit.partitions.day' = '2026-10-01..today', 'planunit.partitions.region' = 'eu, us, NULL',
              'planunit.column.id' = 'distinctCount=4000000, nullCount=0, min=1, max=9000000',
              'planunit.column.amount' = 'min=0.50, max=99.95, nullCount=77',
              'planunit.column.ts' = 'min=2026-10-01, max=2026-12-31 23:00:00', 'planunit.column.note' = 'avgLen=40, maxLen=90');
            CREATE TABLE {db}target (id BIGINT, amount DECIMAL(9,2), ts TIMESTAMP, note STRING, day DATE, region STRING)
            USING {format} PARTITIONED BY (day) TBLPROPERTIES ('planunit.size' = '50 GB', 'planunit.partitions.day' = '2026-11-01..2026-12-20');
            CREATE TABLE {db}empty (id BIGINT, amount DECIMAL(9,2), ts TIMESTAMP, note STRING, day DATE, region STRING)
            USING {format} PARTITIONED BY (region) TBLPROPERTIES ('planunit.size' = '0');
            """;
    private static final String WEEK = "SELECT * FROM source WHERE day > '2026-12-24'";
    private static final String COLUMNS = WEEK.replace("*", "id, amount, ts, note, region, day");

    /** Each job's statements. The last word is the table that it then reads. */
    private static final List<String> JOBS = List.of(
            "CREATE TABLE {db}made USING {format} AS " + WEEK + "; made",
            "CREATE TABLE {db}made USING {format} PARTITIONED BY (day, region) AS " + WEEK + "; made",
            "CREATE TABLE {db}made USING {format} PARTITIONED BY (id) AS " + WEEK + " AND id < 50; made",
            "CREATE TABLE {db}made USING {format} AS SELECT day, id, max(ts) ts, sum(amount) amount, region FROM source GROUP BY ALL; made",
            "CREATE TABLE {db}made (id BIGINT, amount DECIMAL(9,2), ts TIMESTAMP, note STRING, day DATE, region STRING) USING {format};"
                    + "INSERT INTO {db}made " + WEEK + "; INSERT INTO {db}made " + WEEK + "; made",
            "CREATE OR REPLACE TABLE {db}target USING {format} AS " + WEEK + "; target",
            "INSERT INTO {db}empty " + WEEK + "; empty",
            "INSERT INTO {db}target (id, amount, ts, note, region, day) " + COLUMNS + "; target",
            "INSERT OVERWRITE {db}target (id, amount, ts, note, region, day) " + COLUMNS + "; target",
            "SET spark.sql.sources.partitionOverwriteMode = dynamic; INSERT OVERWRITE {db}target (id, amount, ts, note, region, day) "
                    + COLUMNS + "; target",
            "INSERT OVERWRITE {db}target PARTITION (day = '2026-12-01') SELECT id, amount, ts, note, region FROM source WHERE day = '2026-12-01'; target",
            "MERGE INTO {db}target t USING (" + WEEK
                    + ") s ON t.id = s.id AND t.day = s.day WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *; target",
            "DELETE FROM {db}target WHERE day < '2026-12-01'; target",
            "DROP TABLE {db}target; CREATE TABLE {db}target USING {format} AS " + WEEK + " LIMIT 9; target");

    private static final List<String> QUESTIONS = List.of(
            "SELECT count(*), min(day), max(day), max(ts), min(amount), max(id) FROM %s",
            "SELECT DISTINCT day FROM %s WHERE day > '2026-12-18' ORDER BY day",
            "SELECT region, count(*) FROM %s GROUP BY region",
            "SELECT * FROM %s WHERE id = 5 LIMIT 2");

    private JobInputs() {}

    static void dryRuns(ReferenceText text) {
        for (String format : List.of("parquet", "delta", "iceberg")) {
            try (SparkSession spark = TableInputs.lakehouse()) {
                Tables.of(spark).loadSql(fill(TABLES, format));
                for (String job : JOBS) {
                    text.entry(
                            format + ": " + job,
                            () -> text.job(Plans.dryRun(spark, () -> run(text, spark, job, format))));
                    spark.conf().unset("spark.sql.sources.partitionOverwriteMode");
                }
                // Iceberg would look for the table of a path in a metastore.
                if (!format.equals("iceberg")) {
                    text.entry(
                            format + ": by path",
                            () -> text.job(Plans.dryRun(spark, () -> byPath(text, spark, format))));
                }
            }
        }
    }

    private static void run(ReferenceText text, SparkSession spark, String job, String format) {
        List<String> steps = List.of(fill(job, format).split(";", -1));
        steps.subList(0, steps.size() - 1).forEach(spark::sql);
        read(text, spark, fill("{db}", format) + steps.get(steps.size() - 1).strip());
    }

    private static void byPath(ReferenceText text, SparkSession spark, String format) {
        String path = "s3a://bucket/written";
        for (String mode : List.of("errorifexists", "append", "overwrite")) {
            spark.sql(WEEK).write().format(format).mode(mode).partitionBy("day").save(path);
            spark.read().format(format).load(path).createOrReplaceTempView("written");
            read(text, spark, "written");
        }
    }

    private static void read(ReferenceText text, SparkSession spark, String table) {
        QUESTIONS.forEach(
                question -> text.add(spark.sql(question.formatted(table)).collectAsList()));
        spark.sql("SELECT * FROM " + table + " JOIN source USING (id) WHERE " + table + ".day = '2026-12-30'")
                .selectExpr("id")
                .write()
                .mode("overwrite")
                .parquet("s3a://bucket/last");
    }

    private static String fill(String sql, String format) {
        return sql.replace("{format}", format).replace("{db}", format.equals("iceberg") ? "lake.db." : "");
    }
}
