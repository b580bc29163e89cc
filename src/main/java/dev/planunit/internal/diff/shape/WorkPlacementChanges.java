package dev.planunit.internal.diff.shape;

import dev.planunit.diff.ChangeKind;
import dev.planunit.internal.diff.match.IndexedOutline;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.Direction;
import dev.planunit.internal.diff.wording.Phrases;
import dev.planunit.internal.outline.Headline;
import dev.planunit.internal.outline.Headline.AggregateLine;
import dev.planunit.internal.outline.Headline.CoalesceLine;
import dev.planunit.internal.outline.Headline.CodeLine;
import dev.planunit.internal.outline.Headline.ExpandLine;
import dev.planunit.internal.outline.Headline.GenerateLine;
import dev.planunit.internal.outline.Headline.JoinLine;
import dev.planunit.internal.outline.Headline.LimitLine;
import dev.planunit.internal.outline.Headline.PlainLine;
import dev.planunit.internal.outline.Headline.RepartitionLine;
import dev.planunit.internal.outline.Headline.ReuseLine;
import dev.planunit.internal.outline.Headline.ShuffleLine;
import dev.planunit.internal.outline.Headline.SubqueryLine;
import dev.planunit.internal.outline.Headline.WindowLine;
import dev.planunit.internal.outline.Shape.Call;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Judges costly work that both outlines do, but in one of them on more rows or in a single task. */
public record WorkPlacementChanges(Direction direction) {
    private static final List<Class<? extends Headline>> WORK =
            List.of(CodeLine.class, ExpandLine.class, WindowLine.class, GenerateLine.class);

    public static void check(Direction direction) {
        WorkPlacementChanges placements = new WorkPlacementChanges(direction);
        WORK.forEach(kind -> direction.matched(kind).forEach(placements::checkOperator));
        Map<Call, List<CallSite>> cheap = CallSite.in(direction.cheap());
        CallSite.in(direction.costly())
                .forEach((call, sites) -> placements.checkCall(call, sites, cheap.getOrDefault(call, List.of())));
    }

    private void checkOperator(MatchedNode node) {
        boolean unpartitioned = node.is(WindowLine.class)
                && node.keys().isEmpty()
                && node.other().keys().isEmpty();
        change(node, node.other(), node.is(CodeLine.class) || node.is(ExpandLine.class) || unpartitioned)
                .ifPresent(how -> direction.report(ChangeKind.WORK_PLACEMENT, node, how));
    }

    private void checkCall(Call call, List<CallSite> sites, List<CallSite> cheapSites) {
        if (sites.size() == 1
                && cheapSites.size() == 1
                && !CallSite.isAmbiguous(call)
                && !sites.get(0).node().is(CodeLine.class)) {
            List<MatchedNode> both =
                    List.of(sites.get(0).node(), cheapSites.get(0).node());
            change(both.get(0), both.get(1), true)
                    .ifPresent(how -> direction.report(
                            ChangeKind.WORK_PLACEMENT, Phrases.item(call) + how, "a costly function" + how, both));
        }
    }

    private Optional<String> change(MatchedNode node, MatchedNode cheap, boolean paysByRow) {
        Predicate<MatchedNode> reduces =
                step -> step.is(LimitLine.class) || (step.is(AggregateLine.class) && !step.isStep);
        // An explode calls the functions in its argument before it multiplies the rows.
        Predicate<MatchedNode> explodes = step -> step.is(GenerateLine.class) && step != node && step != cheap;
        if (isNarrowedByMove(node, cheap)) {
            return Optional.of(direction.now("runs in one task"));
        } else if (!paysByRow || node.subtreeId == cheap.subtreeId) {
            return Optional.empty();
        } else if (follows(cheap, reduces) && lacks(direction.costly(), node, reduces)) {
            return Optional.of(direction.now("takes rows that no aggregate or limit has reduced"));
        }
        return follows(node, explodes) && !follows(node, reduces) && lacks(direction.cheap(), cheap, explodes)
                ? Optional.of(direction.now("runs for each exploded row"))
                : Optional.empty();
    }

    /** A coalesce or repartition to one task that is new has been reported as such. */
    private static boolean isNarrowedByMove(MatchedNode node, MatchedNode cheap) {
        return narrower(node)
                        .filter(step ->
                                step.partner != null && step.partner.kind == step.kind && step.partner.isSingleTask())
                        .isPresent()
                && narrower(cheap).isEmpty();
    }

    /** The coalesce or repartition that leaves the operator's stage one task. */
    private static Optional<MatchedNode> narrower(MatchedNode work) {
        Stream<MatchedNode> above = work.nearest(node -> node.parent)
                .skip(1)
                .takeWhile(node -> !node.isShuffle() && !node.is(PlainLine.BROADCAST) && !node.is(SubqueryLine.class))
                .filter(node -> node.is(CoalesceLine.class));
        Stream<MatchedNode> below = work.upstream()
                .takeWhile(node -> !node.is(ShuffleLine.class))
                .filter(node -> node.is(CoalesceLine.class) || node.is(RepartitionLine.class))
                .limit(1);
        return Stream.concat(above, below).filter(MatchedNode::isSingleTask).findFirst();
    }

    /** Whether such an operator lies on the way of the rows, since they were last joined. */
    private static boolean follows(MatchedNode work, Predicate<MatchedNode> wanted) {
        return work.upstream().takeWhile(node -> !node.is(JoinLine.class)).anyMatch(wanted);
    }

    /** Whether no such operator is anywhere under the work. A reused result may hold one. */
    private static boolean lacks(IndexedOutline outline, MatchedNode work, Predicate<MatchedNode> wanted) {
        return outline.nodes().subList(work.position, work.end).stream()
                .noneMatch(wanted.or(node -> node.is(ReuseLine.class)));
    }
}
