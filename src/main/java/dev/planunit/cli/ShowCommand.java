package dev.planunit.cli;

import dev.planunit.internal.job.JobOutline;
import dev.planunit.internal.message.PlanTree;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.fromplan.Outliner;
import dev.planunit.internal.read.log.EventLog;
import dev.planunit.internal.read.log.LoggedQuery;
import dev.planunit.internal.report.Markdown;
import dev.planunit.internal.report.ReportJson;
import dev.planunit.internal.report.TextSummary;
import dev.planunit.internal.report.Workload;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Plan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "show", description = "Say what a plan reads, shuffles and joins, and draw it.")
final class ShowCommand implements Callable<Integer> {
    private static final int LINES_OF_AN_ANSWER = 6;
    private static final int ANSWER_WIDTH = 200;
    private static final int LABEL_WIDTH = 10;

    private final Terminal terminal;

    @Parameters(
            paramLabel = "INPUT",
            description = "Explain output, event logs, snapshots or folders. Default or -: standard input.")
    private List<String> inputs = List.of(Source.STANDARD_INPUT);

    @Option(names = "--outline", description = "Print the plan as a snapshot would hold it.")
    private boolean outline;

    @Option(
            names = "--query",
            paramLabel = "NUMBER",
            description = "Of an event log, this query. Default: that with the most work.")
    private @Nullable Long queryId;

    @Mixin
    private final Logs logReader = new Logs();

    @Mixin
    private final InitialOption initial = new InitialOption();

    @Mixin
    private final Format.Choice choice = new Format.Choice();

    /** The components are the fields of the JSON output. */
    private record Shown(
            String name,
            Map<String, List<String>> answers,
            String tree,
            @Nullable RunSummary run) {}

    ShowCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        List<Shown> plans = inputs.stream().flatMap(this::show).toList();
        terminal.out()
                .print(
                        switch (choice.format) {
                            case JSON -> ReportJson.print(Map.of("plans", plans));
                            case MARKDOWN ->
                                plans.stream()
                                        .map(plan -> "### " + Markdown.code(plan.name()) + "\n\n"
                                                + Markdown.block(text(plan)))
                                        .collect(Collectors.joining("\n"));
                            case TEXT ->
                                plans.stream()
                                        .map(plan -> (plans.size() > 1
                                                        ? TextSummary.printable("# " + plan.name() + "\n")
                                                        : "")
                                                + text(plan))
                                        .collect(Collectors.joining("\n"));
                        });
        return Main.FINE;
    }

    private Stream<Shown> show(String input) {
        List<String> logs = Logs.in(input, terminal);
        if (logs.isEmpty() && queryId != null) {
            throw new IllegalArgumentException("--query needs an event log, and " + input + " is none");
        }
        return logs.isEmpty()
                ? Source.expand(input).stream().map(file -> show(Source.read(file, terminal)))
                : logs.stream()
                        .map(log -> show(
                                logs.size() == 1
                                        ? logReader.withQueries(log, terminal)
                                        : logReader.read(log, terminal)));
    }

    private Shown show(EventLog log) {
        Function<LoggedQuery, Plan> plan = initial.wanted ? LoggedQuery::plan : LoggedQuery::latest;
        if (outline && queryId == null) {
            return new Shown(
                    log.name(),
                    Map.of(),
                    Secrets.redactOutput(
                            JobOutline.of(log.queries().stream().map(plan).toList())),
                    null);
        } else if (log.isEmpty()) {
            return new Shown(log.name(), Map.of(), "no query of Spark SQL\n", null);
        }
        RunSummary run = queryId == null ? RunSummary.of(log) : null;
        long id = run == null
                ? Objects.requireNonNull(queryId)
                : run.queries().get(0).id();
        LoggedQuery query = log.queries().stream()
                .filter(one -> one.id() == id)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(log.name() + " has no query " + id + ". It has "
                        + Words.list(log.queries().stream().map(LoggedQuery::id).toList()) + "."));
        Plan shown = plan.apply(query);
        if (outline) {
            return new Shown(log.name(), Map.of(), Secrets.redactOutput(shown.outline()), null);
        }
        Map<String, List<String>> answers =
                new LinkedHashMap<>(Map.of("query", List.of(query.title().replaceFirst("query ", ""))));
        answers.putAll(Workload.of(Outliner.of(shown)));
        answers.putAll(PlanSummary.answer(shown));
        return new Shown(log.name(), answers, Secrets.redactOutput(PlanTree.whole(shown)), run);
    }

    private Shown show(Source source) {
        if (outline || source.isOutline()) {
            String text = Secrets.redactOutput(source.outline(initial.wanted));
            return new Shown(source.name(), outline ? Map.of() : Workload.of(Outline.parse(text)), text, null);
        }
        Plan plan = source.plan(initial.wanted);
        return new Shown(source.name(), PlanSummary.answer(plan), Secrets.redactOutput(PlanTree.whole(plan)), null);
    }

    private static String text(Shown plan) {
        StringBuilder text =
                new StringBuilder(plan.run() == null ? "" : plan.run().text() + "\n");
        plan.answers().forEach((question, lines) -> {
            List<String> shown = Words.shortened(lines, LINES_OF_AN_ANSWER - 1);
            for (int i = 0; i < shown.size(); i++) {
                text.append(labelled(i == 0 ? question : "", shown.get(i)));
            }
        });
        return TextSummary.printable((text.isEmpty() ? "" : text + "\n") + plan.tree());
    }

    private static String labelled(String label, String line) {
        return label + " ".repeat(LABEL_WIDTH - label.length()) + Words.abbreviate(line, ANSWER_WIDTH) + "\n";
    }
}
