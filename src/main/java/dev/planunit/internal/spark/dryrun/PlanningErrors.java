package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.job.Transcript.SwallowedError;
import dev.planunit.internal.spark.hooks.Call;
import dev.planunit.internal.spark.hooks.JobCall;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * The errors that Spark throws at a job while it builds and plans queries. A job that returns all the same has swallowed
 * them. One that only says that a table or path is missing is a lookup instead.
 */
final class PlanningErrors {
    private static final int LONGEST_MESSAGE = 300;
    /** The classes through which a job builds queries, except those that answer whether a table is there. */
    private static final Pattern DATAFRAME_API =
            Pattern.compile("org\\.apache\\.spark\\.sql\\.((classic|streaming|types)\\.)?(?!Catalog)[\\w$]+\\.[\\w$]+"
                    + "|io\\.delta\\.tables\\.[\\w$]+\\.(?!for(Name|Path)|isDeltaTable)[\\w$]+");

    static final Pattern LOAD = Pattern.compile(".*\\.DataFrameReader\\.load");
    private static final Pattern MAKES_PLANNING_ERROR =
            Pattern.compile("org\\.apache\\.spark\\.(sql\\..*|SparkClassNotFound)Exception\\.<init>");
    /**
     * Spark tries one syntax of a type before another, and a name's first part as a catalog. Its writers look for the
     * table that they may create, and its readers only warn of a partition column that the files hold too.
     */
    private static final Pattern CAUGHT_BY_SPARK =
            Pattern.compile(".*\\.(parseTypeWithFallback|getOrInferFileFormatSchema"
                    + "|(CatalogNotFound|NoSuch(Table|Database|Namespace|Function))Exception\\.<init>)");

    private record Read(String place, BooleanSupplier hasMissed) {}

    private final MissedReads missedReads;
    private final PathLookups paths;
    private final TableLookups tables;
    private final List<SwallowedError> errors = new CopyOnWriteArrayList<>();
    /** The reads that have begun and have not given a DataFrame yet. */
    private final Map<Thread, Read> openReads = new ConcurrentHashMap<>();

    PlanningErrors(MissedReads missedReads, PathLookups paths, TableLookups tables) {
        this.missedReads = missedReads;
        this.paths = paths;
        this.tables = tables;
    }

    /** Runs one of the session's analyses. */
    Object analyze(LogicalPlan plan, Supplier<Object> analysis) {
        tables.beforeAnalysis(plan);
        noteAnalysis();
        BooleanSupplier hasMissed = missedReads.fromNow();
        try {
            return analysis.get();
        } catch (Exception e) {
            if (!hasMissed.getAsBoolean()) {
                noteThrown(e);
            }
            throw e;
        }
    }

    /** An analysis within the call of a read shows that the read has worked. Any other shows that it has not. */
    void noteAnalysis() {
        if (openReads.containsKey(Thread.currentThread()) && JobCall.isDirect()) {
            endRead(JobCall.hasReached(LOAD));
        }
    }

    /** Called with what an analysis, a query or a command threw. */
    void noteThrown(Throwable error) {
        if (JobCall.isDirect() && !tables.noteIfMissed(error)) {
            add(String.valueOf(error.getMessage()).strip().lines().findFirst().orElse(error.toString()));
        }
    }

    /** Called for each error that Spark makes. Those outside the analyzer, as from {@code df.col}, show only here. */
    void noteMade(String condition) {
        Read read = openReads.get(Thread.currentThread());
        boolean isOfMissedRead = read != null && read.hasMissed.getAsBoolean() && JobCall.hasReached(LOAD);
        if (isOfMissedRead || (condition.equals("PATH_NOT_FOUND") && paths.noteMissedRead())) {
            return;
        }
        boolean reachesTheJob = JobCall.isTo(DATAFRAME_API) && !JobCall.hasReached(CAUGHT_BY_SPARK);
        if (reachesTheJob && JobCall.hasReached(MAKES_PLANNING_ERROR)) {
            openReads.remove(Thread.currentThread());
            add(condition);
        }
    }

    /**
     * Called when Spark looks for a data source. Before Spark 4 a source, such as JDBC, fails outside the analyzer and
     * with errors of its own, so all that shows is a read that gives no DataFrame.
     */
    void beforeSourceLookup() {
        if (Call.SOURCE_LOOKUP.isRunning() && JobCall.hasReached(LOAD)) {
            endRead(false);
            openReads.put(Thread.currentThread(), new Read(JobCall.place(), missedReads.fromNow()));
        }
    }

    private void endRead(boolean succeeded) {
        Read read = openReads.remove(Thread.currentThread());
        if (read != null && !succeeded) {
            noteFailed(read);
        }
    }

    private void noteFailed(Read read) {
        if (!read.hasMissed.getAsBoolean()) {
            errors.add(new SwallowedError("of a read that gave no DataFrame", read.place));
        }
    }

    private void add(String text) {
        errors.add(new SwallowedError(Words.abbreviate(Secrets.redact(text), LONGEST_MESSAGE), JobCall.place()));
    }

    /** Called once, after the job. */
    List<SwallowedError> all() {
        openReads.values().forEach(this::noteFailed);
        return new ArrayList<>(errors);
    }
}
