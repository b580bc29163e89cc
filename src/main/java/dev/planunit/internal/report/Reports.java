package dev.planunit.internal.report;

import dev.planunit.internal.record.OutputFolder;
import dev.planunit.internal.record.RecordedRun;
import dev.planunit.internal.record.RunRecords;
import dev.planunit.internal.text.TextFiles;
import java.nio.file.Path;

/** Writes the page and the summary into an output folder. */
public final class Reports {
    private Reports() {}

    /**
     * Reports on the current test run, unless it has recorded nothing. Forks do this one at a time, and each
     * reads all records anew, so the last one to finish leaves the report of all.
     */
    public static void write(Path outputDir) {
        RunRecords.ofRun(outputDir).exclusively(() -> {
            RecordedRun run = RecordedRun.read(outputDir);
            if (!run.isEmpty()) {
                Report report = Report.of(run);
                write(report, new OutputFolder(outputDir));
                report.largestGrowth().ifPresent(System.err::print);
            }
        });
    }

    public static void write(Report report, OutputFolder layout) {
        TextFiles.write(layout.page(), HtmlPage.of(report));
        TextFiles.write(layout.summary(), MarkdownSummary.of(report));
    }
}
