package dev.planunit.job;

import static dev.planunit.PlanAssertions.assertThatJob;
import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.planunit.DryRunOptions;
import dev.planunit.Plans;
import dev.planunit.assertion.JobAssert;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.JobPlans;
import dev.planunit.rule.PlanRules;
import dev.planunit.table.Tables;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The answers that a dry run gives, the sizes of what it pretends to write, and what follows from them. */
@Tag("spark")
@Tag("slow")
@Tag("main-lines")
@SparkPlanTest
class AnswersTest {
    @BeforeAll
    static void declare(Tables tables) {
        tables.loadSql("""
                CREATE TABLE orders (id BIGINT, qty INT, ts TIMESTAMP, day DATE, region STRING) USING parquet
                PARTITIONED BY (day, region)
                TBLPROPERTIES ('planunit.size' = '200 GB', 'planunit.partitions.day' = '2025-03-01..2025-03-10',
                  'planunit.partitions.region' = 'eu, us', 'planunit.column.qty' = 'min=1, max=4',
                  'planunit.column.ts' = 'min=2025-03-01 00:00:00, max=2025-03-10 23:59:59');
                CREATE TABLE silver (id BIGINT, day DATE) USING parquet PARTITIONED BY (day)
                TBLPROPERTIES ('planunit.size' = '80 GB', 'planunit.partitions.day' = '2025-03-01..2025-03-08');
                CREATE TABLE stage (id BIGINT) USING parquet TBLPROPERTIES ('planunit.size' = '0')""");
    }

