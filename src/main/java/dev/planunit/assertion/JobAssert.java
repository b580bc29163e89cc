package dev.planunit.assertion;

import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.baseline.RuleCheck;
import dev.planunit.internal.job.JobOutline;
import dev.planunit.internal.job.RecordedJob;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.model.node.CommandNode;
import dev.planunit.internal.plan.PhysicalPlan;
import dev.planunit.internal.read.log.LoggedQuery;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.snapshot.Snapshots;
import dev.planunit.internal.text.Varargs;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext;
import dev.planunit.rule.Rule;
import dev.planunit.rule.RuleSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Assertions on the plans of a job, from {@code Plans.capture} or {@code Plans.dryRun}. All fail if there are none. */
public class JobAssert extends CheckingAssert<JobAssert, List<Plan>> {
    /** Where a soft assertion goes on after it found no plan to go to. */
    static final Plan NO_PLAN = new PhysicalPlan(
            new CommandNode(Operator.named("Nothing").build()),
            QueryFacts.unknown(PlanContext.Stage.STATIC, "the job has no such plan"));

    public JobAssert(List<Plan> plans) {
        super(plans, JobAssert.class);
    }

    /**
     * The job has so many actions and writes together. A forgotten {@code count()} or {@code show()} adds one.
     *
     * <pre>{@code assertThatJob(plans).hasPlanCount(3);}</pre>
     */
    public JobAssert hasPlanCount(int count) {
        Arguments.count(count);
        requireWholeLog();
        return failIf(Optional.of("Expected " + Words.count(count, "plan") + ", but " + contents())
                .filter(message -> actual.size() != count));
    }

    /**
     * The job writes to each of these tables or paths, and to no other.
     *
     * <pre>{@code assertThatJob(plans).writesOnlyTo("daily", "s3a://lake/audit");}</pre>
     */
    public JobAssert writesOnlyTo(String target, String... more) {
        List<String> wanted = Arguments.tables(target, more);
        requireWholeLog();
        wanted.forEach(name -> failIf(WriteChecks.hasWrite(actual, name)));
        actual.forEach(plan -> verify(plan, WriteChecks.writesOnlyTo(plan, wanted)));
        return myself;
    }

    /** The same with a list. */
    public JobAssert writesOnlyTo(List<String> targets) {
        return writesOnlyTo(Varargs.at(0, targets), Varargs.from(1, targets, String[]::new));
    }

    /**
     * The job writes to this table or path.
     *
     * <pre>{@code assertThatJob(plans).hasWrite("daily");}</pre>
     */
    public JobAssert hasWrite(String target) {
        Arguments.table(target);
        requirePlans();
        return failIf(WriteChecks.hasWrite(actual, target));
    }

    /**
     * Goes to the write to a table or path. If there are several, what follows must hold for each.
     *
     * <pre>{@code assertThatJob(plans).write("daily").isPartitionedBy("event_date");}</pre>
     */
    public final WriteAssert write(String target) {
        hasWrite(target);
        return navigate(WriteAssert.of(actual, target));
    }

    /**
     * Goes to a plan by its position, counted from 0.
     *
     * <pre>{@code assertThatJob(plans).plan(0).hasNoShuffle();}</pre>
     */
    public final PlanAssert plan(int index) {
        hasPlanAt(index);
        return navigate(new PlanAssert(index < actual.size() ? actual.get(index) : NO_PLAN));
    }

    /** The check behind {@link #plan}. */
    protected JobAssert hasPlanAt(int index) {
        Arguments.count(index);
        requirePlans();
        return failIf(Optional.of("Expected a plan at index " + index + ", but " + contents())
                .filter(message -> index >= actual.size()));
    }

    /**
     * The job reads at most this much in all: the needed columns after pruning, as its {@linkplain Plan#cost() cost} has them.
     *
     * <pre>{@code assertThatJob(plans).readsAtMost("20 GB");}</pre>
     */
    public JobAssert readsAtMost(String size) {
        requireWholeLog();
        return failIf(BudgetChecks.totalAtMost(actual, Measure.BYTES_READ, Arguments.size(size)));
    }

