package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.JoinType;
import java.util.Locale;
import java.util.Optional;

public record JoinNode(
        Operator operator,
        JoinStrategy strategy,
        JoinType type,
        Join.Operand left,
        Join.Operand right,
        Optional<Expression> condition,
        Optional<Join.Side> buildSide,
        boolean nullAware,
        boolean skewHandled)
        implements Join, ModelNode {
    /** The type that Spark prints like this, such as {@code LeftOuter} or {@code ExistenceJoin(exists#1)}. */
    public static Optional<JoinType> parseType(String sparkName) {
        String name = sparkName.toUpperCase(Locale.ROOT);
        for (JoinType type : JoinType.values()) {
            if (name.startsWith(type.name().replace("_", ""))) {
                return Optional.of(type);
            }
        }
        return Optional.empty();
    }
}
