package dev.planunit.internal.report;

import static dev.planunit.testing.SampleRun.GOOD;
import static dev.planunit.testing.SampleRun.OTHER_COLUMN;
import static dev.planunit.testing.SampleRun.UNPRUNED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.record.RecordedRun;
import dev.planunit.internal.record.RecordedViolation;
import dev.planunit.testing.SampleRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("browser")
class PageTest {
    @TempDir
    Path folder;

    @Test
    void showsRegressionsFirstWithBothPlansAndTheChangeMarked() throws IOException {
        List<String> said = Chromium.run(mixedRun(), folder, """
                say(texts('h1'));
                say(texts('h2'));
                await open(all('summary')[0]);
                const [before, after] = all('.node.changed.worse').map(node => node.getBoundingClientRect());
                say(before.top === after.top && before.right < after.left);
                say(texts('details:first-child .fact.differs'));
                say(all('details:first-child .node').length);
                say(performance.getEntriesByType('resource').length);
                """);

        assertThat(said)
                .containsExactly(
                        "2 of 4 plans got worse; 1 new rule violation in 1 check",
                        "Regressions | New rule violations | Regressions by cause | Other changes by cause"
                                + " | Other changes | Unused files | Unchanged",
                        "true",
                        "partition filters: event_date >= ? | partition filters: none",
                        "8",
                        "0");
    }

    @Test
    void leadsWithTheFactorAndTheVolumes() throws IOException {
        String outline = """
                planunit outline 3
                Scan orders parquet
                | partition filters: day >= ?
                figures: w%1$dn1r%1$d; estimator 1; today now; query %1$x
                """;
        SampleRun run = new SampleRun(folder)
                .checked("monthly", outline.formatted(4L << 30), outline.formatted(16L << 30))
                .checked("yearly", outline.formatted(4L << 30), outline.formatted(200L << 30));

        assertThat(
                        Chromium.run(
                                page(run),
                                folder,
                                "say(texts('.factor')); await open(all('summary')[0]); say(texts('.figure')); say(texts('.differs'));"))
                .containsExactly(
                        "about 50x the work | about 4x the work",
                        "read 4 GB \u2192 200 GB",
                        "1 row, 4 GB read | 1 row, 200 GB read");
    }

    @Test
    void searchesAndFilters() throws IOException {
        List<String> said = Chromium.run(mixedRun(), folder, """
                const names = () => texts('.entry b:has(.soft)').replaceAll('com.example.', '');
                type('REGION daily'); say(names());
                type('no such thing'); say(texts('h2') + texts('#nothing'));
                type('');
                all('button.entry')[0].click(); say(names());
                all('#filters button').at(-1).click(); say(names());
                all('#filters button').at(-1).click();
                await open(all('summary').find(summary => summary.textContent.includes('weeklyIt reads all')));
                say(texts('pre'));
                """);

        assertThat(said)
                .containsExactly(
                        "JobTest/daily",
                        "Nothing matches.",
                        "JobTest/monthly | JobTest/weekly",
                        "GoneTest/old",
                        "try a filter");
    }

    @Test
    void usersTextStaysText() throws IOException {
        String markup = "</script><!--<script><img src=x>%s";
        SampleRun run = new SampleRun(folder)
                .checked(
                        "weekly",
                        GOOD.replace("event_date", "`<script>`"),
                        UNPRUNED.replace("segment", "`" + markup + "`"))
                .found(markup, new RecordedViolation(markup, RecordedViolation.Status.NEW, markup, markup));

        List<String> said = Chromium.run(page(run), folder, """
                await open(all('summary')[0]);
                await open(all('summary').at(-1));
                say(document.querySelectorAll('main script, img').length);
                say(texts('.changes'));
                say(texts('.fact.differs'));
                say(texts('pre'));
                """);

        assertThat(said.get(0)).isEqualTo("0");
        assertThat(said.get(1)).contains("orders lost its partition filter on `<script>`");
        assertThat(said.get(2)).contains("`<script>` >= ?", markup);
        assertThat(said.get(3)).isEqualTo(markup);
    }

