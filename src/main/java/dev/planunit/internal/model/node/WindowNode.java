package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Window;
import java.util.List;

public record WindowNode(
        Operator operator, List<Expression> partitionKeys, List<Expression> orderKeys, List<Expression> functions)
        implements Window, ModelNode {
    public WindowNode {
        partitionKeys = List.copyOf(partitionKeys);
        orderKeys = List.copyOf(orderKeys);
        functions = List.copyOf(functions);
    }
}
