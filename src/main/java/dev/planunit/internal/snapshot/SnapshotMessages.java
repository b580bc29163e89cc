package dev.planunit.internal.snapshot;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.planunit.internal.diff.Comparison;
import dev.planunit.internal.diff.LostPartitions;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Plan;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text of a snapshot failure: what changed in words, then in lines, then what to do. */
final class SnapshotMessages {
    private static final int CONTEXT_LINES = 3;
    private static final int MOST_LINES = 150;

    private SnapshotMessages() {}

    static String missing(Path file, String actual, Path copy) {
        return "The plan has no snapshot yet.\n\n"
                + block(actual.lines().toList())
                + files(file, copy)
                + "If this is the plan you want, run with -Dplanunit.update=new and commit the snapshot.";
    }

    static String headline(Comparison diff) {
        String cost = diff.costSummary().map(summary -> ": " + summary + ".").orElse(".");
        return switch (diff.verdict()) {
            case WORSE -> "The plan is worse than its snapshot" + cost;
            case INCONCLUSIVE -> "The plan differs from its snapshot, and may be worse.";
            case BETTER, NEUTRAL -> "The plan differs from its snapshot" + cost;
        };
    }

    static String lostPartitions(Comparison diff, List<Plan> plans) {
        return LostPartitions.reason(diff.regressions(), plans)
                .map(reason -> "\nA join shuffles because " + reason.text(Explanation.Label.WHY) + ".")
                .orElse("");
    }

    static String different(
            String headline, Comparison diff, Path file, Outline expected, Outline actual, Path copy, Path report) {
        List<String> before = forReaders(expected);
        List<String> lines = UnifiedDiffUtils.generateUnifiedDiff(
                "snapshot", "actual", before, DiffUtils.diff(before, forReaders(actual)), CONTEXT_LINES);
        return headline + "\n\n"
                + block(diff.toString().lines().toList())
                + block(lines)
                + files(file, copy, "report   " + TextFiles.shown(report))
                + "If the change is intended, run with -Dplanunit.update and commit the snapshot.";
    }

    private static List<String> forReaders(Outline outline) {
        return outline.withoutLastLine().lines().toList();
    }

    static String outOfDate(Comparison diff, Path file, Path copy) {
        return "The snapshot is out of date.\n\n"
                + block(diff.toString().lines().toList())
                + files(file, copy)
                + "Run with -Dplanunit.update=cost and commit the snapshot.";
    }

    static String numbered(CurrentTest test) {
        return "\nThe snapshot is named by the position of the test's arguments. It may be that of other arguments, so it must match exactly.\n"
                + (test.testName().equals(test.numberedName())
                        ? "To name it after them, add an argument that tells them apart, such as a string."
                        : "An update names it after them.");
    }

    static String renewed(Path file, Comparison diff) {
        String cost = diff.costSummary().map(summary -> ": " + summary).orElse("");
        return "PlanUnit: renewed the figures of " + file + cost + "\n"
                + diff.changes().get(0).consequences().stream()
                        .map(line -> line.indent(2))
                        .collect(Collectors.joining());
    }

    static String accepted(Path file, Comparison diff) {
        return "PlanUnit: -Dplanunit.update accepted a worse plan in " + file + "\n"
                + block(diff.regressions().stream()
                        .flatMap(change -> change.toString().lines())
                        .toList());
    }

    static String blind(String reason) {
        return "The plan cannot be compared with its snapshot: " + reason + ".\n"
                + "Give the query a table to read. If this plan is intended, pin it with matchesSnapshot().";
    }

    static String damaged(RuntimeException cause) {
        return cause.getMessage() + ".\nThe snapshot was left as it is. To replace it, delete it and run with"
                + " -Dplanunit.update=new.";
    }

    private static String files(Path file, Path copy, String... more) {
        return block(Stream.concat(Stream.of("snapshot " + file, "actual   " + TextFiles.shown(copy)), Stream.of(more))
                .toList());
    }

    private static String block(List<String> lines) {
        String shown = String.join("\n", lines.subList(0, Math.min(lines.size(), MOST_LINES)));
        String rest = lines.size() > MOST_LINES ? "\n... " + Words.count(lines.size() - MOST_LINES, "more line") : "";
        return (shown + rest).indent(2) + "\n";
    }
}
