package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Input;
import java.util.OptionalLong;

public record InputNode(Operator operator, Input.Kind kind, OptionalLong rows) implements Input, ModelNode {}
