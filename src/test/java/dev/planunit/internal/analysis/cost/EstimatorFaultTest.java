package dev.planunit.internal.analysis.cost;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.planunit.diff.PlanDiff;
import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.InputNode;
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
        Plan sound = TestPlans.plan(TestPlans.filter(TestPlans.equalTo("id"), range));
        Expression one = Expr.literal("1");
        Expression choice = Expr.of(
                Expression.Kind.FUNCTION,
                "if",
                Expr.of(Expression.Kind.IS_NULL, "isnull"),
                one,
                TestPlans.column("id"));
        Plan withoutOperand =
                TestPlans.plan(TestPlans.filter(Expr.of(Expression.Kind.COMPARISON, "=", choice, one), range));
        List<ThrowingCallable> uses = List.of(
                () -> withoutOperand.cost().work().isKnown(),
                () -> assertThatPlan(withoutOperand).readsAtMost("1 TB"),
                () -> PlanDiff.between(sound, withoutOperand).verdict());

        for (ThrowingCallable use : uses) {
            assertThatIllegalStateException()
                    .isThrownBy(use)
                    .withMessageStartingWith("PlanUnit could not estimate the cost of Filter. Please report");
        }
    }
}
