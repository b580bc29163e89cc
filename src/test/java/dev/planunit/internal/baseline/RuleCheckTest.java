package dev.planunit.internal.baseline;

import static dev.planunit.rule.Conditions.prunePartitions;
import static dev.planunit.rule.Conditions.read;
import static dev.planunit.rule.PlanRules.scans;
import static dev.planunit.testing.TestPlans.named;
import static dev.planunit.testing.TestPlans.plan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.internal.model.node.InputNode;
import dev.planunit.internal.model.node.UnionNode;
import dev.planunit.internal.model.node.UnknownNode;
import dev.planunit.internal.record.RecordedRun;
import dev.planunit.internal.record.RecordedViolation;
import dev.planunit.internal.record.RecordedViolation.Status;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.run.Settings;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.plan.Input;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.rule.PlanRules;
import dev.planunit.rule.Rule;
import dev.planunit.rule.RuleSet;
import dev.planunit.testing.TestPlans;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RuleCheckTest {
    private static final AtomicLong EXECUTIONS = new AtomicLong(1_000_000);
    private static final RuleSet RULES = PlanRules.all().without("repeated-scan");
    private static final Plan CLEAN = plan(TestPlans.scan("customers", "id"));
    private static final Plan LOCAL =
            plan(new InputNode(named("LocalTableScan", List.of()), Input.Kind.LOCAL_ROWS, OptionalLong.of(3)));

    @TempDir
    Path folder;

    private static Plan fullScans(String... tables) {
        Node[] scans = Stream.of(tables)
                .map(table -> TestPlans.scan(table, List.of("id"), List.of("day"), List.of(), List.of()))
                .toArray(Node[]::new);
        return plan(new UnionNode(named("Union", List.of(), scans)));
    }

    private CurrentTest test(String update) {
        return test(update, "reads", new CurrentTest.Execution("reads", EXECUTIONS.incrementAndGet()));
    }

    private CurrentTest test(String update, String name, CurrentTest.Execution execution) {
        Settings settings = Settings.of(Map.of(
                Settings.UPDATE, update,
                Settings.BASELINE_DIR, folder.resolve("baseline").toString(),
                Settings.OUTPUT_DIR, folder.resolve("out").toString()));
        return new CurrentTest(settings, "shop.JobTest", name, execution);
    }

    private Optional<String> check(String update, Plan plan) {
        return RuleCheck.run(test(update), List.of(plan), RULES);
    }

    private Path file() {
        return folder.resolve("baseline/shop.JobTest/reads.baseline");
    }

    private List<String> recorded(Status status) {
        return RecordedRun.read(folder.resolve("out")).ruleChecks().stream()
                .flatMap(check -> check.findings().stream())
                .filter(finding -> finding.status() == status)
                .map(RecordedViolation::message)
                .toList();
    }

    @Test
    void knownViolationsPassAndNewOnesFail() {
        assertThat(check("false", fullScans("orders")))
                .get()
                .asString()
                .contains("found 1 violation.", file().toString());
        assertThat(check("baseline", fullScans("orders", "events", "orders"))).isEmpty();
        assertThat(file()).hasContent("""
                planunit baseline 1
                full-scan | 1 | Scan events parquet
                full-scan | 2 | Scan orders parquet
                """);

        assertThat(check("false", fullScans("events", "orders", "orders"))).isEmpty();
        assertThat(recorded(Status.KNOWN)).hasSize(3);
        assertThat(check("false", fullScans("events", "events", "orders", "orders")))
                .get()
                .asString()
                .contains("found 1 new violation, beside 3 in the baseline.", "full-scan: The scan of events");
        assertThat(check("false", fullScans("clicks"))).isPresent();
    }

    @Test
    void updatingSnapshotsAcceptsNothing() {
        for (String update : List.of("true", "new", "false")) {
            assertThat(check(update, fullScans("orders"))).isPresent();
        }
        assertThat(folder.resolve("baseline")).doesNotExist();
    }

    @Test
    void aBaselineBelongsToOneTestAndOneRuleId() {
        Rule rule = scans().should(prunePartitions()).named("prune").because("it is large");
        List<Plan> plans = List.of(fullScans("orders"));
        RuleCheck.run(test("baseline"), plans, RuleSet.of(rule));

        assertThat(RuleCheck.run(test("false"), plans, RuleSet.of(rule.because("other words"))))
                .isEmpty();
        assertThat(RuleCheck.run(test("false"), plans, RuleSet.of(rule.named("renamed"))))
                .isPresent();
        CurrentTest other = test("false", "writes", new CurrentTest.Execution("writes", EXECUTIONS.incrementAndGet()));
        assertThat(RuleCheck.run(other, plans, RuleSet.of(rule))).isPresent();
    }

    @Test
    void theChecksOfOneTestShareItsCounts() {
        CurrentTest updating = test("baseline");
        RuleCheck.run(updating, List.of(fullScans("orders")), RULES);
        RuleCheck.run(updating, List.of(fullScans("events")), RULES);

        CurrentTest test = test("false");
        assertThat(RuleCheck.run(test, List.of(fullScans("orders")), RULES)).isEmpty();
        assertThat(RuleCheck.run(test, List.of(fullScans("events")), RULES)).isEmpty();
        assertThat(recorded(Status.FIXED)).isEmpty();
        assertThat(RuleCheck.run(test, List.of(fullScans("orders")), RULES)).isPresent();
    }

    @Test
    void aFixedViolationPassesAndIsReported() {
        check("baseline", fullScans("orders"));

        assertThat(check("false", CLEAN)).isEmpty();
        assertThat(recorded(Status.FIXED)).containsExactly("No longer found: Scan orders parquet");
        assertThat(file()).exists();
        assertThat(check("baseline", CLEAN)).isEmpty();
        assertThat(file()).doesNotExist();
    }

    @Test
    void anUpdateKeepsCommentsAndWhatItCouldNotLookFor() {
        TextFiles.write(file(), "planunit baseline 1\r\n# One large customer.\r\nskew | 1 | Shuffle hash(id)\r\n");

        check("baseline", fullScans("orders"));

        assertThat(recorded(Status.FIXED)).isEmpty();
        assertThat(file()).hasContent("""
                planunit baseline 1
                full-scan | 1 | Scan orders parquet
                # One large customer.
                skew | 1 | Shuffle hash(id)
                """);
    }

    @Test
    void aDamagedBaselineIsNeverOverwritten() {
        TextFiles.write(file(), "=======\n");
        assertThatThrownBy(() -> check("baseline", CLEAN)).hasMessageContainingAll(file().toString(), "merge conflict");
        assertThat(file()).hasContent("=======");
    }

    @Test
    void twoTestsOfOneNameDoNotOverwriteEachOther() {
        check("baseline", fullScans("orders"));
        CurrentTest overload =
                test("baseline", "reads", new CurrentTest.Execution("reads(int)", EXECUTIONS.incrementAndGet()));

        assertThatThrownBy(() -> RuleCheck.run(overload, List.of(CLEAN), RULES))
                .hasMessageContaining("Two tests claim");
        assertThat(file()).content().contains("Scan orders");
    }

    @Test
    void testsWithoutANameShareAFileThatUpdatesOnlyAddTo() {
        Path shared = folder.resolve("baseline/shop.JobTest/all-tests.baseline");
        TextFiles.write(shared, "planunit baseline 1\nfull-scan | 1 | Scan events parquet\n");
        CurrentTest.Execution unknown = new CurrentTest.Execution("", 0);

        for (int rerun = 0; rerun < 2; rerun++) {
            assertThat(RuleCheck.run(test("false", "", unknown), List.of(fullScans("events")), RULES))
                    .isEmpty();
        }
        assertThat(RuleCheck.run(test("false", "", unknown), List.of(fullScans("events", "events")), RULES))
                .isPresent();
        RuleCheck.run(test("baseline", "", unknown), List.of(fullScans("orders")), RULES);
        assertThat(shared).content().contains("Scan events", "Scan orders");
    }

    @Test
    void withoutTheExtensionChecksShareTheCountsOnceAnUpdateHasSummedThem() {
        TextFiles.write(file(), "planunit baseline 1\nfull-scan | 1 | Scan events parquet\n");
        assertThat(checkAt("false", "reads", "line 1")).isEmpty();
        assertThat(checkAt("false", "reads", "line 2")).isEmpty();

        checkAt("baseline", "updated", "line 1");
        checkAt("baseline", "updated", "line 2");
        String updated = TextFiles.read(file().resolveSibling("updated.baseline"));
        assertThat(updated).isEqualTo("planunit baseline 2\nfull-scan | 2 | Scan events parquet\n");

        TextFiles.write(file().resolveSibling("later.baseline"), updated);
        for (String place : List.of("line 1", "line 2", "line 1", "line 2")) {
            assertThat(checkAt("false", "later", place)).isEmpty();
        }
        assertThat(checkAt("false", "later", "line 3")).isPresent();
    }

    private Optional<String> checkAt(String update, String name, String place) {
        return RuleCheck.run(
                test(update, name, new CurrentTest.Execution(place, 0)), List.of(fullScans("events")), RULES);
    }

    @Test
    void parallelTestsWithOddNamesEachGetAFileInTheFolder() {
        List<String> names = List.of("a/b", "../up", "\u00e9t\u00e9", "x".repeat(300), "CON", "a b", "a_b");
        names.parallelStream().forEach(name -> {
            CurrentTest.Execution execution = new CurrentTest.Execution(name, EXECUTIONS.incrementAndGet());
            RuleCheck.run(test("baseline", name, execution), List.of(fullScans("orders")), RULES);
        });
        assertThat(folder.resolve("baseline/shop.JobTest").toFile().list()).hasSameSizeAs(names);
    }

    @Test
    void aCheckThatLookedAtNothingFails() {
        assertThat(check("false", LOCAL)).get().asString().contains("none of them could apply", "local rows");
        assertThat(check("baseline", LOCAL)).isPresent();
        assertThat(RuleCheck.run(test("false"), List.of(), RULES)).isPresent();
        assertThat(RuleCheck.run(test("false"), List.of(LOCAL, CLEAN), RULES)).isEmpty();
        assertThat(RuleCheck.runOnObserved(test("false"), List.of(LOCAL), RULES))
                .isEmpty();
        assertThat(RuleCheck.runOnObserved(test("false"), List.of(fullScans("orders")), RULES))
                .isPresent();
    }

    @Test
    void aRuleWithoutMetricsFailsOnlyIfItWasAskedForByName() {
        assertThat(check("false", CLEAN)).isEmpty();
        assertThat(recorded(Status.NOT_APPLIED)).anyMatch(message -> message.contains("no metrics"));
        assertThat(RuleCheck.failure(CLEAN, PlanRules.recommended().and(PlanRules.rule("skew"))))
                .get()
                .asString()
                .contains("but skew could not apply", "afterExecution()");
    }

    @Test
    void anUnknownOperatorThatMayBeAJoinFails() {
        Node join = new UnknownNode(named("GpuJoin", List.of(), TestPlans.scan("a", "id"), TestPlans.scan("b", "id")));
        Node harmless = new UnknownNode(named("CollectMetrics", List.of(), TestPlans.scan("a", "id")));

        assertThat(check("false", plan(join))).get().asString().contains("non-equi-join", "could not apply", "GpuJoin");
        assertThat(check("false", plan(harmless))).isEmpty();
    }

    @Test
    void waiversAndIdleRulesReachTheRecord() {
        RuleSet rules = RULES.waive("full-scan", "orders", "an export")
                .and(scans().that(read("ordrs")).should(prunePartitions()).named("misspelt"));

        assertThat(RuleCheck.run(test("baseline"), List.of(fullScans("orders")), rules))
                .isEmpty();
        assertThat(file()).doesNotExist();
        assertThat(recorded(Status.WAIVED)).containsExactly("The scan of orders reads every partition.");
        assertThat(RecordedRun.read(folder.resolve("out")).idleRules()).containsExactly("misspelt");
    }
}
