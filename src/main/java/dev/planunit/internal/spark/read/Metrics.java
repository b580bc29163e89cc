package dev.planunit.internal.spark.read;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.plan.Metric;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.MapOutputStatistics;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;

/** An operator's measurements after a run. */
final class Metrics {
    private static final Map<String, Metric> ANY_OPERATOR = Map.of(
            "numOutputRows", Metric.OUTPUT_ROWS,
            "shuffleBytesWritten", Metric.SHUFFLE_BYTES,
            "shuffleRecordsWritten", Metric.SHUFFLE_RECORDS,
            "spillSize", Metric.SPILL_BYTES,
            "peakMemory", Metric.PEAK_MEMORY_BYTES,
            "buildDataSize", Metric.HASH_TABLE_BYTES);
    private static final Map<String, Map<String, Metric>> BY_OPERATOR = Map.of(
            "FileSourceScan",
                    Map.of(
                            "numFiles",
                            Metric.FILES_READ,
                            "numPartitions",
                            Metric.PARTITIONS_READ,
                            "filesSize",
                            Metric.BYTES_READ),
            "BroadcastExchange", Map.of("dataSize", Metric.BROADCAST_BYTES),
            "DataWritingCommand", Map.of("numFiles", Metric.FILES_WRITTEN, "numOutputBytes", Metric.BYTES_WRITTEN));

    private Metrics() {}

    static Map<Metric, Long> of(SparkPlan plan, @Nullable Object stage) {
        Map<Metric, Long> values = new EnumMap<>(Metric.class);
        Map<String, Metric> own = BY_OPERATOR.getOrDefault(Step.typeOf(plan), Map.of());
        Scala.map(plan.metrics(), String.class, SQLMetric.class).forEach((name, measured) -> {
            long value = Math.max(0, measured.value());
            Metric metric = own.getOrDefault(name, ANY_OPERATOR.get(name));
            if (measured.metricType().endsWith("iming")) {
                values.merge(
                        Metric.TIME_MILLIS,
                        measured.metricType().equals("nsTiming") ? value / 1_000_000 : value,
                        Long::sum);
            } else if (metric != null && !(metric == Metric.PEAK_MEMORY_BYTES && value == 0)) {
                values.put(metric, value);
            }
        });
        if (stage != null && (Boolean) Reflect.call(stage, "isMaterialized")) {
            Scala.optional(stage, "mapStats", MapOutputStatistics.class)
                    .ifPresent(statistics -> addSpread(statistics, values));
        } else if (Step.typeOf(plan).equals("ShuffleExchange") && values.getOrDefault(Metric.SHUFFLE_RECORDS, 0L) > 0) {
            trackedSizes(plan).ifPresent(statistics -> addSpread(statistics, values));
        }
        if (Step.typeOf(plan).equals("BatchScan")) {
            ConnectorScans.volumeRead(plan)
                    .ifPresent(read -> values.putAll(Map.of(
                            Metric.PARTITIONS_READ,
                            read.partitions(),
                            Metric.FILES_READ,
                            read.files(),
                            Metric.BYTES_READ,
                            read.bytes())));
        }
        return values;
    }

    /** Without AQE only the scheduler knows the sizes. Asking for the dependency of a shuffle that has not run starts jobs. */
    private static Optional<MapOutputStatistics> trackedSizes(SparkPlan finishedShuffle) {
        ShuffleDependency<?, ?, ?> shuffle =
                (ShuffleDependency<?, ?, ?>) Reflect.call(finishedShuffle, "shuffleDependency");
        MapOutputTrackerMaster tracker = (MapOutputTrackerMaster) SparkEnv.get().mapOutputTracker();
        return tracker.getNumAvailableOutputs(shuffle.shuffleId())
                        == shuffle.rdd().getNumPartitions()
                ? Optional.of(tracker.getStatistics(shuffle))
                : Optional.empty();
    }

    private static void addSpread(MapOutputStatistics statistics, Map<Metric, Long> values) {
        long[] sizes = statistics.bytesByPartitionId().clone();
        Arrays.sort(sizes);
        if (sizes.length > 0) {
            values.put(Metric.LARGEST_PARTITION_BYTES, sizes[sizes.length - 1]);
            values.put(Metric.MEDIAN_PARTITION_BYTES, (sizes[(sizes.length - 1) / 2] + sizes[sizes.length / 2]) / 2);
        }
    }
}
