package dev.planunit.rule;

import static dev.planunit.PlanAssertions.assertThatJob;
import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.Plans;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.JobPlans;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.table.Tables;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules and budgets that take their sizes from the cost. */
@Tag("spark")
@SparkPlanTest
class SizeRulesTest {
    private static final String BESIDE_THE_RANGE = "2026-03-03";

    private final SparkSession spark;
    private final Dataset<Row> readings;
    private final Dataset<Row> week;
    private final Dataset<Row> outages;

    SizeRulesTest(SparkSession spark) {
        this.spark = spark;
        readings = spark.table("readings");
        week = readings.where("day BETWEEN DATE'2025-01-03' AND DATE'2025-01-09'");
        outages = spark.table("outages");
    }

    @BeforeAll
    static void declare(Tables tables) {
        tables.loadSql("""
                CREATE TABLE readings (meter_id BIGINT, kwh DOUBLE, serial STRING, day DATE) USING parquet
                PARTITIONED BY (day) TBLPROPERTIES ('planunit.size' = '620 GB',
                  'planunit.partitions.day' = '2025-01-01..2025-01-31');
                CREATE TABLE outages (meter_id BIGINT, cause STRING, minutes INT) USING parquet
                TBLPROPERTIES ('planunit.size' = '500 GB', 'planunit.column.cause' = 'distinctCount=7');
                CREATE TABLE stale (meter_id BIGINT, tariff STRING) USING parquet
                TBLPROPERTIES ('planunit.size' = '500 GB', 'planunit.catalogSize' = '1 MB');
                CREATE TABLE tariffs (tariff STRING, price DOUBLE) USING parquet
                TBLPROPERTIES ('planunit.size' = '5 MB');
                CREATE TABLE daily (meter_id BIGINT, kwh DOUBLE) USING parquet TBLPROPERTIES ('planunit.size' = '0');
                """);
    }

    private static Set<String> fired(Dataset<Row> query) {
        return Fired.ids(PlanRules.recommended(), Plans.of(query));
    }

