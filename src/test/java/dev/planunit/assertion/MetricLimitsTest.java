package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.assertion.Shop.assertThatFailureOf;
import static dev.planunit.testing.TestPlans.broadcast;
import static dev.planunit.testing.TestPlans.column;
import static dev.planunit.testing.TestPlans.scan;

import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.model.node.ExchangeNode;
import dev.planunit.internal.model.node.InputNode;
import dev.planunit.internal.model.node.JoinNode;
import dev.planunit.internal.model.node.JoinOperand;
import dev.planunit.internal.model.node.ProjectNode;
import dev.planunit.internal.plan.PhysicalPlan;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Input;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.PlanContext;
import dev.planunit.plan.Scan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

/** Limits on metrics whose values are given. ExecutedPlanAssertTest has those of real runs. */
class MetricLimitsTest {
    @Test
    void aLimitMayBeReached() {
        Node shuffle = shuffled(
                200,
                Map.of(Metric.LARGEST_PARTITION_BYTES, 50L, Metric.MEDIAN_PARTITION_BYTES, 10L),
                scan("orders", "id"));
        ExecutedPlanAssert run = assertThatRun(shuffle);

        run.hasSkewOfAtMost(5).hasPerOperatorAtMost(Metric.LARGEST_PARTITION_BYTES, 50);
        assertThatFailureOf(() -> run.hasSkewOfAtMost(4.9)).contains("one has 50 B against a median of 10 B");
        assertThatFailureOf(() -> run.hasPerOperatorAtMost(Metric.LARGEST_PARTITION_BYTES, 49))
                .contains("it reaches 50 B");
    }

    @Test
    void everyShuffleIntoSeveralTasksMustShowItsSpread() {
        Map<Metric, Long> even = Map.of(Metric.LARGEST_PARTITION_BYTES, 10L, Metric.MEDIAN_PARTITION_BYTES, 10L);

        assertThatRun(shuffled(1, Map.of(), broadcast(shuffled(200, even, scan("orders", "id")))))
                .hasSkewOfAtMost(1);
        assertThatFailureOf(() -> assertThatRun(shuffled(200, Map.of(), shuffled(200, even, scan("orders", "id"))))
                        .hasSkewOfAtMost(1))
                .contains("did not record largest partition bytes");
    }

    @Test
    void everyScanOfAPartitionedTableMustCountItsPartitions() {
        Scan partitioned = scan("events", List.of("id"), List.of("day"), List.of(), List.of());
        Map<Metric, Long> one = Map.of(Metric.PARTITIONS_READ, 1L);

        assertThatRun(new ProjectNode(measured("Project", one, scan("orders", "id"))))
                .hasTotalOfAtMost(Metric.PARTITIONS_READ, 1);
        assertThatFailureOf(() -> assertThatRun(new ProjectNode(measured("Project", one, partitioned)))
                        .hasTotalOfAtMost(Metric.PARTITIONS_READ, 1))
                .contains("cannot show that", ">   Scan events");
    }

    @Test
    void anRddHidesWhatItsOwnQueryMeasured() {
        Map<Metric, Long> tenRows = Map.of(Metric.OUTPUT_ROWS, 10L);
        Join.Operand operand = new JoinOperand(List.of(column("id")), Fact.unknown("no estimate"), Optional.empty());
        Node rdd = new InputNode(measured("RDDScan", tenRows), Input.Kind.RDD_OF_QUERY, OptionalLong.empty());
        Node range = new InputNode(measured("Range", tenRows), Input.Kind.RANGE, OptionalLong.of(10));
        ExecutedPlanAssert run = assertThatRun(new JoinNode(
                measured("SortMergeJoin", tenRows, rdd, range),
                JoinStrategy.SORT_MERGE,
                JoinType.INNER,
                operand,
                operand,
                Optional.empty(),
                Optional.empty(),
                false,
                false));

        assertThatFailureOf(() -> run.hasJoinBlowUpOfAtMost(1)).contains("starts from an RDD");
        assertThatFailureOf(() -> run.hasPerOperatorAtMost(Metric.OUTPUT_ROWS, 10))
                .contains("starts from an RDD");
    }

    private static ExecutedPlanAssert assertThatRun(Node root) {
        return assertThatPlan(new PhysicalPlan(root, QueryFacts.unknown(PlanContext.Stage.EXECUTED, "built by hand")))
                .afterExecution();
    }

    private static Exchange shuffled(int partitions, Map<Metric, Long> metrics, Node child) {
        return new ExchangeNode(
                measured("Exchange", metrics, child),
                ExchangeKind.HashPartitioning,
                List.of(column("id")),
                OptionalInt.of(partitions),
                Exchange.Origin.REQUIRED);
    }

    private static Operator measured(String name, Map<Metric, Long> metrics, Node... children) {
        return Operator.named(name)
                .children(List.of(children))
                .metrics(Fact.of(metrics))
                .build();
    }
}
