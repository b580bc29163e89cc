package dev.planunit.internal.analysis.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.model.node.InputNode;
import dev.planunit.plan.Input;
import dev.planunit.plan.Node;
import dev.planunit.testing.TestPlans;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class DeepPlanCostTest {
    @Test
    void aPlanDeeperThanTheStackIsEstimated() {
        Node node = new InputNode(
                TestPlans.named("Range", List.of(TestPlans.column("id"))),
                Input.Kind.RANGE,
                OptionalLong.of(100_000_000));
        for (int depth = 0; depth < 30_000; depth++) {
            node = TestPlans.shuffle("id", node);
        }

        assertThat(TestPlans.plan(node).cost().rowsShuffled().value()).isEqualTo(30_000L * 100_000_000);
    }
}
