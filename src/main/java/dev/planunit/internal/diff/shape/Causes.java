package dev.planunit.internal.diff.shape;

import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.PendingChange;
import dev.planunit.internal.diff.wording.PendingChanges;
import dev.planunit.internal.outline.Headline.AggregateLine;
import dev.planunit.internal.outline.Headline.CoalesceLine;
import dev.planunit.internal.outline.Headline.GroupLimitLine;
import dev.planunit.internal.outline.Headline.JoinLine;
import dev.planunit.internal.outline.Headline.LimitLine;
import dev.planunit.internal.outline.Headline.PlainLine;
import dev.planunit.internal.outline.Headline.RepartitionLine;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.Headline.SortLine;
import dev.planunit.internal.outline.Headline.UnionLine;
import dev.planunit.internal.outline.Headline.WindowLine;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the change that another one follows from. */
final class Causes {
    private static final Set<Object> ARRANGE_ROWS = Set.of(
            ScanLine.class,
            JoinLine.class,
            AggregateLine.class,
            WindowLine.class,
            SortLine.class,
            LimitLine.class,
            UnionLine.class,
            PlainLine.CACHE,
            RepartitionLine.class,
            CoalesceLine.class);

    private Causes() {}

    /** Why the step came or went: its owner works in another way, or gets its rows arranged in another way. */
    static PendingChange ofStep(MatchedNode step, PendingChanges changes) {
        MatchedNode owner = step.principal();
        Optional<PendingChange> own = changes.decision(owner);
        if (step.is(GroupLimitLine.class)) {
            // It depends on the filter above the window, never on the rows below.
            return own.orElseGet(() -> changes.effectsOn(owner));
        }
        MatchedNode side = step.nearest(node -> node.parent)
                .filter(node -> node.parent == owner)
                .findFirst()
                .orElse(step);
        Optional<PendingChange> arranging =
                below(side, changes).or(() -> sameSide(side, owner).flatMap(otherSide -> below(otherSide, changes)));
        // Spark turns to a sort aggregate when a change below leaves the rows sorted, so that change causes both.
        if (owner.is(AggregateLine.class) && owner.partner != null && step.isShuffle()) {
            own.filter(PendingChange::isNeutral)
                    .ifPresent(method ->
                            arranging.filter(cause -> !cause.isNeutral()).ifPresent(method::putUnder));
        }
        return own.or(() -> arranging).orElseGet(() -> changes.effectsOn(owner));
    }

    /** The nearest join above the scan whose strategy changed. */
    static Optional<PendingChange> joinAbove(MatchedNode scan, PendingChanges changes) {
        return scan.nearest(node -> node.owner)
                .filter(node -> node.is(JoinLine.class) && node.partner != null)
                .flatMap(join -> changes.decision(join).stream())
                .findFirst();
    }

    private static Optional<MatchedNode> sameSide(MatchedNode side, MatchedNode owner) {
        List<MatchedNode> inputs = owner.partner == null || owner.partner.children.size() > MatchedNode.REACH
                ? List.of()
                : owner.partner.inputs();
        return inputs.stream()
                .filter(input -> inputs.size() == 1 || input.tables.equals(side.tables))
                .findFirst();
    }

    /** The first decision on the way of the rows, as far back as their last shuffle. */
    private static Optional<PendingChange> below(MatchedNode start, PendingChanges changes) {
        return start.upstream()
                .takeWhile(node -> !(node.isShuffle() && node.partner != null))
                .filter(node -> !node.isStep && ARRANGE_ROWS.contains(node.kind))
                .flatMap(node -> changes.decision(node).stream())
                .findFirst();
    }
}
