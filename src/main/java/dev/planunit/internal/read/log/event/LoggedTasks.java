package dev.planunit.internal.read.log.event;

import static java.util.Objects.requireNonNull;

import dev.planunit.internal.read.log.file.BadLog;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the tasks of one running execution did. The time of every attempt counts. Rows and bytes count once for each
 * partition, although Spark adds them to its metrics again whenever it recomputes a part of a shuffle.
 */
final class LoggedTasks {
    private static final List<String> FETCHED = List.of(ShuffleFetches.LOCAL, ShuffleFetches.REMOTE);
    private static final int BYTES_OF_A_STAGE = 400;
    private static final int BYTES_OF_A_METRIC = 80;

    private final LoggedExecution execution;
    private final MetricValues values;
    private final HeapBudget budget;
    private final Map<Long, LoggedStage> byId = new HashMap<>();
    /** Under AQE, the stage that recomputes a lost shuffle has a new id, but the same RDD. */
    private final Map<Long, LoggedStage> byRdd = new LinkedHashMap<>();
    /** What repeated tasks have added to each metric, by its id. */
    private final Map<Long, Long> countedAgain = new HashMap<>();

    LoggedTasks(LoggedExecution execution, MetricValues values, HeapBudget budget) {
        this.execution = execution;
        this.values = values;
        this.budget = budget;
    }

    void stageStarted(StageEvent start) throws BadLog {
        if (!byId.containsKey(start.id())) {
            budget.take(BYTES_OF_A_STAGE);
            long key = start.rdd() >= 0 ? start.rdd() : -1 - start.id();
            byId.put(start.id(), byRdd.computeIfAbsent(key, first -> new LoggedStage(start, budget)));
        }
    }

    private LoggedStage stage(long id) throws BadLog {
        // The log may lack the start of a stage.
        stageStarted(new StageEvent(id, Long.MAX_VALUE, -1, false, List.of()));
        return requireNonNull(byId.get(id));
    }

    void taskEnded(TaskEvent task) throws IOException {
        LoggedStage stage = stage(task.stage());
        stage.sawTask = true;
        execution.taskMillis += Math.max(0, task.millis());
        execution.wroteRows |= task.rowsWritten() > 0;
        if (!task.succeeded()) {
            execution.retriedTasks += task.wasWithdrawn() ? 0 : 1;
        } else if (stage.isRepeatedBy(task)) {
            execution.retriedTasks++;
            discount(task);
        } else {
            stage.fetches.addTask(task.metricsNamed(" bytes read\"", FETCHED));
            noteWriterSpill(task);
        }
    }

    private void discount(TaskEvent repeat) throws IOException {
        int known = countedAgain.size();
        for (Accumulated metric : repeat.allMetrics()) {
            countedAgain.merge(metric.id(), Math.max(0, metric.update()), Long::sum);
        }
        budget.take((long) BYTES_OF_A_METRIC * (countedAgain.size() - known));
    }

    /** No metric has what the writer of a shuffle spills. It is what its task spilled beyond the operators in it. */
    private void noteWriterSpill(TaskEvent task) throws IOException {
        long bytes = task.bytesSpilled();
        if (bytes <= 0) {
            return;
        }
        for (Accumulated ofOperator : task.metricsNamed("spill size")) {
            bytes -= ofOperator.update();
        }
        for (Accumulated shuffle : task.metricsNamed(MetricValues.SHUFFLE_RECORDS)) {
            values.addWriterSpill(shuffle.id(), bytes);
        }
    }

    /** Gives a metric's total without the tasks that repeated a partition. */
    long countedOnce(Accumulated metric) {
        return metric.value() - countedAgain.getOrDefault(metric.id(), 0L);
    }

    boolean hasRepeats() {
        return !countedAgain.isEmpty();
    }

    boolean lacksTasksOf(StageEvent end) throws BadLog {
        return end.tasks() > 0 && !end.failed() && !stage(end.id()).sawTask;
    }

    /** Gives the fetches of each stage that read a shuffle. */
    List<ShuffleFetches> fetches() {
        return byRdd.values().stream()
                .map(stage -> stage.fetches)
                .filter(fetches -> !fetches.isEmpty())
                .toList();
    }

    void release() {
        byRdd.values().forEach(LoggedStage::release);
        budget.release((long) BYTES_OF_A_STAGE * byId.size() + (long) BYTES_OF_A_METRIC * countedAgain.size());
    }
}