    /**
     * The job shuffles at most this much in all, compressed as the Spark UI shows it.
     *
     * <pre>{@code assertThatJob(plans).shufflesAtMost("5 GB");}</pre>
     */
    public JobAssert shufflesAtMost(String size) {
        requireWholeLog();
        return failIf(BudgetChecks.totalAtMost(actual, Measure.BYTES_SHUFFLED, Arguments.size(size)));
    }

    /**
     * No plan breaks one of the rules, apart from waived violations and those in the baseline.
     *
     * <pre>{@code assertThatJob(plans).compliesWith(PlanRules.recommended());}</pre>
     */
    public JobAssert compliesWith(RuleSet rules) {
        Arguments.present(rules, "rules");
        requireWholeLog();
        return failIf(RuleCheck.run(CurrentTest.get(), actual, rules));
    }

    /**
     * The same for one rule.
     *
     * <pre>{@code assertThatJob(plans).compliesWith(PlanRules.rule("write-sort-dropped"));}</pre>
     */
    public JobAssert compliesWith(Rule rule) {
        return compliesWith(RuleSet.of(Arguments.present(rule, "rule")));
    }

    /**
     * The plans together equal the test's snapshot, whatever the order in which they ran.
     *
     * <pre>{@code assertThatJob(plans).matchesSnapshot();}</pre>
     */
    public JobAssert matchesSnapshot() {
        return snapshot(null, Snapshots.Mode.EXACT);
    }

    /**
     * The same, for a test with several snapshots.
     *
     * <pre>{@code assertThatJob(plans).matchesSnapshot("backfill");}</pre>
     */
    public JobAssert matchesSnapshot(String name) {
        return snapshot(Words.requireText(name, "snapshot name"), Snapshots.Mode.EXACT);
    }

    /**
     * The plans together have no regression against the test's snapshot. Neutral and better changes pass.
     *
     * <pre>{@code assertThatJob(plans).isNoWorseThanSnapshot();}</pre>
     */
    public JobAssert isNoWorseThanSnapshot() {
        return snapshot(null, Snapshots.Mode.NO_WORSE);
    }

    /**
     * The same, for a test with several snapshots.
     *
     * <pre>{@code assertThatJob(plans).isNoWorseThanSnapshot("backfill");}</pre>
     */
    public JobAssert isNoWorseThanSnapshot(String name) {
        return snapshot(Words.requireText(name, "snapshot name"), Snapshots.Mode.NO_WORSE);
    }

    private JobAssert snapshot(@Nullable String name, Snapshots.Mode mode) {
        requireWholeLog();
        return failIfChanged(Snapshots.checkOutline(JobOutline.of(actual), actual, name, mode));
    }

    private void requireWholeLog() {
        requirePlans();
        List<LoggedQuery> logged =
                actual.stream().flatMap(plan -> LoggedQuery.of(plan).stream()).toList();
        failIf(logged.stream()
                .flatMap(query -> query.whyLogIsIncomplete().stream())
                .findFirst()
                .map(reason -> "its event log is incomplete: " + reason)
                .or(() -> failedQueries(logged))
                .map(reason -> "Expected to check the whole job, but " + reason
                        + ". Check the plans that it has with plan(index)."));
    }

    private static Optional<String> failedQueries(List<LoggedQuery> logged) {
        List<String> failed = logged.stream()
                .filter(query -> query.failure().isPresent())
                .map(query -> "query " + query.id() + " (" + query.name() + ")")
                .toList();
        return failed.isEmpty() ? Optional.empty() : Optional.of(Words.list(failed) + " failed");
    }

    private void requirePlans() {
        failIf(RecordedJob.factsOf(actual).stream()
                .flatMap(facts -> facts.missedWork().stream())
                .findFirst());
        failIf(Optional.of(
                        "Expected the job to run an action or a write, but it ran none, so there is nothing to check."
                                + " A Dataset that is only built has no plan here: give it to assertThatPlan.")
                .filter(message -> actual.isEmpty()));
    }

    private String contents() {
        return "the job has " + actual.size() + ": "
                + Words.list(actual.stream().map(JobOutline::name).toList()) + ".";
    }
}
