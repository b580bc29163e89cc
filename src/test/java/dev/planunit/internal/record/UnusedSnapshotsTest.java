package dev.planunit.internal.record;

import static dev.planunit.testing.SampleRun.CLASS;
import static dev.planunit.testing.SampleRun.GOOD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.run.FileNames;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.testing.SampleRun;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnusedSnapshotsTest {
    interface Contract {
        default void inherited() {}
    }

    static class Job implements Contract {
        void weekly() {}

        void weeklyByRegion() {}

        void overloaded() {}

        void overloaded(int days) {}
    }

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
        run.checked("weekly-new", GOOD, GOOD);

        assertThat(unusedAfterPassing("weekly")).containsExactlyInAnyOrder("weekly", "weekly-old");
    }

    @Test
    void filesForOtherSparkLinesStay() {
        given("weekly", "weekly.spark-3.5", "weekly-onlyThere.spark-4.3");
        run.checked("weekly.spark-4.1", GOOD, GOOD);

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

        run.checked("shared", GOOD, GOOD);
        assertThat(unused()).isEmpty();
    }

    @Test
    void aFactoryThatListsItsTestsShowsWhichAreGone() {
        given("files[a]", "files[a].spark-4.1", "files[gone]", "weekly", FileNames.safe("files[b c]-named"));

        run.records().factoryListed(run.snapshots().resolve(CLASS), "files", List.of("files[a]", "files[b c]"));

        assertThat(unused()).containsExactly("files[gone]");
    }

    @Test
    void aClassIsGoneWhenNeitherClassNorSourceIsLeft() {
        String existing = getClass().getName();
        for (String name :
                List.of(existing, existing + "$Gone", "a.Gone", "a.SlowIT", "a.SlowIT$Nested", "Prufung~1f")) {
            TextFiles.write(run.snapshots().resolve(name).resolve("test.plan"), GOOD);
        }
        TextFiles.write(run.project().resolve("src/integrationTest/scala/a/SlowIT.scala"), "");

        assertThat(UnusedSearch.ofMissingClasses(run.snapshots(), run.project().resolve("src")))
                .extracting(UnusedSnapshot::name)
                .containsExactly("a.Gone/test", existing + "$Gone/test");
    }

    private void given(String... names) {
        List.of(names).forEach(name -> TextFiles.write(run.snapshot(name), GOOD));
    }

    private List<String> unusedAfterPassing(String... tests) {
        run.records().classFinished(Job.class, run.snapshots().resolve(CLASS), List.of(tests));
        return unused();
    }

    private List<String> unused() {
        return RecordedRun.read(run.output()).unused().stream()
                .map(snapshot -> snapshot.name().substring(CLASS.length() + 1))
                .toList();
    }
}
