package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Coalesce;

public record CoalesceNode(Operator operator, int partitions) implements Coalesce, ModelNode {}
