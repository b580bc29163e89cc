package dev.planunit.internal.read.log.event;

import dev.planunit.internal.read.log.file.BadLog;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How many bytes each task of one stage fetched from each shuffle. A log has no other trace of partition sizes. */
final class ShuffleFetches {
    static final String LOCAL = "local bytes read";
    static final String REMOTE = "remote bytes read";

    private final Map<Long, long[]> byMetric = new HashMap<>();
    private final HeapBudget budget;
    private int tasks;
    private long held;

    ShuffleFetches(HeapBudget budget) {
        this.budget = budget;
    }

    void addTask(List<Accumulated> fetched) throws BadLog {
        if (fetched.isEmpty()) {
            return;
        }
        for (Accumulated metric : fetched) {
            long[] bytes = byMetric.getOrDefault(metric.id(), new long[0]);
            if (bytes.length <= tasks) {
                long more = (2L * tasks + 16 - bytes.length) * Long.BYTES;
                budget.take(more);
                held += more;
                bytes = Arrays.copyOf(bytes, 2 * tasks + 8);
                byMetric.put(metric.id(), bytes);
            }
            bytes[tasks] = metric.update();
        }
        tasks++;
    }

    /** Of the tasks that fetched anything from the shuffle, from the least to the most. */
    long[] of(ListedOperator shuffle) {
        long[] local = byMetric.get(shuffle.idOf(LOCAL));
        long[] remote = byMetric.get(shuffle.idOf(REMOTE));
        return IntStream.range(0, local == null && remote == null ? 0 : tasks)
                .mapToLong(task -> at(local, task) + at(remote, task))
                .filter(bytes -> bytes > 0)
                .sorted()
                .toArray();
    }

    private static long at(long @Nullable [] bytes, int task) {
        return bytes == null || task >= bytes.length ? 0 : bytes[task];
    }

    boolean isEmpty() {
        return tasks == 0;
    }

    long total() {
        return byMetric.values().stream().flatMapToLong(Arrays::stream).sum();
    }

    void release() {
        budget.release(held);
    }
}
