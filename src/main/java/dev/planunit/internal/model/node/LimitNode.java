package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Limit;
import java.util.List;
import java.util.OptionalInt;

public record LimitNode(Operator operator, Limit.Kind kind, OptionalInt rows, List<Expression> orderKeys)
        implements Limit, ModelNode {
    public LimitNode {
        orderKeys = List.copyOf(orderKeys);
    }
}
