package dev.planunit.job;

import static dev.planunit.job.Jobs.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.planunit.Plans;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.junit.SparkSetting;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Stateful;
import dev.planunit.rule.PlanRules;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("spark")
@SparkPlanTest
@SparkSetting(key = "spark.sql.shuffle.partitions", value = "1")
@SparkSetting(key = "spark.sql.streaming.noDataMicroBatches.enabled", value = "false")
class StreamingTest {
    @TempDir
    Path folder;

    private Dataset<Row> clicks(SparkSession spark) throws Exception {
        Path input = Files.createDirectories(folder.resolve("clicks"));
        return spark.readStream().schema("page STRING, at TIMESTAMP").csv(input.toString());
    }

    private void click() throws Exception {
        Path draft = Files.writeString(folder.resolve("draft"), "home,2025-03-03 10:00:00\n");
        Files.move(draft, folder.resolve("clicks/1.csv"));
    }

    @Test
    void theLastBatchShowsItsState(SparkSession spark) throws Exception {
        Dataset<Row> clicks = clicks(spark);
        StreamingQuery query = clicks.withWatermark("at", "1 hour")
                .dropDuplicates("page", "at")
                .groupBy("page")
                .count()
                .writeStream()
                .outputMode("update")
                .format("noop")
                .start();
        assertThatIllegalStateException()
                .isThrownBy(() -> Plans.of(query))
                .withMessageContaining("processAllAvailable");
        assertThatIllegalStateException()
                .isThrownBy(() -> Plans.dryRun(spark, () -> {}))
                .withMessageContaining("Stop them first");
        click();

        query.processAllAvailable();
        Plan plan = Plans.of(query);

        assertThat(plan.nodes(Stateful.class))
                .map(state -> state.kind() + " " + state.watermarked().value())
                .containsExactly("AGGREGATE false", "DEDUPLICATE true");
        assertThat(Plans.parse(explain(query)).nodes(Stateful.class))
                .map(state -> state.kind() + " " + state.watermarked().orElse(false) + " "
                        + state.keys().size())
                .containsExactly("AGGREGATE false 1", "DEDUPLICATE true 2");
        assertThat(plan.scans("clicks")).hasSize(1);
        assertThat(plan.nodes(Exchange.class)).hasSize(2);
        query.stop();
    }

    /** Returns what {@code query.explain()} prints. The class that has the method moves between Spark versions. */
    private static String explain(StreamingQuery query) throws ReflectiveOperationException {
        return (String)
                query.getClass().getMethod("explainInternal", boolean.class).invoke(query, false);
    }

    @Test
    void captureSeesTheWritesOfForeachBatch(SparkSession spark) throws Exception {
        Dataset<Row> clicks = clicks(spark);
        click();
        String out = folder.resolve("out").toString();

        List<Plan> plans = Plans.capture(spark, () -> {
            StreamingQuery query = clicks.writeStream()
                    .foreachBatch((VoidFunction2<Dataset<Row>, Long>)
                            (batch, id) -> batch.write().csv(out))
                    .start();
            query.processAllAvailable();
            query.stop();
        });

        assertThat(summary(plans)).hasSize(2).endsWith("CREATE out");
        assertThat(plans.get(0).nodes(Scan.class)).hasSize(1);
        assertThat(PlanRules.recommended().evaluate(plans.get(1))).isEmpty();
    }
}
