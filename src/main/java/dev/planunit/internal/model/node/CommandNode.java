package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Command;

public record CommandNode(Operator operator) implements Command, ModelNode {}
