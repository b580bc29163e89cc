package dev.planunit.assertion;

import dev.planunit.internal.analysis.BroadcastThreshold;
import dev.planunit.internal.analysis.EmptySelections;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.analysis.cost.JobCosts;
import dev.planunit.internal.analysis.cost.PlanCost;
import dev.planunit.internal.analysis.cost.SharedCaches;
import dev.planunit.internal.analysis.cost.charge.CostSettings;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.size.DataSize;
import dev.planunit.internal.message.FailureMessage;
import dev.planunit.internal.message.FilterReasons;
import dev.planunit.internal.message.JoinReasons;
import dev.planunit.internal.message.Names;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.read.log.LoggedQuery;
import dev.planunit.internal.text.Numbers;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Input;
import dev.planunit.plan.Join;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Table;
import dev.planunit.plan.Volume;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;

/** Upper bounds on what is read, shuffled and broadcast. A size that Spark does not know, or that of no data, fails. */
final class BudgetChecks {

    private static final int PARTS_SHOWN = 3;

    private BudgetChecks() {}

    static Optional<FailureMessage> readsAtMostPartitions(Plan plan, Scan scan, long limit) {
        Expectation expected = ScanChecks.expect(scan, "to read at most " + Words.count(limit, "partition"));
        if (scan.table().partitionColumns().map(List::isEmpty).orElse(false)) {
            return expected.but("it has no partitions", FilterReasons.whyNotPruned(plan, scan));
        }
        return readsAtMost(
                expected,
                plan,
                scan,
                read(plan, scan, Metric.PARTITIONS_READ, Volume::partitions),
                limit,
                Words::number);
    }

    static Optional<FailureMessage> readsAtMostFiles(Plan plan, Scan scan, long limit) {
        Expectation expected = ScanChecks.expect(scan, "to read at most " + Words.count(limit, "file"));
        return readsAtMost(
                expected, plan, scan, read(plan, scan, Metric.FILES_READ, Volume::files), limit, Words::number);
    }

    static Optional<FailureMessage> readsAtMostBytes(Plan plan, Scan scan, long limit) {
        Expectation expected = ScanChecks.expect(scan, "to read at most " + Sizes.format(limit));
        return readsAtMost(
                expected, plan, scan, read(plan, scan, Metric.BYTES_READ, Volume::bytes), limit, Sizes::format);
    }

    static Optional<FailureMessage> broadcastsAtMost(Plan plan, long limit) {
        Expectation expected = new Expectation("no broadcast of more than " + Sizes.format(limit));
        return plan.nodes(Join.class).stream()
                .flatMap(join -> join.broadcastSide().stream()
                        .flatMap(side -> withSize(
                                expected,
                                plan,
                                join,
                                side,
                                bytes -> bytes <= limit
                                        ? Optional.empty()
                                        : expected.but(
                                                Names.side(plan, join, side) + " is estimated at "
                                                        + Sizes.format(bytes),
                                                JoinReasons.whyChosen(plan, join)))
                                .stream()))
                .findFirst()
                .or(() -> expected.unlessBlindTo(Exchange.class, plan));
    }

    /** The likely total of the plans, or the measured one after a run. A failure is about the plan with the largest part. */
    static Optional<String> totalAtMost(List<Plan> given, Measure measure, long limit) {
        boolean readsTables =
                given.stream().anyMatch(plan -> !plan.nodes(Scan.class).isEmpty());
        List<Plan> plans = given.stream()
                .filter(plan -> !readsTables || !isLocal(plan))
                .map(plan ->
                        plan.cost().isMeasured() ? plan.context().executed().orElse(plan) : plan)
                .toList();
        boolean reading = measure == Measure.BYTES_READ;
        Expectation expected = new Expectation("the " + (given.size() == 1 ? "plan" : "job") + " to "
                + (reading ? "read" : "shuffle") + " at most " + Sizes.format(limit));
        SharedCaches caches = new SharedCaches(plans);
        Amount total = Amount.ZERO;
        for (Plan plan : plans) {
            Fact<Amount> part = PlanCost.of(plan).total(measure);
            Optional<FailureMessage> unseen = holdData(expected, plan.nodes(Scan.class))
                    .or(() -> expected.given(
                            part,
                            known -> plans.size() == 1
                                    ? expected.unlessBlindTo(reading ? Scan.class : Exchange.class, plan)
                                    : Optional.empty()));
            if (unseen.isPresent()) {
                return unseen.map(failure -> failure.render(plan));
            }
            total = total.plus(caches.total(plan, PlanCost.of(plan), measure));
        }
        if (total.likely() <= (double) limit) {
            return holdsWithoutGuesses(expected, plans, caches, measure, limit);
        }
        Plan largest = Collections.max(
                plans,
                Comparator.comparingDouble(
                        plan -> PlanCost.of(plan).knownPart(measure).likely()));
        PlanCost cost = PlanCost.of(largest);
        ToDoubleFunction<Node> part = node -> cost.of(node).value().get(measure).likely();
        List<Node> heaviest = largest.nodes(Node.class).stream()
                .filter(node -> part.applyAsDouble(node) > 0)
                .sorted(Comparator.comparingDouble(part).reversed())
                .limit(PARTS_SHOWN)
                .toList();
        Explanation parts = Expectation.explaining(
                heaviest,
                node -> Explanation.NONE.cost(
                        measure.format(part.applyAsDouble(node)) + " in " + largest.describe(node)));
        return expected.but(
                        "it " + (reading ? "reads " : "shuffles ") + (cost.isMeasured() ? "" : "about ")
                                + measure.format(total.likely()),
                        parts.note(total.atLeast() > (double) limit ? "" : total.howToNarrow()))
                .map(failure -> failure.render(largest));
    }

