package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.job.JobLookup;
import dev.planunit.internal.job.MissedWork;
import dev.planunit.internal.job.RecordedJob;
import dev.planunit.internal.job.Transcript;
import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.plan.JobFacts;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.hooks.Call;
import dev.planunit.internal.spark.hooks.GuardedBlocks;
import dev.planunit.internal.spark.hooks.GuardedCatalogs;
import dev.planunit.internal.spark.hooks.Guards;
import dev.planunit.internal.spark.hooks.HeldHandles;
import dev.planunit.internal.spark.hooks.JobCall;
import dev.planunit.internal.spark.hooks.Origin;
import dev.planunit.internal.spark.hooks.Owner.Reach;
import dev.planunit.internal.spark.hooks.Patches;
import dev.planunit.internal.spark.job.Capture;
import dev.planunit.internal.spark.job.Execution;
import dev.planunit.internal.spark.read.PlanReader;
import dev.planunit.internal.spark.read.Run;
import dev.planunit.internal.spark.sample.QuerySample;
import dev.planunit.internal.spark.session.SessionMemory;
import dev.planunit.internal.spark.session.SharedContext;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.text.Secrets;
import dev.planunit.plan.JobPlans;
import dev.planunit.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Runs a job's code, and lets Spark plan but not act. There are four ways from a job to its data, and each is closed
 * unless a request is known to be harmless:
 *
 * <ul>
 *   <li>a SQL execution gets a stand-in for its physical plan ({@link StandIns}, {@link Harmless});
 *   <li>the session catalog is an overlay that keeps changes to itself ({@link CatalogOverlay}), and other catalogs
 *       refuse them ({@link GuardedCatalogs});
 *   <li>Hadoop's file systems pretend or refuse changes ({@link FileGuard});
 *   <li>the scheduler takes no job outside a SQL execution ({@link #admitsSparkJob}).
 * </ul>
 *
 * That holds on every thread that is not known to work for another test ({@link Owner}). What Spark 4 carries out during analysis is refused before that ({@link AnalysisGuard}).
 */
public final class DryRun extends Capture {
    static final String STREAM = "starts a streaming query";

    /** A query's checkpoint has no partitions in a dry run, so all that Spark writes for it is an empty folder. */
    private static final Pattern MAKES_CHECKPOINT_FOLDER =
            Pattern.compile(".*(SparkContext\\.setCheckpointDir|Dataset\\.checkpoint)");

    private final Undo restore = new Undo();
    private final Set<SparkSession> otherSessions = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable IllegalStateException> refusal = new AtomicReference<>();
    private final StandIns standIns = new StandIns();
    private final CatalogOverlay catalog;
    private final Outputs outputs;
    private final DryRunSettings settings;
    private final Answers answers;
    private final Inquiries inquiries;
    private final MicroBatch streams;
    private final AbsentFunctions functions;
    private final AbsentConnectors connectors;
    private final Map<Plan, MissedWork.Emptiness> emptiness = new ConcurrentHashMap<>();
    private volatile @Nullable Object holder;
    private Map<Integer, Runnable> cachedRdds = Map.of();
    private volatile boolean over;

    /** For queries whose rows nobody looks at, so that none are made up. */
    public DryRun(SparkSession spark) {
        this(spark, DryRunSettings.NONE);
    }

    public DryRun(SparkSession spark, DryRunSettings settings) {
        super(spark, Reach.UNCLAIMED_THREADS);
        this.settings = settings;
        catalog = new CatalogOverlay(
                () -> of(DryRun.class, spark).contains(this),
                (method, arguments) -> inquiries().tables().beforeSessionCatalog(method, arguments));
        JobLookups lookups = new JobLookups(this::plansSoFar);
        outputs = new Outputs(spark, catalog, lookups, restore);
        answers = new Answers(settings.answers());
        inquiries = Inquiries.of(spark, lookups, outputs, answers);
        streams = new MicroBatch(spark, settings.microBatchBytes(), outputs, inquiries.errors());
        functions = new AbsentFunctions(settings.functions());
        connectors = new AbsentConnectors(settings.connectors(), inquiries.errors()::beforeSourceLookup);
    }

    /** Runs a job that looks at its results. The holder is the object through which it reaches its variables. */
    public JobPlans runAndAnswer(Runnable job, Object holder) {
        this.holder = holder;
        List<Plan> plans = run(job);
        List<JobLookup> lookups = inquiries.lookups().all();
        Transcript transcript = new Transcript(
                answers.all(), lookups, inquiries.errors().all(), answers.settle(lookups, settings.confirmed()));
        JobFacts facts = MissedWork.find(
                plans,
                plan -> emptiness.getOrDefault(plan, MissedWork.Emptiness.NOT_STATED),
                transcript,
                streams.unboundedState());
        return RecordedJob.ofDryRun(plans, facts, transcript, files().changes());
    }

    /** What stood in for the tables that the job filled, each as it was last. */
    public List<TableDefinition> tablesWritten() {
        return outputs.tables();
    }

    /** The innermost dry run that this thread may be working for. */
    static Optional<DryRun> current() {
        return of(DryRun.class, null).stream().reduce((outer, inner) -> inner);
    }

    boolean isCurrent() {
        return current().equals(Optional.of(this));
    }

    @Override
    protected void prepare(Undo hooks) {
        if (!spark.sharedState().activeStreamingQueries().isEmpty()) {
            throw new IllegalStateException(
                    "A dry run would make the session's running streaming queries skip their writes. Stop them first.");
        }
        SparkContext context = spark.sparkContext();
        // Spark creates the warehouse and the default database on first use, which must not fall into the run.
        spark.sessionState().catalog().externalCatalog();
        Jvm.prove("hold back queries", () -> new Rehearsal(spark).isStopped());
        hooks.add(Guards.install(new FileGuard(), true, spark));
        hooks.add(GuardedCatalogs.install(spark));
        if (holder != null) {
            hooks.add(HeldHandles.guard(holder));
            hooks.add(Inquiries.followErrors());
        }
        // The job may keep a session of its own on another context.
        SharedContext.running().forEach(other -> {
            hooks.add(listenTo(other));
            hooks.add(Guards.coverScheduler(other));
        });
        Guards.proveScheduler(context);
        hooks.add(GuardedBlocks.install(context));
        hooks.add(restore);
        restore.add(Guards.saveDeletionsOnExit());
        // Dry runs that overlap would put each other's settings back, so the last one does it for all.
        restore.add(Jvm.share(List.of(DryRun.class, context), undo -> {
            undo.add(SessionMemory.saveHadoopSettings(context));
            Option<String> checkpointFolder = context.getCheckpointDir();
            undo.add(() -> context.checkpointDir_$eq(checkpointFolder));
        }));
        restore.add(spark.sessionState().catalog()::invalidateAllCachedTables);
        restore.add(SessionMemory.save(spark)::restore);
        restore.add(catalog.cover(spark));
        if (SparkVersion.isAtLeast("4.0")) {
            restore.add(Patches.firstHintRule(spark, new AnalysisGuard()));
        }
        if (holder != null) {
            restore.add(Inquiries.followAnalyses(spark));
        }
        restore.add(Patches.laterSessions(spark, this::guardCatalogs, this::afterAnalysis));
        functions.register(spark);
        if (settings.microBatchBytes() > 0) {
            restore.add(Patches.streams(spark, streams));
        }
        cachedRdds = GuardedBlocks.save(context, SessionMemory.filledCaches(spark));
    }

    @Override
    protected void started(Execution execution) {
        super.started(execution);
        if (execution.isSkipped()) {
            return;
        } else if (over) {
            throw refuse("runs a query after it has returned");
        } else if (execution.session().sharedState() != spark.sharedState()) {
            throw refuse("runs a query on a session that shares no catalog with the one given");
        } else if (execution.isRoot() && execution.origin() == Origin.JOB && isInDoubt()) {
            throw fail("The dry run stopped because it cannot tell whether a query on the thread "
                    + Thread.currentThread().getName()
                    + " is the job's: the thread is older than the dry run, and tests that run in parallel may share this session."
                    + " Take the session as a parameter of a @SparkPlanTest, or do not run this test in parallel.");
        } else if (execution.isMicroBatch()) {
            throw refuse(STREAM);
        } else if (execution.origin() == Origin.MAINTENANCE) {
            throw refuse("changes a table through Delta's or Iceberg's own API");
        } else if (execution.origin() == Origin.BOOKKEEPING && !execution.isCommand()) {
            return;
        } else if (Call.ROWS_TO_USER_CODE.isRunning()) {
            throw refuse("hands rows to its own code, with foreach, foreachPartition, reduce or rdd");
        }
        cover(execution.session());
        if (execution.isRoot() && execution.isCommand() && holder != null) {
            inquiries.tables().beforeCommand(execution);
        }
        if (!Harmless.toRun(execution) || functions.isCreatedBy(execution)) {
            execution.skip();
            outputs.staleRead(execution).ifPresent(message -> {
                throw fail(message);
            });
            outputs.settle(execution);
            standIn(execution);
        } else {
            standIns.runAtToday(execution);
        }
    }

    private void guardCatalogs(SparkSession session) {
        if (isCurrent()) {
            restore.add(GuardedCatalogs.install(session));
        }
    }

    private void afterAnalysis(SparkSession session) {
        if (!over && isCurrent()) {
            cover(session);
            inquiries.errors().noteAnalysis();
        }
    }

    private void cover(SparkSession session) {
        if (session != spark && otherSessions.add(session)) {
            restore.add(SessionMemory.save(session)::restore);
            catalog.cover(session.sessionState().catalog());
            restore.add(GuardedCatalogs.install(session));
            restore.add(Inquiries.followAnalyses(session));
        }
    }

    private void standIn(Execution execution) {
        QueryExecution query = execution.query();
        SparkSession session = execution.session();
        if (Reflect.is(query.executedPlan(), "SetVariableExec")) {
            QueryExecution value = session.sessionState()
                    .executePlan(
                            TreeView.children(query.analyzed(), LogicalPlan.class)
                                    .get(0),
                            CommandExecutionMode.SKIP());
            standIns.substituteQuery(
                    execution, answer(session, value, PlanReader.read(value, Run.NEVER), plansSoFar()));
        } else if (!execution.isRoot() && !execution.isCommand()) {
            // CACHE TABLE counts the rows.
            standIns.substitute(
                    execution,
                    new QuerySample(session, execution.plans().get(0), Answers.optimizedForToday(query)).rows());
        } else if (execution.isCommand() || holder == null || Call.CHECKPOINT.isRunning()) {
            standIns.substitute(execution, List.of());
        } else {
            standIns.substitute(
                    execution, answer(session, query, execution.plans().get(0), plansSoFar()));
        }
    }

    private List<Object[]> answer(SparkSession session, QueryExecution query, Plan plan, int position) {
        try {
            return answers.to(session, query, plan, position);
        } catch (IllegalArgumentException e) {
            throw fail(String.valueOf(e.getMessage()));
        }
    }

    @Override
    protected void ended(Execution execution) {
        if (standIns.withdraw(execution)) {
            if (execution.isCommand() && holder != null) {
                execution
                        .plans()
                        .forEach(plan -> emptiness.put(
                                plan, EmptyConditions.of(execution.query().analyzed())));
            }
            outputs.pretend(execution);
        }
    }

    @Override
    protected void failed(Throwable error) {
        inquiries.errors().noteThrown(error);
    }

    @Override
    protected void afterJob() {
        inquiries.lookups().noteWhatWasCreated();
    }

    Inquiries inquiries() {
        return inquiries;
    }

    @Override
    protected ClassLoader classLoader() {
        return connectors;
    }

    AbsentConnectors connectors() {
        return connectors;
    }

    PretendedFiles files() {
        return outputs.files();
    }

    /** Whether the change that this thread is making to a file is only noted. Any other is refused. */
    boolean pretendsChange() {
        return !over
                && (JobCall.isCallingHadoop()
                        || JobCall.isTo(MAKES_CHECKPOINT_FOLDER)
                        || (settings.microBatchBytes() > 0 && Call.STREAM_START.isRunning()))
                && Origin.ofThisThread() != Origin.MAINTENANCE
                && isSurelyOwn();
    }

    boolean isAnswer(RDD<?> rdd) {
        return standIns.isAnswer(rdd);
    }

    /** Called before the scheduler gets a job, with the properties that its tasks will have. */
    boolean admitsSparkJob(Properties properties) {
        claimTasks(properties);
        long query = Long.parseLong(properties.getProperty(SQLExecution.EXECUTION_ID_KEY(), "-1"));
        return SQLExecution.getQueryExecution(query) == null
                ? Origin.ofThisThread() == Origin.BOOKKEEPING
                : !standIns.isSubstituted(query);
    }

    /** Whether the RDD was cached before the dry run. If so, it will be again afterwards. */
    boolean keepsBlocks(int rddId) {
        Runnable recache = cachedRdds.get(rddId);
        if (recache != null) {
            restore.add(recache);
        }
        return recache != null;
    }

    @Override
    protected void beforeCatalogChange() {
        // The overlay announces nothing, so this is another catalog. Spark logs and ignores all but fatal errors here.
        throw new LinkageError("The dry run stops here", refuse("changes the catalog of another session"));
    }

    /** The error to throw at the job. It also ends the dry run, whatever the job makes of it. */
    IllegalStateException refuse(String deed) {
        String elsewhere = isOnItsThread()
                ? ""
                : " It happened on the thread " + Thread.currentThread().getName()
                        + ", which is not known to work for another test.";
        String remedy = deed.equals(STREAM)
                ? " To plan one micro-batch of it, state a size with DryRunOptions.withMicroBatch."
                : " Leave that step out, or run the job on small real tables with Plans.capture.";
        return fail("The dry run stopped because the job " + deed + ", which a dry run cannot pretend to do."
                + elsewhere + remedy);
    }

    private IllegalStateException fail(String message) {
        IllegalStateException error = new IllegalStateException(Secrets.redact(message));
        refusal.compareAndSet(null, error);
        return error;
    }

    @Override
    protected void conclude(@Nullable Throwable failure) {
        over = true;
        restore.run();
        if (refusal.get() != null) {
            throw Objects.requireNonNull(refusal.get());
        } else if (failure != null) {
            outputs.explain(failure);
            answers.noteOn(failure);
        }
        super.conclude(failure);
    }
}
