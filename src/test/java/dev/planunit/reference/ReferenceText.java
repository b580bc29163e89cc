package dev.planunit.reference;

import dev.planunit.diff.Change;
import dev.planunit.diff.PlanDiff;
import dev.planunit.plan.Cost;
import dev.planunit.plan.JobPlans;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.rule.PlanRules;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The text of one part of the reference. It asks through the public API alone, so it runs on any jar. */
final class ReferenceText {
    private final StringBuilder lines = new StringBuilder();

    /** Starts an entry and runs its steps. An error is behaviour too, so its message goes into the entry. */
    void entry(String title, Runnable steps) {
        add("\n#### " + title);
        try {
            steps.run();
        } catch (Exception | AssertionError e) {
            add(e);
        }
    }

    void add(Object line) {
        lines.append(line).append('\n');
    }

    void query(String title, Supplier<Plan> plan) {
        entry(title, () -> plan(plan.get()));
    }

    void plan(Plan plan) {
        add(plan.outline());
        Cost cost = plan.cost();
        add(cost);
        add(Stream.of(
                        cost.bytesRead(),
                        cost.rowsShuffled(),
                        cost.bytesShuffled(),
                        cost.bytesBroadcast(),
                        cost.work(),
                        cost.largestTaskBytes(),
                        cost.filesWritten())
                .map(figure -> figure.orElse(-1L))
                .toList());
        for (Node node : plan.nodes(Node.class)) {
            add(plan.describe(node) + ": " + cost.rowsOf(node).orElse(-1L) + " rows, share "
                    + cost.shareOf(node).orElse(-1.0));
        }
        plan.nodes(Scan.class)
                .forEach(
                        scan -> add(scan.selected().optional() + scan.selected().whyUnknown()));
        PlanRules.all().evaluate(plan).forEach(finding -> add(finding + "\n" + finding.details()));
    }

    void edit(Plan before, Plan after) {
        plan(before);
        plan(after);
        diffs(before, after);
    }

    void diffs(Plan before, Plan after) {
        diff(PlanDiff.between(before, after));
        diff(PlanDiff.between(after, before));
    }

    void diff(PlanDiff diff) {
        add(List.of(diff.verdict(), diff.workFactor(), diff.workAtStake(), diff.costSummary()));
        add(diff);
        for (Change change : diff.changes()) {
            add(List.of(change.kind(), change.beforeLines(), change.afterLines(), change.workAtStake()));
        }
    }

    void job(JobPlans job) {
        add(List.of(job.madeUpAnswers(), job.fileChanges(), job.whyIncomplete()));
        job.forEach(this::plan);
    }

    /** Leaves out what is no behaviour: random folders, the packages of exceptions, ids of expressions and today's date. */
    @Override
    public String toString() {
        return lines.toString()
                .replaceAll("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}", "<id>")
                .replaceAll("planunit/spark/[^/\\s]+", "planunit/spark/<folder>")
                .replaceAll("dev\\.planunit\\.internal[a-z.]*", "")
                .replaceAll("#\\d+", "#<id>")
                .replace(LocalDate.now(ZoneId.systemDefault()).toString(), "<the machine's date>");
    }
}
