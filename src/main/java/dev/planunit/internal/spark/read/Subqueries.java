package dev.planunit.internal.spark.read;

import dev.planunit.internal.spark.compat.Reflect;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.types.DataType;
import scala.Function1;

/** Puts constants where a running query will have its subqueries' results. */
final class Subqueries {
    private Subqueries() {}

    static Expression replacedByConstants(Expression expression) {
        String type = Reflect.simpleName(expression.getClass());
        boolean fieldOfMerged =
                type.equals("GetStructField") && Reflect.is(Reflect.call(expression, "child"), "PlanExpression");
        if (fieldOfMerged || Reflect.is(expression, "PlanExpression") || type.equals("BloomFilterMightContain")) {
            return someValue(expression.dataType());
        }
        return (Expression) Reflect.call(
                expression, "mapChildren", (Function1<Expression, Expression>) Subqueries::replacedByConstants);
    }

    static Literal someValue(DataType type) {
        return (Literal) Reflect.call(Reflect.scalaObject(Literal.class.getName()), "default", type);
    }

    static boolean occurInAny(List<Expression> expressions) {
        for (Expression expression : expressions) {
            if (!(expression instanceof Attribute) && occurIn(expression)) {
                return true;
            }
        }
        return false;
    }

    /** Whether an expression, or a plan at any depth, holds a subquery. Catalyst has this cached. */
    static boolean occurIn(TreeNode<?> tree) {
        return tree.containsPattern(TreePattern.PLAN_EXPRESSION());
    }
}
