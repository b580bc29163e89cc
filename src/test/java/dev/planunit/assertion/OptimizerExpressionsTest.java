package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.assertion.Shop.assertThatFailureOf;
import static dev.planunit.testing.TestPlans.column;
import static dev.planunit.testing.TestPlans.equalTo;
import static dev.planunit.testing.TestPlans.filter;
import static dev.planunit.testing.TestPlans.named;
import static dev.planunit.testing.TestPlans.plan;
import static dev.planunit.testing.TestPlans.scan;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.node.JoinNode;
import dev.planunit.internal.model.node.JoinOperand;
import dev.planunit.internal.model.node.ProjectNode;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Node;
import dev.planunit.plan.Scan;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OptimizerExpressionsTest {
    @Test
    void onlyACallOnConstantsAloneIsUnfolded() {
        Expression constant = Expr.literal("'x'");

        assertThatSelecting(Expr.of(Kind.FUNCTION, "concat", column("id"), constant))
                .foldsConstants();
        assertThatSelecting(Expr.of(Kind.JVM_UDF, "clean", column("id"))).foldsConstants();
        assertThatFailureOf(assertThatSelecting(Expr.of(Kind.JVM_UDF, "clean", constant))::foldsConstants)
                .contains("but clean('x') is computed for each row", "Spark never folds a UDF");
    }

    @Test
    void aConditionIsFoundInAScanAFilterOrAJoin() {
        Scan orders = scan("orders", List.of("a"), List.of("b"), List.of(equalTo("b")), List.of(equalTo("a")));
        Node items = filter(Expr.of(Kind.IS_NOT_NULL, "isnotnull", column("c")), scan("items", "c", "d"));
        Join.Operand keyless = new JoinOperand(List.of(), Fact.unknown("no estimate"), Optional.empty());
        OptimizerAssert optimizer = assertThatPlan(plan(new JoinNode(
                        named("CartesianProduct", List.of(), orders, items),
                        JoinStrategy.CARTESIAN_PRODUCT,
                        JoinType.INNER,
                        keyless,
                        keyless,
                        Optional.of(equalTo("d")),
                        Optional.empty(),
                        false,
                        false)))
                .optimizer();

        optimizer
                .hasCondition("a = 1")
                .hasCondition("b = 1")
                .hasCondition("c is not null")
                .hasCondition("d = 1");
        assertThatFailureOf(() -> optimizer.hasCondition("a = '1"))
                .contains("the plan has only d = 1, b = 1 and a = 1.");
    }

    private static OptimizerAssert assertThatSelecting(Expression value) {
        return assertThatPlan(plan(new ProjectNode(named("Project", List.of(value), scan("orders", "id")))))
                .optimizer();
    }
}
