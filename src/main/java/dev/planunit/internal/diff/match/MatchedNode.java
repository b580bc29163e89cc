package dev.planunit.internal.diff.match;

import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.Detail.BuildSide;
import dev.planunit.internal.outline.Details;
import dev.planunit.internal.outline.Headline;
import dev.planunit.internal.outline.Headline.AggregateLine;
import dev.planunit.internal.outline.Headline.CoalesceLine;
import dev.planunit.internal.outline.Headline.CodeLine;
import dev.planunit.internal.outline.Headline.GroupLimitLine;
import dev.planunit.internal.outline.Headline.InputLine;
import dev.planunit.internal.outline.Headline.JoinLine;
import dev.planunit.internal.outline.Headline.PlainLine;
import dev.planunit.internal.outline.Headline.RepartitionLine;
import dev.planunit.internal.outline.Headline.ReuseLine;
import dev.planunit.internal.outline.Headline.Reused;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.Headline.ShuffleLine;
import dev.planunit.internal.outline.Headline.ShuffleReadLine;
import dev.planunit.internal.outline.Headline.SortLine;
import dev.planunit.internal.outline.Headline.StateLine;
import dev.planunit.internal.outline.Headline.SubqueryLine;
import dev.planunit.internal.outline.Headline.Tasks;
import dev.planunit.internal.outline.Headline.UnionLine;
import dev.planunit.internal.outline.Headline.WindowLine;
import dev.planunit.internal.outline.Headline.WriteLine;
import dev.planunit.internal.outline.OutlineNode;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.internal.outline.Shape;
import dev.planunit.internal.outline.Shape.Name;
import dev.planunit.internal.outline.Shape.Test;
import dev.planunit.plan.Input;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An operator of one of the two outlines, with its place in the tree and its counterpart in the other. */
public final class MatchedNode {
    /** The cause of a change is never more operators away than this. */
    public static final int REACH = 32;

    private static final Set<Object> NEED_SORTED_INPUT = Set.of(
            JoinLine.class, AggregateLine.class, WindowLine.class, WriteLine.class, CodeLine.class, StateLine.class);

    public final OutlineNode source;
    public final Headline line;
    private final Details details;
    /** The class of its line, or the line itself if that is a constant. */
    public final Object kind;
    /** Its keys, in any order and whichever way round a join has its sides. */
    public final Set<Object> keySet = new HashSet<>();

    public final boolean isBefore;
    public final @Nullable MatchedNode parent;
    public final List<MatchedNode> children = new ArrayList<>(2);
    /** The nearest operator above that is neither a step nor a projection. */
    public final @Nullable MatchedNode owner;
    /** Whether it only prepares the input of its owner, as a shuffle does for a join. */
    public final boolean isStep;
    /** Equal for operators that are reached from the top in the same way. */
    final long path;

    public final int position;
    public final IndexedOutline outline;

    // Filled from the bottom up by IndexedOutline. Equal lines, and equal subtrees, have equal ids.
    public int end;
    public List<Name> tables = List.of();
    public int lineId;
    public int subtreeId;

    // Filled by Matching.
    public @Nullable MatchedNode partner;

    /** Whether the other outline has neither it nor anything below it, steps aside. */
    public boolean isNewBranch;

    MatchedNode(
            OutlineNode source, boolean isBefore, @Nullable MatchedNode parent, int position, IndexedOutline outline) {

        this.outline = outline;
        this.source = source;
        line = Identities.line(source);
        details = source.details().shape();
        kind = line instanceof PlainLine ? line : line.getClass();
        line.keys().forEach(key -> keySet.add(line instanceof JoinLine ? new HashSet<>(sidesOf(key)) : key));
        this.isBefore = isBefore;
        this.parent = parent;
        this.position = position;
        owner = parent != null && (parent.isStep || parent.is(PlainLine.PROJECT)) ? parent.owner : parent;
        isStep = owner != null && prepares(owner, Objects.requireNonNull(parent));
        long above = parent == null ? 0 : parent.path * 31 + parent.children.size();
        path = isStep ? above : above * 31 + kind.toString().hashCode();
        if (parent != null) {
            parent.children.add(this);
        }
    }

    private boolean prepares(MatchedNode user, MatchedNode above) {
        if (line instanceof SortLine sort) {
            return !sort.global()
                    && NEED_SORTED_INPUT.contains(user.kind)
                    && !above.is(ShuffleLine.class)
                    && !above.is(PlainLine.BROADCAST);
        }
        return isPartial()
                || is(ShuffleLine.class)
                || is(PlainLine.BROADCAST)
                || is(ShuffleReadLine.class)
                || is(ReuseLine.class)
                || is(GroupLimitLine.class);
    }

