package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Sample;

public record SampleNode(Operator operator, double fraction) implements Sample, ModelNode {}
