package dev.planunit.cli;

import dev.planunit.internal.production.tables.DeclaredSize;
import dev.planunit.internal.production.tables.LoggedDeclaration;
import dev.planunit.internal.production.tables.Outgrowth;
import dev.planunit.internal.production.tables.SeenTable;
import dev.planunit.internal.read.log.EventLog;
import dev.planunit.internal.report.Markdown;
import dev.planunit.internal.report.ReportJson;
import dev.planunit.internal.report.TextSummary;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.run.Settings;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "tables", description = "Declare the tables that event logs show, or hold declarations against them.")
final class TablesCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "LOG", arity = "1..*", description = "Event logs, or folders of them.")
    private List<String> inputs = List.of();

    @Option(
            names = "--check",
            paramLabel = "FILE",
            description = "Fail if production has outgrown a declaration in this file.")
    private @Nullable Path declarations;

    @Option(
            names = "--factor",
            paramLabel = "NUMBER",
            description = "A table that has grown by this factor fails the check. Default: 1.5.")
    private double factor = CurrentTest.currentSettings().costFactor();

    @Mixin
    private final Logs logReader = new Logs();

    @Mixin
    private final Format.Choice choice = new Format.Choice();

    TablesCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Settings.requireFactor(factor);
        List<DeclaredSize> declared = declarations == null ? List.of() : DeclaredSize.in(declarations);
        List<String> gaps = new ArrayList<>();
        List<SeenTable> seen = SeenTable.in(inputs.stream().flatMap(this::logs).map(input -> {
            EventLog log = logReader.read(input, terminal);
            log.whyIncomplete().ifPresent(reason -> gaps.add(log.name() + " is incomplete: " + reason + "."));
            return log;
        }));
        if (seen.isEmpty()) {
            throw new IllegalArgumentException("No query in " + Words.list(inputs) + " reads a table");
        } else if (declarations != null) {
            return check(Outgrowth.of(seen, declared, factor), gaps);
        }
        String sql = LoggedDeclaration.of(seen, gaps);
        print(Map.of("sql", sql), sql);
        return Main.FINE;
    }

    /** What looks like no log is read as one all the same, for the error. */
    private Stream<String> logs(String input) {
        List<String> logs = Logs.in(input, terminal);
        return logs.isEmpty() ? Stream.of(input) : logs.stream();
    }

    private int check(List<Outgrowth> tables, List<String> gaps) {
        long outgrown = tables.stream()
                .filter(table -> table.status().equals(Outgrowth.OUTGROWN))
                .count();
        long checked = outgrown
                + tables.stream()
                        .filter(table -> table.status().equals(Outgrowth.FITS))
                        .count();
        if (checked == 0) {
            throw new IllegalArgumentException(
                    "Nothing to check: the logs show the size of no table in " + declarations + ". They read "
                            + Words.list(tables.stream().map(Outgrowth::table).toList()) + ".");
        }
        String headline = "Production has outgrown " + (outgrown == 0 ? "none" : Words.number(outgrown)) + " of "
                + Words.count(checked, "declaration") + ".";
        StringBuilder text = new StringBuilder(headline + "\n");
        gaps.forEach(gap -> text.append(gap).append('\n'));
        text.append('\n');
        for (Outgrowth table : tables) {
            text.append(String.format("  %-11s %s %s", table.status(), table.table(), table.message()))
                    .append('\n');
            table.broadcasts().forEach(broadcast -> text.append(broadcast.indent(16)));
        }
        print(Map.of("headline", headline, "incomplete", gaps, "tables", tables), text.toString());
        return outgrown > 0 ? Main.FOUND : Main.FINE;
    }

    private void print(Map<String, Object> json, String text) {
        String output =
                switch (choice.format) {
                    case JSON -> ReportJson.print(new TreeMap<>(json));
                    case MARKDOWN -> Markdown.block(text);
                    case TEXT -> TextSummary.printable(text);
                };
        terminal.out().print(Secrets.redactOutput(output));
    }
}
