package dev.planunit.internal.read.log;

import dev.planunit.internal.job.JobOutline;
import dev.planunit.internal.read.log.event.LoggedApplication;
import dev.planunit.internal.read.log.event.LoggedExecution;
import dev.planunit.internal.read.log.event.MetricValues;
import dev.planunit.internal.read.log.event.Purpose;
import dev.planunit.internal.read.log.file.BadLog;
import dev.planunit.internal.read.log.file.LogFiles;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.plan.JobPlans;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Write;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The actions and writes of one application, in the order in which they started. */
public final class EventLog extends AbstractList<Plan> implements JobPlans {
    private final String name;
    private final String sparkVersion;
    private final Optional<String> whyIncomplete;
    private final MetricValues values;
    private final boolean masked;
    private final List<LoggedQuery> queries = new ArrayList<>();

    private EventLog(String name, LoggedApplication application, boolean showsConstants) throws BadLog {
        List<LoggedExecution> statements = application.finish();
        this.name = Secrets.redactOutput(name);
        sparkVersion = application.sparkVersion();
        whyIncomplete = application.whyIncomplete();
        values = application.values();
        masked = !showsConstants;
        statements.forEach(this::add);
    }

    private interface Feed {
        void feed(LoggedApplication application) throws IOException;
    }

    public static EventLog read(Path log, boolean showsConstants) {
        return read(log.toString(), showsConstants, application -> LogFiles.read(log, application));
    }

    public static EventLog read(InputStream log, String name, boolean showsConstants) {
        return read(name, showsConstants, application -> LogFiles.read(log, application));
    }

    private static EventLog read(String name, boolean showsConstants, Feed input) {
        try {
            LoggedApplication application = new LoggedApplication();
            input.feed(application);
            return new EventLog(name, application, showsConstants);
        } catch (BadLog e) {
            throw new IllegalArgumentException(
                    Secrets.redactOutput("Cannot read the event log " + name + ": " + e.getMessage()));
        } catch (IOException e) {
            throw TextFiles.failure("read", name, e);
        }
    }

    private void add(LoggedExecution execution) {
        List<LoggedExecution> parts = new ArrayList<>();
        if (execution.purpose == Purpose.WRITE || execution.purpose == Purpose.DELEGATED_WRITE) {
            // Up to Spark 3.3, a write whose plan shows its query may still hand it to another execution.
            if (execution.purpose == Purpose.DELEGATED_WRITE || !execution.wroteRows) {
                collectParts(execution, parts);
            }
            queries.add(new LoggedQuery(execution, parts, values, whyIncomplete, masked));
            if (parts.isEmpty()) {
                execution.nested.forEach(this::add);
            }
        } else if (execution.purpose != Purpose.MAINTENANCE) {
            if (doesWork(execution)) {
                queries.add(new LoggedQuery(execution, parts, values, whyIncomplete, masked));
            }
            execution.nested.forEach(this::add);
        }
    }

    private static void collectParts(LoggedExecution write, List<LoggedExecution> parts) {
        for (LoggedExecution inner : write.nested) {
            int known = parts.size();
            if (inner.purpose != Purpose.MAINTENANCE && !inner.wroteRows) {
                collectParts(inner, parts);
            }
            if (parts.size() == known && doesWork(inner)) {
                parts.add(inner);
            }
        }
    }

    private static boolean doesWork(LoggedExecution execution) {
        return execution.purpose == Purpose.QUERY
                || execution.purpose == Purpose.WRITE
                || (execution.purpose == Purpose.LINES_TO_RDD && execution.taskMillis > 0)
                || (execution.purpose == Purpose.FORMAT_QUERY && execution.wroteRows);
    }

    /** The file or folder, as the user gave it. */
    public String name() {
        return name;
    }

    /** Empty if the log does not tell. */
    public String sparkVersion() {
        return sparkVersion;
    }

    public List<LoggedQuery> queries() {
        return Collections.unmodifiableList(queries);
    }

    @Override
    public Optional<String> whyIncomplete() {
        return whyIncomplete;
    }

    @Override
    public List<Plan> writes() {
        return stream().filter(plan -> !plan.nodes(Write.class).isEmpty()).toList();
    }

    @Override
    public List<String> madeUpAnswers() {
        return List.of();
    }

    @Override
    public List<String> fileChanges() {
        return List.of();
    }

    @Override
    public String outline() {
        return JobOutline.of(this);
    }

    @Override
    public Plan get(int index) {
        return queries.get(index).plan();
    }

    @Override
    public int size() {
        return queries.size();
    }
}
