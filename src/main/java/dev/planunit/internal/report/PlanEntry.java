package dev.planunit.internal.report;

import dev.planunit.diff.Change;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.diff.Comparison;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.record.ApplicationRecords;
import dev.planunit.internal.record.SnapshotRecord;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of one plan.
 *
 * @param accepted whether the snapshot already holds the plan as it is after
 * @param problem why the plan could not be judged; otherwise empty
 * @param cost how the cost of the whole plan changed
 * @param before where there is one worth drawing
 */
public record PlanEntry(
        String name,
        Status status,
        boolean accepted,
        String problem,
        List<Change> changes,
        CostChange cost,
        @Nullable Outline before,
        @Nullable Outline after) {
    /** In the order of the report. */
    public enum Status {
        WORSE,
        /** Stands for the plans that a listener's recording lacks. */
        INCOMPLETE,
        /** No change is for the worse, but the plans show too little for that to mean anything. */
        INCONCLUSIVE,
        UNREADABLE,
        NEUTRAL,
        BETTER,
        NEW,
        REMOVED,
        RECORDED,
        UNCHANGED
    }

    public PlanEntry {
        name = Secrets.redactOutput(name);
        problem = Secrets.redactOutput(problem);
    }

    public static PlanEntry of(SnapshotRecord check) {
        String name = check.name();
        try {
            return switch (check.outcome()) {
                case MATCHED -> unchanged(name, parse(check.actual(), "after"));
                case RECORDED -> alone(name, Status.RECORDED, null, parse(check.actual(), "after"));
                case MISSING, WRITTEN, DIFFERED ->
                    check.outcome() == SnapshotRecord.Outcome.DIFFERED && check.expected() == null
                            ? bare(name, Status.UNREADABLE, "Cannot read " + check.file() + " as UTF-8 text")
                            : between(name, check.expected(), check.actual(), check.costFactor())
                                    .accepted(check.isAccepted());
            };
        } catch (IllegalArgumentException e) {
            return unreadable(name, e).accepted(check.isAccepted());
        }
    }

    /**
     * Compares two outlines, of which one may be missing.
     *
     * @throws IllegalArgumentException if one cannot be read
     */
    public static PlanEntry between(String name, @Nullable String earlier, @Nullable String later, double costFactor) {
        Outline before = earlier == null ? null : parse(earlier, "before");
        Outline after = later == null
                ? null
                : earlier != null && Outline.differAtMostInQuery(earlier, later) ? before : parse(later, "after");
        if (before == null || after == null) {
            return alone(name, before == null ? Status.NEW : Status.REMOVED, before, after);
        }
        Comparison diff = Comparison.ofStored(before, after, costFactor);
        if (diff.changes().isEmpty()) {
            return unchanged(name, after);
        }
        Status status =
                switch (diff.verdict()) {
                    case WORSE -> Status.WORSE;
                    case INCONCLUSIVE -> Status.INCONCLUSIVE;
                    case BETTER -> Status.BETTER;
                    case NEUTRAL -> Status.NEUTRAL;
                };
        return new PlanEntry(name, status, false, "", diff.changes(), CostChange.of(diff), before, after);
    }

    /** A file from an earlier release may hold what this one redacts. */
    private static Outline parse(String text, String side) {
        return Outline.parse(Secrets.redactOutput(text), "the outline " + side);
    }

    /** An entry for each incomplete recording in the folder. */
    public static List<PlanEntry> incomplete(Path folder) {
        return ApplicationRecords.incomplete(folder).entrySet().stream()
                .map(gap -> bare(TextFiles.shown(folder) + ": " + gap.getKey(), Status.INCOMPLETE, gap.getValue()))
                .toList();
    }

    public static PlanEntry incomplete(String recording, String reason) {
        return bare(recording, Status.INCOMPLETE, reason);
    }

    public static PlanEntry inconclusive(String name, String reason) {
        return bare(name, Status.INCONCLUSIVE, reason);
    }

    /** This entry with changes in front that its plans do not show. If one of them is worse, so is the entry. */
    public PlanEntry explainedBy(List<Change> circumstances, String earlier, String later) {
        List<Change> all = new ArrayList<>(circumstances);
        all.addAll(changes);
        Status judged = status == Status.UNCHANGED ? Status.NEUTRAL : status;
        if (circumstances.stream().anyMatch(change -> change.verdict() == Verdict.WORSE)) {
            judged = Status.WORSE;
        }
        return new PlanEntry(
                name, judged, accepted, problem, all, cost, parse(earlier, "before"), parse(later, "after"));
    }

    public static PlanEntry unreadable(String name, RuntimeException cause) {
        return bare(name, Status.UNREADABLE, Secrets.redact(String.valueOf(cause.getMessage())));
    }

    /** Whether it is worse, or could be without the comparison showing it. */
    public boolean mayBeWorse() {
        return status == Status.WORSE
                || status == Status.INCOMPLETE
                || status == Status.INCONCLUSIVE
                || status == Status.UNREADABLE;
    }

    /** This entry, for plans that hide a fact in which a regression could lie. */
    public PlanEntry doubted(String reason) {
        return new PlanEntry(
                name, mayBeWorse() ? status : Status.INCONCLUSIVE, accepted, reason, changes, cost, before, after);
    }

    private PlanEntry accepted(boolean isAccepted) {
        return new PlanEntry(name, status, isAccepted, problem, changes, cost, before, after);
    }

    private static PlanEntry alone(String name, Status status, @Nullable Outline before, @Nullable Outline after) {
        return new PlanEntry(name, status, false, "", List.of(), CostChange.NONE, before, after);
    }

    private static PlanEntry bare(String name, Status status, String problem) {
        return new PlanEntry(name, status, false, problem, List.of(), CostChange.NONE, null, null);
    }

    private static PlanEntry unchanged(String name, Outline outline) {
        return new PlanEntry(name, Status.UNCHANGED, false, "", List.of(), CostChange.NONE, null, outline);
    }
}