    public static List<Shape> sidesOf(Shape joinKey) {
        return joinKey instanceof Test pair ? List.of(pair.left(), pair.right()) : List.of(joinKey);
    }

    public boolean is(Class<? extends Headline> wanted) {
        return kind == wanted;
    }

    public boolean is(PlainLine wanted) {
        return line == wanted;
    }

    public boolean isShuffle() {
        return is(ShuffleLine.class) || is(RepartitionLine.class);
    }

    boolean isPartial() {
        return (line instanceof AggregateLine aggregate && aggregate.partial())
                || (line instanceof GroupLimitLine limit && limit.partial());
    }

    public boolean isRdd() {
        return line instanceof InputLine input && input.source() == Input.Kind.RDD;
    }

    public boolean takesPartialAggregate() {
        return children.stream().anyMatch(input -> input.is(AggregateLine.class) && input.isStep);
    }

    public Tasks tasks() {
        if (line instanceof ShuffleLine shuffle) {
            return shuffle.tasks();
        } else if (line instanceof RepartitionLine shuffle) {
            return shuffle.tasks();
        }
        return line instanceof CoalesceLine coalesce ? coalesce.tasks() : Tasks.MANY;
    }

    public boolean isSingleTask() {
        return tasks() == Tasks.ONE;
    }

    public boolean builds(BuildSide side) {
        boolean isLarger = measure(Quantity.BUILT_SIDE) > measure(Quantity.STREAMED_SIDE);
        return get(Detail.BUILD_SIDE).contains(side) || (side == BuildSide.LARGER && isLarger);
    }

    /** The table of a scan or a write. */
    public Name table() {
        return line instanceof WriteLine write ? write.table() : ((ScanLine) line).table();
    }

    public List<Shape> keys() {
        return line.keys();
    }

    public Details details() {
        return details;
    }

    /** This detail is no part of the shape. */
    public List<Name> filesOrderedBy() {
        return source.details().get(Detail.ORDERED_BY);
    }

    public boolean has(Quantity quantity) {
        return source.figures().containsKey(quantity);
    }

    public boolean isMeasured() {
        return has(Quantity.WORK);
    }

    /** Whether it leaves the total unknown. A job's query over a few rows in the code does not. */
    public boolean lacksCost() {
        return !source.hasCost() && (!tables.isEmpty() || isRdd());
    }

    public double measure(Quantity quantity) {
        return source.figure(quantity);
    }

    public <T> List<T> get(Detail<T> detail) {
        return details().get(detail);
    }

    /** The counterpart of an operator that is known to have one. */
    public MatchedNode other() {
        return Objects.requireNonNull(partner);
    }

    /** The operator of a pair as the later outline has it. */
    public MatchedNode later() {
        return isBefore && partner != null ? partner : this;
    }

    /** The owner of a step; any other operator stands for itself. */
    public MatchedNode principal() {
        return isStep ? Objects.requireNonNull(owner) : this;
    }

    public List<MatchedNode> inputs() {
        return children.stream().filter(child -> !child.is(SubqueryLine.class)).toList();
    }

    /** The input of a join that is broadcast. */
    public Optional<MatchedNode> broadcastSide() {
        return children.stream()
                .filter(input -> input.is(PlainLine.BROADCAST)
                        || (input.line instanceof ReuseLine reuse && reuse.what() == Reused.BROADCAST))
                .findFirst();
    }

    /** The input whose tasks this operator runs in: the first, unless a join broadcasts that one. */
    public @Nullable MatchedNode streamedInput() {
        List<MatchedNode> inputs = inputs();
        if (inputs.isEmpty() || is(UnionLine.class)) {
            return null;
        }
        return inputs.get(is(JoinLine.class) && broadcastSide().orElse(null) == inputs.get(0) ? 1 : 0);
    }

    /** It and the operators nearest to it on the way that its rows came. */
    public Stream<MatchedNode> upstream() {
        return nearest(MatchedNode::streamedInput);
    }

    /** It and those that follow from it. The bound keeps a search linear on plans of thousands of operators. */
    public Stream<MatchedNode> nearest(Function<MatchedNode, @Nullable MatchedNode> next) {
        return Stream.iterate(this, Objects::nonNull, next::apply).limit(REACH);
    }
}
