package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.assertion.Shop.assertThatFailureOf;
import static dev.planunit.testing.TestPlans.broadcast;
import static dev.planunit.testing.TestPlans.broadcastJoin;
import static dev.planunit.testing.TestPlans.column;
import static dev.planunit.testing.TestPlans.filter;
import static dev.planunit.testing.TestPlans.named;
import static dev.planunit.testing.TestPlans.plan;
import static dev.planunit.testing.TestPlans.scan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.CodegenStage;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.model.ReaderTraits;
import dev.planunit.internal.model.TableFacts;
import dev.planunit.internal.model.TableIdentity;
import dev.planunit.internal.model.node.CacheNode;
import dev.planunit.internal.model.node.ExchangeNode;
import dev.planunit.internal.model.node.InputNode;
import dev.planunit.internal.model.node.ProjectNode;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.internal.model.node.UnionNode;
import dev.planunit.internal.model.node.UnknownNode;
import dev.planunit.internal.plan.PhysicalPlan;
import dev.planunit.plan.Estimate;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Input;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext;
import dev.planunit.plan.Project;
import dev.planunit.plan.Scan;
import dev.planunit.testing.TestPlans;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What a plan does not show is never taken as absent. */
class UnknownFactsTest {
    private static final String HIDDEN = "the connector hides it";

    @Test
    void eachCheckOnAScanFailsWithTheReasonWhyItsFactIsUnknown() {
        Scan opaque = new ScanNode(
                named("BatchScan", List.of(column("id"))),
                new TableFacts(
                        TableIdentity.of("orders"), "acme", hidden(), hidden(), Optional.empty(), hidden(), false),
                hidden(),
                hidden(),
                hidden(),
                hidden(),
                hidden(),
                new ReaderTraits(hidden(), hidden(), hidden(), OptionalInt.empty(), hidden(), hidden()));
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
        Node unknown = new UnknownNode(named("GpuShuffleCoalesce", List.of(), scan("orders", "id")));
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
        Node cut = new ProjectNode(
                named("Project", List.of(Expr.of(Expression.Kind.UNKNOWN, "... 7 more fields")), scan("orders", "id")));

        assertThatFailureOf(() -> assertThatPlan(plan(cut)).hasNoOperation(Operation.JVM_UDF))
                .contains("cannot show that", ">   Project");
    }

    @Test
    void aSubqueryThatATextLacksMayScanTheTableAgain() {
        Node lacking = new UnknownNode(Operator.named("Subquery")
                .truncation("the text lacks a subquery")
                .build());
        PlanAssert plan = assertThatPlan(plan(new UnionNode(named("Union", List.of(), scan("orders", "id"), lacking))));

        assertThatFailureOf(() -> plan.scan("orders")).contains("every scan of orders", "the text lacks a subquery");
    }

    @Test
    void anUnknownOperatorMayBeAFilterOrAProjection() {
        Node filter = new UnknownNode(named("GpuFilter", List.of(), scan("orders", "id")));
        Node projections =
                new ProjectNode(named("Project", List.of(), new UnknownNode(named("GpuProject", List.of(), filter))));
        PlanAssert plan = assertThatPlan(plan(projections));

        assertThatFailureOf(() -> plan.scan("orders").hasNoResidualFilter())
                .contains("does not know the operator GpuFilter");
        assertThatFailureOf(() -> plan.codegen().fuses(Project.class))
                .contains("does not know the operator GpuProject");
    }

    @Test
    void anUnknownLeafOrACacheWithoutItsPlanMayScanTheTableAgain() {
        for (Node leaf : List.of(
                new UnknownNode(named("GpuScan", List.of())), new CacheNode(named("InMemoryTableScan", List.of())))) {
            PlanAssert plan =
                    assertThatPlan(plan(new UnionNode(named("Union", List.of(), scan("orders", "id"), leaf))));

            assertThatFailureOf(() -> plan.scan("orders").readsOnlyColumns("id"))
                    .contains("every scan of orders");
        }
    }

