package dev.planunit.internal.production.runs;

import dev.planunit.diff.Change;
import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.read.log.EventLog;
import dev.planunit.internal.read.log.LoggedQuery;
import dev.planunit.internal.read.log.event.LoggedSettings;
import dev.planunit.internal.report.PlanEntry;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Compares two runs query by query, and says whether the plan, the data or a setting changed. */
public final class RunComparison {

    private final EventLog before;
    private final EventLog after;
    private final double factor;

    private RunComparison(EventLog before, EventLog after, double factor) {
        this.before = before;
        this.after = after;
        this.factor = factor;
    }

    /** With {@code initial}, it judges the plans that AQE started from. */
    public static List<PlanEntry> of(EventLog before, EventLog after, boolean initial, double factor) {
        List<RunQuery> earlier = before.queries().stream()
                .map(query -> RunQuery.of(query, initial))
                .toList();
        List<RunQuery> later = after.queries().stream()
                .map(query -> RunQuery.of(query, initial))
                .toList();
        RunPairs pairs = new RunPairs(earlier, later);
        if (pairs.removed().size() == earlier.size()) {
            throw new IllegalArgumentException("Nothing to compare: no query of " + before.name()
                    + " has the tables or the call site of one in " + after.name());
        }
        RunComparison comparison = new RunComparison(before, after, factor);
        List<PlanEntry> entries = new ArrayList<>();
        for (RunQuery query : later) {
            entries.add(pairs.counterpart(query)
                    .map(counterpart -> comparison.compare(counterpart, query))
                    .orElseGet(() -> comparison.added(query)));
        }
        pairs.removed()
                .forEach(query -> entries.add(PlanEntry.between(query.query().title(), query.outline(), null, factor)));
        entries.addAll(gaps(before));
        entries.addAll(gaps(after));
        return entries;
    }

    /** An entry that stands for the queries that the log lacks, if it does. */
    public static List<PlanEntry> gaps(EventLog log) {
        return log.whyIncomplete().map(reason -> PlanEntry.incomplete(log.name(), reason)).stream()
                .toList();
    }

    private PlanEntry compare(RunQuery first, RunQuery second) {
        PlanEntry entry = PlanEntry.between(second.query().title(), first.outline(), second.outline(), factor);
        List<Change> notes = new ArrayList<>();
        List<String> wider = widerScans(first, second);
        if (!wider.isEmpty() && workGrew(first, second)) {
            notes.add(new Circumstance(
                    Verdict.WORSE,
                    ChangeKind.DATA_VOLUME,
                    "it reads more partitions",
                    Secrets.redactOutput(Words.list(wider))));
        } else {
            note(notes, ChangeKind.DATA_VOLUME, "the data changed", data(first, second));
        }
        note(notes, ChangeKind.OTHER, "a setting changed", settings(first.query(), second.query()));
        note(notes, ChangeKind.OTHER, "the tasks ran differently", tasks(first, second));
        if (!notes.isEmpty() || !entry.changes().isEmpty()) {
            notes.add(0, new Circumstance(Verdict.NEUTRAL, ChangeKind.OTHER, plan(first, second), ""));
            entry = entry.explainedBy(notes, first.outline(), second.outline());
        }
        return doubt(second, after)
                .or(() -> doubt(first, before))
                .map(entry::doubted)
                .orElse(entry);
    }

    private PlanEntry added(RunQuery query) {
        PlanEntry entry = PlanEntry.between(query.query().title(), null, query.outline(), factor);
        return doubt(query, after).map(entry::doubted).orElse(entry);
    }

    private static Optional<String> doubt(RunQuery query, EventLog log) {
        return query.doubt().map(reason -> "In " + log.name() + ", " + reason);
    }

    private static void note(List<Change> notes, ChangeKind kind, String cause, List<String> details) {
        if (!details.isEmpty()) {
            notes.add(new Circumstance(Verdict.NEUTRAL, kind, cause, Secrets.redactOutput(Words.list(details))));
        }
    }

