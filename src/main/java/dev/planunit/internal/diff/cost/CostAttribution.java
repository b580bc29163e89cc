package dev.planunit.internal.diff.cost;

import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.PendingChange;
import dev.planunit.internal.diff.wording.PendingChanges;
import dev.planunit.internal.outline.Headline.LimitLine;
import dev.planunit.internal.outline.Quantity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each operator's cost to the change that accounts for it. More rows are put down to the change that let them
 * through, so a wider filter also answers for the larger shuffle above it. Where no change of shape explains a
 * difference, the operator at which it starts gets a change of its own.
 */
final class CostAttribution {
    private static final List<Quantity> COSTS = Stream.concat(Balance.ADDED_UP.stream(), HazardChanges.LOADS.stream())
            .toList();

    private final PendingChanges changes;
    private final Map<PendingChange, List<MatchedNode>> nodes = new LinkedHashMap<>();
    private final Map<MatchedNode, PendingChange> rowCauses = new IdentityHashMap<>();
    private final Map<MatchedNode, PendingChange> workCauses = new IdentityHashMap<>();
    private final Map<MatchedNode, PendingChange> origins = new IdentityHashMap<>();

    private CostAttribution(PendingChanges changes) {
        this.changes = changes;
    }

    /** The operators of both outlines by change. Those that cost what they did belong to none. */
    static Map<PendingChange, List<MatchedNode>> of(
            List<MatchedNode> before, List<MatchedNode> after, PendingChanges changes) {
        CostAttribution attribution = new CostAttribution(changes);
        for (int i = after.size() - 1; i >= 0; i--) {
            attribution.account(after.get(i));
        }
        before.stream()
                .filter(node -> node.partner == null)
                .forEach(node -> attribution.give(node, attribution.own(node)));
        return attribution.nodes;
    }

    private void account(MatchedNode node) {
        MatchedNode was = node.partner;
        Optional<PendingChange> fromRows = inherited(node, rowCauses).or(() -> removedBelow(was));
        if (was == null) {
            fromRows.or(() -> altersRows(node) ? Optional.of(own(node)) : Optional.empty())
                    .ifPresent(cause -> rowCauses.put(node, cause));
            give(node, own(node));
            return;
        }
        if (differ(node, Quantity.ROWS)) {
            rowCauses.put(node, fromRows.orElseGet(() -> own(node)));
        }
        Optional<PendingChange> cause = fromRows.or(() -> limitAbove(node))
                .or(() -> changes.concerning(node))
                .or(() -> Optional.ofNullable(rowCauses.get(node)));
        if (cause.isPresent() || COSTS.stream().anyMatch(quantity -> differ(node, quantity))) {
            // Wider rows cost more all the way up, although their number stays.
            give(node, cause.or(() -> inherited(node, workCauses)).orElseGet(() -> own(node)));
        }
    }

    private void give(MatchedNode node, PendingChange change) {
        workCauses.put(node, change);
        nodes.computeIfAbsent(change.top(), first -> new ArrayList<>())
                .addAll(node.partner == null ? List.of(node) : List.of(node, node.partner));
    }

    private PendingChange own(MatchedNode node) {
        return changes.concerning(node)
                .orElseGet(() -> origins.computeIfAbsent(
                        node.later(), later -> PendingChange.ofVolume(VolumePhrases.origin(later))));
    }

    /** The cause of the input whose rows moved the most. */
    private static Optional<PendingChange> inherited(MatchedNode node, Map<MatchedNode, PendingChange> causes) {
        return node.inputs().stream()
                .filter(causes::containsKey)
                .max(Comparator.comparingDouble(input -> Math.abs(input.measure(Quantity.ROWS)
                        - (input.partner == null ? 0 : input.partner.measure(Quantity.ROWS)))))
                .map(causes::get);
    }

    private Optional<PendingChange> removedBelow(@Nullable MatchedNode was) {
        return Stream.ofNullable(was)
                .flatMap(node -> node.inputs().stream())
                .flatMap(input -> input.upstream().takeWhile(step -> step.partner == null))
                .filter(CostAttribution::altersRows)
                .findFirst()
                .map(this::own);
    }

    /** A limit stops the operators below it early, so another limit changes their work although they could put out as much. */
    private Optional<PendingChange> limitAbove(MatchedNode node) {
        if (node.lineId != node.other().lineId || differ(node, Quantity.ROWS) || !differ(node, Quantity.WORK)) {
            return Optional.empty();
        }
        return Stream.of(node, node.other())
                .flatMap(side -> side.nearest(above -> above.parent))
                .filter(limit -> limit.is(LimitLine.class) && (limit.partner == null || differ(limit, Quantity.ROWS)))
                .findFirst()
                .map(this::own);
    }

    private static boolean altersRows(MatchedNode node) {
        MatchedNode input = node.streamedInput();
        return input == null || Balance.differ(node.measure(Quantity.ROWS), input.measure(Quantity.ROWS));
    }

    private static boolean differ(MatchedNode node, Quantity quantity) {
        return node.isMeasured()
                && node.other().isMeasured()
                && Balance.differ(node.measure(quantity), node.other().measure(quantity));
    }
}
