package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Expression;
import java.util.List;

public record AggregateNode(
        Operator operator,
        Aggregate.Strategy strategy,
        Aggregate.Step step,
        List<Expression> keys,
        List<Expression> functions)
        implements Aggregate, ModelNode {
    public AggregateNode {
        keys = List.copyOf(keys);
        functions = List.copyOf(functions);
    }
}
