package com.example.lakehouse;

import static dev.planunit.PlanAssertions.assertThatJob;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.planunit.Plans;
import dev.planunit.diff.Change;
import dev.planunit.diff.PlanDiff;
import dev.planunit.diff.Verdict;
import dev.planunit.junit.SparkDefaults;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.JobPlans;
import dev.planunit.rule.PlanRules;
import dev.planunit.rule.Violation;
import dev.planunit.table.Tables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@SparkPlanTest
@SparkDefaults("conf/spark-defaults.conf")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LakehouseTest {
    @BeforeAll
    static void productionSizes(Tables tables) {
        tables.load(Path.of("src/test/resources/tables.sql"));
    }

    private static JobPlans plansOf(DailyJob job, SparkSession spark) {
        return Plans.dryRun(spark, () -> job.run(spark, LocalDate.of(2025, 3, 31)));
    }

    private static void check(DailyJob job, SparkSession spark) {
        assertThatJob(plansOf(job, spark)).compliesWith(PlanRules.recommended()).matchesSnapshot();
    }

    @Test
    void bronzeOrders(SparkSession spark) {
        check(new BronzeOrders(), spark);
    }

    @Test
    void silverOrders(SparkSession spark) {
        check(new SilverOrders(), spark);
    }

    @Test
    void silverCustomers(SparkSession spark) {
        check(new SilverCustomers(), spark);
    }

    @Test
    void goldRevenue(SparkSession spark) {
        check(new GoldRevenue(), spark);
    }

    @Test
    void goldVisits(SparkSession spark) {
        check(new GoldVisits(), spark);
    }

    /** Each edit, what the comparison with the snapshot says of it, and the rules that it breaks. */
    static Stream<Arguments> edits() {
        return Stream.of(
                arguments(
                        "7 days become 365",
                        new Edit("GoldRevenue", "minusDays(6)", "minusDays(364)"),
                        "order_items selects 150 GB instead of 2.7 GB",
                        List.of("too-many-files")),
                arguments(
                        "a MERGE loses its predicate",
                        new Edit("SilverOrders", " AND t.order_date >= '\" + day.minusDays(6) + \"'", ""),
                        "orders lost its partition filter",
                        List.of("merge-searches-whole-target")),
                arguments(
                        "replaceWhere is dropped",
                        new Edit("GoldRevenue", ".option(\"replaceWhere\", \"order_date \" + days)", ""),
                        "replaces the whole table instead of the rows where order_date",
                        List.of()),
                arguments(
                        "distinct() shuffles a wide column",
                        new Edit("SilverOrders", "parsed(events))", "parsed(events.distinct()))"),
                        "adding 1 shuffle",
                        List.of()),
                arguments(
                        "a join order multiplies the rows",
                        new Edit(
                                "GoldRevenue",
                                "order_items USING (order_id) JOIN main.silver.prices USING (region, sku)",
                                "prices USING (region) JOIN main.silver.order_items USING (order_id, sku)"),
                        "prices now compares too many pairs of rows",
                        List.of("join-blow-up", "task-too-large")),
                arguments(
                        "a filter misses the clustering key",
                        new Edit("GoldRevenue", "AND sold_on", "AND shipped_on"),
                        "ordered by sold_on, so a filter on shipped_on skips none",
                        List.of()),
                arguments(
                        "a storage-partitioned join is lost",
                        new Edit("GoldVisits", "preserve-data-grouping\", true", "preserve-data-grouping\", false"),
                        "no longer uses its storage partitions",
                        List.of()),
                arguments(
                        "a function hides the source of a generated column",
                        new Edit(
                                "SilverOrders",
                                "received_at >= '%s' AND received_at < '%s'",
                                "date_format(received_at, 'yyyy-MM-dd') = '%s'"),
                        "order_events lost its partition filter on received_on",
                        List.of("partition-pruning-lost", "function-blocks-pushdown")));
    }

    @Order(Integer.MAX_VALUE) // after an update has written the snapshots
    @ParameterizedTest(name = "{0}")
    @MethodSource("edits")
    void isWorse(String name, Edit edit, String reason, List<String> rules, SparkSession spark, @TempDir Path folder)
            throws Exception {
        String test = Character.toLowerCase(edit.job().charAt(0)) + edit.job().substring(1);
        Path snapshot = Path.of("src/test/resources/plans", getClass().getName(), test + ".plan");
        JobPlans plans = plansOf(edit.compile(folder), spark);

        PlanDiff diff = PlanDiff.betweenOutlines(Files.readString(snapshot), plans.outline());
        List<Violation> violations = plans.stream()
                .flatMap(plan -> PlanRules.recommended().evaluate(plan).stream())
                .toList();

        System.out.println("\nWhen " + name + ":\n\n" + diff);
        violations.forEach(violation -> System.out.println(violation + "\n" + violation.details()));
        assertThat(diff.verdict()).isEqualTo(Verdict.WORSE);
        assertThat(diff.regressions()).map(Change::toString).anyMatch(change -> change.contains(reason));
        assertThat(violations).map(Violation::ruleId).containsExactlyInAnyOrderElementsOf(rules);
    }
}
