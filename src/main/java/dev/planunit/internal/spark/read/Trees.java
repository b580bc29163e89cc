package dev.planunit.internal.spark.read;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.QueryPlan;
import org.apache.spark.sql.catalyst.trees.BinaryLike;
import org.apache.spark.sql.catalyst.trees.LeafLike;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.catalyst.trees.UnaryLike;

/** What Catalyst's plans and expressions have in common. These are asked of every node, so they take the short way. */
final class Trees {
    private static final UnaryOperator<Object> CHILDREN = Reflect.accessor(TreeNode.class, "children");
    private static final UnaryOperator<Object> EXPRESSIONS = Reflect.accessor(QueryPlan.class, "expressions");
    private static final UnaryOperator<Object> OUTPUT = Reflect.accessor(QueryPlan.class, "output");

    private Trees() {}

    static <T> List<T> children(Object node, Class<T> type) {
        if (node instanceof UnaryLike<?> unary) {
            return List.of(type.cast(unary.child()));
        } else if (node instanceof BinaryLike<?> binary) {
            return List.of(type.cast(binary.left()), type.cast(binary.right()));
        }
        return node instanceof LeafLike ? List.of() : Scala.list(CHILDREN.apply(node), type);
    }

    static List<Expression> expressions(QueryPlan<?> plan) {
        return Scala.list(EXPRESSIONS.apply(plan), Expression.class);
    }

    static List<Attribute> output(QueryPlan<?> plan) {
        return Scala.list(OUTPUT.apply(plan), Attribute.class);
    }

    /** The class's simple name. Spark's {@code nodeName} compiles a regular expression on each call. */
    static String nameOf(Object node) {
        return Reflect.simpleName(node.getClass());
    }
}
