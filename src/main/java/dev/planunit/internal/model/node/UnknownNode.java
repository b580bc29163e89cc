package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.UnknownOperator;

public record UnknownNode(Operator operator) implements UnknownOperator, ModelNode {}
