package dev.planunit.job;

import static dev.planunit.PlanAssertions.assertThatJob;
import static org.apache.spark.sql.functions.broadcast;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.planunit.Plans;
import dev.planunit.diff.PlanDiff;
import dev.planunit.diff.Verdict;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.Input;
import dev.planunit.plan.JobPlans;
import dev.planunit.plan.Plan;
import dev.planunit.rule.PlanRules;
import dev.planunit.table.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a job reads from a cache or a checkpoint has the size of the query that made it, which is paid once. */
@Tag("spark")
@SparkPlanTest
class StoredResultsTest {
    private SparkSession spark;

    @BeforeEach
    void declare(SparkSession session, Tables tables) {
        spark = session;
        tables.table("big").columns("k BIGINT, day DATE, c STRING").size("1 TB").declare();
        tables.table("dim")
                .columns("k BIGINT, x STRING, y STRING")
                .size("200 GB")
                .declare();
    }

    @Test
    void broadcastingAHugeCheckpointIsWorseAndBreaksTheRule(@TempDir Path folder) {
        for (UnaryOperator<Dataset<Row>> store : List.<UnaryOperator<Dataset<Row>>>of(
                Dataset::localCheckpoint,
                rows -> checkpointIn(folder.toString(), rows),
                rows -> checkpointIn("s3a://lake/checkpoints", rows),
                rows -> rows.localCheckpoint(false).localCheckpoint(),
                Dataset::cache)) {
            JobPlans plain = joinWith(store);
            JobPlans hinted = joinWith(rows -> broadcast(store.apply(rows)));

            assertThat(diff(plain, hinted).verdict()).isEqualTo(Verdict.WORSE);
            assertThatJob(plain).compliesWith(PlanRules.rule("broadcast-too-large"));
            assertThatThrownBy(() -> assertThatJob(hinted).compliesWith(PlanRules.recommended()))
                    .hasMessageContaining("broadcast-too-large");
        }
        assertThat(folder).isEmptyDirectory();
        assertThat(spark.sparkContext().getCheckpointDir().isEmpty()).isTrue();
    }

    @Test
    void eachCheckpointHasTheRowsOfItsOwnQuery() {
        List<Long> counts = new ArrayList<>();
        JobPlans plans =
                Plans.dryRun(spark, () -> {
                    List<Dataset<Row>> stored =
                            List.of(spark.table("big"), spark.table("big").limit(500)).parallelStream()
                                    .map(Dataset::localCheckpoint)
                                    .toList();
                    counts.add(spark.table("big").count());
                    stored.forEach(rows -> counts.add(rows.count()));
                });

        assertThat(counts.subList(1, 3)).containsExactly(counts.get(0), 500L);
        Plan last = plans.get(4);
        assertThat(last.cost().rowsOf(last.nodes(Input.class).get(0)).value()).isEqualTo(500);
    }

    @Test
    void aTableThatIsWrittenFromACheckpointHasItsSize() {
        JobPlans plans = Plans.dryRun(spark, () -> {
            spark.table("big").localCheckpoint().write().saveAsTable("copy");
            spark.table("dim").join(broadcast(spark.table("copy")), "k").write().parquet("s3a://lake/out");
        });

        assertThatThrownBy(() -> assertThatJob(plans).compliesWith(PlanRules.recommended()))
                .hasMessageContaining("broadcast-too-large");
    }

    @Test
    void aJoinThatThreeWritesShareIsPaidOnce() {
        JobPlans repeated = threeWrites(rows -> rows);
        JobPlans cached = threeWrites(Dataset::persist);
        JobPlans checkpointed = threeWrites(Dataset::localCheckpoint);

        assertThat(diff(cached, repeated).workFactor().orElseThrow()).isGreaterThan(1);
        assertThat(diff(repeated, checkpointed).workFactor().orElseThrow()).isLessThan(1);
        assertThat(diff(repeated, checkpointed).verdict()).isIn(Verdict.NEUTRAL, Verdict.BETTER);
        for (JobPlans shared : List.of(cached, checkpointed)) {
            long once = shared.get(0).cost().bytesRead().value();
            assertThatJob(shared).readsAtMost(once + 1000 + " B");
            assertThatThrownBy(() -> assertThatJob(shared).readsAtMost(once - 1000 + " B"))
                    .hasMessageContaining("it reads about");
        }
    }

    @Test
    void countingACacheCostsLittleUnlessTheCacheIsThenDropped() {
        JobPlans plain = threeWrites(Dataset::persist);
        JobPlans counted = threeWrites(rows -> {
            rows.persist().count();
            return rows;
        });
        JobPlans filledTwice = threeWrites(rows -> {
            rows.persist().count();
            return rows.unpersist().select("*").persist();
        });

        assertThat(diff(plain, counted).verdict())
                .as("%s", diff(plain, counted))
                .isEqualTo(Verdict.NEUTRAL);
        assertThat(diff(plain, counted).workFactor().orElseThrow()).isCloseTo(1, withinPercentage(3));
        assertThat(diff(plain, filledTwice).verdict()).isEqualTo(Verdict.WORSE);
    }

    @Test
    void aGuessedFilterBeforeACheckpointMakesNothingBetter() {
        JobPlans all = threeWrites(Dataset::localCheckpoint);
        JobPlans filtered =
                threeWrites(rows -> rows.where("c = 'a' AND x = 'b'").localCheckpoint());

        assertThat(diff(all, filtered).verdict()).isEqualTo(Verdict.NEUTRAL);
    }

    @Test
    void aCheckpointOfUnknownSizeMakesNothingBetterAndPassesNoBudget() {
        Dataset<Row> earlier = spark.range(3).toDF("k").localCheckpoint();
        JobPlans plain = joinWith(rows -> earlier.hint("merge"));
        JobPlans hinted = joinWith(rows -> broadcast(earlier));

        assertThat(diff(plain, hinted).verdict()).isNotEqualTo(Verdict.BETTER);
        assertThatThrownBy(() -> assertThatJob(hinted).shufflesAtMost("1 PB")).hasMessageContaining("not known");
        assertThatThrownBy(() -> assertThatJob(hinted).compliesWith(PlanRules.rule("broadcast-too-large")))
                .isInstanceOf(AssertionError.class);
    }

    private Dataset<Row> checkpointIn(String folder, Dataset<Row> rows) {
        spark.sparkContext().setCheckpointDir(folder);
        return rows.checkpoint();
    }

    private JobPlans joinWith(UnaryOperator<Dataset<Row>> step) {
        return Plans.dryRun(
                spark,
                () -> spark.table("dim")
                        .join(step.apply(spark.table("big")), "k")
                        .write()
                        .parquet("s3a://lake/out"));
    }

    /** The query reads the clock, so PlanUnit plans its cache again for each write. */
    private JobPlans threeWrites(UnaryOperator<Dataset<Row>> store) {
        return Plans.dryRun(spark, () -> {
            Dataset<Row> joined = store.apply(spark.table("big")
                    .join(spark.table("dim"), "k")
                    .selectExpr("x", "y", "c", "datediff(current_date(), day) AS age"));
            for (String key : List.of("x", "y", "c")) {
                joined.groupBy(key).max("age").write().parquet("s3a://lake/by_" + key);
            }
        });
    }

    private static PlanDiff diff(JobPlans before, JobPlans after) {
        return PlanDiff.betweenOutlines(before.outline(), after.outline());
    }
}