    private static String plan(RunQuery first, RunQuery second) {
        if (!first.shape().equals(second.shape())) {
            return "the plan changed";
        }
        return Outline.parse(first.outline())
                        .shape()
                        .equals(Outline.parse(second.outline()).shape())
                ? "the plan is the same"
                : "the plan started the same, and AQE changed it";
    }

    private List<String> widerScans(RunQuery first, RunQuery second) {
        List<String> scans = new ArrayList<>();
        second.read().forEach((table, now) -> {
            RunQuery.Taken then = first.read().get(table);
            if (then != null && then.partitions() > 0 && now.partitions() >= factor * then.partitions()) {
                scans.add(table + " " + Words.number(then.partitions()) + " -> " + Words.number(now.partitions()) + " ("
                        + Sizes.format(then.bytes()) + " -> " + Sizes.format(now.bytes()) + ")");
            }
        });
        return scans;
    }

    /** Where a log hides a part of the work, the size of the files stands for it. */
    private boolean workGrew(RunQuery first, RunQuery second) {
        if (first.work().isEmpty() || second.work().isEmpty()) {
            return grew(first.bytesRead(), second.bytesRead());
        }
        return grew(first.work().get(), second.work().get());
    }

    private boolean grew(long then, long now) {
        return now >= factor * then && now - then >= Thresholds.NOTABLE_BYTES;
    }

    private List<String> data(RunQuery first, RunQuery second) {
        List<String> changes = new ArrayList<>();
        second.read().forEach((table, now) -> {
            // A filter on other columns reads another part of the same data.
            RunQuery.Taken then =
                    Objects.equals(first.filters().get(table), second.filters().get(table))
                            ? first.read().get(table)
                            : null;
            if (then != null && differ(then.bytes(), now.bytes())) {
                changes.add(table + " " + Sizes.format(then.bytes()) + " -> " + Sizes.format(now.bytes()));
            } else if (then != null && now.bytes() == 0 && differ(then.rows(), now.rows())) {
                changes.add(table + " " + Words.number(then.rows()) + " -> " + Words.count(now.rows(), "row"));
            }
        });

        return changes;
    }

    private List<String> settings(LoggedQuery first, LoggedQuery second) {
        List<String> changes = new ArrayList<>();
        if (!before.sparkVersion().equals(after.sparkVersion())) {
            changes.add("Spark " + before.sparkVersion() + " -> " + after.sparkVersion());
        }
        Set<String> keys = new TreeSet<>(first.settings().keySet());
        keys.addAll(second.settings().keySet());
        for (String key : keys) {
            if (!Objects.equals(first.settings().get(key), second.settings().get(key))) {
                changes.add(key + " " + shown(first, key) + " -> " + shown(second, key));
            }
        }
        return changes;
    }

    private static String shown(LoggedQuery query, String key) {
        String value = query.settings().get(key);
        return value == null ? "unset" : LoggedSettings.shown(key, value);
    }

    private List<String> tasks(RunQuery first, RunQuery second) {
        List<String> changes = new ArrayList<>();
        long then = first.query().taskMillis();
        long now = second.query().taskMillis();
        if (differ(then, now) && Math.abs(now - then) >= Thresholds.NOTABLE_TASK_MILLIS) {
            changes.add("task time " + QueryFigures.duration(then) + " -> " + QueryFigures.duration(now));
        }
        long retriedThen = first.query().retriedTasks();
        long retriedNow = second.query().retriedTasks();
        if (differ(retriedThen, retriedNow)) {
            changes.add("failed or repeated tasks " + Words.number(retriedThen) + " -> " + Words.number(retriedNow));
        }
        if (differ(first.spilled(), second.spilled())) {
            changes.add("spill " + Sizes.format(first.spilled()) + " -> " + Sizes.format(second.spilled()));
        }
        return changes;
    }

    private boolean differ(long one, long other) {
        return one != other && Math.max(one, other) >= factor * Math.min(one, other);
    }
}
