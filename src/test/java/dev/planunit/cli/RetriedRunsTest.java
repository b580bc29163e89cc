package dev.planunit.cli;

import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.Plans;
import dev.planunit.internal.read.log.EventLog;
import dev.planunit.internal.read.log.NightlyLogs;
import dev.planunit.internal.read.log.RecordedLog;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.JobPlans;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.shuffle.FetchFailedException;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the log of a run that loses a part of a shuffle against that of a clean run. */
@Tag("spark")
@SparkPlanTest
class RetriedRunsTest {
    private static final int MAP_TASKS = 3;

    @TempDir
    Path folder;

    @BeforeEach
    void createSkewedFilesOfUnequalSize(SparkSession spark) {
        spark.sql("CREATE TABLE clicks (k BIGINT, v STRING) USING parquet");
        spark.range(0, 45_000, 1, MAP_TASKS)
                .where("id < 15000 OR id % 4 > 0")
                .selectExpr("if(id % 10 < 9, 0, id)", "sha1(string(id))")
                .write()
                .insertInto("clicks");
        spark.conf().set("spark.sql.files.minPartitionNum", MAP_TASKS);
    }

    /** The last reader of the shuffle loses these map outputs in its first attempt, as if their executor had gone. */
    private Path log(SparkSession spark, String name, int... lostOutputs) throws Exception {
        int shuffle = spark.sparkContext().newShuffleId() + 1;
        MapPartitionsFunction<Row, Long> count = rows -> {
            TaskContext task = TaskContext.get();
            if (lostOutputs.length > 0 && task.partitionId() == 3 && task.stageAttemptNumber() == 0) {
                lose(shuffle, lostOutputs);
            }
            return count(rows);
        };
        return RecordedLog.of(
                spark,
                folder.resolve(name),
                Map.of("compress", "false", "rolling.enabled", "false"),
                () -> spark.table("clicks")
                        .repartition(4, col("k"))
                        .mapPartitions(count, Encoders.LONG())
                        .collectAsList());
    }

    private static void lose(int shuffle, int[] outputs) throws FetchFailedException {
        SparkEnv env = SparkEnv.get();
        for (int output : outputs) {
            ((MapOutputTrackerMaster) env.mapOutputTracker())
                    .unregisterMapOutput(shuffle, output, env.blockManager().shuffleServerId());
        }
        // With an address, Spark would also drop the block manager that the other tests share.
        throw new FetchFailedException(null, shuffle, 0L, outputs[0], 3, "lost", null);
    }

    private static Iterator<Long> count(Iterator<Row> rows) {
        long count = 0;
        for (; rows.hasNext(); rows.next()) {
            count++;
        }
        return List.of(count).iterator();
    }

    private static List<String> volumes(JobPlans log) {
        List<String> volumes = new ArrayList<>();
        for (Node node : log.get(0).context().executed().value().nodes(Node.class)) {
            for (Metric metric : Metric.values()) {
                if (metric != Metric.TIME_MILLIS) {
                    node.metric(metric)
                            .optional()
                            .ifPresent(value -> volumes.add(node.name() + " " + metric + " " + value));
                }
            }
        }
        return volumes;
    }

    @Test
    void aRunThatRecomputesOnePartitionHasTheFiguresAndTheSkewOfACleanOne(SparkSession spark) throws Exception {
        Path clean = log(spark, "clean");
        Path retried = log(spark, "retried", 1);

        assertThat(volumes(Plans.fromEventLog(retried)))
                .contains("Exchange SHUFFLE_RECORDS 37500")
                .isEqualTo(volumes(Plans.fromEventLog(clean)));
        assertThat(Cli.run("check", "--rule=skew", retried).out()).contains("One partition of a shuffle holds");
        assertThat(Cli.run("tables", retried).out()).contains("'planunit.rows' = '37500'");
        assertThat(Cli.run("show", retried).out()).containsPattern("query-clicks.* \\([2-5] tasks retried\\)");
        assertThat(Cli.run("show", clean).out()).doesNotContain("retried");
        assertThat(Cli.run("diff", clean, retried).out()).contains("failed or repeated tasks 0 -> ");
    }

    @Test
    @Tag("slow")
    @Tag("main-lines")
    void alsoWithoutAqeWithASpillingWriterAndBeforeSpark33(SparkSession spark) throws Exception {
        spark.conf().set("spark.sql.adaptive.enabled", "false");
        List<String> clean = volumes(Plans.fromEventLog(log(spark, "clean")));
        Path retried = log(spark, "retried", 0, 2);
        String text;
        try (Stream<Path> files = Files.list(retried)) {
            text = Files.readString(files.filter(file -> !file.toString().endsWith(".crc"))
                    .findFirst()
                    .orElseThrow());
        }
        // The shared context cannot be made to spill, so each attempt of a task is given a spill of 1,000 bytes.
        EventLog spilling =
                NightlyLogs.read(text.replace("\"Memory Bytes Spilled\":0", "\"Memory Bytes Spilled\":1000"));
        Plan ran = spilling.queries().get(0).latest();

        assertThat(volumes(Plans.fromEventLog(retried))).isEqualTo(clean);
        assertThat(volumes(NightlyLogs.read(text.replace("Partition ID", "other"))))
                .isEqualTo(clean);
        assertThat(ran.nodes(Exchange.class).get(0).metric(Metric.SPILL_BYTES).value())
                .isEqualTo(MAP_TASKS * 1000L);
    }
}
