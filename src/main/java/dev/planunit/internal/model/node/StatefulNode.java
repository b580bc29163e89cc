package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Stateful;
import java.util.List;

public record StatefulNode(Operator operator, Stateful.Kind kind, List<Expression> keys, Fact<Boolean> watermarked)
        implements Stateful, ModelNode {
    public StatefulNode {
        keys = List.copyOf(keys);
    }
}
