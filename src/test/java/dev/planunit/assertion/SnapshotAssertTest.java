package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatJob;
import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.SoftPlanAssertions;
import dev.planunit.diff.Change;
import dev.planunit.diff.PlanDiff;
import dev.planunit.internal.model.node.InputNode;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.run.Settings;
import dev.planunit.plan.Input;
import dev.planunit.plan.Plan;
import dev.planunit.testing.TestPlans;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.FileInfo;

class SnapshotAssertTest {
    private static final Plan SHUFFLED = TestPlans.plan(
            TestPlans.sortMergeJoin(TestPlans.scan("orders", "id"), "id", TestPlans.scan("items", "ref"), "ref"));
    private static final Plan BROADCAST = TestPlans.plan(
            TestPlans.broadcastJoin(TestPlans.scan("orders", "id"), "id", TestPlans.scan("items", "ref"), "ref"));

    @TempDir
    Path folder;

    @Test
    void aDifferenceCarriesBothTextsForTheIde() {
        asTest(1, "true", () -> assertThatPlan(BROADCAST).matchesSnapshot());
        SoftPlanAssertions softly = new SoftPlanAssertions();

        asTest(
                2,
                "false",
                () -> softly.assertThatPlan(SHUFFLED)
                        .as("100%")
                        .matchesSnapshot()
                        .hasNoShuffle());

        assertThat(softly.errorsCollected())
                .hasSize(2)
                .first()
                .isInstanceOfSatisfying(AssertionFailedError.class, error -> {
                    assertThat(error)
                            .hasMessageStartingWith("[100%] The plan is worse than its snapshot.")
                            .hasMessageContaining("at SnapshotAssertTest.");
                    assertThat(error.getExpected().getValue())
                            .isInstanceOf(FileInfo.class)
                            .hasToString(BROADCAST.outline());
                    assertThat(error.getActual().getValue()).isEqualTo(SHUFFLED.outline());
                });
    }

    @Test
    void aJobIsNoWorseThanItsSnapshotUnlessItCostsMore() {
        asTest(1, "true", () -> assertThatJob(List.of(BROADCAST, SHUFFLED)).matchesSnapshot());

        asTest(2, "false", () -> assertThatJob(List.of(BROADCAST, BROADCAST)).isNoWorseThanSnapshot());
        asTest(
                3,
                "false",
                () -> Shop.assertThatFailureOf(
                                () -> assertThatJob(List.of(SHUFFLED, SHUFFLED)).isNoWorseThanSnapshot())
                        .contains("worse than its snapshot"));
    }

    @Test
    void aJobThatLosesAResultIsNoImprovement() {
        String stage = "+- Write stage parquet overwrite\n   Scan orders parquet\n";
        String gold = "+- Write gold parquet append\n   Scan stage parquet\n";
        String job = "planunit outline 2\nCommand Job\n";
        String audit = "+- Write audit json append\n   Scan runs json\n";

        assertThat(PlanDiff.betweenOutlines(job + stage + gold + audit, job + stage + audit)
                        .regressions())
                .map(Change::sentence)
                .containsExactly("the job no longer writes gold, which may be a mistake and no improvement");
        assertThat(PlanDiff.betweenOutlines(job + stage + gold + audit, job + gold + audit)
                        .regressions())
                .isEmpty();
    }

    @Test
    void anImprovementIsNoWorse() {
        asTest(1, "true", () -> assertThatPlan(SHUFFLED).matchesSnapshot("weekly"));

        asTest(2, "false", () -> assertThatPlan(BROADCAST).isNoWorseThanSnapshot("weekly"));
        asTest(
                3,
                "false",
                () -> Shop.assertThatFailureOf(() -> assertThatPlan(BROADCAST).matchesSnapshot("weekly"))
                        .contains("differs"));
        asTest(
                4,
                "false",
                () -> Shop.assertThatFailureOf(() -> assertThatPlan(BROADCAST).isNoWorseThanSnapshot())
                        .contains("planunit.update"));
    }

    @Test
    void aPlanOfLocalRowsIsNeverNoWorse() {
        Plan local = TestPlans.plan(
                new InputNode(TestPlans.named("LocalTableScan", List.of()), Input.Kind.LOCAL_ROWS, OptionalLong.of(3)));
        Runnable refused =
                () -> Shop.assertThatFailureOf(() -> assertThatPlan(local).isNoWorseThanSnapshot())
                        .contains("cannot be compared", "local rows");

        asTest(1, "true", refused);
        assertThat(folder.resolve("plans/JobTest/weekly.plan")).doesNotExist();

        asTest(2, "true", () -> assertThatPlan(SHUFFLED).isNoWorseThanSnapshot());
        asTest(3, "false", refused);
        asTest(4, "true", refused);
        assertThat(folder.resolve("plans/JobTest/weekly.plan")).hasContent(SHUFFLED.outline());

        asTest(5, "true", () -> assertThatPlan(local).matchesSnapshot());
        asTest(6, "false", refused);
    }

    private void asTest(int run, String update, Runnable body) {
        Settings settings = Settings.of(Map.of(
                Settings.UPDATE, update,
                Settings.SNAPSHOTS_DIR, folder.resolve("plans").toString(),
                Settings.OUTPUT_DIR, folder.resolve("out").toString()));
        CurrentTest.Binding binding =
                new CurrentTest(settings, "JobTest", "weekly", new CurrentTest.Execution("weekly", run)).bind();
        try (binding) {
            body.run();
        }
    }
}