    private static void incrementalLoad(SparkSession spark) {
        Object last = spark.table("silver").agg(max("day")).first().get(0);
        spark.table("orders")
                .where(col("day").gt(lit(last)))
                .select("id", "day")
                .write()
                .insertInto("silver");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT min(day), max(day) FROM orders WHERE day BETWEEN '2025-03-02' AND '2025-03-04' | [[2025-03-02,2025-03-04]]
            SELECT date_format(max(day) + 1, 'yyyyMMdd') FROM orders                              | [[20250311]]
            SELECT min(qty), max(qty), string(max(ts)) FROM orders                                | [[1,4,2025-03-10 23:59:59]]
            SELECT string(min(ts)) FROM orders WHERE day = '2025-03-05'                           | [[2025-03-05 00:00:00]]
            SELECT DISTINCT qty FROM orders ORDER BY qty DESC                                     | [[4], [3], [2], [1]]
            SELECT region, max(day) FROM orders WHERE region = 'eu' OR day < '2025-03-03' GROUP BY 1 ORDER BY 1 | [[eu,2025-03-10], [us,2025-03-02]]
            SELECT count(DISTINCT day) FROM orders WHERE day > (SELECT max(day) FROM silver)      | [[2]]
            SELECT DISTINCT day FROM orders ORDER BY day DESC LIMIT 2                             | [[2025-03-10], [2025-03-09]]
            SELECT concat_ws('+', sort_array(collect_set(region))) FROM orders                    | [[eu+us]]
            SELECT max(day) FROM (SELECT day FROM silver UNION ALL SELECT day + 5 FROM silver)    | [[2025-03-13]]
            SELECT DISTINCT o.day FROM orders o ANTI JOIN silver s ON o.day <= s.day ORDER BY 1   | [[2025-03-09], [2025-03-10]]
            SELECT DISTINCT o.day FROM orders o ANTI JOIN silver s ON o.day BETWEEN s.day AND s.day + 1 | [[2025-03-10]]
            SELECT count(*) FROM orders WHERE day = '2030-01-01'                                  | [[0]]
            SELECT DISTINCT p FROM orders LATERAL VIEW posexplode(array(id, qty)) AS p, v         | [[0], [1]]
            SELECT size(approx_percentile(qty, array(0.1, 0.5, 0.9))) FROM orders                 | [[3]]
            SELECT count(*), max(id) FROM stage                                                   | [[0,3]]
            SELECT to_json(struct(id, array(ts) IS NULL AS none)) FROM orders WHERE id = 42 LIMIT 1 | [[{"id":42,"none":false}]]
            """)
    void aQueryGetsTheDeclaredValues(String query, String rows, SparkSession spark) {
        Plans.dryRun(spark, () -> assertThat(spark.sql(query).collectAsList()).hasToString(rows));
    }

    @Test
    void noFunctionOfTheJobRunsOnMadeUpRows(SparkSession spark) {
        AtomicInteger calls = new AtomicInteger();
        spark.udf().register("next", (UDF1<Long, Integer>) id -> calls.incrementAndGet(), DataTypes.IntegerType);

        Plans.dryRun(
                spark,
                () -> assertThat(spark.sql("SELECT next(id), map(id, array(ts)) FROM orders WHERE next(id) > 0")
                                .collectAsList())
                        .hasSize(3)
                        .noneMatch(Row::anyNull));

        assertThat(calls).hasValue(0);
    }

    @Test
    void wideExpressionsAndJoinsGetAnswers(SparkSession spark) {
        String columns = IntStream.range(0, 40).mapToObj(i -> "c" + i).collect(Collectors.joining(", "));
        Tables.of(spark)
                .loadSql("CREATE TABLE wide (" + columns.replace(",", " STRING,")
                        + " STRING) USING parquet TBLPROPERTIES ('planunit.size' = '1 GB')");

        Plans.dryRun(spark, () -> {
            assertThat(spark.sql("SELECT md5(concat(" + columns + ")) FROM wide")
                            .first()
                            .getString(0))
                    .hasSize(32);
            assertThat(spark.sql("SELECT max(o.day) FROM orders o JOIN silver s ON o.day = s.day AND o.id = s.id")
                            .first())
                    .hasToString("[2025-03-08]");
        });
    }

    @Test
    void theDaysThatATargetLacksAreFoundAmongYears(SparkSession spark) {
        JobPlans plans = Plans.dryRun(spark, () -> spark.sql("""
                        SELECT date_add(DATE '2023-01-01', int(id)) AS day FROM range(800) JOIN (SELECT max(day) FROM silver)
                        EXCEPT SELECT date_add(DATE '2023-01-01', int(id)) FROM range(798)""").collectAsList());

        assertThat(plans.madeUpAnswers()).containsExactly("day of silver = 2025-03-09; 2025-03-10");
    }

    @Test
    void aControlTableHasDatesAsTextAndMayEndTheJob(SparkSession spark) {
        Tables.of(spark).loadSql("""
                CREATE TABLE control (status STRING, last_dt STRING, loadedAt STRING, format STRING) USING parquet
                TBLPROPERTIES ('planunit.size' = '10 KB')""");
        JobPlans plans = Plans.dryRun(spark, () -> {
            assertThat(spark.table("control").first()).hasToString("[1,2025-03-09,2025-03-09 00:00:00,1]");
            for (Row row : spark.table("control").select("status").collectAsList()) {
                if (row.getString(0).equals("PENDING")) {
                    incrementalLoad(spark);
                }
            }
        });

        assertThatThrownBy(() -> assertThatJob(plans).compliesWith(PlanRules.recommended()))
                .hasMessageContaining("it was told status of control = 1; 2; 3, and no write followed");
    }

    @Test
    void aWrittenFolderHasItsSuccessMarker(SparkSession spark) {
        Plans.dryRun(spark, () -> {
            spark.table("silver").write().partitionBy("day").parquet("s3a://lake/copy");
            Path folder = new Path("s3a://lake/copy");
            FileSystem files = folder.getFileSystem(spark.sparkContext().hadoopConfiguration());

            assertThat(List.of("/_SUCCESS", "/day=2025-03-08/_SUCCESS", "/day=2025-03-09/_SUCCESS"))
                    .map(name -> files.exists(folder.suffix(name)))
                    .containsExactly(true, true, false);
        });
    }

    @Test
    void aLoopThatCatchesUpEnds(SparkSession spark) {
        JobPlans plans = Plans.dryRun(spark, DryRunOptions.defaults().confirming("max(day) of silver"), () -> {
            while (!spark.sql("SELECT string(max(day)) FROM silver")
                    .first()
                    .getString(0)
                    .equals("2025-03-10")) {
                incrementalLoad(spark);
            }
        });

        assertThatJob(plans).readsAtMost("1 TB");
    }

    @Test
    void theTestCanAnswer(SparkSession spark) {
        DryRunOptions options = DryRunOptions.defaults().withAnswer("max(day) of silver", "2025-03-09");
        JobPlans plans = Plans.dryRun(spark, options, () -> incrementalLoad(spark));

        assertThat(plans.madeUpAnswers()).isEmpty();
        assertThat(plans.get(1).scans("orders").get(0).selected().value().partitions())
                .isEqualTo(2);
        assertThat(Plans.dryRun(spark, () -> incrementalLoad(spark)).madeUpAnswers())
                .containsExactly("max(day) of silver = 2025-03-08");
    }

    @Test
    void answersAreGivenInTurnAndMustFit(SparkSession spark) {
        Dataset<Row> silver = spark.table("silver");
        DryRunOptions none = DryRunOptions.defaults();
        Plans.dryRun(
                spark,
                none.withAnswer("isEmpty of silver", false).withAnswer("isEmpty of silver", true),
                () -> assertThat(List.of(silver.isEmpty(), silver.isEmpty(), silver.isEmpty()))
                        .containsExactly(false, true, true));
        Plans.dryRun(
                spark,
                none.withAnswer("id, day of silver", List.of(List.of(5, "2025-01-01"))),
                () -> assertThat(silver.collectAsList()).hasToString("[[5,2025-01-01]]"));

        assertThatThrownBy(() -> Plans.dryRun(spark, none.withAnswer("count of silvr", 1), silver::count))
                .hasMessage(
                        "The test has an answer to \"count of silvr\" that the job never asked for. It asked for \"count of silver\".");
        assertThatThrownBy(() -> Plans.dryRun(spark, none.withAnswer("count of silver", "many"), silver::count))
                .hasMessageContaining("needs a value of the type BIGINT for count, not many");
        assertThatThrownBy(() -> Plans.dryRun(spark, () -> {
                    while (!silver.limit(1).select("id").toDF().collectAsList().isEmpty()) {
                        Thread.onSpinWait();
                    }
                }))
                .hasMessageStartingWith("The job keeps asking for \"id of silver\"");
    }

    @Test
    void aWriteOfNothingFailsEveryCheckAndNamesTheAnswer(SparkSession spark) {
        for (String watermark : Arrays.asList(null, "2025-03-10")) {
            JobPlans plans = Plans.dryRun(
                    spark,
                    DryRunOptions.defaults().withAnswer("max(day) of silver", watermark),
                    () -> incrementalLoad(spark));
            List<Consumer<JobAssert>> checks = List.of(
                    job -> job.compliesWith(PlanRules.recommended()),
                    JobAssert::matchesSnapshot,
                    JobAssert::isNoWorseThanSnapshot,
                    job -> job.readsAtMost("1 TB"),
                    job -> job.hasWrite("silver"),
                    job -> job.plan(1));

            assertThat(checks)
                    .allSatisfy(check -> assertThatThrownBy(() -> check.accept(assertThatJob(plans)))
                            .hasMessageContaining("Expected to check the write to silver, but")
                            .hasMessageContaining("max(day) of silver = " + (watermark == null ? "NULL" : watermark)));
        }
    }

    @Test
    void theFailureSaysWhatToDo(SparkSession spark) {
        JobPlans plans = Plans.dryRun(
                spark, DryRunOptions.defaults().withAnswer("max(day) of silver", null), () -> incrementalLoad(spark));

        assertThatThrownBy(() -> assertThatJob(plans).hasWrite("silver")).hasMessage("""
                Expected to check the write to silver, but its query compares with null or with an empty list, so Spark planned for no rows.

                Before that, the dry run answered:
                  max(day) of silver = NULL
                Give the job production's answer with DryRunOptions.defaults().withAnswer("max(day) of silver", ...), or change the declarations.""");
    }

