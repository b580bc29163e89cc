package dev.planunit.rule;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.Plans;
import dev.planunit.diff.Change;
import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.PlanDiff;
import dev.planunit.internal.job.JobOutline;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Edits that are harmless on a fixture and ruinous at the declared sizes, as the rules and the diff judge them. */
@Tag("spark")
@SparkPlanTest
class DeclaredLoadsTest {
    private final SparkSession spark;
    private final Dataset<Row> readings;
    private final Dataset<Row> week;
    private final Dataset<Row> outages;

    DeclaredLoadsTest(SparkSession spark) {
        this.spark = spark;
        readings = spark.table("readings");
        week = readings.where("day BETWEEN DATE'2025-01-03' AND DATE'2025-01-09'");
        outages = spark.table("outages");
    }

    @BeforeAll
    static void declare(Tables tables) {
        tables.loadSql("""
                CREATE TABLE readings (meter_id BIGINT, kwh DOUBLE, serial STRING, day DATE, region STRING)
                USING parquet PARTITIONED BY (day, region) TBLPROPERTIES ('planunit.size' = '128 GB',
                  'planunit.partitions.day' = '2025-01-01..2025-01-31', 'planunit.partitions.region' = 'eu, us, apac',
                  'planunit.column.meter_id' = 'distinctCount=4000000', 'planunit.column.serial' = 'distinctCount=90000');
                CREATE TABLE outages (meter_id BIGINT, day DATE, minutes INT) USING parquet
                TBLPROPERTIES ('planunit.size' = '60 GB');
                CREATE TABLE meters (meter_id BIGINT, tariff STRING, notes STRING) USING parquet
                TBLPROPERTIES ('planunit.size' = '14 GB');
                CREATE TABLE daily (kwh DOUBLE, day DATE) USING parquet PARTITIONED BY (day)
                TBLPROPERTIES ('planunit.size' = '0');
                """);
    }

    private static Set<String> fired(Dataset<Row> query) {
        return Fired.ids(PlanRules.recommended(), Plans.of(query));
    }

    private static String worse(Dataset<Row> before, Dataset<Row> after) {
        return worse(Plans.of(before).outline(), Plans.of(after).outline());
    }

    /** The edit must be one regression and nothing else, and undoing it one improvement. */
    private static String worse(String before, String after) {
        PlanDiff diff = PlanDiff.betweenOutlines(before, after);
        assertThat(diff.regressions()).as("%s%n%s", diff, after).hasSize(1);
        assertThat(diff.improvements()).as("%s%n%s", diff, after).isEmpty();
        PlanDiff undone = PlanDiff.betweenOutlines(after, before);
        assertThat(undone.regressions()).isEmpty();
        assertThat(undone.improvements()).hasSize(1);
        return diff.toString();
    }

    private String job(Runnable job) {
        return JobOutline.of(Plans.dryRun(spark, job::run));
    }

    @Test
    void aHintThatBroadcastsMoreThanSparkAllowsIsFlaggedAndWorse() {
        Dataset<Row> flagged = readings.join(broadcast(outages), "meter_id"); // outages: 60 GB

        assertThatThrownBy(() -> assertThatPlan(flagged).compliesWith(PlanRules.recommended()))
                .hasMessageContainingAll("broadcast-too-large", "A hint broadcasts outages");
        assertThat(worse(readings.join(outages, "meter_id"), flagged))
                .contains("went from sort-merge to broadcast", "which may not fit");
        assertThat(fired(outages.join(broadcast(week), "meter_id"))).containsExactly("broadcast-too-large");
        assertThat(fired(readings.join(broadcast(outages.union(outages)), new String[] {"meter_id"}, "left")))
                .containsExactly("broadcast-too-large");
    }

