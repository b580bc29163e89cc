package dev.planunit.internal.spark.job;

import dev.planunit.internal.job.ExecutionPlans;
import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.spark.compat.QueryView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.internal.spark.hooks.Call;
import dev.planunit.internal.spark.hooks.Origin;
import dev.planunit.internal.spark.read.PlanReader;
import dev.planunit.internal.spark.read.Run;
import dev.planunit.internal.spark.read.query.Checkpoints;
import dev.planunit.internal.spark.table.ddl.LoadedTables;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.execution.QueryExecution;
import org.jspecify.annotations.Nullable;

/** One SQL execution of a watched job: an action or a command, with the executions that it runs in turn. */
public final class Execution {
    private final long id;
    private final QueryExecution query;
    private final @Nullable Execution parent;
    private final List<Watch> watches;
    private final Origin origin = Origin.ofThisThread();

    private final List<Execution> nested = new CopyOnWriteArrayList<>();

    private final Undo atEnd = new Undo();
    private volatile @Nullable Plan plan;
    private volatile @Nullable Throwable unreadable;
    private volatile @Nullable Thread runningOn = Thread.currentThread();
    private volatile boolean isCommand = true;
    private volatile boolean skipped;
    private volatile boolean succeeded;

    Execution(long id, QueryExecution query, @Nullable Execution parent, List<Watch> watches) {
        this.id = id;
        this.query = query;
        this.parent = parent;
        this.watches = watches;
    }

    static SparkSession sessionOf(QueryExecution query) {
        return QueryView.SESSION.of(query);
    }

    void start() {
        if (parent != null) {
            parent.nested.add(this);
        }
        try {
            // A statement with several INSERTs is a union of commands.
            isCommand = Operators.of(query.commandExecuted()).stream().anyMatch(Command.class::isInstance);
            // Now, while tables and settings are as the query found them.
            plan = isOfInterest() ? read() : null;
        } catch (Exception | LinkageError | StackOverflowError | AssertionError e) {
            // It is PlanUnit's failure, not the job's.
            unreadable = e;
        }
        for (int i = watches.size() - 1; i >= 0; i--) {
            watches.get(i).started(this);
        }
    }

    private Plan read() {
        boolean isOfApplication = watches.stream().allMatch(ApplicationWatch.class::isInstance);
        Plan read = PlanReader.read(query, isOfApplication ? Run.IN_PRODUCTION : Run.NEVER);
        // Before Spark 4, isEmpty() takes one row from a plan that does not show it.
        boolean takesOneRow =
                !SparkVersion.isAtLeast("4.0") && origin == Origin.JOB && !isCommand && Call.IS_EMPTY.isRunning();
        if (takesOneRow) {
            return ExecutionPlans.limitedToOneRow(read);
        }
        return origin == Origin.JOB && !isCommand && Call.COLLECT.isRunning() ? ExecutionPlans.collected(read) : read;
    }

    /** If this is the query of a checkpoint, lets the job's later queries know it. */
    void followCheckpoint(Undo jobsEnd) {
        Plan own = plan;
        if (own != null && !isCommand && Call.CHECKPOINT.isRunning()) {
            atEnd.add(Checkpoints.fillBy(own, session().sparkContext(), jobsEnd));
        }
    }

    void end(boolean success) {
        atEnd.run();
        succeeded = success;
        runningOn = null;
        watches.forEach(watch -> watch.ended(this));
    }

    private boolean isOfInterest() {
        return isCommand
                || switch (origin) {
                    case BOOKKEEPING -> false;
                    case MAINTENANCE -> Operators.readsData(query.analyzed()) || Call.DELTA_WRITE.isRunning();
                    case JOB ->
                        !Operators.leaves(query.commandExecuted()).stream()
                                .allMatch(leaf -> Reflect.is(leaf, "CommandResult"));
                };
    }

    /** One plan for a write or an action. A command that only wraps others gives theirs. */
    public List<Plan> plans() {
        if (unreadable instanceof LoadedTables.MissingSize missing) {
            throw missing;
        } else if (unreadable != null) {
            throw new IllegalStateException("PlanUnit could not read a plan of the job", unreadable);
        }
        Plan own = plan;
        if (own != null && isCommand && isWrite(own)) {
            return List.of(skipped ? own : writeAsItRan(own));
        }
        List<Plan> plans = new ArrayList<>();
        if (own != null && !isCommand) {
            plans.add(skipped ? own : ExecutionPlans.withExecuted(own, executed()));
        }
        innerSteps().forEach(inner -> plans.addAll(inner.plans()));
        return plans;
    }

    /** As many as {@link #plans} gives, without putting them together. */
    int planCount() {
        Plan own = plan;
        if (own != null && isCommand && isWrite(own)) {
            return 1;
        }
        return (own != null && !isCommand ? 1 : 0)
                + innerSteps().mapToInt(Execution::planCount).sum();
    }

    /** Delta's OPTIMIZE and the like are no queries of the job; the writes in a foreachBatch are. */
    private Stream<Execution> innerSteps() {
        return nested.stream().filter(inner -> inner.origin == Origin.JOB || inner.isCommand);
    }

    private static boolean isWrite(Plan plan) {
        return !plan.nodes(Write.class).isEmpty();
    }

    private Plan writeAsItRan(Plan own) {
        if (writesByItself()) {
            return ExecutionPlans.withExecuted(own, executed());
        }
        List<Plan> parts = new ArrayList<>();
        collectParts(parts);
        return ExecutionPlans.ofDelegatedWrite(own, parts);
    }

    private void collectParts(List<Plan> parts) {
        for (Execution inner : nested) {
            Plan part = inner.plan;
            if (part != null
                    && (inner.isCommand
                            ? isWrite(part) && inner.writesByItself()
                            : inner.origin == Origin.MAINTENANCE)) {
                parts.add(ExecutionPlans.withExecuted(part, inner.executed()));
            } else {
                inner.collectParts(parts);
            }
        }
    }

    /** False for a command that holds a logical plan and has it run by another execution. */
    private boolean writesByItself() {
        Object physical = query.executedPlan();
        return !Reflect.is(physical, "ExecutedCommandExec") && !Reflect.is(physical, "LeafV2CommandExec");
    }

    private Fact<Plan> executed() {
        return succeeded
                ? Fact.lazy(() -> PlanReader.read(query, Run.ALREADY).context().executed())
                : Fact.unknown("the query did not run to its end");
    }

    /** Notes that it has been kept from running. */
    public void skip() {
        skipped = true;
    }

    public boolean isSkipped() {
        return skipped;
    }

    public long id() {
        return id;
    }

    public QueryExecution query() {
        return query;
    }

    public SparkSession session() {
        return sessionOf(query);
    }

    public Origin origin() {
        return origin;
    }

    public boolean isCommand() {
        return isCommand;
    }

    public boolean isMicroBatch() {
        return Reflect.is(query, "IncrementalExecution");
    }

    /** Whether no other execution runs it. */
    public boolean isRoot() {
        return parent == null;
    }

    /** The execution, itself or one within it, that is running on this thread; itself if there is none. */
    Execution innermostOnThisThread() {
        for (Execution inner : nested) {
            if (inner.runningOn == Thread.currentThread()) {
                return inner.innermostOnThisThread();
            }
        }
        return this;
    }

    List<Watch> watches() {
        return watches;
    }
}
