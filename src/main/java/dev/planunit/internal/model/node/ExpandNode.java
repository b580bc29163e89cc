package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Expand;

public record ExpandNode(Operator operator, int copies, Expand.Purpose purpose) implements Expand, ModelNode {}