    @Test
    void aPlanThatHasNotRunShowsNoAdaptation() {
        Plan initial = new PhysicalPlan(scan("orders", "id"), QueryFacts.unknown(PlanContext.Stage.INITIAL, HIDDEN));

        assertThatFailureOf(() -> new ExecutedPlanAssert(initial).hasNoAdaptation(Adaptation.SKEW_SPLIT))
                .contains("the query has not run");
    }

    @Test
    void aScanWhoseNameWasCutShortMayBeOfAnyTable() {
        Scan like = scan("or...", "id");
        Scan cut = new ScanNode(
                Operator.named("FileSourceScan")
                        .truncation("the text cuts a name short")
                        .build(),
                like.table(),
                hidden(),
                hidden(),
                hidden(),
                hidden(),
                hidden(),
                like.reader());
        Node join = broadcastJoin(scan("orders", "id"), "id", scan("items", "ref"), "ref");
        PlanAssert plan = assertThatPlan(plan(new UnionNode(named("Union", List.of(), join, cut))));

        assertThatFailureOf(() -> plan.hasScan("orders")).contains("every scan of orders", "cuts a name short");
        assertThatFailureOf(() -> plan.optimizer().joinsInOrder("orders", "items"))
                .contains("cuts a name short");
    }

    @Test
    void anExchangeWithoutANumberOfPartitionsHasNoneToAssertOn() {
        Node shuffle = new ExchangeNode(
                named("Exchange", List.of(), scan("orders", "id")),
                ExchangeKind.RoundRobinPartitioning,
                List.of(),
                OptionalInt.empty(),
                Exchange.Origin.REPARTITION);
        PlanAssert plan = assertThatPlan(plan(broadcast(shuffle)));

        assertThatFailureOf(
                        () -> plan.exchange(ExchangeKind.RoundRobinPartitioning).hasPartitionCount(200))
                .contains("does not give the number of partitions");
        assertThatFailureOf(() -> plan.exchange(ExchangeKind.Broadcast).hasPartitionCount(200))
                .contains("a broadcast has none");
    }

    @Test
    void anOperatorThatDoesNotShowItsCodeGenerationIsNotFused() {
        Node project = new ProjectNode(Operator.named("Project")
                .children(List.of(scan("orders", "id")))
                .build());
        CodegenAssert codegen = assertThatPlan(plan(project)).codegen();

        assertThatFailureOf(codegen::fusesEverything).contains("does not show code generation");
        assertThatFailureOf(() -> codegen.fuses(Project.class)).contains("does not show code generation");
    }

    @Test
    void anRddHidesTheMethodsCallsAndEstimatesOfItsOwnQuery() {
        Operator estimated = Operator.named("RDDScan")
                .estimate(Fact.of(new Estimate(1, OptionalLong.empty())))
                .build();
        PlanAssert plan = assertThatPlan(
                withMethodOf(100, new InputNode(estimated, Input.Kind.RDD_OF_QUERY, OptionalLong.empty())));

        assertThatPlan(withMethodOf(100, scan("orders", "id"))).codegen().hasMethodsOfAtMost(100);
        assertThatFailureOf(() -> plan.codegen().hasMethodsOfAtMost(100)).contains("starts from an RDD");
        assertThatFailureOf(() -> plan.optimizer().repeatsNoCostlyCall()).contains("starts from an RDD");
        assertThatFailureOf(() -> plan.optimizer().estimatesAtMostBytes("1 KB")).contains("starts from an RDD");
    }

    private static Plan withMethodOf(int bytes, Node root) {
        Fact<List<CodegenStage>> stages = Fact.of(List.of(new CodegenStage(List.of(root.name()), Fact.of(bytes))));
        return new PhysicalPlan(
                root,
                new QueryFacts(
                        PlanContext.Stage.STATIC,
                        Map.of(),
                        hidden(),
                        hidden(),
                        hidden(),
                        hidden(),
                        stages,
                        hidden(),
                        hidden(),
                        false));
    }

    private static <T> Fact<T> hidden() {
        return Fact.unknown(HIDDEN);
    }
}
