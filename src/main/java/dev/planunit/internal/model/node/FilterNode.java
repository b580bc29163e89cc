package dev.planunit.internal.model.node;

import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Filter;
import java.util.ArrayList;
import java.util.List;

public record FilterNode(Operator operator, Expression condition) implements Filter, ModelNode {
    @Override
    public List<Expression> conditions() {
        List<Expression> parts = new ArrayList<>(condition.conjuncts());
        parts.removeIf(part -> Predicates.isNullCheck(part)
                || Predicates.isEmptinessCheck(part)
                || part.kind() == Expression.Kind.RUNTIME_FILTER
                || part.kind() == Expression.Kind.DYNAMIC_PRUNING);
        return List.copyOf(parts);
    }
}