    @Test
    void anEmptyTableThatIsMeantIsNoFault(SparkSession spark) {
        assertThatJob(Plans.dryRun(spark, () -> {
                    spark.table("orders").limit(0).write().saveAsTable("template");
                    spark.sql("CREATE TABLE other USING parquet AS SELECT * FROM orders WHERE 1 = 0");
                    incrementalLoad(spark);
                }))
                .compliesWith(PlanRules.recommended());
    }

    @Test
    void aGuardThatFindsNoDeclaredInputFails(SparkSession spark) {
        JobPlans plans = Plans.dryRun(spark, () -> {
            if (!spark.table("orders").where("day = DATE '2030-01-01'").isEmpty()) {
                incrementalLoad(spark);
            }
            spark.range(1).write().insertInto("stage");
        });

        assertThatThrownBy(() -> assertThatJob(plans).compliesWith(PlanRules.recommended()))
                .hasMessageContaining("isEmpty of orders = true")
                .hasMessageContaining("selects none of the declared partitions of orders");
    }

    @Test
    void whatAJobWritesHasTheCostModelsSize(SparkSession spark) {
        JobPlans plans = Plans.dryRun(spark, () -> {
            Dataset<Row> days = spark.table("orders").where("day >= DATE '2025-03-09'");
            days.write().partitionBy("day").saveAsTable("copied");
            days.groupBy("day", "qty").count().write().saveAsTable("totals");
            days.select("id").write().insertInto("stage");
            days.select("id", "day").write().insertInto("silver");
            assertThat(spark.table("totals").count()).isEqualTo(8);
            spark.table("copied").where("day = DATE '2025-03-10'").collectAsList();
            spark.table("totals")
                    .join(spark.table("stage"), col("id").equalTo(col("qty")))
                    .collectAsList();
            assertThat(spark.table("silver").agg(max("day")).first()).hasToString("[2025-03-10]");
        });

        assertThat(plans.get(5).scans("copied").get(0).selected().value().bytes())
                .isCloseTo(20L << 30, withinPercentage(15));
        assertThat(plans.get(6).scans("totals").get(0).table().volume().value().bytes())
                .isLessThan(10_000);
        assertThat(plans.get(6).scans("stage").get(0).table().volume().value().bytes())
                .isBetween(5L << 30, 40L << 30);
        assertThatPlan(plans.get(6)).broadcastsAtMost("1 MB");
    }

