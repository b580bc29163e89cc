package dev.planunit.cli;

import dev.planunit.internal.report.HtmlPage;
import dev.planunit.internal.report.MarkdownSummary;
import dev.planunit.internal.report.PlanEntry;
import dev.planunit.internal.report.Report;
import dev.planunit.internal.report.ReportJson;
import dev.planunit.internal.report.TextSummary;
import dev.planunit.internal.text.TextFiles;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands whose result is a report. */
final class Output {
    @Mixin
    private final Format.Choice choice = new Format.Choice();

    @Option(names = "--html", paramLabel = "FILE", description = "Also write the report as a web page.")
    private @Nullable Path page;

    /** Prints the report and returns the exit status that it calls for. */
    int print(Report report, Terminal terminal) {
        if (page != null) {
            TextFiles.write(page, HtmlPage.of(report));
        }
        terminal.out()
                .print(
                        switch (choice.format) {
                            case TEXT -> TextSummary.of(report, terminal.colour());
                            case MARKDOWN -> MarkdownSummary.of(report);
                            case JSON -> ReportJson.of(report);
                        });
        if (report.plans(PlanEntry.Status.UNREADABLE).stream().anyMatch(plan -> !plan.accepted())) {
            return Main.UNUSABLE;
        }
        if (report.fails()) {
            return Main.FOUND;
        }
        return report.rulesSawNothing() ? Main.UNUSABLE : Main.FINE;
    }
}
