package dev.planunit.internal.record;

import static dev.planunit.testing.SampleRun.GOOD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.run.FileNames;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.testing.SampleRun;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnusedFilesTest {
    interface Contract {
        default void inherited() {}
    }

    static class Job implements Contract {
        void weekly() {}

        void weeklyByRegion() {}

        void overloaded() {}

        void overloaded(int days) {}
    }

    private static final String CLASS = Job.class.getName();

    private SampleRun run;

    @BeforeEach
    void start(@TempDir Path folder) {
        run = new SampleRun(folder);
    }

    @Test
    void aTestThatDidNotPassProvesNothing() {
        given(
                "weekly",
                "weekly-eu",
                "weekly[2]",
                "weekly.spark-4.1",
                "weeklyByRegion",
                "inherited",
                FileNames.safe("weekly-a b"));

        assertThat(unusedAfterPassing()).isEmpty();
    }

    @Test
    void theFilesOfAMethodThatIsGoneAreUnused() {
        given("week", "week.spark-4.1", "weeklyOld-eu", "old[1]");

        assertThat(unusedAfterPassing()).containsExactlyInAnyOrder("week", "week.spark-4.1", "weeklyOld-eu", "old[1]");
    }

    @Test
    void aTestThatPassedLeavesUnusedWhatItDidNotRead() {
        given("weekly", "weekly-old", "weeklyByRegion");
        checked("weekly-new");

        assertThat(unusedAfterPassing("weekly")).containsExactlyInAnyOrder("weekly", "weekly-old");
    }

    @Test
    void filesForOtherSparkLinesStay() {
        given("weekly", "weekly.spark-3.5", "weekly-onlyThere.spark-4.3");
        checked("weekly.spark-4.1");

        assertThat(unusedAfterPassing("weekly")).isEmpty();
    }

    @Test
    void otherInvocationsAndOverloadsMayHaveBeenFilteredOut() {
        given("weekly[1]", "weekly[2]", "overloaded-days");

        assertThat(unusedAfterPassing("weekly[2]", "overloaded")).containsExactly("weekly[2]");
    }

    @Test
    void aFileThatALaterCheckReadsIsUsedAfterAll() {
        given("shared");
        assertThat(unusedAfterPassing()).containsExactly("shared");

        checked("shared");
        assertThat(unused()).isEmpty();
    }

    @Test
    void aFactoryThatListsItsTestsShowsWhichAreGone() {
        given("files[a]", "files[a].spark-4.1", "files[gone]", "weekly", FileNames.safe("files[b c]-named"));
        givenBaselines("files[a]", "files[old]");

        run.records()
                .factoryListed(
                        new CurrentTest(run.settings(), CLASS, "files", new CurrentTest.Execution("id", 1)),
                        List.of("files[a]", "files[b c]"));

        assertThat(unused()).containsExactlyInAnyOrder("files[gone]", "files[old].baseline");
    }

    @Test
    void aClassIsGoneWhenNeitherClassNorSourceIsLeft() {
        String existing = getClass().getName();
        for (String name :
                List.of(existing, existing + "$Gone", "a.Gone", "a.SlowIT", "a.SlowIT$Nested", "Prufung~1f")) {
            TextFiles.write(run.snapshots().resolve(name).resolve("test.plan"), GOOD);
        }
        TextFiles.write(run.settings().baselineDir().resolve("a.Lost/all-tests.baseline"), "");
        TextFiles.write(run.settings().baselineDir().resolve("a.SlowIT/test.baseline"), "");
        TextFiles.write(run.project().resolve("src/integrationTest/scala/a/SlowIT.scala"), "");

        assertThat(UnusedSearch.ofMissingClasses(run.settings(), run.project().resolve("src")))
                .extracting(UnusedFile::name)
                .containsExactly("a.Gone/test", "a.Lost/all-tests.baseline", existing + "$Gone/test");
    }

    @Test
    void aBaselineIsUnusedOnceItsTestIsGoneOrPassesWithoutRules() {
        givenBaselines("deleted", "weekly", "weeklyByRegion", "inherited", "all-tests");
        checked("weekly");
        run.records().rules(new RulesRecord(CLASS, "weeklyByRegion", "1", List.of(), Map.of()));

        assertThat(unusedAfterPassing("weekly", "weeklyByRegion"))
                .containsExactlyInAnyOrder("deleted.baseline", "weekly.baseline");
    }

    private void given(String... names) {
        List.of(names).forEach(name -> TextFiles.write(snapshot(name), GOOD));
    }

    private void givenBaselines(String... tests) {
        for (String test : tests) {
            TextFiles.write(run.settings().baselineDir().resolve(CLASS).resolve(test + ".baseline"), "");
        }
    }

    private void checked(String name) {
        given(name);
        run.records()
                .snapshot(new SnapshotRecord(CLASS, name, snapshot(name), SnapshotRecord.Outcome.MATCHED, GOOD, GOOD));
    }

    private Path snapshot(String name) {
        return run.snapshots().resolve(CLASS).resolve(name + ".plan");
    }

    private List<String> unusedAfterPassing(String... tests) {
        run.records().classFinished(Job.class, run.settings(), List.of(tests));
        return unused();
    }

    private List<String> unused() {
        return RecordedRun.read(run.output()).unused().stream()
                .map(snapshot -> snapshot.name().substring(CLASS.length() + 1))
                .toList();
    }
}
