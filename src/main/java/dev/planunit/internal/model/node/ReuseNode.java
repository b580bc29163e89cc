package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Node;
import dev.planunit.plan.Reuse;

public record ReuseNode(Operator operator, Node original) implements Reuse, ModelNode {}
