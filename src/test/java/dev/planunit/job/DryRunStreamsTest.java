package dev.planunit.job;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.DryRunOptions;
import dev.planunit.Plans;
import dev.planunit.diff.PlanDiff;
import dev.planunit.diff.Verdict;
import dev.planunit.junit.SparkPlanTest;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A dry run plans a micro-batch as a batch query, which has no state. Its outline must show a lost watermark anyway. */
@Tag("spark")
@Tag("quick")
@SparkPlanTest
class DryRunStreamsTest {
    private SparkSession spark;

    @BeforeEach
    void keep(SparkSession session) {
        spark = session;
    }

    @Test
    void aDeduplicationThatLosesItsWatermarkIsWorse() {
        String before = outline(deduplicated(watermarked()), "append");
        String after = outline(deduplicated(events()), "append");

        assertThat(before).doesNotContain("no watermark");
        assertThat(after).contains("no watermark: ");
        assertThat(PlanDiff.betweenOutlines(before, after).toString()).contains("keeps state that no watermark ends");
        assertWorse(before, after);
        assertThat(PlanDiff.betweenOutlines(after, before).verdict()).isNotEqualTo(Verdict.WORSE);
    }

    @Test
    void aWatermarkThatIsNoKeyEndsNoState() {
        assertWorse(
                outline(deduplicated(watermarked()), "append"),
                outline(watermarked().dropDuplicates("value"), "append"));
    }

    @Test
    void anAggregationKeepsItsStateWithoutAWatermarkAndInCompleteMode() {
        String before = outline(hourly(watermarked()), "update");

        assertWorse(before, outline(hourly(events()), "update"));
        assertWorse(before, outline(hourly(watermarked()), "complete"));
    }

    @Test
    void aJoinOfStreamsThatLosesItsWatermarksIsWorse() {
        assertWorse(
                outline(joined(watermarked(), watermarked()), "append"), outline(joined(events(), events()), "append"));
    }

    @Test
    void anotherDelayIsNoChange() {
        assertThat(outline(deduplicated(events().withWatermark("timestamp", "2 hours")), "append"))
                .isEqualTo(outline(deduplicated(watermarked()), "append"));
    }

    @Test
    void aStreamThatSparkWouldNotStartFails() {
        assertThatThrownBy(() -> outline(hourly(events()), "append")).hasMessageContaining("watermark");
    }

    private static void assertWorse(String before, String after) {
        assertThat(PlanDiff.betweenOutlines(before, after).verdict()).as(after).isEqualTo(Verdict.WORSE);
    }

    private static Dataset<Row> deduplicated(Dataset<Row> rows) {
        return rows.dropDuplicates("value", "timestamp");
    }

    private static Dataset<Row> hourly(Dataset<Row> rows) {
        return rows.groupBy(window(col("timestamp"), "1 hour")).count();
    }

    private static Dataset<Row> joined(Dataset<Row> left, Dataset<Row> right) {
        return left.as("a")
                .join(
                        right.as("b"),
                        expr("a.value = b.value AND b.timestamp BETWEEN a.timestamp AND a.timestamp + INTERVAL 1 HOUR"))
                .select("a.value");
    }

    private Dataset<Row> events() {
        return spark.readStream().format("rate").load();
    }

    private Dataset<Row> watermarked() {
        return events().withWatermark("timestamp", "1 hour");
    }

    private String outline(Dataset<Row> stream, String mode) {
        return Plans.dryRun(
                        spark,
                        DryRunOptions.defaults().withMicroBatch("300 MB"),
                        () -> stream.writeStream()
                                .outputMode(mode)
                                .format("noop")
                                .start())
                .outline();
    }
}
