package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.Expression;
import java.util.List;
import java.util.OptionalInt;

/**
 * A shuffle or a broadcast.
 *
 * @param statesCount whether the query gives the number of partitions, which AQE then leaves alone
 */
public record ExchangeNode(
        Operator operator,
        ExchangeKind kind,
        List<Expression> keys,
        OptionalInt partitions,
        Exchange.Origin origin,
        boolean statesCount)
        implements Exchange, ModelNode {
    public ExchangeNode {
        keys = List.copyOf(keys);
    }

    public ExchangeNode(
            Operator operator,
            ExchangeKind kind,
            List<Expression> keys,
            OptionalInt partitions,
            Exchange.Origin origin) {
        this(operator, kind, keys, partitions, origin, false);
    }

    public static boolean statesCount(Exchange exchange) {
        return ((ExchangeNode) exchange).statesCount && exchange.origin() == Origin.REPARTITION;
    }
}
