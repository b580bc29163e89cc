package dev.planunit.cli;

import dev.planunit.internal.analysis.Evidence;
import dev.planunit.internal.production.runs.RunComparison;
import dev.planunit.internal.report.PlanEntry;
import dev.planunit.internal.report.Report;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.run.Settings;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Input;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "diff", description = "Say what changed between two plans, runs or folders, and whether it is worse.")
final class DiffCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            index = "0",
            paramLabel = "BEFORE",
            description = "A snapshot, explain output, an event log, - for standard input, or a folder.")
    private String before = "";

    @Parameters(index = "1", paramLabel = "AFTER", description = "The same. Files in folders are paired by name.")
    private String after = "";

    @Option(names = "--allow-unpaired", description = "Do not fail on a plan that only one side has.")
    private boolean allowUnpaired;

    @Option(
            names = "--factor",
            paramLabel = "NUMBER",
            description = "Work that grows by this factor is worse. Default: 1.5.")
    private double costFactor = CurrentTest.currentSettings().costFactor();

    @Mixin
    private final Logs logReader = new Logs();

    @Mixin
    private final InitialOption initial = new InitialOption();

    @Mixin
    private final Output output = new Output();

    DiffCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Settings.requireFactor(costFactor);
        for (String side : List.of(before, after)) {
            if (!side.equals(Source.STANDARD_INPUT) && !Files.exists(Path.of(side))) {
                throw new IllegalArgumentException("Cannot read " + side + ": no such file or folder");
            }
        }
        if (before.equals(Source.STANDARD_INPUT) && after.equals(before)) {
            throw new IllegalArgumentException("Only one of the two plans can come from standard input");
        }
        boolean logs = !Logs.in(before, terminal).isEmpty();
        if (logs == Logs.in(after, terminal).isEmpty()) {
            throw new IllegalArgumentException("Cannot compare " + before + " with " + after + ": only "
                    + (logs ? before : after) + " is an event log");
        } else if (!logs && Source.isFolder(before) != Source.isFolder(after)) {
            throw new IllegalArgumentException(
                    "Cannot compare " + before + " with " + after + ": give two files or two folders");
        }
        Report report = Report.of(logs ? runs() : Source.isFolder(before) ? folders() : List.of(files()));
        int status = output.print(report, terminal);
        // An unpaired plan may be the only sign of a job that died, or of a query that got worse under a new name.
        boolean unpaired = !report.plans(PlanEntry.Status.NEW).isEmpty()
                || !report.plans(PlanEntry.Status.REMOVED).isEmpty();
        return status == Main.FINE && unpaired && !allowUnpaired ? Main.FOUND : status;
    }

    private List<PlanEntry> runs() {
        return RunComparison.of(
                logReader.withQueries(before, terminal),
                logReader.withQueries(after, terminal),
                initial.wanted,
                costFactor);
    }

    private PlanEntry files() {
        Source first = Source.read(before, terminal);
        Source second = Source.read(after, terminal);
        return compare(second.name(), first, second);
    }

    private List<PlanEntry> folders() {
        Map<String, Path> first = Source.filesIn(Path.of(before));
        Map<String, Path> second = Source.filesIn(Path.of(after));
        Namesakes.align(first, second);
        if (Collections.disjoint(first.keySet(), second.keySet())) {
            throw new IllegalArgumentException(
                    "Nothing to compare: no plan has the same name in " + before + " (such as "
                            + first.keySet().iterator().next() + ") and in " + after + " (such as "
                            + second.keySet().iterator().next() + ")");
        }
        Set<String> names = new TreeSet<>(first.keySet());
        names.addAll(second.keySet());
        Stream<PlanEntry> compared = names.parallelStream().map(name -> {
            try {
                return compare(name, read(first.get(name)), read(second.get(name)));
            } catch (IllegalArgumentException | UncheckedIOException e) {
                return PlanEntry.unreadable(name, e);
            }
        });
        return Stream.concat(
                        compared,
                        Stream.of(before, after).flatMap(side -> PlanEntry.incomplete(Path.of(side)).stream()))
                .toList();
    }

    private static @Nullable Source read(@Nullable Path file) {
        return file == null ? null : Source.read(file);
    }

    private PlanEntry compare(String name, @Nullable Source first, @Nullable Source second) {
        List<String> doubts = new ArrayList<>();
        String firstOutline = outline(first, doubts);
        String secondOutline = outline(second, doubts);
        PlanEntry entry;
        try {
            entry = PlanEntry.between(name, firstOutline, secondOutline, costFactor);
        } catch (IllegalArgumentException e) {
            // Parsing is most of the work, so only a damaged snapshot is parsed again, for an error that names it.
            Stream.of(first, second).filter(Objects::nonNull).forEach(source -> source.outline(initial.wanted));
            throw e;
        }
        return doubts.isEmpty() || first == null || second == null ? entry : entry.doubted(doubts.get(0));
    }

    /** Adds a doubt for what the text hides: if both texts hide a filter, their outlines are equal even if it changed. */
    private @Nullable String outline(@Nullable Source source, List<String> doubts) {
        if (source == null || source.isOutline()) {
            return source == null ? null : source.text();
        }
        Plan plan = source.plan(initial.wanted);
        for (Scan scan : plan.nodes(Scan.class)) {
            Stream.of(scan.partitionFilters(), scan.pushedFilters(), scan.readColumns())
                    .filter(fact -> !fact.isKnown())
                    .forEach(fact -> doubts.add(source.name() + " does not show all of the scan of "
                            + scan.table().name() + ", because " + fact.whyUnknown()));
        }
        // An RDD beside tables raises no doubt, since most PySpark plans have one and the outline shows it.
        if (plan.nodes(Scan.class).isEmpty()
                || plan.nodes(Node.class).stream()
                        .anyMatch(node -> !(node instanceof Input) && Evidence.mayHide(node, Scan.class))) {
            Evidence.blindSpot(plan, Scan.class)
                    .or(() -> Evidence.blindSpot(plan, Exchange.class))
                    .ifPresent(reason -> doubts.add(source.name() + " shows too little: " + reason));
        }
        return plan.outline();
    }
}
