package dev.planunit.internal.spark.read.operator;

import dev.planunit.internal.model.node.AggregateNode;
import dev.planunit.internal.read.Expressions;
import dev.planunit.internal.spark.compat.OperatorView;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Node;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;

/** Reads the steps of an aggregation, and the Expand that may precede them. */
final class AggregateReader {
    private AggregateReader() {}

    static Node read(ReadStep step) {
        List<Expression> keys = step.expressions(OperatorView.GROUPING_KEYS);
        List<Expression> functions = new ArrayList<>();
        List<Expression> calls = new ArrayList<>();
        boolean definesResults = false;
        for (Object aggregate : step.get(OperatorView.AGGREGATES)) {
            Expression function = step.tree.expressions.read(aggregate);
            functions.add(function);
            String mode = ((AggregateExpression) aggregate).mode().toString();
            definesResults |= mode.equals("Final") || mode.equals("Complete");
            boolean merges = mode.equals("Final") || mode.equals("PartialMerge");
            calls.add(merges ? Expressions.merging(function) : function);
        }
        if (definesResults) {
            calls = Expressions.aliases(calls, step.expressions(OperatorView.AGGREGATE_COLUMNS));
        }
        return new AggregateNode(
                step.operator(Expressions.concat(keys, calls, step.expressions(OperatorView.AGGREGATE_RESULTS))),
                step.type().variant(Aggregate.Strategy.class),
                step.get(OperatorView.REQUIRED_KEYS).isEmpty() ? Aggregate.Step.PARTIAL : Aggregate.Step.FINAL,
                keys,
                functions);
    }

    static Node expand(ReadStep step) {
        List<Expression> columns = step.output();
        List<List<Expression>> projections = step.get(OperatorView.PROJECTIONS).stream()
                .map(values -> step.tree.expressions.readAll(Scala.list(values, Object.class)))
                .toList();
        List<String> names = columns.stream().map(Expression::name).toList();
        return step.expand(projections, columns, projections.size(), names::contains);
    }
}
