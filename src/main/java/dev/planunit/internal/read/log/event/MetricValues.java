package dev.planunit.internal.read.log.event;

import dev.planunit.internal.read.log.file.BadLog;
import dev.planunit.plan.Metric;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;

/** The last value of each metric of an application, by its id. Ids are counted up, so they are kept in pages. */
public final class MetricValues {
    static final String SHUFFLE_RECORDS = "shuffle records written";
    private static final int PAGE = 64;

    private final Map<Long, long[]> pages = new HashMap<>();
    private final Map<Long, Map<Metric, Long>> spreads = new HashMap<>();
    private final Map<Long, Long> writerSpills = new HashMap<>();
    private final HeapBudget budget;

    MetricValues(HeapBudget budget) {
        this.budget = budget;
    }

    void put(long id, long value) throws BadLog {
        if (id < 0) {
            return;
        }
        long[] page = pages.get(id / PAGE);
        if (page == null) {
            budget.take((PAGE + 10) * Long.BYTES);
            page = new long[PAGE];
            Arrays.fill(page, -1);
            pages.put(id / PAGE, page);
        }
        page[(int) (id % PAGE)] = Math.max(0, value);
    }

    /** Empty if neither a task nor the driver reported it. Tasks do not report a zero. */
    public OptionalLong of(long id) {
        long[] page = id < 0 ? null : pages.get(id / PAGE);
        long value = page == null ? -1 : page[(int) (id % PAGE)];
        return value < 0 ? OptionalLong.empty() : OptionalLong.of(value);
    }

    void addWriterSpill(long recordsId, long bytes) throws BadLog {
        if (bytes > 0) {
            budget.take(writerSpills.containsKey(recordsId) ? 0 : 80);
            writerSpills.merge(recordsId, bytes, Long::sum);
        }
    }

    public long writerSpillOf(ListedOperator shuffle) {
        return writerSpills.getOrDefault(shuffle.idOf(SHUFFLE_RECORDS), 0L);
    }

    void putSpread(ListedOperator shuffle, Map<Metric, Long> spread) throws BadLog {
        if (key(shuffle) >= 0) {
            budget.take(160);
            spreads.put(key(shuffle), spread);
        }
    }

    private static long key(ListedOperator operator) {
        return operator.metrics.isEmpty() ? -1 : operator.metrics.get(0).id();
    }

    /** What is known of the largest and the median partition of a shuffle. */
    public Map<Metric, Long> spreadOf(ListedOperator shuffle) {
        return spreads.getOrDefault(key(shuffle), Map.of());
    }
}