    @Test
    void aBroadcastOfMoreThanSparkAllowsIsFlagged() {
        Dataset<Row> flagged = week.join(broadcast(outages), "meter_id"); // outages: 500 GB
        Dataset<Row> fine = week.join(outages, "meter_id");

        assertThatThrownBy(() -> assertThatPlan(flagged).compliesWith(PlanRules.recommended()))
                .hasMessageContainingAll(
                        "broadcast-too-large: A hint broadcasts outages", "Spark refuses more than 8 GB");
        assertThat(fired(fine)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM outages WHERE minutes IS NOT NULL",
                "SELECT * FROM outages WHERE minutes > 0",
                "SELECT DISTINCT meter_id, minutes FROM outages",
                "SELECT meter_id, explode(array(minutes, 1)) FROM outages"
            })
    void aStepOfUnknownEffectDoesNotHideALargeBroadcast(String side) {
        assertThat(fired(week.join(broadcast(spark.sql(side)), "meter_id"))).containsExactly("broadcast-too-large");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT max(meter_id) meter_id FROM outages GROUP BY cause",
                "SELECT * FROM outages LIMIT 100",
                "SELECT * FROM outages TABLESAMPLE (0.001 PERCENT)"
            })
    void aBroadcastOfWhatLittleIsLeftIsQuiet(String side) {
        assertThat(fired(week.join(broadcast(spark.sql(side)), "meter_id"))).isEmpty();
    }

    @Test
    void staleStatisticsHideNoBroadcastAndMakeNoTableSmall() {
        Dataset<Row> joined = week.join(spark.table("stale"), "meter_id");

        assertThatThrownBy(() -> assertThatPlan(joined).compliesWith(PlanRules.recommended()))
                .hasMessageContainingAll("Spark broadcasts stale", "check the statistics");
        assertThatThrownBy(() -> assertThatPlan(joined).broadcastsAtMost("50 MB"))
                .hasMessageContaining("stale is estimated at 500 GB");
        assertThat(fired(spark.sql("SELECT rank() OVER (ORDER BY tariff) FROM stale")))
                .containsExactly("window-without-partition");
    }

    @Test
    void neitherANullCheckNorAnExplodeHidesAnOverloadedTask() {
        assertThat(fired(week.where("serial IS NOT NULL").repartition(1))).containsExactly("too-few-tasks");
        assertThat(fired(week.selectExpr("*", "explode(split(serial, ','))").repartition(1)))
                .containsExactly("too-few-tasks");
        assertThat(fired(week.repartition(1000))).isEmpty();
        assertThat(fired(week.groupBy("serial").count().repartition(1))).isEmpty();
    }

    @Test
    void aSmallTableIsNoLongerSmallOnceItIsMultiplied() {
        String ranked = "SELECT rank() OVER (ORDER BY a.price) FROM tariffs a";

        assertThat(fired(spark.sql(ranked))).isEmpty();
        assertThat(fired(spark.sql(ranked + " CROSS JOIN tariffs b")))
                .containsExactly("join-blow-up", "window-without-partition");
    }

    @Test
    void aScanIsNotTinyBecauseItNeedsNoColumn() {
        assertThat(fired(spark.sql("SELECT minutes FROM outages, readings WHERE day = DATE'2025-01-03'")))
                .contains("accidental-cross-join");
    }

    @Test
    void aFewDeclaredGroupsOfALargeTableAreSmall() {
        Rule globalSort = PlanRules.rule("global-sort");

        assertThat(globalSort.evaluate(Plans.of(outages.groupBy("cause").count().orderBy("count"))))
                .isEmpty();
        assertThat(globalSort.evaluate(
                        Plans.of(outages.groupBy("meter_id").count().orderBy("count"))))
                .hasSize(1);
    }

    @Test
    void aFilterBesideTheDeclaredPartitionsIsFlagged() {
        Dataset<Row> flagged = readings.where("day = DATE'2026-03-03'"); // declared: January 2025
        Dataset<Row> fine = readings.where("day = DATE'2025-01-03'");

        assertThatThrownBy(() -> assertThatPlan(flagged).compliesWith(PlanRules.recommended()))
                .hasMessageContainingAll("no-partition-selected", BESIDE_THE_RANGE, "2025-01-31");
        assertThat(fired(fine)).isEmpty();
        assertThat(fired(readings.where("day = current_date()"))).containsExactly("no-partition-selected");
        assertThat(fired(spark.table("daily"))).isEmpty();
    }

    @Test
    void anEmptySelectionFailsEveryCheckThatRestsOnItsSize() {
        Dataset<Row> nothing = readings.where(col("day").equalTo(BESIDE_THE_RANGE));
        Dataset<Row> joined = nothing.join(outages, "meter_id");
        List<Runnable> checks = List.of(
                () -> assertThatPlan(joined).usesJoin(JoinStrategy.BROADCAST_HASH),
                () -> assertThatPlan(joined).usesNoJoin(JoinStrategy.SORT_MERGE),
                () -> assertThatPlan(joined).join("readings", "outages").broadcasts("readings"),
                () -> assertThatPlan(joined).hasExchange(ExchangeKind.Broadcast),
                () -> assertThatPlan(joined).hasNoShuffle(),
                () -> assertThatPlan(joined).broadcastsAtMost("1 MB"),
                () -> assertThatPlan(nothing).readsAtMost("1 MB"),
                () -> assertThatPlan(nothing).shufflesAtMost("1 MB"),
                () -> assertThatPlan(nothing).scan("readings").hasPartitionFilter("day"),
                () -> assertThatPlan(nothing.crossJoin(outages)).compliesWith(PlanRules.rule("cross-join")),
                () -> assertThatPlan(nothing.orderBy("kwh")).compliesWith(PlanRules.rule("global-sort")));

        assertThat(checks)
                .allSatisfy(check -> assertThatThrownBy(check::run)
                        .isInstanceOf(AssertionError.class)
                        .hasMessageContainingAll(BESIDE_THE_RANGE, "2025-01-31"));
    }

    @Test
    void aPlanHasBudgetsForWhatItReadsAndShuffles() {
        Dataset<Row> df = week.groupBy("day").sum("kwh");

        assertThatPlan(df).readsAtMost("100 GB").shufflesAtMost("10 MB");
        assertThatThrownBy(
                        () -> assertThatPlan(readings.groupBy("day").sum("kwh")).readsAtMost("100 GB"))
                .hasMessageContainingAll(
                        "Expected the plan to read at most 100 GB, but it reads about", "in Scan readings");
        assertThatThrownBy(() -> assertThatPlan(week.join(outages, "meter_id")).shufflesAtMost("10 MB"))
                .hasMessageContainingAll("to shuffle at most 10 MB", "in Shuffle hash on meter_id");
    }

    @Test
    void aJobsBudgetCoversAllItsPlans() {
        Runnable write = () -> week.write().mode("overwrite").saveAsTable("copy");
        JobPlans once = Plans.dryRun(spark, () -> {
            spark.range(3).count();
            write.run();
        });
        JobPlans twice = Plans.dryRun(spark, () -> {
            week.distinct().count();
            write.run();
        });

        assertThatJob(once).readsAtMost("200 GB").shufflesAtMost("0");
        assertThatThrownBy(() -> assertThatJob(twice).readsAtMost("200 GB"))
                .hasMessageContaining("Expected the job to read at most 200 GB");
        assertThatThrownBy(() -> assertThatJob(twice).shufflesAtMost("1 GB"))
                .hasMessageContaining("Expected the job to shuffle at most 1 GB");
    }

    @Test
    void aBudgetNeedsDeclaredSizesOrARun() {
        Dataset<Row> fixture =
                spark.sql("VALUES (1), (2) AS t(id)").groupBy("id").count();

        assertThatThrownBy(() -> assertThatPlan(fixture).shufflesAtMost("1 TB"))
                .hasMessageContaining("this plan cannot show that");
        assertThatJob(Plans.capture(spark, fixture::collectAsList)).shufflesAtMost("1 MB");
        assertThatPlan(fixture).afterExecution().shufflesAtMost("1 MB");
        assertThatThrownBy(() -> assertThatPlan(fixture).afterExecution().shufflesAtMost("1 B"))
                .hasMessageContaining("but it shuffles");
    }
}
