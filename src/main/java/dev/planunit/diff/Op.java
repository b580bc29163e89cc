package dev.planunit.diff;

import dev.planunit.internal.outline.Names;
import dev.planunit.internal.outline.NodeKind;
import dev.planunit.internal.outline.OutlineNode;
import dev.planunit.internal.outline.Terms;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An operator of one of the two outlines, with its place in the tree and its counterpart in the other. */
final class Op {
    private static final Set<NodeKind> NEED_SORTED_INPUT = EnumSet.of(
            NodeKind.JOIN, NodeKind.AGGREGATE, NodeKind.WINDOW, NodeKind.WRITE, NodeKind.CODE, NodeKind.STATE);

    final OutlineNode node;
    /** Its headline and details. */
    final String text;

    /** Its keys, in any order and whichever way round a join has its sides. */
    final Set<Object> keySet = new HashSet<>();

    final boolean isBefore;
    final @Nullable Op parent;
    final List<Op> children = new ArrayList<>(2);
    /** The nearest operator above that is neither a step nor a projection. */
    final @Nullable Op owner;
    /** Whether it only prepares the input of its owner, as a shuffle does for a join. */
    final boolean isStep;
    /** Equal for operators that are reached from the top in the same way. */
    final long path;

    final int position;

    // Filled from the bottom up by Tree.
    int end;
    List<String> tables = List.of();
    int subtreeId;
    int textId;

    @Nullable
    Op partner;

    /** Whether the other outline has neither it nor anything below it, steps aside. */
    boolean isNewBranch;

    Op(OutlineNode node, boolean isBefore, @Nullable Op parent, int position) {
        this.node = node;
        text = node.headline() + "\n" + node.details();
        for (String key : node.headline().items()) {
            keySet.add(node.kind() == NodeKind.JOIN ? new HashSet<>(Names.split(key, " = ")) : key);
        }
        this.isBefore = isBefore;
        this.parent = parent;
        this.position = position;
        owner = parent != null && (parent.isStep || parent.is(NodeKind.PROJECT)) ? parent.owner : parent;
        isStep = owner != null && prepares(node, owner, Objects.requireNonNull(parent));
        long above = parent == null ? 0 : parent.path * 31 + parent.children.size();
        path = isStep ? above : above * 31 + node.kind().name().hashCode();
        if (parent != null) {
            parent.children.add(this);
        }
    }

    private static boolean prepares(OutlineNode node, Op owner, Op parent) {
        List<String> words = node.headline().words();
        return switch (node.kind()) {
            case SHUFFLE, BROADCAST, SHUFFLE_READ, REUSE, GROUP_LIMIT -> true;
            case AGGREGATE -> words.contains(Terms.PARTIAL);
            case SORT ->
                !words.contains(Terms.GLOBAL)
                        && NEED_SORTED_INPUT.contains(owner.kind())
                        && !parent.is(NodeKind.SHUFFLE)
                        && !parent.is(NodeKind.BROADCAST);
            default -> false;
        };
    }

    NodeKind kind() {
        return node.kind();
    }

    boolean is(NodeKind kind) {
        return node.kind() == kind;
    }

    boolean isShuffle() {
        return is(NodeKind.SHUFFLE) || is(NodeKind.REPARTITION);
    }

    boolean takesPartialAggregate() {
        return children.stream().anyMatch(input -> input.is(NodeKind.AGGREGATE) && input.isStep);
    }

    boolean says(String word) {
        return node.headline().words().contains(word);
    }

    /** One of the words after the kind, or an empty string. */
    String word(int index) {
        List<String> words = node.headline().words();
        return index < words.size() ? words.get(index) : "";
    }

    List<String> keys() {
        return node.headline().items();
    }

    List<String> detail(String label) {
        return node.detail(label);
    }

    boolean isUnknown(String label) {
        return detail(label).contains(Terms.UNKNOWN);
    }

    /** The counterpart of an operator that is known to have one. */
    Op other() {
        return Objects.requireNonNull(partner);
    }

    /** The owner of a step; any other operator stands for itself. */
    Op principal() {
        return isStep ? Objects.requireNonNull(owner) : this;
    }

    List<Op> inputs() {
        List<Op> inputs = new ArrayList<>(children);
        inputs.removeIf(child -> child.is(NodeKind.SUBQUERY));
        return inputs;
    }

    boolean broadcastsTooMuch() {
        return detail(Terms.BUILD_SIDE).contains(Terms.TOO_LARGE);
    }

    /** The input of a join that is broadcast. */
    Optional<Op> broadcastSide() {
        return children.stream()
                .filter(input -> input.is(NodeKind.BROADCAST) || (input.is(NodeKind.REUSE) && input.says("broadcast")))
                .findFirst();
    }

    /** The input whose tasks this operator runs in: the first, unless a join broadcasts that one. */
    @Nullable
    Op streamedInput() {
        List<Op> inputs = inputs();
        if (inputs.isEmpty() || is(NodeKind.UNION)) {
            return null;
        }
        return inputs.get(is(NodeKind.JOIN) && broadcastSide().orElse(null) == inputs.get(0) ? 1 : 0);
    }
}
