package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.disk.Guards;
import dev.planunit.internal.spark.job.Capture;
import dev.planunit.internal.spark.job.Execution;
import dev.planunit.internal.spark.job.Origin;
import dev.planunit.internal.spark.job.Watch;
import dev.planunit.internal.spark.session.SessionMemory;
import dev.planunit.internal.text.Secrets;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.jspecify.annotations.Nullable;

/**
 * Runs a job's code, and lets Spark plan but not act. There are four ways from a job to its data, and each is closed
 * unless a request is known to be harmless:
 *
 * <ul>
 *   <li>a SQL execution gets a stand-in for its physical plan ({@link StandIns}, {@link Harmless});
 *   <li>the session catalog is an overlay that keeps changes to itself ({@link CatalogOverlay});
 *   <li>Hadoop's file systems refuse changes ({@link FileGuard});
 *   <li>the scheduler takes no job outside a SQL execution ({@link #beforeSparkJob}).
 * </ul>
 *
 * What Spark 4 carries out during analysis is refused before that ({@link AnalysisGuard}).
 */
public final class DryRun extends Capture {
    private static final String TASK_MARK = "dev.planunit.dryRun";
    private static final Map<String, DryRun> RUNNING = new ConcurrentHashMap<>();

    private final String id = UUID.randomUUID().toString();
    private final Deque<Runnable> undo = new ConcurrentLinkedDeque<>();
    private final Set<SparkSession> otherSessions = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable IllegalStateException> refusal = new AtomicReference<>();
    private final StandIns standIns = new StandIns();
    private final CatalogOverlay catalog;
    private final Outputs outputs;

    public DryRun(SparkSession spark) {
        super(spark);
        catalog = new CatalogOverlay(() -> Watch.of(spark).contains(this));
        outputs = new Outputs(spark, catalog);
    }

    /** The dry run that this thread works for, be it in one of the few tasks that a dry run allows. */
    static Optional<DryRun> current() {
        TaskContext task = TaskContext.get();
        if (task != null) {
            return Optional.ofNullable(task.getLocalProperty(TASK_MARK)).map(RUNNING::get);
        }
        List<Watch> watches = Watch.ofThisThread();
        return watches.stream().anyMatch(Capture.class::isInstance) ? innermost(watches) : ofDefaultSession();
    }

    /** The thread of an older pool has no active session, or that of an earlier test, until it runs a query. */
    private static Optional<DryRun> ofDefaultSession() {
        if (RUNNING.isEmpty()) {
            return Optional.empty();
        }
        return Scala.optional(SparkSession.getDefaultSession(), SparkSession.class)
                .flatMap(session -> innermost(Watch.of(session)))
                .filter(run -> runningQuery(run.spark.sparkContext().getLocalProperties()) == null);
    }

    private static @Nullable QueryExecution runningQuery(Properties properties) {
        return SQLExecution.getQueryExecution(executionId(properties));
    }

    private static long executionId(Properties properties) {
        return Long.parseLong(properties.getProperty(SQLExecution.EXECUTION_ID_KEY(), "-1"));
    }

    private static Optional<DryRun> innermost(List<Watch> watches) {
        return watches.stream()
                .filter(DryRun.class::isInstance)
                .map(DryRun.class::cast)
                .reduce((outer, inner) -> inner);
    }

    @Override
    protected void prepare() {
        if (!spark.sharedState().activeStreamingQueries().isEmpty()) {
            throw new IllegalStateException(
                    "A dry run would make the session's running streaming queries skip their writes. Stop them first.");
        }
        try {
            // Spark creates the warehouse and the default database on first use, which must not fall into the run.
            spark.sessionState().catalog().externalCatalog();
            undo.push(spark.sessionState().catalog()::invalidateAllCachedTables);
            undo.push(SessionMemory.save(spark)::restore);
            Rehearsal.require(spark);
            RUNNING.put(id, this);
            undo.push(() -> RUNNING.remove(id));
            undo.push(catalog.cover(spark));
            undo.push(outputs::forget);
            undo.push(AnalysisGuard.install(spark));
            Guards.install(Guards.Purpose.DRY_RUNS, new FileGuard(), spark);
        } catch (RuntimeException | Error e) {
            undo.forEach(Runnable::run);
            throw e;
        }
    }

    @Override
    protected void started(Execution execution) {
        super.started(execution);
        if (execution.isSkipped()) {
            return;
        } else if (execution.session().sharedState() != spark.sharedState()) {
            throw refuse("runs a query on a session that shares no catalog with the one given");
        } else if (execution.isMicroBatch()) {
            throw refuse("runs a streaming query");
        } else if (execution.origin() == Origin.MAINTENANCE) {
            throw refuse("changes a table through Delta's or Iceberg's own API");
        } else if (execution.origin() == Origin.BOOKKEEPING && !execution.isCommand()) {
            return;
        } else if (Origin.isWithin("Dataset", "withNewRDDExecutionId")) {
            throw refuse("hands rows to its own code, with foreach, foreachPartition, reduce or rdd");
        }
        if (execution.session() != spark && otherSessions.add(execution.session())) {
            undo.push(SessionMemory.save(execution.session())::restore);
            catalog.cover(execution.session().sessionState().catalog());
        }
        if (!Harmless.toRun(execution)) {
            standIns.substitute(execution);
            execution.skip();
        }
    }

    @Override
    protected void ended(Execution execution) {
        if (standIns.withdraw(execution)) {
            outputs.pretend(execution);
        }
    }

    /** Called before the scheduler gets a job, with the properties that its tasks will have. */
    void beforeSparkJob(Properties properties) {
        boolean allowed = runningQuery(properties) == null
                ? Origin.ofThisThread() == Origin.BOOKKEEPING
                : !standIns.isSubstituted(executionId(properties));
        if (!allowed) {
            throw refuse("runs an RDD action");
        }
        properties.setProperty(TASK_MARK, id);
    }

    @Override
    protected void beforeCatalogChange() {
        // The overlay announces nothing, so this is another catalog. Spark logs and ignores all but fatal errors here.
        throw new LinkageError("The dry run stops here", refuse("changes the catalog of another session"));
    }

    @Override
    protected boolean followsThreadsAnywhere() {
        return true;
    }

    /** The error to throw at the job. It also ends the dry run, whatever the job makes of it. */
    IllegalStateException refuse(String deed) {
        IllegalStateException error = new IllegalStateException(Secrets.redact("The dry run stopped because the job "
                + deed + ", which a dry run cannot pretend to do. Nothing was changed. Leave that step out, or run the"
                + " job on small real tables with Plans.capture."));
        refusal.compareAndSet(null, error);
        return error;
    }

    @Override
    protected void conclude(@Nullable Throwable failure) {
        undo.forEach(Runnable::run);
        if (refusal.get() != null) {
            throw Objects.requireNonNull(refusal.get());
        } else if (failure != null) {
            outputs.explain(failure);
        }
        super.conclude(failure);
    }

    /** The guards stay, since the job's threads would otherwise go on to write for real. */
    @Override
    protected void abandon() {}
}