    @Test
    void drawsOnlyWhatIsOpenedOfAThousandLargePlans() throws IOException {
        String above = "planunit outline 1\n" + "Sort global by amount\n".repeat(100);
        String before = GOOD.replace("planunit outline 1\n", above);
        String after = UNPRUNED.replace("planunit outline 1\n", above);
        Report report = Report.of(IntStream.range(1000, 2000)
                .mapToObj(i -> PlanEntry.between("q" + i, before, after, 1.5))
                .toList());

        List<String> said = Chromium.run(HtmlPage.of(report), folder, """
                say(all('summary').length + ' ' + all('.diagram').length);
                type('q1777');
                await open(all('summary')[0]);
                say(texts('.fold'));
                all('.fold')[0].click();
                say(all('.node').length);
                """);

        assertThat(said).containsExactly("1000 0", "Show 101 unchanged operators", "208");
    }

    @Test
    void listsRulesThatCouldNotApplyOnceForEachReason() throws IOException {
        RecordedViolation skew = new RecordedViolation("skew", RecordedViolation.Status.NOT_APPLIED, "No metrics.", "");
        RecordedViolation spill =
                new RecordedViolation("spill", RecordedViolation.Status.NOT_APPLIED, "No metrics.", "");
        SampleRun run = new SampleRun(folder).found("daily", skew, spill).found("weekly", skew, spill);

        assertThat(Chromium.run(page(run), folder, "say(texts('summary > div'));"))
                .containsExactly("skew, spill 2 testsNo metrics.");
    }

    @Test
    void theAddressHoldsTheSearchAndTheFilterWhichStaysInSight() throws IOException {
        List<String> said = Chromium.run(mixedRun(), folder, """
                const names = () => texts('.entry b:has(.soft)').replaceAll('com.example.', '');
                all('button.entry')[0].click();
                type('region');
                say(decodeURIComponent(location.hash));
                say(texts('#nothing') + texts('#clear'));
                all('#clear')[0].click();
                say(location.hash + ' ' + names());
                await follow('#search=customers+segment&show=unchanged');
                say(all('input')[0].value + ': ' + names() + ', ' + texts('[aria-pressed=true]'));
                """);

        assertThat(said.get(0)).startsWith("#show=worse:").endsWith("&search=region");
        assertThat(said.get(1)).contains("Nothing matches among \"worse: ", "Showing only: worse: ");
        assertThat(said.subList(2, 4))
                .containsExactly("#search=region JobTest/daily", "customers segment: JobTest/yearly, 1 unchanged");
    }

    @Test
    void manyRegressionsFitTheFirstScreenAsOneLineEach() throws IOException {
        Report report = Report.of(IntStream.range(0, 18)
                .mapToObj(i -> PlanEntry.between("com.example.JobTest/" + "long".repeat(i * 3), GOOD, UNPRUNED, 1.5))
                .toList());

        assertThat(Chromium.run(HtmlPage.of(report), folder, """
                const lines = all('summary').map(line => line.getBoundingClientRect());
                say(lines.length + ' ' + new Set(lines.map(line => Math.round(line.height))).size + ' ' + (lines.at(-1).bottom < 900));
                """)).containsExactly("18 1 true");
    }

    @Test
    void aSentenceLeadsToItsOperatorAndNamesItsJoin() throws IOException {
        String join = "Join inner broadcast on %s\n+- Scan days parquet\n+- Broadcast\n   Scan stores parquet\n";
        String merged =
                "Join inner sort-merge on %1$s\n+- Shuffle hash on a\n   Scan days parquet\n+- Shuffle hash on b\n   Scan stores parquet\n";
        String plan = union(join.formatted("a = b"), join.formatted("c = d"));
        String worse = union(merged.formatted("a = b"), merged.formatted("c = d"));

        List<String> said = Chromium.run(page(new SampleRun(folder).checked("weekly", plan, worse)), folder, """
                say(texts('button.sentence'));
                say(all('.subject > [data-mark]').map(line => line.dataset.mark));
                all('button.sentence')[1].click();
                say(texts('.pointed.subject > :first-child'));
                """);

        assertThat(said.get(0)).contains("join of days and stores on a = b ", "join of days and stores on c = d ");
        assertThat(said.subList(1, 3)).containsExactly("1 worse,2 worse", "Join inner sort-merge on c = d");
    }

