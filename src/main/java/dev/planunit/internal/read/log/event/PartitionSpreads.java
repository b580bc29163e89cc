package dev.planunit.internal.read.log.event;

import dev.planunit.internal.analysis.cost.charge.CostSettings;
import dev.planunit.internal.model.PlanWalk;
import dev.planunit.internal.read.OperatorKind;
import dev.planunit.internal.read.log.file.BadLog;
import dev.planunit.plan.Metric;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out the largest and the median partition of each shuffle from the tasks that read it. */
final class PartitionSpreads {
    private static final Pattern PARTITIONS = Pattern.compile("[ (](\\d{1,9})\\)(?:, [\\w\\[]|$)");
    /** The size that a write, such as Iceberg's, asks of its shuffle in place of the session's advisory size. */
    private static final Pattern OWN_ADVISORY_BYTES =
            Pattern.compile(", REBALANCE_PARTITIONS_BY_\\w++, (\\d{1,18})\\b");

    private static final String COALESCING = "spark.sql.adaptive.coalescePartitions.";
    /** AQE's sizes are up to a tenth off. */
    private static final double SLACK = 1.25;

    /** How a stage's tasks divide a shuffle among them. */
    private enum Reading {
        BY_PARTITION,
        MERGED_BY_AQE,
        OTHERWISE
    }

    /** {@code reader} is the nearest operator above by which AQE reads a shuffle. */
    private record Place(ListedOperator operator, Reading reading, ListedOperator reader) {}

    private final LoggedExecution execution;
    private final List<ShuffleFetches> stages;
    private final double leastFetchedShare;
    private final MetricValues values;

    private PartitionSpreads(LoggedExecution execution, LoggedTasks tasks, MetricValues values) {
        this.execution = execution;
        this.values = values;
        stages = tasks.fetches();
        // A repeated task may get its rows in another order, which compresses differently.
        leastFetchedShare = tasks.hasRepeats() ? 0.9 : 1;
    }

    static void record(ListedOperator root, LoggedExecution execution, LoggedTasks tasks, MetricValues values)
            throws BadLog {
        PartitionSpreads spreads = new PartitionSpreads(execution, tasks, values);
        List<Place> shuffles =
                PlanWalk.reach(List.of(new Place(root, Reading.BY_PARTITION, root)), PartitionSpreads::below).stream()
                        .filter(place -> place.operator.type().is(OperatorKind.EXCHANGE)
                                && place.operator.idOf(ShuffleFetches.LOCAL) >= 0)
                        .toList();
        // The readers of a reused shuffle count into the same metrics, so the least telling of them decides.
        Map<Long, Reading> readings = new HashMap<>();
        shuffles.forEach(place -> readings.merge(
                place.operator.idOf(ShuffleFetches.LOCAL),
                place.reading,
                (one, other) -> one.compareTo(other) > 0 ? one : other));
        for (Place shuffle : shuffles) {
            Map<Metric, Long> spread = spreads.of(
                    shuffle.operator,
                    readings.getOrDefault(shuffle.operator.idOf(ShuffleFetches.LOCAL), shuffle.reading));
            if (spread.containsKey(Metric.MEDIAN_PARTITION_BYTES)) {
                values.putSpread(shuffle.operator, spread);
            } else if (!spread.isEmpty() && shuffle.reading == Reading.MERGED_BY_AQE) {
                // This is the largest not of the shuffle's partitions, but of those that AQE made of them.
                values.putSpread(shuffle.reader, spread);
            }
        }
    }

    private static List<Place> below(Place place) {
        ListedOperator operator = place.operator;
        Reading reading =
                switch (operator.type().kind()) {
                    case EXCHANGE, SUBQUERY, CACHE -> Reading.BY_PARTITION;
                    case COALESCE -> Reading.OTHERWISE;
                    case SHUFFLE_READ ->
                        place.reading != Reading.OTHERWISE && operator.line.endsWith(" coalesced")
                                ? Reading.MERGED_BY_AQE
                                : Reading.OTHERWISE;
                    default -> place.reading;
                };
        ListedOperator reader = operator.type().is(OperatorKind.SHUFFLE_READ) ? operator : place.reader;
        return operator.children.stream()
                .map(child -> new Place(child, reading, reader))
                .toList();
    }

    private Map<Metric, Long> of(ListedOperator shuffle, Reading reading) {
        long written = values.of(shuffle.idOf("shuffle bytes written")).orElse(0);
        long partitions = partitions(shuffle);
        for (ShuffleFetches stage : stages) {
            long[] sizes = stage.of(shuffle);
            long fetched = Arrays.stream(sizes).sum();
            // A limit fetches a part of a shuffle, and a self-join all of it twice.
            boolean fetchedAll = written > 0 && fetched >= leastFetchedShare * written;
            if (reading == Reading.OTHERWISE || !fetchedAll || sizes.length > partitions) {
                continue;
            }
            double scale = (double) written / fetched;
            long largest = Math.round(scale * sizes[sizes.length - 1]);
            if (reading == Reading.BY_PARTITION) {
                long middle = at(sizes, partitions, (partitions - 1) / 2) + at(sizes, partitions, partitions / 2);
                return spread(largest, Math.round(scale * middle / 2));
            }
            // AQE merges no partitions beyond its target, so a larger task has read just one.
            return largest > largestMergedTask(shuffle, stage.total())
                    ? spread(largest, (written - largest) / Math.max(1, partitions - 1))
                    : Map.of(Metric.LARGEST_PARTITION_BYTES, largest);
        }
        return Map.of();
    }

    /** Gives the most that AQE merges into one task of a stage that fetches so many bytes. */
    private double largestMergedTask(ListedOperator shuffle, long fetched) {
        Matcher own = OWN_ADVISORY_BYTES.matcher(shuffle.line);
        long advisory =
                own.find() ? Long.parseLong(own.group(1)) : setting(CostSettings.ADVISORY_BYTES, Long.MAX_VALUE);
        double target = Math.min((double) advisory, (double) fetched / Math.max(1, fewestTasks()));
        // AQE aims at no less than the smallest size, and adds a rest below that size to a full task.
        long smallest = setting(LoggedSettings.SMALLEST_MERGED_BYTES, 0);
        return SLACK * Math.max(target, (double) smallest) + smallest;
    }

    private long fewestTasks() {
        boolean parallelismFirst = !"false".equals(execution.settings.get(COALESCING + "parallelismFirst"));
        long byDefault = parallelismFirst ? setting("spark.default.parallelism", execution.cores) : 1;
        return setting(COALESCING + "minPartitionNum", byDefault);
    }

    private long setting(String key, long ifUnset) {
        long value = JsonFields.number(execution.settings.getOrDefault(key, ""));
        return value < 0 ? ifUnset : value;
    }

    private static Map<Metric, Long> spread(long largest, long median) {
        return Map.of(Metric.LARGEST_PARTITION_BYTES, largest, Metric.MEDIAN_PARTITION_BYTES, median);
    }

    /** The size at a rank among all partitions, of which the empty ones come first. */
    private static long at(long[] filled, long partitions, long rank) {
        long index = rank - (partitions - filled.length);
        return index < 0 ? 0 : filled[(int) index];
    }

    private static long partitions(ListedOperator shuffle) {
        return shuffle.line.contains("SinglePartition")
                ? 1
                : PARTITIONS
                        .matcher(shuffle.line)
                        .results()
                        .mapToLong(count -> Long.parseLong(count.group(1)))
                        .reduce(0, (earlier, last) -> last);
    }
}