    /** Fails if the budget holds only because a guess says that a filter or a join drops rows. */
    private static Optional<String> holdsWithoutGuesses(
            Expectation expected, List<Plan> plans, SharedCaches caches, Measure measure, long limit) {
        Map<Plan, Double> withoutGuesses = JobCosts.withoutGuesses(plans, caches, measure);
        ToDoubleFunction<Plan> most = plan -> withoutGuesses.getOrDefault(plan, 0.0);
        ToDoubleFunction<Plan> likely =
                plan -> caches.total(plan, PlanCost.of(plan), measure).likely();
        double total = plans.stream().mapToDouble(most).sum();
        if (total <= (double) limit) {
            return Optional.empty();
        }
        Plan guessing = plans.stream()
                .filter(plan -> !PlanCost.of(plan).guesses().isEmpty())
                .max(Comparator.comparingDouble(plan -> most.applyAsDouble(plan) - likely.applyAsDouble(plan)))
                .orElseThrow();
        Explanation guesses = PlanCost.of(guessing).guesses().stream()
                .sorted(Comparator.comparingDouble(guess -> guess.share().likely()))
                .limit(PARTS_SHOWN)
                .map(guess -> explain(guessing, guess))
                .reduce(Explanation.NONE, Explanation::and);

        String outcome = "it may " + (measure == Measure.BYTES_READ ? "read " : "shuffle ") + measure.format(total)
                + ", and only a guess says "
                + measure.format(plans.stream().mapToDouble(likely).sum());
        return expected.but(outcome, guesses).map(failure -> failure.render(guessing));
    }

    private static Explanation explain(Plan plan, PlanCost.Guess guess) {
        return Explanation.because("no declaration tells how many rows are kept by " + plan.describe(guess.node()))
                .advice(guess.share()
                        .narrowedBy()
                        .map(statistic -> "declare " + statistic)
                        .orElse("raise the budget, since no statistic covers this condition"))
                .marking(guess.node());
    }

    /** A job's side query over a few rows from its code, such as one that writes a status line. */
    private static boolean isLocal(Plan plan) {
        return QueryFacts.of(plan).tables().map(List::isEmpty).orElse(false)
                && !plan.nodes(Input.class).isEmpty()
                && plan.nodes(Scan.class).isEmpty()
                && plan.nodes(Input.class).stream().allMatch(DataSize.of(plan)::hasFewRows);
    }

    static Optional<FailureMessage> staysBroadcastIfGrownBy(Plan plan, Join join, double factor) {
        Expectation expected = JoinChecks.expect(
                plan, join, "to stay a broadcast join if its build side grows " + Numbers.times(factor));
        if (join.broadcastSide().isEmpty()) {
            return expected.but("it uses " + join.strategy() + " already", JoinReasons.whyChosen(plan, join));
        }
        Join.Side side = join.broadcastSide().get();
        boolean forced = join.nullAware() || (join.operand(side).hint().isPresent() && !join.ignoresHintOn(side));
        Optional<Hazard> refusal = PlanCost.of(plan).brokenBroadcastLimit(join, side, factor);
        if (refusal.isPresent()) {
            return expected.but(
                    "Spark would refuse to broadcast " + Names.side(plan, join, side),
                    Explanation.because(refusal.get().description())
                            .advice("select fewer columns of " + Names.side(plan, join, side) + " before the join")
                            .marking(join));
        }
        BroadcastThreshold threshold = forced
                ? new BroadcastThreshold("Spark's limit for any broadcast", Fact.of((long)
                        CostSettings.of(QueryFacts.of(plan)).largestBroadcast()))
                : BroadcastThreshold.of(plan, join, side);
        return withSize(
                expected,
                plan,
                join,
                side,
                bytes -> expected.given(threshold.bytes(), join, limit -> {
                    long grown = (long) (bytes * factor);
                    String name = Names.side(plan, join, side);

                    return grown <= limit
                            ? Optional.empty()
                            : expected.but(
                                    name + " would be " + Sizes.format(grown) + ", over " + threshold.setting() + " ("
                                            + Sizes.format(limit) + ")",
                                    Explanation.because(JoinReasons.estimateAgainstThreshold(plan, join, side))
                                            .advice("select fewer columns of " + name + " before the join"
                                                    + (forced ? "" : ", or wrap it in broadcast(...)"))
                                            .marking(join));
                }));
    }

