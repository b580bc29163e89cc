package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.testing.TestPlans.column;
import static dev.planunit.testing.TestPlans.filter;
import static dev.planunit.testing.TestPlans.named;
import static dev.planunit.testing.TestPlans.plan;
import static dev.planunit.testing.TestPlans.scan;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.node.InputNode;
import dev.planunit.internal.model.node.OpaqueCodeNode;
import dev.planunit.internal.model.node.SortNode;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Input;
import dev.planunit.plan.Node;
import dev.planunit.plan.OpaqueCode;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

/** Operations that are easily taken for one another. OperationTest finds each in a real plan. */
class OperationKindsTest {
    @Test
    void pythonIsToldFromPandas() {
        for (OpaqueCode.Kind kind :
                List.of(OpaqueCode.Kind.PYTHON_UDF, OpaqueCode.Kind.PANDAS_UDF, OpaqueCode.Kind.PANDAS_GROUPS)) {
            PlanAssert plan = assertThatPlan(
                    plan(new OpaqueCodeNode(named("EvalPython", List.of(), scan("orders", "id")), kind)));
            boolean rowWise = kind == OpaqueCode.Kind.PYTHON_UDF;

            plan.hasOperationCount(Operation.PYTHON_UDF, rowWise ? 1 : 0)
                    .hasOperationCount(Operation.PANDAS_UDF, rowWise ? 0 : 1);
        }
    }

    @Test
    void aGlobalSortIsNoLocalOne() {
        Node sort = new SortNode(named("Sort", List.of(), scan("orders", "id")), true, List.of(column("id")));

        assertThatPlan(plan(sort)).hasOperation(Operation.GLOBAL_SORT).hasNoOperation(Operation.LOCAL_SORT);
    }

    @Test
    void bothKindsOfRddAreBoundariesButARangeIsNone() {
        assertThatInput(Input.Kind.RDD).hasOperation(Operation.RDD_BOUNDARY);
        assertThatInput(Input.Kind.RDD_OF_QUERY).hasOperation(Operation.RDD_BOUNDARY);
        assertThatInput(Input.Kind.RANGE).hasNoOperation(Operation.RDD_BOUNDARY);
    }

    @Test
    void aCostlyBuiltInFunctionIsNoUdf() {
        Node regex = filter(Expr.of(Kind.FUNCTION, "rlike", column("id"), Expr.literal("'a+'")), scan("orders", "id"));

        assertThatPlan(plan(regex)).hasNoOperation(Operation.JVM_UDF);
    }

    @Test
    void aUdfCountsAlsoInAPartitionFilter() {
        Expression udf = Expr.of(Kind.JVM_UDF, "is_holiday", column("day"));

        assertThatPlan(plan(scan("orders", List.of("id"), List.of("day"), List.of(udf), List.of())))
                .hasOperationCount(Operation.JVM_UDF, 1)
                .hasNoOperation(Operation.PYTHON_UDF);
    }

    private static PlanAssert assertThatInput(Input.Kind kind) {
        return assertThatPlan(plan(new InputNode(named("Input", List.of()), kind, OptionalLong.empty())));
    }
}
