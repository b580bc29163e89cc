package dev.planunit.job;

import static dev.planunit.PlanAssertions.assertThatJob;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.planunit.DryRunOptions;
import dev.planunit.Plans;
import dev.planunit.diff.PlanDiff;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.job.JobOutline;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.JobPlans;
import dev.planunit.rule.PlanRules;
import dev.planunit.table.Tables;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Jobs as people write them. Each reaches its main query, which is sound in one run and has lost its join key in another. */
@Tag("spark")
@Tag("slow")
@SparkPlanTest
class JobShapesTest {
    private static final String DAY = "day = DATE '2025-03-03'";

    private final Map<String, Plans.Job> jobs = new LinkedHashMap<>();
    private final Map<String, DryRunOptions> options = new HashMap<>();
    private SparkSession spark;
    private String condition;

    @BeforeAll
    static void declare(Tables tables) {
        tables.loadSql("""
                CREATE TABLE orders (id BIGINT, ts TIMESTAMP, day DATE, region STRING) USING parquet PARTITIONED BY (day, region)
                TBLPROPERTIES ('planunit.size' = '300 GB', 'planunit.partitions.day' = '2025-03-01..2025-03-10',
                  'planunit.partitions.region' = 'eu, us');
                CREATE TABLE items (order_id BIGINT, qty INT) USING parquet TBLPROPERTIES ('planunit.size' = '40 GB');
                CREATE TABLE silver (id BIGINT, qty INT, day DATE) USING parquet PARTITIONED BY (day)
                TBLPROPERTIES ('planunit.size' = '900 GB', 'planunit.partitions.day' = '2025-03-01..2025-03-08');
                CREATE TABLE control (job STRING, loaded_until DATE, last_ts TIMESTAMP) USING parquet
                TBLPROPERTIES ('planunit.size' = '10 KB');
                CREATE TABLE stage (id BIGINT, day DATE) USING parquet TBLPROPERTIES ('planunit.size' = '0');
                CREATE TABLE gold (id BIGINT, qty INT, day DATE) USING parquet TBLPROPERTIES ('planunit.size' = '0')""");
    }

    private Dataset<Row> orders() {
        return spark.table("orders");
    }

    private Dataset<Row> day() {
        return orders().where(DAY);
    }

    private Dataset<Row> enriched(Dataset<Row> orders) {
        return orders.join(spark.table("items"), expr(condition)).select("id", "qty", "day");
    }

    private void load(Dataset<Row> orders) {
        enriched(orders).write().insertInto("gold");
    }

    private void audit() {
        spark.sql("SELECT 'done' AS state").write().mode("append").json("s3a://lake/audit");
    }

    private void add(String name, Plans.Job job) {
        jobs.put(name, job);
    }

    private void add(String name, DryRunOptions own, Plans.Job job) {
        options.put(name, own);
        add(name, job);
    }

    private void guards() {
        add("isEmpty guard, then an audit row", () -> {
            if (!day().isEmpty()) {
                load(day());
            }
            audit();
        });
        add("an earlier write, then a guard on a count", () -> {
            audit();
            if (day().count() > 1000) {
                load(day());
            }
        });
        add("takeAsList guard", () -> {
            if (!day().takeAsList(10).isEmpty()) {
                load(day());
            }
        });
        add("guard on a total", () -> {
            if (spark.sql("SELECT sum(qty) FROM items").first().getLong(0) > 0) {
                load(day());
            }
        });
        add("skips a day that the target has", () -> {
            if (spark.table("silver").where("day = DATE '2025-03-10'").count() == 0) {
                enriched(orders().where("day = DATE '2025-03-10'")).write().insertInto("silver");
            }
        });
        add("a data check that the test answers", DryRunOptions.defaults().withAnswer("count of orders", 0), () -> {
            assertThat(day().where("id < 0").count()).isZero();
            load(day());
        });
    }

    private void watermarks() {
        add("watermark from the target's partitions", () -> {
            Object last = spark.table("silver").agg(max("day")).first().get(0);
            load(orders().where(col("day").gt(lit(last))));
        });
        add("watermark from a control table", () -> {
            Row state = spark.table("control").where("job = 'orders'").first();
            load(orders().where(col("day").gt(lit(state.get(1))))
                    .where(col("ts").gt(lit(state.get(2)))));
        });
        add("watermark from an empty target, as text", () -> {
            String next = spark.sql("SELECT string(date_add(max(day), 1)) FROM gold")
                    .first()
                    .getString(0);
            load(orders().where("day = '" + next + "'"));
        });
        add("the latest partition by sorting", () -> {
            Object last =
                    orders().select("day").orderBy(col("day").desc()).first().get(0);
            assertThat(last).hasToString("2025-03-10");
            load(orders().where(col("day").equalTo(last)));
        });
        add("isin of collected ids", () -> {
            Object[] ids = spark.table("items")
                    .select("order_id")
                    .limit(1000)
                    .as(Encoders.LONG())
                    .collectAsList()
                    .toArray();
            load(day().where(col("id").isin(ids)));
        });
    }