    /** Fails if one of the scans has nothing to read, so that any budget would hold. */
    static Optional<FailureMessage> holdData(Expectation expected, List<Scan> scans) {
        return scans.stream()
                .flatMap(scan -> holdsData(expected, scan).stream())
                .findFirst();
    }

    private static Optional<FailureMessage> holdsData(Expectation expected, Scan scan) {
        Table table = scan.table();
        if (!table.sizeDeclared()) {
            return EmptySelections.isEmpty(table.volume())
                    ? expected.but(
                            table.name() + " has neither data nor a declared size",
                            Explanation.NONE
                                    .advice("declare its production size with Tables")
                                    .marking(scan))
                    : Optional.empty();
        }
        return expected.unlessEmptySelection(EmptySelections.of(scan), scan);
    }

    /** What the run measured, which includes dynamic pruning, or else what the plan selects, which is never less. */
    private static Fact<Long> read(Plan plan, Scan scan, Metric metric, Function<Volume, Long> planned) {
        if (LoggedQuery.of(plan).isPresent()) {
            Fact<Plan> run = plan.context().executed();
            return run.isKnown() ? mostRead(run.value(), scan.table(), metric) : Fact.unknown(run.whyUnknown());
        }
        Fact<Long> selected = scan.selected().map(planned);
        // Spark counts a scan's files before it prunes the buckets.
        return scan.metric(metric).isKnown()
                ? scan.metric(metric)
                        .map(read -> scan.table().buckets().isPresent() ? Math.min(read, selected.orElse(read)) : read)
                : selected;
    }

    /** A log does not show what its first plan selects, and AQE may since have merged or dropped a table's scans. */
    private static Fact<Long> mostRead(Plan run, Table table, Metric metric) {
        Fact<Long> most = Fact.unknown("AQE dropped the scan from the plan that ran");
        for (Scan scan : run.nodes(Scan.class)) {
            if (scan.table().identity().equals(table.identity())) {
                Fact<Long> read = scan.metric(metric);
                if (!read.isKnown()) {
                    return read;
                }
                most = Fact.of(Math.max(read.value(), most.orElse(0L)));
            }
        }
        return most;
    }

    private static Optional<FailureMessage> readsAtMost(
            Expectation expected, Plan plan, Scan scan, Fact<Long> amount, long limit, LongFunction<String> format) {
        return expected.given(amount, scan, read -> {
            if (read > limit) {
                return expected.but("it reads " + format.apply(read), whySoMuch(plan, scan));
            }
            // A budget of zero says that the filters are meant to select nothing.
            return limit == 0 && scan.table().sizeDeclared() ? Optional.empty() : holdsData(expected, scan);
        });
    }

    private static Explanation whySoMuch(Plan plan, Scan scan) {
        if (!scan.prunes().orElse(false)) {
            return FilterReasons.whyNotPruned(plan, scan);
        }
        boolean dynamic = !scan.dynamicPruning().orElse(List.of()).isEmpty()
                && plan.context().stage() != PlanContext.Stage.EXECUTED;
        return Explanation.because(scan.selected().isKnown() ? "its partition filters leave " + Names.volume(scan) : "")
                .advice("narrow the partition filter")
                .note(dynamic ? "dynamic pruning counts only afterExecution()" : "")
                .marking(scan);
    }

    private static Optional<FailureMessage> withSize(
            Expectation expected,
            Plan plan,
            Join join,
            Join.Side side,
            Function<Long, Optional<FailureMessage>> check) {
        // Spark's estimate counts unless it is far too low, as with stale statistics or above an explode.
        long declared = DataSize.of(plan).storedBytes(join.child(side));
        return expected.given(
                        JoinReasons.bytes(join, side)
                                .map(bytes -> declared / Thresholds.UNDERESTIMATE_FACTOR > bytes ? declared : bytes),
                        join,
                        check)
                .or(() -> holdData(expected, plan.nodesFeeding(join.child(side), Scan.class)));
    }
}
