package dev.planunit.internal.read.log;

import dev.planunit.internal.analysis.PlanAnalysis;
import dev.planunit.internal.job.ExecutionPlans;
import dev.planunit.internal.job.JobOutline;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.model.TableFacts;
import dev.planunit.internal.model.node.WriteNode;
import dev.planunit.internal.plan.PhysicalPlan;
import dev.planunit.internal.read.log.event.LoggedExecution;
import dev.planunit.internal.read.log.event.MetricValues;
import dev.planunit.internal.read.log.event.Purpose;
import dev.planunit.internal.text.Secrets;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Table;
import dev.planunit.plan.TableName;
import dev.planunit.plan.UnknownOperator;
import dev.planunit.plan.Write;
import java.lang.ref.SoftReference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One action or write of a logged job. Its plans are read when they are asked for, and dropped if memory runs short. */
public final class LoggedQuery {
    private final LoggedExecution own;
    private final List<LoggedExecution> parts;
    private final MetricValues values;
    private final Optional<String> whyIncomplete;
    private final boolean masked;
    private SoftReference<@Nullable Plan> plan = new SoftReference<>(null);

    /** {@code parts} are the executions that do the work of a write, if it does not do that itself. */
    LoggedQuery(
            LoggedExecution own,
            List<LoggedExecution> parts,
            MetricValues values,
            Optional<String> whyIncomplete,
            boolean masked) {
        this.own = own;
        this.parts = parts;
        this.values = values;
        this.whyIncomplete = whyIncomplete;
        this.masked = masked;
    }

    /** Whether its plans hide their text constants. */
    public boolean isMasked() {
        return masked;
    }

    /** Gives the query whose {@link #plan()} this is; empty for a plan that comes from no log. */
    public static Optional<LoggedQuery> of(Plan plan) {
        return PlanAnalysis.of(plan).answer(LoggedQuery.class, other -> Optional.<LoggedQuery>empty());
    }

    /** Why its log lacks a part of the job, if it does. */
    public Optional<String> whyLogIsIncomplete() {
        return whyIncomplete;
    }

    /** The number that it has in the Spark UI. */
    public long id() {
        return own.id;
    }

    /** {@code write-daily} or {@code query-customers-orders}. */
    public String name() {
        return Secrets.redactOutput(JobOutline.name(plan()));
    }

    /** {@code query 4: write-daily, save at Job.scala:40}. */
    public String title() {
        return "query " + own.id + ": " + name() + (own.callSite.isEmpty() ? "" : ", " + own.callSite);
    }

    /** Whether it is a write that other executions carry out. */
    public boolean isDelegated() {
        return !parts.isEmpty();
    }

    /** Gives {@code failed} or {@code did not finish}, unless the query succeeded. */
    public Optional<String> failure() {
        return switch (own.outcome) {
            case FAILED -> Optional.of("failed");
            case UNFINISHED -> Optional.of("did not finish");
            case SUCCEEDED -> Optional.empty();
        };
    }

    /** Why a part of its plan could not be read, if so. */
    public Optional<String> whyUnreadable() {
        return latest().nodes(UnknownOperator.class).stream()
                .flatMap(node -> Operator.of(node).truncation().stream())
                .findFirst();
    }

    public String callSite() {
        return own.callSite;
    }

    public LoggedExecution.Outcome outcome() {
        return own.outcome;
    }

    /** The time that its tasks ran, in all their attempts. */
    public long taskMillis() {
        return own.taskMillis
                + parts.stream().mapToLong(part -> part.taskMillis).sum();
    }

    /** The attempts at a task that failed, or that computed a partition a second time. */
    public long retriedTasks() {
        return own.retriedTasks
                + parts.stream().mapToLong(part -> part.retriedTasks).sum();
    }

    public Map<String, String> settings() {
        return own.settings;
    }

    /** As a capture gives it: the plan that Spark started from, with the final one in its context. */
    public synchronized Plan plan() {
        Plan known = plan.get();
        if (known == null) {
            known = whole(false);
            PlanAnalysis.of(known).answer(LoggedQuery.class, same -> Optional.of(this));
            plan = new SoftReference<>(known);
        }
        return known;
    }

    /** The last plan with its metrics, also of a query that did not run to its end. */
    public Plan latest() {
        Plan first = own.outcome == LoggedExecution.Outcome.SUCCEEDED ? plan() : whole(true);
        return first.context().executed().orElse(first);
    }

    private Plan whole(boolean evenIfUnfinished) {
        boolean ended = evenIfUnfinished || own.outcome == LoggedExecution.Outcome.SUCCEEDED;
        Plan command = planOf(own, ended);
        if (parts.isEmpty() && own.purpose != Purpose.DELEGATED_WRITE) {
            return command;
        }
        List<Plan> inner = parts.stream().map(part -> planOf(part, ended)).toList();
        return ExecutionPlans.ofDelegatedWrite(
                inner.isEmpty() ? command : informed(command, inner.get(inner.size() - 1)), inner);
    }

    /** A command that creates a table prints its name, and the insert that it runs prints its format and partitioning. */
    private static Plan informed(Plan command, Plan part) {
        if (!(command.root() instanceof Write outer)
                || !(part.root() instanceof Write inner)
                || outer.table().partitionColumns().isKnown()) {
            return command;
        }
        Table files = inner.table();
        TableName name = outer.table().identity().key().isEmpty()
                ? files.identity()
                : outer.table().identity();
        Table table = new TableFacts(
                name,
                outer.table().format().equals("table")
                        ? files.format()
                        : outer.table().format(),
                files.columns(),
                files.partitionColumns(),
                files.buckets(),
                files.volume(),
                false);
        return new PhysicalPlan(
                new WriteNode(Operator.of(outer), table, outer.mode(), List.of(), outer.complete()),
                QueryFacts.of(command));
    }

    private Plan planOf(LoggedExecution execution, boolean ended) {
        Fact<Plan> notRun = Fact.unknown("the query did not run to its end");
        Fact<Plan> executed = ended ? Fact.lazy(() -> Fact.of(executed(execution))) : notRun;
        Plan first = EventPlan.first(execution, values, masked)
                .toPlan(execution.settings, Fact.unknown("this is the plan that the query started from"), executed);
        return ExecutionPlans.withExecuted(
                execution.takesOneRow ? ExecutionPlans.limitedToOneRow(first) : first, executed);
    }

    private Plan executed(LoggedExecution execution) {
        return toPlan(EventPlan.last(execution, values, masked), execution);
    }

    private Plan toPlan(EventPlan last, LoggedExecution execution) {
        return last.toPlan(
                execution.settings,
                Fact.lazy(() -> Fact.of(planOf(execution, true))),
                Fact.lazy(() -> Fact.of(executed(execution))));
    }

    /** Visits the last plan of each execution that did a part of its work, with what the log prints of it. */
    public void forEachPart(BiConsumer<Plan, EventPlan> visitor) {
        for (LoggedExecution execution : parts.isEmpty() ? List.of(own) : parts) {
            EventPlan last = EventPlan.last(execution, values, masked);
            visitor.accept(toPlan(last, execution), last);
        }
    }
}
