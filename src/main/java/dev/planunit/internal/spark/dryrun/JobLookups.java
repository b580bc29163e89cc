package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.job.JobLookup;
import dev.planunit.internal.job.JobLookup.Outcome;
import dev.planunit.internal.spark.hooks.JobCall;
import dev.planunit.internal.text.Secrets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;

/**
 * The tables and paths that a job looks for. A hook only names one. Whether it is there, and whether the job goes on to
 * create it, is asked of Spark or Hadoop as the job would ask.
 */
final class JobLookups {
    private record Miss(JobLookup lookup, Callable<Boolean> exists) {}

    private final IntSupplier plansSoFar;
    /** By subject. Spark and Hadoop are never asked under this lock, since their hooks take it under their own. */
    private final Map<String, Miss> misses = new LinkedHashMap<>();

    @SuppressWarnings("ThreadLocalUsage") // It has a value only during a call.
    private final ThreadLocal<Boolean> asking = ThreadLocal.withInitial(() -> false);

    /** By subject, the last look for each. */
    private final Map<String, JobLookup> finds = Collections.synchronizedMap(new LinkedHashMap<>());

    private final MissedReads missedReads = new MissedReads();

    JobLookups(IntSupplier plansSoFar) {
        this.plansSoFar = plansSoFar;
    }

    /**
     * Returns whether the subject is missing.
     *
     * @param isOwn whether the job has written it, in which case finding it is no guess
     */
    boolean note(String subject, Callable<Boolean> exists, BooleanSupplier isOwn) {
        if (asking.get()) {
            return false;
        } else if (ask(exists)) {
            if (!isOwn.getAsBoolean()) {
                finds.put(subject, lookup(subject, Outcome.FOUND));
            }
            return false;
        }
        Miss miss = new Miss(lookup(subject, Outcome.MISSING), exists);
        synchronized (misses) {
            misses.putIfAbsent(subject, miss);
        }
        return true;
    }

    private JobLookup lookup(String subject, Outcome outcome) {
        return new JobLookup(Secrets.redact(subject), plansSoFar.getAsInt(), JobCall.place(), outcome);
    }

    MissedReads missedReads() {
        return missedReads;
    }

    /** Called before the job removes something, and at its end. */
    void noteWhatWasCreated() {
        misses().forEach((subject, miss) -> {
            if (miss.lookup.outcome() == Outcome.MISSING && ask(miss.exists)) {
                synchronized (misses) {
                    misses.put(subject, new Miss(miss.lookup.created(), miss.exists));
                }
            }
        });
    }

    /** The first look for each subject that was missing, and the last for each that was found. */
    List<JobLookup> all() {
        List<JobLookup> all = new ArrayList<>();
        misses().values().forEach(miss -> all.add(miss.lookup));
        all.addAll(List.copyOf(finds.values()));
        return all;
    }

    private Map<String, Miss> misses() {
        synchronized (misses) {
            return new LinkedHashMap<>(misses);
        }
    }

    private boolean ask(Callable<Boolean> exists) {
        asking.set(true);
        try {
            return exists.call();
        } catch (Exception e) {
            // Spark and Hadoop throw where the database, catalog or folder is missing too.
            return false;
        } finally {
            asking.remove();
        }
    }
}
