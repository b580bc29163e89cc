package dev.planunit.internal.snapshot;

import dev.planunit.internal.analysis.Evidence;
import dev.planunit.internal.diff.Comparison;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.record.OutputFolder;
import dev.planunit.internal.record.RunRecords;
import dev.planunit.internal.record.SnapshotRecord;
import dev.planunit.internal.record.SnapshotRecord.Outcome;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.run.Settings.Update;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compares a plan with the current test's snapshot, updates that if asked to, and records what happened. */
public final class Snapshots {
    /** What fails a check. */
    public enum Mode {
        /** Any difference. */
        EXACT,
        /** A regression. */
        NO_WORSE
    }

    private final CurrentTest test;
    private final Path file;
    private final boolean numbered;
    private final String actual;

    private Snapshots(CurrentTest test, @Nullable String name, String actual) {
        this.test = test;
        this.actual = Secrets.redactOutput(actual);
        SnapshotFiles.Claimed claimed = SnapshotFiles.claim(test, name, actual);
        file = claimed.file();
        numbered = claimed.numbered();
    }

    /** Empty if the check passes. Misuse and a snapshot that cannot be read or written are ordinary exceptions. */
    public static Optional<SnapshotFailure> check(Plan plan, @Nullable String name, Mode mode) {
        // A plan that has stopped reading anything would otherwise pass as a great improvement. A new checkpoint is
        // worse by itself.
        Optional<String> blindSpot =
                mode == Mode.NO_WORSE && plan.nodes(Scan.class).isEmpty()
                        ? Evidence.blindSpot(plan, Exchange.class).filter(why -> !why.equals(Evidence.CHECKPOINT))
                        : Optional.empty();
        return new Snapshots(CurrentTest.get(), name, plan.outline()).check(mode, blindSpot, List.of(plan));
    }

    /** The same for an outline that is not one plan's, such as that of a whole job. */
    public static Optional<SnapshotFailure> checkOutline(String outline, @Nullable String name, Mode mode) {
        return checkOutline(outline, List.of(), name, mode);
    }

    /** The text of another test's snapshot, without checking or recording anything. */
    public static Optional<String> stored(CurrentTest test, String testName) {
        return SnapshotFiles.find(test, testName).map(TextFiles::read);
    }

    /** With the plans behind the outline, which can tell more about a failure. */
    public static Optional<SnapshotFailure> checkOutline(
            String outline, List<Plan> plans, @Nullable String name, Mode mode) {
        return new Snapshots(CurrentTest.get(), name, outline).check(mode, Optional.empty(), plans);
    }

    private Optional<SnapshotFailure> check(Mode mode, Optional<String> blindSpot, List<Plan> plans) {
        // A plan that reads nothing must not become the snapshot, even in an update.
        Update update = blindSpot.isPresent() ? Update.NONE : test.settings().update();
        Optional<String> blind = blindSpot.map(SnapshotMessages::blind);
        if (Files.notExists(file)) {
            Path copy = record(Outcome.MISSING, null);
            return update == Update.SNAPSHOTS || update == Update.NEW
                    ? write(null)
                    : failure(blind.orElseGet(() -> SnapshotMessages.missing(file, actual, copy)), "");
        }
        String text = null;
        Outline expected;
        try {
            text = TextFiles.read(file);
            expected = Outline.parse(Secrets.redactOutput(text), file.toString());
        } catch (RuntimeException e) {
            record(Outcome.DIFFERED, text);
            throw new IllegalStateException(SnapshotMessages.damaged(e), e);
        }
        Outline current = Outline.parse(actual);
        Comparison diff = Comparison.ofStored(expected, current, test.settings().costFactor());
        boolean isOfOldFormat = expected.version() < current.version();
        boolean matches = diff.changes().isEmpty() && !(update == Update.SNAPSHOTS && isOfOldFormat);
        Path copy = record(matches ? Outcome.MATCHED : Outcome.DIFFERED, text);
        if (!matches && (update == Update.SNAPSHOTS || (update == Update.COST && diff.isOutOfDate()))) {
            return replace(text, diff);
        } else if (blind.isPresent()) {
            return failure(blind.get(), text);
        }
        // Being no worse than the plan of other arguments would prove nothing.
        if (matches || (mode == Mode.NO_WORSE && diff.regressions().isEmpty() && !numbered)) {
            // The figures stay, so that small steps cannot add up unseen.
            String renewed = expected.withQueryOf(current, text);
            if ((update == Update.COST || update == Update.SNAPSHOTS) && !renewed.equals(text)) {
                TextFiles.write(file, renewed);
            }
            return Optional.empty();
        } else if (diff.isOutOfDate()) {
            return failure(SnapshotMessages.outOfDate(diff, file, copy), text);
        }
        String headline = SnapshotMessages.headline(diff)
                + SnapshotMessages.lostPartitions(diff, plans)
                + (numbered ? SnapshotMessages.numbered(test) : "");
        Path report = new OutputFolder(test.settings().outputDir()).page();
        return failure(SnapshotMessages.different(headline, diff, file, expected, current, copy, report), text);
    }

    private Optional<SnapshotFailure> replace(String former, Comparison diff) {
        Optional<SnapshotFailure> passed = write(former);
        if (diff.isOutOfDate()) {
            System.err.print(SnapshotMessages.renewed(file, diff));
        } else if (!diff.regressions().isEmpty()) {
            System.err.print(SnapshotMessages.accepted(file, diff));
        }
        return passed;
    }

    private Optional<SnapshotFailure> write(@Nullable String former) {
        TextFiles.write(file, actual);
        record(Outcome.WRITTEN, former);
        return Optional.empty();
    }

    private Optional<SnapshotFailure> failure(String message, String expected) {
        return Optional.of(new SnapshotFailure(Secrets.redactOutput(message), expected, actual, file));
    }

    private Path record(Outcome outcome, @Nullable String expected) {
        return RunRecords.ofRun(test.settings().outputDir())
                .snapshot(new SnapshotRecord(
                        test.className(),
                        test.testName(),
                        file,
                        outcome,
                        expected,
                        actual,
                        test.settings().costFactor()));
    }
}
