package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Union;

public record UnionNode(Operator operator) implements Union, ModelNode {}
