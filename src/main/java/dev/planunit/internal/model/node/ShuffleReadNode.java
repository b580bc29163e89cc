package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.ShuffleRead;
import java.util.OptionalInt;

public record ShuffleReadNode(
        Operator operator, boolean coalesced, boolean skewSplit, boolean local, OptionalInt partitions)
        implements ShuffleRead, ModelNode {}
