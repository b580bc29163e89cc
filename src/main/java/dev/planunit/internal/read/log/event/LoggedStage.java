package dev.planunit.internal.read.log.event;

import dev.planunit.internal.read.log.file.BadLog;
import java.util.BitSet;

/** The partitions of one RDD that tasks have computed, over all attempts and under all of its stage's ids. */
final class LoggedStage {
    /** Spark allows a shuffle this many partitions. */
    private static final int MOST_PARTITIONS = 1 << 24;

    final ShuffleFetches fetches;
    boolean sawTask;

    private final StageEvent firstAttempt;
    private final BitSet computed = new BitSet(0);
    private final HeapBudget budget;

    LoggedStage(StageEvent firstAttempt, HeapBudget budget) {
        this.firstAttempt = firstAttempt;
        this.budget = budget;
        fetches = new ShuffleFetches(budget);
    }

    /** Notes a task that succeeded, and tells whether an earlier one had already computed its partition. */
    boolean isRepeatedBy(TaskEvent task) throws BadLog {
        // Spark itself counts each partition of a result once.
        if (!task.writesShuffle()) {
            return false;
        }
        long partition = task.partition();
        if (partition < 0 && task.stage() == firstAttempt.id() && task.stageAttempt() == 0) {
            partition = task.index();
        } else if (partition < 0) {
            // A later attempt numbers its tasks anew. They are taken to fill the gaps first, and then to repeat.
            partition = computed.nextClearBit(0);
            if (partition >= firstAttempt.tasks()) {
                return true;
            }
        }
        return partition >= 0 && partition < MOST_PARTITIONS && !add((int) partition);
    }

    private boolean add(int partition) throws BadLog {
        boolean isNew = !computed.get(partition);
        int bitsBefore = computed.size();
        computed.set(partition);
        budget.take((computed.size() - bitsBefore) / Byte.SIZE);
        return isNew;
    }

    void release() {
        budget.release(computed.size() / Byte.SIZE);
        fetches.release();
    }
}
