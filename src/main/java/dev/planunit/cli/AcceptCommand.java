package dev.planunit.cli;

import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.record.Layout;
import dev.planunit.internal.record.RecordedRun;
import dev.planunit.internal.record.SnapshotRecord;
import dev.planunit.internal.record.UnusedFile;
import dev.planunit.internal.report.Markdown;
import dev.planunit.internal.report.PlanEntry;
import dev.planunit.internal.report.ReportJson;
import dev.planunit.internal.report.TextSummary;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.internal.why.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "accept", description = "Copy the plans of the last test run over their snapshots.")
final class AcceptCommand implements Callable<Integer> {
    private static final String KEPT = "kept";

    private final Terminal terminal;
    private final List<Action> actions = new ArrayList<>();
    private final List<Runnable> changes = new ArrayList<>();

    @Parameters(
            paramLabel = "FOLDER",
            arity = "0..1",
            description = "The run's output folder. Default: target/planunit.")
    private Path folder = ReportCommand.defaultFolder();

    @Option(
            names = "--test",
            paramLabel = "NAME",
            description = "Only these: Class or Class#method, with * for any text.")
    private List<String> tests = List.of();

    @Option(names = "--not-worse", description = "Keep each snapshot whose plan got worse.")
    private boolean notWorse;

    @Option(names = "--delete-unused", description = "Also delete the unused snapshots and baselines of the report.")
    private boolean deleteUnused;

    @Option(names = "--dry-run", description = "Say what would be done, and change nothing.")
    private boolean dryRun;

    @Mixin
    private final Format.Choice choice = new Format.Choice();

    /** The components are the fields of the JSON output. */
    private record Action(String action, String file, String reason) {}

    AcceptCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        RecordedRun run = ReportCommand.read(folder);
        if (run.snapshots().stream().anyMatch(check -> check.outcome() == SnapshotRecord.Outcome.RECORDED)) {
            throw new IllegalArgumentException(folder + " is a listener's folder, which has no snapshots."
                    + " To accept its plans, keep a copy of it and compare later runs with that.");
        }
        TestFilter filter = new TestFilter(tests);
        run.snapshots().stream().filter(filter::selects).forEach(this::consider);
        if (deleteUnused) {
            run.unused().stream().filter(filter::selects).forEach(this::delete);
        }
        filter.requireAllMatched();
        if (!dryRun) {
            changes.forEach(Runnable::run);
        }
        terminal.out().print(choice.format == Format.JSON ? ReportJson.print(Map.of("files", actions)) : text());
        return changes.size() < actions.size() ? Main.FOUND : Main.FINE;
    }

    private void consider(SnapshotRecord check) {
        if (check.isAccepted()) {
            return;
        }
        Outline.parse(check.actual(), "the recorded plan of " + check.name());
        PlanEntry plan = PlanEntry.of(check);
        PlanEntry.Status status = plan.status();
        if (status == PlanEntry.Status.UNREADABLE) {
            note(KEPT, check.file(), "unreadable; to replace it, delete it and run the test again");
        } else if (!check.isUntouched()) {
            note(KEPT, check.file(), "changed since the test ran; run it again");
        } else if (notWorse && plan.mayBeWorse()) {
            note(KEPT, check.file(), Names.of(status));
        } else {
            note(dryRun ? "would accept" : "accepted", check.file(), Names.of(status));
            changes.add(() -> TextFiles.write(check.file(), check.actual()));
        }
    }

    private void delete(UnusedFile unused) {
        note(dryRun ? "would delete" : "deleted", unused.file(), unused.reason());
        changes.add(() -> Layout.delete(unused.file()));
    }

    private void note(String action, Path file, String reason) {
        Path here = Path.of("").toAbsolutePath();
        actions.add(new Action(action, (file.startsWith(here) ? here.relativize(file) : file).toString(), reason));
    }

    private String text() {
        if (actions.isEmpty()) {
            return "Nothing to accept: the snapshots hold the plans of the last run.\n";
        }
        return actions.stream()
                .map(one -> choice.format == Format.MARKDOWN
                        ? "- " + one.action() + " " + Markdown.code(one.file()) + " (" + Markdown.text(one.reason())
                                + ")\n"
                        : TextSummary.printable(one.action() + " " + one.file() + " (" + one.reason() + ")\n"))
                .collect(Collectors.joining());
    }
}
