package dev.planunit.internal.spark.read.operator;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.hooks.ListenerTap;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.metric.SQLMetric;

/** What the writer of a shuffle spills. No operator has a metric for that: it shows only in the totals of the stage. */
public final class ShuffleSpills implements Consumer<SparkListenerEvent> {
    /** By shuffle id, for the few stages that spilled at all. */
    private static final class State {
        final Map<SparkEnv, Map<Integer, Long>> ofStages = Collections.synchronizedMap(new WeakHashMap<>());
    }

    private final SparkEnv context;

    private ShuffleSpills(SparkEnv context) {
        this.context = context;
    }

    /** Notes what the context's stages spill, until the result is run. */
    public static Runnable follow(SparkContext context) {
        return ListenerTap.install(context, new ShuffleSpills(context.env()));
    }

    @Override
    public void accept(SparkListenerEvent event) {
        if (event instanceof SparkListenerStageCompleted completed) {
            StageInfo stage = completed.stageInfo();
            long bytes = stage.taskMetrics() == null ? 0 : stage.taskMetrics().memoryBytesSpilled();
            if (bytes > 0 && stage.shuffleDepId().isDefined()) {
                ofStages(context).merge((Integer) stage.shuffleDepId().get(), bytes, Long::sum);
            }
        }
    }

    /** For a shuffle that has run: what its stage spilled beyond what the operators in it report. */
    static long of(ShuffleExchangeExec shuffle) {
        long bytes = ofStages(SparkEnv.get())
                .getOrDefault(shuffle.shuffleDependency().shuffleId(), 0L);
        Deque<SparkPlan> open = new ArrayDeque<>(List.of(shuffle.child()));
        while (bytes > 0 && !open.isEmpty()) {
            SparkPlan operator = open.pop();
            if (!(operator instanceof Exchange)) {
                SQLMetric spilled = Scala.map(operator.metrics(), String.class, SQLMetric.class)
                        .get("spillSize");
                bytes -= spilled == null ? 0 : Math.max(0, spilled.value());
                open.addAll(TreeView.children(operator, SparkPlan.class));
            }
        }
        return Math.max(0, bytes);
    }

    private static Map<Integer, Long> ofStages(SparkEnv context) {
        return Jvm.part(State.class, State::new).ofStages.computeIfAbsent(context, unused -> new ConcurrentHashMap<>());
    }
}
