package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Project;

public record ProjectNode(Operator operator) implements Project, ModelNode {}
