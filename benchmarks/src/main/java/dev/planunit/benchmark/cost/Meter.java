package dev.planunit.benchmark.cost;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.CommandResultExec;
import org.apache.spark.sql.execution.LimitExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;

/** Runs a statement and adds up the metrics of its tasks. */
final class Meter extends SparkListener {
    private final List<TaskMetrics> stages = new CopyOnWriteArrayList<>();

    private Meter() {}

    static Run run(SparkSession spark, String sql) throws TimeoutException {
        Meter meter = new Meter();
        spark.sparkContext().listenerBus().waitUntilEmpty();
        spark.sparkContext().addSparkListener(meter);
        SparkPlan plan = execute(spark.sql(sql));
        spark.sparkContext().listenerBus().waitUntilEmpty();
        spark.sparkContext().removeSparkListener(meter);
        return new Run(
                meter.sum(TaskMetrics::executorCpuTime) / 1e9,
                meter.sum(stage -> stage.inputMetrics().bytesRead()),
                meter.sum(stage -> stage.shuffleWriteMetrics().recordsWritten()),
                meter.sum(stage -> stage.shuffleWriteMetrics().bytesWritten()),
                Operators.shape(plan),
                meter.details(plan));
    }

    @Override
    public void onStageCompleted(SparkListenerStageCompleted event) {
        stages.add(event.stageInfo().taskMetrics());
    }

    /** A limited result is collected. Any other is produced and dropped in the tasks, as if written for free. */
    private static SparkPlan execute(Dataset<Row> query) {
        SparkPlan plan = query.queryExecution().executedPlan();
        if (plan instanceof CommandResultExec write) {
            return write.commandPhysicalPlan();
        }
        SparkPlan root = plan instanceof AdaptiveSparkPlanExec adaptive ? adaptive.inputPlan() : plan;
        if (root instanceof TakeOrderedAndProjectExec || root instanceof LimitExec) {
            query.collectAsList();
        } else {
            query.queryExecution().toRdd().count();
        }
        return plan;
    }

    private long sum(ToLongFunction<TaskMetrics> metric) {
        return stages.stream().mapToLong(metric).sum();
    }

    private List<String> details(SparkPlan plan) {
        List<String> lines = new ArrayList<>();
        for (SparkPlan operator : Operators.of(plan)) {
            String metrics = Stream.of(
                            "numOutputRows", "numFiles", "filesSize", "shuffleRecordsWritten", "shuffleBytesWritten")
                    .filter(operator.metrics()::contains)
                    .map(name -> name + "=" + operator.longMetric(name).value())
                    .collect(Collectors.joining(" "));
            if (!metrics.isEmpty() && !operator.nodeName().equals("ColumnarToRow")) {
                lines.add(String.format("%s  %.220s", metrics, operator.simpleString(12)));
            }
        }
        for (TaskMetrics stage : stages) {
            lines.add(String.format(
                    Locale.ROOT,
                    "stage: CPU %.3f s, read %d rows %d bytes, fetched %d rows, shuffled %d rows %d bytes",
                    stage.executorCpuTime() / 1e9,
                    stage.inputMetrics().recordsRead(),
                    stage.inputMetrics().bytesRead(),
                    stage.shuffleReadMetrics().recordsRead(),
                    stage.shuffleWriteMetrics().recordsWritten(),
                    stage.shuffleWriteMetrics().bytesWritten()));
        }
        return lines;
    }
}
