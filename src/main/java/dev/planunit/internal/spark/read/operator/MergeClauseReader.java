package dev.planunit.internal.spark.read.operator;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.node.ProjectNode;
import dev.planunit.internal.read.Expressions;
import dev.planunit.internal.spark.compat.ChangeView;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads the operator that applies a MERGE's clauses as a select list: for each column a choice among the values that
 * the clauses give it, and then their conditions, which run once for a row.
 */
final class MergeClauseReader {
    private static final Expression CLAUSE_APPLIES = Expr.literal("true");

    private MergeClauseReader() {}

    static Node read(ReadStep step) {
        List<Expression> conditions = new ArrayList<>();
        List<List<Expression>> rows = new ArrayList<>();
        for (var clauses :
                List.of(ChangeView.WHEN_MATCHED, ChangeView.WHEN_NOT_MATCHED, ChangeView.WHEN_NOT_IN_SOURCE)) {
            for (Object clause : clauses.find(step.plan).orElse(List.of())) {
                conditions.add(step.tree.expressions.read(ChangeView.CLAUSE_CONDITION.of(clause)));
                for (Object row : ChangeView.CLAUSE_ROWS.of(clause)) {
                    rows.add(step.tree.expressions.readAll(Scala.list(row, Object.class)));
                }
            }
        }
        conditions.removeIf(Expression::isConstant);
        rows.removeIf(List::isEmpty);
        List<Expression> output = step.output();
        List<Expression> values = IntStream.range(0, output.size())
                .mapToObj(column -> choice(rows, column))
                .toList();
        return new ProjectNode(step.operator(Expressions.concat(Expressions.aliases(values, output), conditions)));
    }

    private static Expression choice(List<List<Expression>> rows, int column) {
        List<Expression> branches = rows.stream()
                .map(row -> row.get(column).unwrapped())
                .distinct()
                .flatMap(value -> Stream.of(CLAUSE_APPLIES, value))
                .toList();
        return Expressions.call("case", branches);
    }
}
