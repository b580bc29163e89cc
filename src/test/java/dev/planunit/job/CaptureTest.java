package dev.planunit.job;

import static dev.planunit.job.Jobs.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext;
import dev.planunit.plan.Write;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("spark")
@Tag("quick")
@SparkPlanTest
class CaptureTest {
    @TempDir
    Path folder;

    private static Dataset<Row> rows(SparkSession spark) {
        return spark.range(0, 4, 1, 1).selectExpr("id", "id % 2 AS day");
    }

    @Test
    void everyWayToWriteGivesOnePlanAndTheSameAsADryRun(SparkSession spark) {
        Plans.Job job = () -> {
            spark.sql("SET job.step = 1");
            rows(spark).write().csv(folder.resolve("files").toString());
            rows(spark).write().format("csv").partitionBy("day").saveAsTable("saved");
            rows(spark)
                    .write()
                    .format("csv")
                    .mode("overwrite")
                    .partitionBy("day")
                    .saveAsTable("saved");
            rows(spark).write().format("csv").mode("append").partitionBy("day").saveAsTable("saved");
            rows(spark).write().insertInto("saved");
            spark.sql("CREATE TABLE copied USING csv AS SELECT * FROM saved").collectAsList();
            spark.sql("INSERT OVERWRITE copied SELECT * FROM saved");
            rows(spark).writeTo("written").using("csv").create();
            spark.sql("SHOW TABLES").collectAsList();
            spark.table("copied").count();
            spark.sql("DROP TABLE written");
        };

        List<Plan> dry = Plans.dryRun(spark, job);
        List<Plan> captured = Plans.capture(spark, job);

        assertThat(summary(captured))
                .containsExactly(
                        "CREATE files",
                        "CREATE saved",
                        "OVERWRITE saved",
                        "APPEND saved",
                        "APPEND saved",
                        "CREATE copied",
                        "OVERWRITE copied",
                        "CREATE written",
                        "read copied");
        assertThat(dry)
                .map(Plan::outline)
                .isEqualTo(captured.stream().map(Plan::outline).toList());
        assertThat(((Write) captured.get(1).root()).sort())
                .as("the writer's own sort")
                .isPresent();
        assertThat(captured)
                .allSatisfy(plan -> assertThat(
                                plan.context().executed().value().context().stage())
                        .isEqualTo(PlanContext.Stage.EXECUTED));
        assertThat(spark.table("copied").collectAsList()).hasSize(12);
    }

    @Test
    void schemaInferenceIsLeftOut(SparkSession spark) throws IOException {
        Path file = Files.writeString(folder.resolve("people.csv"), "id,name\n1,Ada\n");

        List<Plan> plans = Plans.capture(
                spark,
                () -> spark.read()
                        .option("header", true)
                        .option("inferSchema", true)
                        .csv(file.toString())
                        .collectAsList());

        assertThat(summary(plans)).containsExactly("read people.csv");
    }

    @Test
    void theFinalPlanHasTheMetricsOfTheOneRun(SparkSession spark) {
        Plan plan = Plans.capture(spark, () -> spark.range(7).collectAsList()).get(0);

        List<Plan> again = Plans.capture(spark, () -> {
            Node range = plan.context().executed().value().root();
            assertThat(range.metric(Metric.OUTPUT_ROWS).value()).isEqualTo(7);
        });

        assertThat(again).isEmpty();
    }

    @Test
    void followsThreadsAndSessionsButNoOtherTest(SparkSession spark) throws Exception {
        ExecutorService older = Executors.newSingleThreadExecutor();
        SparkSession another = older.submit(() -> PlanSessions.create()).get();
        try {
            List<Plan> plans = Plans.capture(spark, () -> {
                spark.newSession().range(1).collectAsList();
                older.submit(() -> spark.range(2).collectAsList()).get();
                older.submit(() -> another.range(3).collectAsList()).get();
                new Thread(() -> spark.range(4).collectAsList()).start();
            });

            assertThat(plans)
                    .map(plan -> plan.context()
                            .executed()
                            .value()
                            .root()
                            .metric(Metric.OUTPUT_ROWS)
                            .value())
                    .containsExactly(1L, 2L, 4L);
        } finally {
            older.shutdown();
        }
    }

    @Test
    void whatTheJobThrowsArrivesUnchanged(SparkSession spark) {
        IOException failure = new IOException("the job's own");
        Plans.Job job = () -> {
            throw failure;
        };

        assertThatThrownBy(() -> Plans.capture(spark, job)).isSameAs(failure).hasNoSuppressedExceptions();
        assertThatThrownBy(() -> Plans.dryRun(spark, job)).isSameAs(failure).hasNoSuppressedExceptions();
        assertThatThrownBy(() -> Plans.capture(spark, () -> spark.sql("SELECT * FROM nowhere")))
                .isInstanceOf(AnalysisException.class);
        assertThatThrownBy(() -> Plans.dryRun(spark, () -> spark.sql("SELECT * FROM nowhere")))
                .isInstanceOf(AnalysisException.class);
    }
}
