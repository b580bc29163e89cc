package dev.planunit.internal.model.node;

import dev.planunit.plan.Estimate;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinStrategy;
import java.util.List;
import java.util.Optional;

public record JoinOperand(List<Expression> keys, Fact<Estimate> estimate, Optional<JoinStrategy> hint)
        implements Join.Operand {
    public JoinOperand {
        keys = List.copyOf(keys);
    }
}