    @Test
    void aLostJoinKeyIsWorseEvenIfItSavesAShuffle() {
        Dataset<Row> both = readings.join(outages, new String[] {"meter_id", "day"});
        Dataset<Row> one = readings.join(outages.drop("meter_id"), "day");

        assertThat(worse(both.groupBy("day").sum("kwh"), one.groupBy("day").sum("kwh")))
                .contains("no longer matches rows by meter_id = meter_id, saving 1 shuffle");
        spark.conf().set("spark.sql.adaptive.skewJoin.enabled", false);
        assertThat(PlanDiff.between(Plans.of(readings.join(outages, "meter_id")), Plans.of(one))
                        .regressions())
                .as("another key is no lost key, but this one has few values")
                .extracting(Change::kind)
                .containsExactly(ChangeKind.PARALLELISM);
    }

    @Test
    void aCoalesceToTooFewTasksIsFlaggedAndWorse() {
        Dataset<Row> flagged = week.coalesce(10); // 29 GB
        Dataset<Row> fine = week.coalesce(100);

        assertThat(fired(flagged)).containsExactly("too-few-tasks");
        assertThat(fired(fine)).isEmpty();
        assertThat(worse(week, flagged)).contains("into one task", "a coalesce over readings was added");
        assertThat(worse(fine, flagged)).contains("the coalesce over readings now puts about");
        assertThat(fired(week.where("kwh > 1").coalesce(10))).containsExactly("too-few-tasks");
        assertThat(fired(week.coalesce(1))).containsExactly("parallelism-collapsed");
        assertThat(fired(week.groupBy("region").count().coalesce(2))).isEmpty();
    }

    @Test
    void aRepartitionToTooFewTasksIsFlaggedAndWorse() {
        Dataset<Row> narrow = readings.repartition(2, col("meter_id"));

        assertThat(fired(narrow)).containsExactly("too-few-tasks");
        assertThat(worse(readings.repartition(500, col("meter_id")), narrow)).contains("into one task");
        assertThat(worse(readings, narrow)).contains("a repartition over readings was added", "into one task");
        assertThat(fired(readings.where("meter_id = 7").repartition(2))).isEmpty();
        spark.conf().set("spark.sql.shuffle.partitions", 4);
        assertThat(fired(readings.repartition(col("meter_id")))).isEmpty();
    }

    @Test
    void aRepartitionBeforeAJoinCountsWhereSparkKeepsItsNumber() {
        Dataset<Row> narrow = readings.repartition(2, col("meter_id"));
        Dataset<Row> kept = narrow.withColumn("wh", col("kwh").multiply(1000)).join(outages, "meter_id");
        Dataset<Row> overridden = narrow.join(outages, "meter_id");

        assertThat(fired(kept)).containsExactly("too-few-tasks");
        assertThat(worse(readings.join(outages, "meter_id"), kept)).contains("into one task");
        assertThat(Plans.of(overridden).nodes(Exchange.class))
                .extracting(shuffle -> shuffle.partitions().getAsInt())
                .containsExactly(200, 200);
        assertThat(fired(overridden)).isEmpty();
    }

    @Test
    void anExclusionPrunesOnlyIfItDropsATenthOfTheValues() {
        Rule fullScan = PlanRules.rule("full-scan");
        for (String where : List.of(
                "day <> DATE'2025-01-03'",
                "day NOT IN (DATE'2025-01-03', DATE'2025-01-04')",
                "day <> DATE'2025-01-03' AND region = 'eu'")) {
            assertThatThrownBy(() -> assertThatPlan(readings.where(where))
                            .scan("readings")
                            .hasPartitionFilter("day"))
                    .hasMessageContaining("only excludes values of day");
        }
        assertThatThrownBy(() -> assertThatPlan(readings.where("day <> DATE'2025-01-03'"))
                        .compliesWith(fullScan))
                .hasMessageContainingAll("reads nearly every partition", "90 of 93 partitions");
        assertThatPlan(readings.where("region <> 'eu'"))
                .compliesWith(fullScan)
                .scan("readings")
                .hasPartitionFilter("region");
        assertThatPlan(week.where("day <> DATE'2025-01-04'")).scan("readings").hasPartitionFilter("day");
    }

