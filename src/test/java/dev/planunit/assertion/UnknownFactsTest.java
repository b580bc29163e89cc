package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.assertion.Shop.assertThatFailureOf;
import static dev.planunit.testing.TestPlans.broadcastJoin;
import static dev.planunit.testing.TestPlans.column;
import static dev.planunit.testing.TestPlans.filter;
import static dev.planunit.testing.TestPlans.named;
import static dev.planunit.testing.TestPlans.plan;
import static dev.planunit.testing.TestPlans.scan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.plan.Cache;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Operator;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext;
import dev.planunit.plan.Project;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Table;
import dev.planunit.plan.TableName;
import dev.planunit.plan.Union;
import dev.planunit.plan.UnknownOperator;
import dev.planunit.testing.TestPlans;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What a plan does not show is never taken as absent. */
class UnknownFactsTest {
    private static final String HIDDEN = "the connector hides it";

    @Test
    void eachCheckOnAScanFailsWithTheReasonWhyItsFactIsUnknown() {
        Scan opaque = new Scan(
                named("BatchScan", List.of(column("id"))),
                new Table(TableName.of("orders"), "acme", hidden(), hidden(), Optional.empty(), hidden(), false),
                hidden(),
                hidden(),
                hidden(),
                hidden(),
                hidden(),
                new Scan.Reader(hidden(), hidden(), hidden(), OptionalInt.empty(), hidden(), hidden()));
        ScanAssert orders =
                assertThatPlan(plan(filter(TestPlans.equalTo("id"), opaque))).scan("orders");
        List<Consumer<ScanAssert>> checks = List.of(
                scan -> scan.hasPartitionFilter("id"),
                scan -> scan.hasDynamicPartitionFilter("id"),
                scan -> scan.hasPushedFilter("id"),
                ScanAssert::hasNoResidualFilter,
                scan -> scan.readsOnlyColumns("id"),
                scan -> scan.readsAtMostPartitions(1),
                scan -> scan.readsAtMostFiles(1),
                scan -> scan.readsAtMostBytes("1 PB"),
                ScanAssert::isVectorized,
                ScanAssert::usesBuckets,
                ScanAssert::readsInParallel,
                scan -> scan.hasPushedAggregate("max"),
                scan -> scan.hasPushedLimit(1));

        assertThat(checks)
                .allSatisfy(
                        check -> assertThatFailureOf(() -> check.accept(orders)).contains("cannot show that", HIDDEN));
    }

    @Test
    void eachCheckOnThePlanFailsWithoutItsFacts() {
        PlanAssert byHand =
                assertThatPlan(plan(broadcastJoin(scan("orders", "id"), "id", scan("items", "ref"), "ref")));
        List<Consumer<PlanAssert>> checks = List.of(
                plan -> plan.broadcastsAtMost("1 PB"),
                plan -> plan.join("orders", "items").staysBroadcastIfGrownBy(1),
                plan -> plan.optimizer().honoursHints(),
                plan -> plan.optimizer().estimatesAtMostBytes("1 PB"),
                plan -> plan.optimizer().analyzesAtMostOperators(100),
                plan -> plan.codegen().hasMethodsWithinLimit(),
                plan -> plan.codegen().hasMethodsOfAtMost(8000),
                PlanAssert::afterExecution);

        assertThat(checks)
                .allSatisfy(
                        check -> assertThatFailureOf(() -> check.accept(byHand)).contains("cannot show that"));
    }

    @Test
    void anUnknownOperatorMayHideAShuffleOrAUdf() {
        Node unknown = new UnknownOperator(named("GpuShuffleCoalesce", List.of(), scan("orders", "id")));
        PlanAssert plan = assertThatPlan(plan(broadcastJoin(unknown, "id", scan("items", "ref"), "ref")));

        assertThatFailureOf(plan::hasNoShuffle)
                .contains(
                        "PlanUnit does not know the operator GpuShuffleCoalesce", ">     Operator GpuShuffleCoalesce");
        assertThatFailureOf(() -> plan.join("orders", "items").doesNotShuffle("orders"))
                .contains("GpuShuffleCoalesce");
        assertThatFailureOf(() -> plan.hasNoOperation(Operation.JVM_UDF)).contains("GpuShuffleCoalesce");
        plan.hasNoOperation(Operation.WINDOW).join("orders", "items").doesNotShuffle("items");
    }

    @Test
    void anExpressionThatWasCutShortMayHideAUdf() {
        Node cut = new Project(named(
                "Project", List.of(Expression.of(Expression.Kind.UNKNOWN, "... 7 more fields")), scan("orders", "id")));

        assertThatFailureOf(() -> assertThatPlan(plan(cut)).hasNoOperation(Operation.JVM_UDF))
                .contains("cannot show that", ">   Project");
    }

    @Test
    void aSubqueryThatATextLacksMayScanTheTableAgain() {
        Node lacking = new UnknownOperator(
                Operator.named("Subquery").gap("the text lacks a subquery").build());
        PlanAssert plan = assertThatPlan(plan(new Union(named("Union", List.of(), scan("orders", "id"), lacking))));

        assertThatFailureOf(() -> plan.scan("orders")).contains("every scan of orders", "the text lacks a subquery");
    }

    @Test
    void anUnknownOperatorMayBeAFilterOrAProjection() {
        Node filter = new UnknownOperator(named("GpuFilter", List.of(), scan("orders", "id")));
        Node projections =
                new Project(named("Project", List.of(), new UnknownOperator(named("GpuProject", List.of(), filter))));
        PlanAssert plan = assertThatPlan(plan(projections));

        assertThatFailureOf(() -> plan.scan("orders").hasNoResidualFilter())
                .contains("does not know the operator GpuFilter");
        assertThatFailureOf(() -> plan.codegen().fuses(Project.class))
                .contains("does not know the operator GpuProject");
    }

    @Test
    void anUnknownLeafOrACacheWithoutItsPlanMayScanTheTableAgain() {
        for (Node leaf : List.of(
                new UnknownOperator(named("GpuScan", List.of())), new Cache(named("InMemoryTableScan", List.of())))) {
            PlanAssert plan = assertThatPlan(plan(new Union(named("Union", List.of(), scan("orders", "id"), leaf))));

            assertThatFailureOf(() -> plan.scan("orders").readsOnlyColumns("id"))
                    .contains("every scan of orders");
        }
    }

    @Test
    void aPlanThatHasNotRunShowsNoAdaptation() {
        Plan initial = new Plan(scan("orders", "id"), PlanContext.unknown(PlanContext.Stage.INITIAL, HIDDEN));

        assertThatFailureOf(() -> new ExecutedPlanAssert(initial).hasNoAdaptation(Adaptation.SKEW_SPLIT))
                .contains("the query has not run");
    }

    @Test
    void pythonIsToldFromPandas() {
        for (OpaqueCode.Kind kind :
                List.of(OpaqueCode.Kind.PYTHON_UDF, OpaqueCode.Kind.PANDAS_UDF, OpaqueCode.Kind.PANDAS_GROUPS)) {
            PlanAssert plan =
                    assertThatPlan(plan(new OpaqueCode(named("EvalPython", List.of(), scan("orders", "id")), kind)));
            boolean rowWise = kind == OpaqueCode.Kind.PYTHON_UDF;

            plan.hasOperationCount(Operation.PYTHON_UDF, rowWise ? 1 : 0)
                    .hasOperationCount(Operation.PANDAS_UDF, rowWise ? 0 : 1);
        }
    }

    private static <T> Fact<T> hidden() {
        return Fact.unknown(HIDDEN);
    }
}
