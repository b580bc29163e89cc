package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Generate;

public record GenerateNode(Operator operator, Expression generator) implements Generate, ModelNode {}
