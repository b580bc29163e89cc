package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Cache;

public record CacheNode(Operator operator) implements Cache, ModelNode {}
