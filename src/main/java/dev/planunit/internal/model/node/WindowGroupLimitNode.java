package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Expression;
import dev.planunit.plan.WindowGroupLimit;
import java.util.List;

public record WindowGroupLimitNode(Operator operator, List<Expression> partitionKeys, int limit, boolean partial)
        implements WindowGroupLimit, ModelNode {
    public WindowGroupLimitNode {
        partitionKeys = List.copyOf(partitionKeys);
    }
}
