package dev.planunit.internal.analysis.cost;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.node.InputNode;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Input;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.testing.TestPlans;
import java.util.List;
import java.util.OptionalLong;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class EstimatorFaultTest {
    @Test
    void anExceptionInTheEstimateIsReportedAndIsNoUnknownCost() {
        Node range = new InputNode(
                TestPlans.named("Range", List.of(TestPlans.column("id"))),
                Input.Kind.RANGE,
                OptionalLong.of(100_000_000));
        Expression withoutOperand = Expr.of(Expression.Kind.COMPARISON, "=", TestPlans.column("id"));
        Plan plan = TestPlans.plan(TestPlans.filter(withoutOperand, range));
        List<ThrowingCallable> uses = List.of(
                () -> plan.cost().work().isKnown(), () -> assertThatPlan(plan).readsAtMost("1 TB"));

        for (ThrowingCallable use : uses) {
            assertThatIllegalStateException()
                    .isThrownBy(use)
                    .withMessageStartingWith("PlanUnit could not estimate the cost of Filter. Please report");
        }
    }
}
