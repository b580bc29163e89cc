package dev.planunit.internal.diff.cost;

import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.diff.match.IndexedOutline;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.Direction;
import dev.planunit.internal.diff.wording.PendingChange;
import dev.planunit.internal.diff.wording.PendingChanges;
import dev.planunit.internal.outline.Quantity;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The cost of two outlines: in all, and by the change that accounts for it. */
public final class CostLedger {

    final List<MatchedNode> after;

    /** Whether the whole cost of both is known. Otherwise the balances hold the part that is. */
    public final boolean isComplete;

    public final Balance total;
    final Map<MatchedNode, HazardChanges.Found> newHazards;
    final Map<MatchedNode, HazardChanges.Found> endedHazards;

    private final IndexedOutline earlier;
    private final boolean hasNoCost;
    private final boolean bothHaveCost;

    /** A guess of what a new filter drops must not pay for other work, so the less favourable ratio counts. */
    private final boolean isUnfiltered;

    private final Map<PendingChange, List<MatchedNode>> chargedNodes;
    private final Map<PendingChange, Balance> balances = new IdentityHashMap<>();

    public CostLedger(Direction forward, double factor) {
        earlier = forward.cheap();
        List<MatchedNode> before = withExtraQueries(earlier, forward.changes());
        after = withExtraQueries(forward.costly(), forward.changes());
        boolean hadCost = before.stream().anyMatch(MatchedNode::isMeasured);
        boolean hasCost = after.stream().anyMatch(MatchedNode::isMeasured);
        hasNoCost = !hadCost && !hasCost;
        bothHaveCost = hadCost && hasCost;
        List<MatchedNode> all = Stream.concat(before.stream(), after.stream()).toList();
        isComplete = bothHaveCost && all.stream().noneMatch(MatchedNode::lacksCost);
        Balance likely = known(all);
        isUnfiltered = addsGuessedFilter()
                && likely.unfiltered().workFactor().orElse(0)
                        > likely.workFactor().orElse(0);
        total = balance(all);
        chargedNodes = hasNoCost ? Map.of() : CostAttribution.of(before, after, forward.changes());
        chargedNodes.forEach((change, nodes) -> balances.put(change, balance(nodes)));
        newHazards = HazardChanges.onlyIn(after, before, factor);
        endedHazards = HazardChanges.ended(before, after, factor);
    }

    private static List<MatchedNode> withExtraQueries(IndexedOutline outline, PendingChanges changes) {
        Stream<MatchedNode> extra =
                changes.extraQueries.stream().filter(node -> node.isBefore == outline.root().isBefore);
        return Stream.concat(outline.nodes().stream(), extra).toList();
    }

    boolean hasNoCost() {
        return hasNoCost;
    }

    /** Those that account for any cost. */
    Set<PendingChange> changes() {
        return chargedNodes.keySet();
    }

    /** The operators whose cost the change accounts for. */
    List<MatchedNode> nodes(PendingChange change) {
        return chargedNodes.getOrDefault(change, List.of());
    }

    Balance of(PendingChange change) {
        return balances.getOrDefault(change, Balance.NONE);
    }

    List<PendingChange> accountingFor(Set<MatchedNode> operators) {
        return changes().stream()
                .filter(change -> nodes(change).stream().anyMatch(operators::contains))
                .toList();
    }

    /** The changes that add most of the work, or with a sign of -1 those that save most. */
    List<PendingChange> mainCauses(int sign) {
        double most = balances.values().stream()
                .mapToDouble(balance -> sign * balance.added(Quantity.WORK))
                .max()
                .orElse(0);
        return changes().stream()
                .filter(change ->
                        sign * of(change).added(Quantity.WORK) >= Math.min(most, Thresholds.MAIN_CAUSE_SHARE * most))
                .toList();
    }

    /** A change that names no operator, such as a new setting, may bear on all of them. */
    boolean knowsCostOf(PendingChange change) {
        return change.nodes().isEmpty()
                ? isComplete
                : bothHaveCost && change.nodes().stream().allMatch(MatchedNode::isMeasured);
    }

    /** An operator's cost is put down to one change, although several may concern it. */
    boolean guessesGrowthOf(PendingChange change) {
        List<MatchedNode> concerned = Stream.concat(
                        nodes(change).stream(),
                        change.nodes().stream()
                                .flatMap(node -> Stream.concat(Stream.of(node), Stream.ofNullable(node.partner))))
                .distinct()
                .toList();
        return balance(concerned).added(Quantity.WORK) > 0
                && concerned.stream().anyMatch(node -> node.measure(Quantity.GUESSED) > 0);
    }

    /** Whether the edit brings a condition, while guesses decide how many rows some conditions drop. */
    boolean addsGuessedFilter() {
        Map<Object, Long> had = countConditions(earlier.nodes());
        return after.stream().anyMatch(node -> node.has(Quantity.UNFILTERED_WORK))
                && countConditions(after).entrySet().stream()
                        .anyMatch(has -> has.getValue() > had.getOrDefault(has.getKey(), 0L));
    }

    /** The digest of a condition leaves out its columns, so a like one on another table or scan is not the same. */
    private static Map<Object, Long> countConditions(List<MatchedNode> nodes) {
        return nodes.stream()
                .filter(node -> node.has(Quantity.CONDITIONS))
                .collect(Collectors.groupingBy(
                        node -> List.of(node.tables, node.measure(Quantity.CONDITIONS)), Collectors.counting()));
    }

    double largestEarlierScan(MatchedNode scan) {
        return earlier.scansOf(scan.table()).stream()
                .mapToDouble(was -> was.measure(Quantity.SELECTED))
                .max()
                .orElse(0);
    }

    Balance balance(Collection<MatchedNode> nodes) {
        return isUnfiltered ? known(nodes).unfiltered() : known(nodes);
    }

    /** Leaves out each operator whose cost only one of the outlines knows. */
    private Balance known(Collection<MatchedNode> nodes) {
        return Balance.of(nodes.stream()
                .filter(node ->
                        bothHaveCost && node.isMeasured() && (node.partner == null || node.partner.isMeasured()))
                .toList());
    }
}
