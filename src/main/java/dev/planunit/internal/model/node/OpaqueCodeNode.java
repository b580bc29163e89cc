package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.OpaqueCode;

public record OpaqueCodeNode(Operator operator, OpaqueCode.Kind kind) implements OpaqueCode, ModelNode {}
