package dev.planunit.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Write;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A job with three writes gives exactly its own three plans, however often and beside whatever else it runs. */
@Tag("spark")
class ParallelJobsTest {
    private static final int ROUNDS = Boolean.getBoolean("all.rounds") ? 200 : 100;

    @TempDir
    Path folder;

    static void capturesThreeWritesAndPlansThem(SparkSession spark, Path folder, int round) {
        String path = folder.resolve("out_" + round).toString();
        String table = "table_" + round;
        Plans.Job job = () -> {
            Dataset<Long> rows = spark.range(0, 1, 1, 1);
            rows.write().csv(path);
            rows.write().format("csv").saveAsTable(table);
            rows.write().insertInto(table);
        };

        for (List<Plan> plans : List.of(Plans.dryRun(spark, job), Plans.capture(spark, job))) {
            assertThat(plans)
                    .map(plan -> ((Write) plan.root()).table().name())
                    .containsExactly("out_" + round, table, table);
        }
        assertThat(Path.of(path)).isNotEmptyDirectory();
    }

    @SparkPlanTest
    static class OwnSessions {
        @RepeatedTest(4)
        void job(SparkSession spark, @TempDir Path folder, RepetitionInfo round) {
            capturesThreeWritesAndPlansThem(spark, folder, round.getCurrentRepetition());
        }
    }

    static class OneSessionForAll {
        private static final SparkSession SPARK = PlanSessions.create();

        @RepeatedTest(3)
        void job(@TempDir Path folder, RepetitionInfo round) {
            capturesThreeWritesAndPlansThem(SPARK, folder, round.getCurrentRepetition());
        }

        @RepeatedTest(3)
        void bystander() {
            assertThat(SPARK.range(5).collectAsList()).hasSize(5);
        }
    }

    @SparkPlanTest
    static class Many {
        static IntStream rounds() {
            return IntStream.range(0, ROUNDS);
        }

        @ParameterizedTest
        @MethodSource("rounds")
        void job(int round, SparkSession spark, @TempDir Path folder) {
            capturesThreeWritesAndPlansThem(spark, folder, round);
        }
    }

    @Test
    void inParallel() {
        new Engine(folder).inParallel().passes(10, OwnSessions.class, OneSessionForAll.class);
    }

    @Test
    @Tag("slow")
    void manyTimesInParallel() {
        new Engine(folder).inParallel().passes(ROUNDS, Many.class);
    }

    @Test
    @Tag("slow")
    @Tag("every-line")
    void manyTimesInARow() {
        SparkSession spark = PlanSessions.create();
        for (int round = 0; round < ROUNDS; round++) {
            capturesThreeWritesAndPlansThem(spark, folder, round);
        }
    }
}
