package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Sort;
import java.util.List;

public record SortNode(Operator operator, boolean global, List<Expression> keys) implements Sort, ModelNode {
    public SortNode {
        keys = List.copyOf(keys);
    }
}