    @Test
    void aDeepPlanScrollsSidewaysOnAPhone() throws IOException {
        StringBuilder plan = new StringBuilder("planunit outline 1\n");
        for (int depth = 0; depth < 12; depth++) {
            String indent = "   ".repeat(depth);
            plan.append(
                    "Join inner sort-merge on a = b\n" + indent + "+- Scan t" + depth + " parquet\n" + indent + "+- ");
        }
        plan.append("Scan last parquet\n");

        assertThat(Chromium.run(page(new SampleRun(folder).checked("deep", null, plan.toString())), folder, """
                document.documentElement.style.width = '390px';
                const scroller = all('.scroller')[0];
                scroller.scrollLeft = 10000;
                const last = all('.node').map(node => node.getBoundingClientRect()).sort((a, b) => b.right - a.right)[0];
                say([scroller.scrollLeft > 0, last.right <= 390, last.height < 60, document.body.scrollWidth]);
                """))
                .containsExactly("true,true,true,390");
    }

    @Test
    void findingsAreCountedByRuleAndARuleThatFoundSomethingHasApplied() throws IOException {
        RecordedViolation skew = new RecordedViolation("skew", RecordedViolation.Status.NEW, "Skewed.", "");
        RecordedViolation spill = new RecordedViolation("spill", RecordedViolation.Status.NEW, "Spills.", "");
        RecordedViolation partly = new RecordedViolation("skew", RecordedViolation.Status.NOT_APPLIED, "Not all.", "");
        SampleRun run = new SampleRun(folder)
                .found("daily", skew, partly, spill)
                .found("weekly", spill)
                .found("yearly", spill);

        assertThat(Chromium.run(page(run), folder, """
                say(texts('h2'));
                say(texts('.rule > summary > :not(.gist)'));
                type('weekly');
                say(texts('.rule > summary > :not(.gist)') + ': ' + texts('.rule b'));
                """))
                .containsExactly(
                        "New rule violations",
                        "3 findings | spill | 1 finding | skew",
                        "1 finding | spill: com.example.JobTest/weekly");
    }

    @Test
    void everyStatusIsShownAndCanBeChosen() throws IOException {
        List<PlanEntry> plans = Stream.of(PlanEntry.Status.values())
                .map(status -> new PlanEntry(
                        "plan " + status, status, false, "", List.of(), CostChange.NONE, null, Outline.parse(GOOD)))
                .toList();
        List<Report.Located> findings = Stream.of(RecordedViolation.Status.values())
                .map(status -> new Report.Located(
                        "finding " + status, new RecordedViolation("r" + status, status, "Said.", "")))
                .toList();
        String page = HtmlPage.of(new Report(plans, findings, 1, List.of(), List.of()));

        List<String> said = Chromium.run(page, folder, """
                for (const filter of all('#filters button')) {
                  filter.click();
                  say(texts('.entry b'));
                }
                """);

        assertThat(said)
                .containsExactlyElementsOf(Stream.concat(
                                plans.stream().map(PlanEntry::name),
                                findings.stream().map(Report.Located::name))
                        .toList());
    }

    private static String union(String first, String second) {
        return "planunit outline 1\nUnion\n+- " + first.indent(3).stripLeading() + "+- "
                + second.indent(3).stripLeading();
    }

    private String mixedRun() {
        SampleRun run = new SampleRun(folder)
                .checked("daily", GOOD, OTHER_COLUMN)
                .checked("monthly", GOOD, UNPRUNED)
                .checked("weekly", GOOD, UNPRUNED)
                .checked("yearly", GOOD, GOOD)
                .found(
                        "weekly",
                        new RecordedViolation(
                                "full-scan", RecordedViolation.Status.NEW, "It reads all.", "try a filter"));
        run.leftOver();
        return page(run);
    }

    private static String page(SampleRun run) {
        return HtmlPage.of(Report.of(RecordedRun.read(run.output())));
    }
}
