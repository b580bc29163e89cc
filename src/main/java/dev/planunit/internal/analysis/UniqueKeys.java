package dev.planunit.internal.analysis;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.PlanWalk;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Node;
import dev.planunit.plan.Project;
import dev.planunit.plan.Reuse;
import dev.planunit.plan.Window;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells whether the shape of a query leaves at most one row for each value of some columns, whatever the data. */
public final class UniqueKeys {
    /** The search goes no further down, so that a chain of joins takes linear time. */
    private static final int DEEPEST = 24;

    private UniqueKeys() {}

    /** Whether a row of the other side finds at most one partner in this side. */
    public static boolean isUnique(Join join, Join.Side side) {
        return isUnique(join, side, DEEPEST);
    }

    private static boolean isUnique(Join join, Join.Side side, int depth) {
        return identify(join.child(side), ids(join.operand(side).keys()), depth);
    }

    /** A cast of a whole number is left out, since Spark only widens the keys of a join. */
    private static Set<Long> ids(List<Expression> keys) {
        Set<Long> ids = new HashSet<>();
        for (Expression key : keys) {
            Expression value = key;
            if (key.kind() == Expression.Kind.CAST && !key.isWrittenCast()) {
                value = Expr.sqlType(key.children().get(0)).isInteger()
                        ? key.children().get(0)
                        : key;
            }
            if (value.kind() == Expression.Kind.COLUMN) {
                ids.add(value.id());
            }
        }
        return ids;
    }

    private static boolean identify(Node node, Set<Long> columns, int depth) {
        if (depth == 0 || PlanWalk.inputs(node).isEmpty()) {
            return false;
        } else if (node instanceof Aggregate aggregate) {
            return aggregate.step() == Aggregate.Step.FINAL && cover(renamed(node, columns), aggregate.keys());
        } else if (node instanceof Join join) {
            return identifyJoined(join, columns, depth - 1);
        } else if (node instanceof Filter filter && keepsFirstRow(filter, columns)) {
            return true;
        }
        boolean addsNoRow = OperatorTraits.keepsEveryRow(node)
                || node instanceof Filter
                || node instanceof Limit
                || node instanceof Reuse;
        return addsNoRow && identify(PlanWalk.inputs(node).get(0), renamed(node, columns), depth - 1);
    }

    private static boolean identifyJoined(Join join, Set<Long> columns, int depth) {
        boolean keepsLeftRows = join.type() == JoinType.LEFT_SEMI || join.type() == JoinType.LEFT_ANTI;
        boolean looksUp = join.type() == JoinType.INNER || join.type() == JoinType.LEFT_OUTER;
        return (keepsLeftRows || looksUp)
                && identify(join.child(Join.Side.LEFT), columns, depth)
                && (keepsLeftRows || isUnique(join, Join.Side.RIGHT, depth / 2));
    }

    /** The columns together with those that the operator gives their names. */
    private static Set<Long> renamed(Node node, Set<Long> columns) {
        Set<Long> all = new HashSet<>(columns);
        for (Expression expression : node.expressions()) {
            boolean isName = expression.kind() == Expression.Kind.ALIAS
                    && expression.unwrapped().kind() == Expression.Kind.COLUMN;
            if (isName && columns.contains(expression.id())) {
                all.add(expression.unwrapped().id());
            }
        }
        return all;
    }

    private static boolean cover(Set<Long> columns, List<Expression> keys) {
        return keys.stream()
                .allMatch(key -> (key.kind() == Expression.Kind.COLUMN || key.kind() == Expression.Kind.ALIAS)
                        && columns.contains(key.id()));
    }

    /** Whether the filter keeps one row of each partition of a window, by its {@code row_number()}. */
    private static boolean keepsFirstRow(Filter filter, Set<Long> columns) {
        return RowPaths.firstBelow(filter, Project.class::isInstance) instanceof Window window
                && cover(columns, window.partitionKeys())
                && filter.condition().conjuncts().stream().anyMatch(condition -> picksOneRow(condition, window));
    }

    private static boolean picksOneRow(Expression condition, Window window) {
        if (!condition.name().equals("=") || !condition.children().get(1).isConstant()) {
            return false;
        }
        Expression tested = condition.children().get(0);
        return tested.kind() == Expression.Kind.COLUMN
                && window.functions().stream()
                        .anyMatch(function -> function.id() == tested.id()
                                && function.unwrapped().name().equals("row_number"));
    }
}
