package dev.planunit.assertion;

import dev.planunit.diff.Change;
import dev.planunit.diff.PlanDiff;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.analysis.cost.PlanCost;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.diff.LostPartitions;
import dev.planunit.internal.message.FailureMessage;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.snapshot.SnapshotFailure;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Plan;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.FileInfo;

/** Compares a plan with another one or with its snapshot. */
final class ComparisonChecks {
    private ComparisonChecks() {}

    static Optional<FailureMessage> isNoWorseThan(Plan plan, Plan other) {
        Expectation expected = new Expectation("the plan to be no worse than the other");
        PlanDiff diff = PlanDiff.between(other, plan);
        List<Change> regressions = diff.regressions();
        Optional<FailureMessage> blind =
                diff.verdict() == Verdict.WORSE ? Optional.empty() : expected.unlessBlindTo(Exchange.class, plan);
        if (blind.isPresent() || regressions.isEmpty()) {
            return blind;
        }
        Explanation found = Explanation.NONE;
        for (Change change : regressions) {
            found = found.found(change.sentence());
            for (String consequence : change.consequences()) {
                found = found.cost(consequence);
            }
            for (Change.Figure figure : change.figures()) {
                found = found.cost(figure.toString());
            }
        }
        if (diff.verdict() == Verdict.INCONCLUSIVE) {
            return expected.but("that cannot be told", found);
        }
        String cost = diff.costSummary().map(summary -> ": " + summary).orElse("");

        found = LostPartitions.reason(regressions, List.of(plan))
                .map(found::and)
                .orElse(found);
        found = howToNarrow(plan, diff).map(found::advice).orElse(found);
        return expected.but("it has " + Words.count(regressions.size(), "regression") + cost, found);
    }

    /** Below the factor, a costlier shape is worse only while its cost is a guess. */
    private static Optional<String> howToNarrow(Plan plan, PlanDiff diff) {
        double factor = diff.workFactor().orElse(0);
        if (factor < Thresholds.GUESSED_COST_FACTOR || factor >= CurrentTest.costFactor()) {
            return Optional.empty();
        }
        return PlanCost.of(plan)
                .total(Measure.WORK)
                .optional()
                .map(Amount::howToNarrow)
                .filter(advice -> !advice.isEmpty());
    }

    /** The error that makes an IDE offer its diff view, and to write the actual text to the file. */
    static AssertionFailedError withDiff(AssertionError plain, SnapshotFailure failure) {
        Object expected = Files.exists(failure.file())
                ? new SnapshotFile(failure.file(), failure.expected())
                : failure.expected();
        AssertionFailedError error = new AssertionFailedError(plain.getMessage(), expected, failure.actual());
        error.setStackTrace(plain.getStackTrace());
        return error;
    }

    /** Tools that do not know {@link FileInfo} show its {@code toString}, so that is the text. */
    private static final class SnapshotFile extends FileInfo {
        private static final long serialVersionUID = 1L;

        SnapshotFile(Path file, String text) {
            super(file.toAbsolutePath().toString(), text.getBytes(StandardCharsets.UTF_8));
        }

        @Override
        public String toString() {
            return getContentsAsString(StandardCharsets.UTF_8);
        }
    }
}