    private void loops() {
        add("loop over a partition column", () -> {
            for (Row region : day().select("region").distinct().collectAsList()) {
                load(day().where(col("region").equalTo(region.get(0))));
            }
        });
        add("loop over the days that the target lacks", () -> {
            List<Row> days = orders().select("day")
                    .distinct()
                    .except(spark.table("silver").select("day").distinct())
                    .collectAsList();
            assertThat(days).hasToString("[[2025-03-09], [2025-03-10]]");
            days.forEach(day -> load(orders().where(col("day").equalTo(day.get(0)))));
        });
        add(
                "partitions sized by a count",
                () -> enriched(day())
                        .repartition((int) (day().count() / 5_000_000))
                        .write()
                        .insertInto("gold"));
    }

    private void steps() {
        add("staged in a table of the size 0", () -> {
            day().select("id", "day").write().mode("overwrite").insertInto("stage");
            load(spark.table("stage"));
        });
        add("staged in a scratch folder, renamed and deleted", () -> {
            Path draft = new Path("s3a://lake/tmp/draft");
            FileSystem files = draft.getFileSystem(spark.sparkContext().hadoopConfiguration());
            files.delete(draft.getParent(), true);
            day().write().parquet(draft.toString());
            files.rename(draft, new Path("s3a://lake/tmp/ready"));
            load(spark.read().parquet("s3a://lake/tmp/ready"));
            files.delete(draft.getParent(), true);
        });
        add(
                "only reads",
                DryRunOptions.defaults().confirming("count of items, orders"),
                () -> enriched(day()).count());
        add(
                "an absent UDF and connector",
                DryRunOptions.defaults().withFunction("tokenize", "STRING").withConnector("snowflake"),
                () -> enriched(day())
                        .selectExpr("tokenize(id, qty) AS token")
                        .write()
                        .format("snowflake")
                        .option("dbtable", "GOLD")
                        .save());
    }

    private void streams() {
        DryRunOptions batch = DryRunOptions.defaults().withMicroBatch("5 GB");
        add(
                "a stream through foreachBatch",
                batch,
                () -> spark.readStream()
                        .format("rate")
                        .load()
                        .withWatermark("timestamp", "1 hour")
                        .selectExpr("value AS id", "date(timestamp) AS day")
                        .writeStream()
                        .foreachBatch((VoidFunction2<Dataset<Row>, Long>) (rows, id) -> {
                            if (!rows.isEmpty()) {
                                load(rows);
                            }
                        })
                        .start()
                        .awaitTermination());
        add("a stream into files", batch, () -> {
            enriched(spark.readStream().table("stage")).writeStream().start("s3a://lake/bronze");
            spark.streams().awaitAnyTermination();
        });
    }

    @TestFactory
    Stream<DynamicTest> theSoundQueryPassesAndTheRegressedOneFails(SparkSession session) {
        spark = session;
        spark.conf().set("spark.sql.streaming.checkpointLocation", "s3a://lake/checkpoints");
        guards();
        watermarks();
        loops();
        steps();
        streams();
        assertThat(jobs).hasSize(20);
        return jobs.keySet().stream()
                .map(name -> dynamicTest(name, () -> {
                    JobPlans sound = dryRun(name, "id = order_id");
                    JobPlans regressed = dryRun(name, "id >= order_id");

                    assertThatJob(sound).compliesWith(PlanRules.recommended());
                    assertThatThrownBy(() -> assertThatJob(regressed).compliesWith(PlanRules.recommended()))
                            .isInstanceOf(AssertionError.class)
                            .hasMessageFindingMatch("(non-equi-join|cross-join): ");
                    assertThat(PlanDiff.betweenOutlines(JobOutline.of(sound), JobOutline.of(regressed))
                                    .verdict())
                            .isEqualTo(Verdict.WORSE);
                }));
    }

    private JobPlans dryRun(String name, String joinCondition) {
        condition = joinCondition;
        return Plans.dryRun(spark, options.getOrDefault(name, DryRunOptions.defaults()), jobs.get(name));
    }
}
