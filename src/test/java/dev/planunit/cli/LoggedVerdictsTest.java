package dev.planunit.cli;

import static dev.planunit.PlanAssertions.assertThatJob;
import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.Plans;
import dev.planunit.internal.read.log.EventLog;
import dev.planunit.internal.read.log.LoggedQuery;
import dev.planunit.internal.read.log.RecordedLog;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.junit.SparkSetting;
import dev.planunit.plan.JobPlans;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.rule.PlanRules;
import dev.planunit.table.Tables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the commands and assertions make of logs that this line of Spark has just written. */
@Tag("spark")
@SparkPlanTest
class LoggedVerdictsTest {
    @TempDir
    Path folder;

    private Path log(SparkSession spark, String name, Runnable job) throws Exception {
        return RecordedLog.of(spark, folder.resolve(name), Map.of(), job);
    }

    private Path log(SparkSession spark, String name, String query) throws Exception {
        return log(spark, name, () -> spark.sql(query).collectAsList());
    }

    private static Dataset<Row> rows(SparkSession spark, String key) {
        return spark.range(0, 150_000, 1, 2).selectExpr(key + " AS k", "sha2(string(id), 256) AS v");
    }

    private static void shuffle(Dataset<Row> rows) {
        rows.repartition(col("k")).write().format("noop").mode("overwrite").save();
    }

