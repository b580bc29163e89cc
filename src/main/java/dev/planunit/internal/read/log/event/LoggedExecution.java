package dev.planunit.internal.read.log.event;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What is kept of one SQL execution. */
public final class LoggedExecution {
    /** How it ended. */
    public enum Outcome {
        UNFINISHED,
        FAILED,
        SUCCEEDED
    }

    // Any other description is the job's own text, such as the start of a statement with half a password.
    private static final Pattern CALL_SITE = Pattern.compile("\\w{1,60} at [\\w.<>-]{1,100}:[1-9]\\d{0,6}");

    public final long id;
    public final Purpose purpose;
    /** Such as {@code save at Job.scala:40}; empty if the log does not tell. */
    public final String callSite;
    /** Before Spark 4, {@code isEmpty()} takes one row from a plan that does not show it. */
    public final boolean takesOneRow;
    /** The executions that it runs in turn. */
    public final List<LoggedExecution> nested = new ArrayList<>(0);

    public Outcome outcome = Outcome.UNFINISHED;
    public Map<String, String> settings = Map.of();
    public long taskMillis;
    /** The attempts at a task that failed, or that computed a partition a second time. */
    public long retriedTasks;

    public boolean wroteRows;

    final long rootId;
    final int callStackHash;

    /** Null once the execution has ended. */
    @Nullable
    LoggedTasks tasks;

    @Nullable
    LoggedExecution parent;

    /** The last execution that it has started. */
    @Nullable
    LoggedExecution current;

    boolean knowsSettings;
    boolean lastJobFailed;
    long cores;

    @Nullable
    PackedEvent first;

    @Nullable
    PackedEvent last;
    /** AQE's latest update, which is parsed only if no other follows. */
    String update = "";

    LoggedExecution(PlanEvent start) {
        id = start.id();
        rootId = start.rootId();
        purpose = Purpose.of(start);
        callSite = CALL_SITE.matcher(start.description()).matches() ? start.description() : "";
        takesOneRow = start.callStack().contains("org.apache.spark.sql.Dataset.isEmpty(")
                && !start.root().word().endsWith("Limit");
        callStackHash = start.callStack().hashCode();
    }

    public PlanEvent firstPlan() {
        return requireNonNull(first).unpack();
    }

    public PlanEvent lastPlan() {
        return last == null ? firstPlan() : last.unpack();
    }
}