    @Test
    void estimatesAreThoseOfTheSettingsUnderWhichTheJobPlanned(SparkSession spark) {
        Supplier<Dataset<Row>> query =
                () -> spark.table("orders").where("qty = 1").groupBy("id").count();
        JobPlans plans = Plans.dryRun(spark, () -> {
            spark.conf().set("spark.sql.parquet.filterPushdown", "false");
            spark.conf().set("spark.sql.cbo.enabled", "true");
            spark.conf().set("spark.sql.files.maxPartitionBytes", "1g");
            query.get().toLocalIterator();
        });
        String afterTheJob = plans.get(0).outline();
        spark.conf().set("spark.sql.parquet.filterPushdown", "false");
        spark.conf().set("spark.sql.cbo.enabled", "true");
        spark.conf().set("spark.sql.files.maxPartitionBytes", "1g");

        assertThat(afterTheJob).isEqualTo(Plans.of(query.get()).outline());
    }

    @Test
    void eachStreamPlansOneMicroBatch(SparkSession spark) {
        spark.conf().set("spark.sql.streaming.checkpointLocation", "s3a://lake/checkpoints");
        JobPlans plans = Plans.dryRun(spark, DryRunOptions.defaults().withMicroBatch("2 GB"), () -> {
            Dataset<Row> fresh = spark.readStream()
                    .table("orders")
                    .withWatermark("ts", "1 hour")
                    .dropDuplicates("id", "ts");
            fresh.select("id").writeStream().toTable("stage").awaitTermination();
            fresh.writeStream().format("console").start().stop();
        });

        assertThatJob(plans).hasPlanCount(2).hasWrite("stage").plan(0).hasShuffleCount(1);
        assertThat(plans.get(0).scans("orders").get(0).table().volume().value().bytes())
                .isEqualTo(2L << 30);
        assertThat(spark.streams().getClass().getName()).startsWith("org.apache.spark.");
    }

    @Test
    void theJobMayRegisterAnAbsentFunction(SparkSession spark) {
        JobPlans plans = Plans.dryRun(spark, DryRunOptions.defaults().withFunction("hide", "STRING"), () -> {
            spark.sql("CREATE TEMPORARY FUNCTION hide AS 'com.example.Hide'");
            spark.sql("SELECT hide(id) FROM stage").collectAsList();
        });

        assertThat(plans.get(0).outline()).contains("hide");
        assertThat(spark.catalog().functionExists("hide")).isFalse();
    }

    @Test
    void aSqlVariableGetsItsAnswer(SparkSession spark) {
        assumeTrue(SparkVersion.isAtLeast("4.0"));
        JobPlans plans = Plans.dryRun(spark, () -> {
            spark.sql("DECLARE VARIABLE last_day DATE");
            spark.sql("SET VAR last_day = (SELECT max(day) FROM silver)");
            spark.sql("INSERT INTO stage SELECT id FROM orders WHERE day > last_day");
        });

        assertThat(plans.get(0).scans("orders").get(0).selected().value().partitions())
                .isEqualTo(4);
    }

    @Test
    void theMetricRulesApplyToACapturedJob(SparkSession spark) {
        JobPlans plans = Plans.capture(
                spark,
                () -> spark.sql(
                                "SELECT sum(a.id + b.id) FROM range(0, 2000, 1, 1) a JOIN range(0, 2000, 1, 1) b ON a.id % 2 = b.id % 2")
                        .write()
                        .format("noop")
                        .mode("append")
                        .save());

        assertThatThrownBy(() -> assertThatJob(plans).compliesWith(PlanRules.recommended()))
                .hasMessageContaining("join-blow-up: ")
                .hasMessageContaining("2,000,000");
    }
}