    @Test
    void nothingPassesOnALogWithAQueryThatFailed(SparkSession spark) throws Exception {
        spark.sql("CREATE TABLE stock USING parquet AS SELECT id FROM range(0, 900, 1, 3)");
        spark.conf().set("spark.sql.files.minPartitionNum", 3);
        Runnable sound = () -> spark.range(5).collectAsList();
        Runnable broken = () -> assertThatThrownBy(() ->
                        spark.sql("SELECT assert_true(id < 899) FROM stock").collectAsList())
                .hasMessageContaining("is not true");
        Path good = log(spark, "good", sound);
        Path failed = log(spark, "failed", broken);
        Path mixed = log(spark, "mixed", () -> {
            sound.run();
            broken.run();
        });
        JobPlans plans = Plans.fromEventLog(mixed);

        assertThat(Cli.run("check", good).status()).isZero();
        assertThat(Cli.run("check", failed).status()).isEqualTo(1);
        assertThat(Cli.run("check", mixed).status()).isEqualTo(1);
        assertThat(Cli.run("check", mixed).out())
                .startsWith("1 plan inconclusive")
                .containsPattern("query-stock.*\n +It failed, so the rules saw only a part of its run");
        assertThat(Cli.run("diff", good, mixed).status()).isEqualTo(1);
        assertThat(Cli.run("tables", failed).out()).contains("stock").doesNotContain("planunit.rows");
        assertThatThrownBy(() -> assertThatJob(plans).compliesWith(PlanRules.recommended()))
                .hasMessageMatching("Expected to check the whole job, but query \\d+ \\(query-stock\\) failed\\..*");
        assertThatJob(plans.subList(0, 1)).compliesWith(PlanRules.recommended());
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT id, 1 / 0 FROM range(3)", "DROP TABLE missing"})
    void aStatementThatFailsWithoutAQueryCountsUnlessTheJobGoesOn(String statement, SparkSession spark)
            throws Exception {
        spark.conf().set("spark.sql.ansi.enabled", true);
        Runnable sound = () -> spark.range(5).collectAsList();
        Runnable broken = () -> assertThatThrownBy(() -> spark.sql(statement).collectAsList());
        Path stopped = log(spark, "stopped", () -> {
            sound.run();
            broken.run();
            spark.sql("DROP TABLE IF EXISTS missing");
        });
        Path wentOn = log(spark, "went-on", () -> {
            broken.run();
            sound.run();
        });

        Cli check = Cli.run("check", stopped);
        assertThat(check.status()).isEqualTo(1);
        assertThat(check.out()).contains("statement failed, and no query ran after it");
        assertThat(Cli.run("check", wentOn).status()).isZero();
    }

    @Test
    @Tag("slow")
    @Tag("main-lines")
    void aRunThatSelectsMorePartitionsIsWorseOnceItsWorkHasGrownBy64Mb(SparkSession spark) throws Exception {
        spark.sql("CREATE TABLE visits USING parquet PARTITIONED BY (day) AS"
                + " SELECT id, int(id DIV 200000) AS day FROM range(0, 6000000, 1, 2)");
        String query = "SELECT max(xxhash64(string(id))) FROM visits WHERE day < ";
        Path one = log(spark, "one", query + 1);
        Path two = log(spark, "two", query + 2);
        Path thirty = log(spark, "thirty", query + 30);
        spark.sql("INSERT INTO visits SELECT id, 0 FROM range(0, 6000000, 1, 2)");
        Path larger = log(spark, "larger", query + 1);

        Cli wider = Cli.run("diff", one, thirty);
        assertThat(wider.status()).isEqualTo(1);
        assertThat(wider.out()).contains("worse    it reads more partitions: visits 1 -> 30");
        assertThat(Cli.run("diff", thirty, one).status()).isZero();
        assertThat(Cli.run("diff", one, two).status()).isZero();
        assertThat(Cli.run("diff", one, larger).status()).isZero();
        assertThat(Cli.run("diff", one, larger).out()).contains("neutral  the data changed: visits");
        assertThatPlan(Plans.fromEventLog(one).get(0)).scan("visits").readsAtMostPartitions(1);
        assertThatThrownBy(() -> assertThatPlan(Plans.fromEventLog(thirty).get(0))
                        .scan("visits")
                        .readsAtMostPartitions(29))
                .hasMessageContaining("but it reads 30");
    }

    @Test
    @Tag("slow")
    @Tag("main-lines")
    void aThresholdIsCrossedWhereSparkSaysSoForTheColumnsOfTheJoin(SparkSession spark) throws Exception {
        spark.sql(
                "CREATE TABLE dim USING parquet AS"
                        + " SELECT id, md5(string(id)) a, named_struct('n', 1, 's', md5(string(-id))) b FROM range(0, 9000, 1, 1)");
        long size = Plans.of(spark.table("dim"))
                .scans("dim")
                .get(0)
                .selected()
                .value()
                .bytes();
        // The join takes 16 of a row's 60 bytes.
        spark.conf().set("spark.sql.autoBroadcastJoinThreshold", size * 16 / 60 * 9 / 10);
        spark.conf().set("spark.sql.adaptive.autoBroadcastJoinThreshold", -1);
        String query = "SELECT count(*) FROM range(0, 500000, 1, 1) JOIN dim USING (id)";
        Path production = log(spark, "production", query);
        assertThatPlan(Plans.fromEventLog(production).get(0)).usesJoin(JoinStrategy.SORT_MERGE);

        for (int percent : new int[] {88, 92}) {
            String declaration = """
                    CREATE TABLE dim (ID LONG COMMENT 'a, b (c)', `a` STRING, b STRUCT<n INT, s: STRING COMMENT 'x'>)
                    USING parquet TBLPROPERTIES ('planunit.size' = '%d')""".formatted(size * percent / 100);
            spark.sql("DROP TABLE dim");
            Tables.of(spark).loadSql(declaration);
            Cli check = Cli.run(
                    "tables", "--check", Files.writeString(folder.resolve("tables.sql"), declaration), production);

            boolean crossed = percent < 90;
            assertThatPlan(spark.sql(query)).usesJoin(crossed ? JoinStrategy.BROADCAST_HASH : JoinStrategy.SORT_MERGE);
            assertThat(check.status()).as(check.out()).isEqualTo(crossed ? 1 : 0);
            assertThat(check.out().contains("tests can broadcast it")).isEqualTo(crossed);
        }
    }

    @Test
    @Tag("slow")
    @Tag("main-lines")
    @EnabledIf("dev.planunit.job.Jobs#hasIceberg")
    @SparkSetting(key = "spark.sql.catalog.lake", value = "org.apache.iceberg.spark.SparkCatalog")
    void tasksOfTheSizeThatIcebergAsksForAreNoSkew(SparkSession spark) throws Exception {
        scaleDownAqe(spark);
        spark.conf().set("spark.sql.iceberg.advisory-partition-size", 3L << 20);
        spark.sql("CREATE TABLE lake.db.days (k BIGINT, v STRING) USING iceberg PARTITIONED BY (k)");

        Path even = log(spark, "even", () -> rows(spark, "id % 100").write().insertInto("lake.db.days"));
        spark.conf().set("spark.sql.adaptive.optimizeSkewsInRebalancePartitions.enabled", false);
        Path skewed = log(
                spark,
                "skewed",
                () -> rows(spark, "if(id % 10 < 8, 0, id % 100)").write().insertInto("lake.db.days"));

        assertThat(Cli.run("check", "--rule=skew", even).out()).isEqualTo("No new rule violation in 1 check.\n");
        assertThat(Cli.run("check", "--rule=skew", skewed).out()).contains("One partition of a shuffle holds");
    }

    @Test
    @Tag("slow")
    @Tag("main-lines")
    @EnabledIf("dev.planunit.job.Jobs#hasIceberg")
    @SparkSetting(key = "spark.sql.catalog.lake", value = "org.apache.iceberg.spark.SparkCatalog")
    void anIcebergTableIsDeclaredWithTheColumnsThatItsScansPutOut(SparkSession spark) throws Exception {
        spark.sql("CREATE TABLE lake.db.seen USING iceberg AS SELECT id k, string(id) v, id other FROM range(9)");

        Path log = log(
                spark,
                "seen",
                () -> spark.sql("SELECT k, v FROM lake.db.seen WHERE k > 3").collectAsList());

        assertThat(Cli.run("tables", log).out())
                .contains("`k` ", "`v` STRING", "Guessed: the type of k and v", "USING iceberg")
                .doesNotContain("`other`");
    }

    @Test
    @Tag("slow")
    @Tag("main-lines")
    void norAreThoseOfARaisedMinimumSize(SparkSession spark) throws Exception {
        scaleDownAqe(spark);
        spark.conf().set("spark.sql.adaptive.coalescePartitions.minPartitionSize", "3m");

        Path even = log(spark, "even", () -> shuffle(rows(spark, "id")));
        Path skewed = log(spark, "skewed", () -> shuffle(rows(spark, "if(id % 10 < 9, 0, id)")));

        assertThat(Cli.run("check", "--rule=skew", even).out()).isEqualTo("No new rule violation in 1 check.\n");
        assertThat(Cli.run("check", "--rule=skew", skewed).out()).contains("One partition of a shuffle holds");
    }

    @Test
    void aLoggedValueThatLooksLikeAVariableIsDeclaredAsText(SparkSession spark, Tables tables) throws Exception {
        String value = "${region}";
        spark.range(3).withColumn("k", lit(value)).write().partitionBy("k").saveAsTable("odd");
        Path log = log(
                spark,
                "odd",
                () -> spark.table("odd").where(col("k").equalTo(value)).collectAsList());
        spark.sql("DROP TABLE odd");

        tables.loadSql(Cli.run("tables", log, "--show-constants").out());

        Plan plan = Plans.of(spark.table("odd").where(col("k").equalTo(value)));
        assertThat(plan.nodes(Scan.class).get(0).selected().value().partitions())
                .isOne();
    }

    /** Sets Spark's default sizes, divided by 128. */
    private static void scaleDownAqe(SparkSession spark) {
        spark.conf().set("spark.sql.shuffle.partitions", 200);
        spark.conf().set("spark.sql.adaptive.advisoryPartitionSizeInBytes", "512k");
        spark.conf().set("spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes", "2m");
        spark.conf().set("spark.sql.adaptive.coalescePartitions.minPartitionSize", "8k");
    }

    @Test
    @Tag("slow")
    void taskTimeAndWritesAreKnownWhereSpark4LeavesOutItsAccumulators(SparkSession spark) throws Exception {
        Map<String, String> lean = Map.of("includeTaskMetricsAccumulators", "false");

        EventLog log = EventLog.read(
                RecordedLog.of(
                        spark, folder, lean, () -> rows(spark, "id").write().saveAsTable("lean")),
                false);

        assertThat(log.queries()).map(LoggedQuery::name).containsExactly("write-lean");
        assertThat(log.queries().get(0).taskMillis()).isPositive();
        assertThat(log.whyIncomplete()).isEmpty();
    }
}
