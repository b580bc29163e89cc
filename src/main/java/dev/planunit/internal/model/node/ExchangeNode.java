package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.Expression;
import java.util.List;
import java.util.OptionalInt;

public record ExchangeNode(
        Operator operator, ExchangeKind kind, List<Expression> keys, OptionalInt partitions, Exchange.Origin origin)
        implements Exchange, ModelNode {
    public ExchangeNode {
        keys = List.copyOf(keys);
    }
}