    @Test
    void aFixtureShowsHowManyRegionsThereAreButNotHowManyDays(@TempDir Path folder) {
        String path = folder.resolve("sales").toString();
        spark.sql("VALUES (1, DATE'2025-01-01', 'eu'), (2, DATE'2025-01-02', 'us') AS t(id, day, region)")
                .write()
                .partitionBy("day", "region")
                .json(path);
        Dataset<Row> sales =
                spark.read().schema("id INT, day DATE, region STRING").json(path);

        assertThatPlan(sales.where("region <> 'eu'")).scan("sales").hasPartitionFilter("region");
        assertThatThrownBy(() -> assertThatPlan(sales.where("day <> DATE'2025-01-01'"))
                        .scan("sales")
                        .hasPartitionFilter("day"))
                .hasMessageContaining("declare production's partitions");
    }

    @Test
    void aLostLimitIsWorseUnlessTheRowsAreAggregated() {
        assertThat(worse(job(() -> outages.takeAsList(10)), job(outages::collectAsList)))
                .contains("a limit over outages was removed", "no longer stops after its first rows");
        assertThat(PlanDiff.betweenOutlines(job(() -> outages.takeAsList(1)), job(outages::isEmpty))
                        .regressions())
                .isEmpty();
        Dataset<Row> totals = outages.groupBy("day").count();
        assertThat(PlanDiff.between(Plans.of(totals.limit(10)), Plans.of(totals))
                        .regressions())
                .isEmpty();
    }

    @Test
    void partitioningByAColumnOfManyDeclaredValuesIsWorse(@TempDir Path folder) {
        String path = folder.resolve("out").toString();
        String byRegion = job(() -> week.write().partitionBy("region").parquet(path));

        for (String column : List.of("meter_id", "serial")) {
            assertThat(worse(
                            byRegion, job(() -> week.write().partitionBy(column).parquet(path))))
                    .contains("small files", column);
        }
        assertThat(PlanDiff.betweenOutlines(
                                byRegion,
                                job(() -> week.write().partitionBy("day").parquet(path)))
                        .regressions())
                .isEmpty();
    }

    @Test
    void theShuffleOfADroppedOrderByIsNotCalledARepartition() {
        Dataset<Row> rows = week.select("kwh", "day");
        Plan ordered = insert(rows.orderBy("kwh"));

        assertThat(worse(insert(rows).outline(), ordered.outline()))
                .contains("drops the requested order")
                .doesNotContain("repartition");
        assertThatThrownBy(() -> assertThatPlan(ordered).hasNoExchange(ExchangeKind.RangePartitioning))
                .hasMessageContaining("asked for by orderBy")
                .hasMessageNotContaining("repartition");
        assertThatThrownBy(() -> assertThatPlan(insert(rows.repartitionByRange(col("kwh"))))
                        .hasNoExchange(ExchangeKind.RangePartitioning))
                .hasMessageContaining("asked for by repartition");
    }

    private Plan insert(Dataset<Row> rows) {
        return Plans.dryRun(spark, () -> rows.write().insertInto("daily")).get(0);
    }

    @Test
    void anExtraActionIsOneChange() {
        Dataset<Row> rows = week.join(outages.drop("day"), "meter_id", "left_semi")
                .groupBy("day")
                .agg(sum("kwh"))
                .select("sum(kwh)", "day");
        Runnable write = () -> rows.write().insertInto("daily");

        for (Runnable action : List.<Runnable>of(rows::count, () -> rows.takeAsList(5))) {
            assertThat(worse(job(write), job(() -> {
                        action.run();
                        write.run();
                    })))
                    .matches("worse +the job runs one more query: an? \\w+ over outages and readings(\\n.*)*");
        }
    }

    @Test
    void anEstimateAboveAJoinSaysThatSparkMultiplies() {
        Dataset<Row> joined = week.join(spark.table("meters"), "meter_id").join(outages, "day");

        assertThatThrownBy(
                        () -> assertThatPlan(joined).join("readings", "outages").broadcasts("outages"))
                .hasMessageContaining("multiplies");
        assertThatThrownBy(() -> assertThatPlan(week.join(outages, "meter_id")).usesJoin(JoinStrategy.BROADCAST_HASH))
                .hasMessageNotContaining("multiplies");
    }
}
