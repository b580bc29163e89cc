package dev.planunit.internal.diff.cost;

import dev.planunit.diff.ChangeKind;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.Direction;
import dev.planunit.internal.diff.wording.Phrases;
import dev.planunit.internal.outline.Quantity;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the hazards that an edit brings or makes much larger. */
final class HazardChanges {
    /** An operator that is over a limit. */
    record Found(MatchedNode node, Quantity load) {
        ChangeKind kind() {
            return switch (load) {
                case TASK_LOAD -> ChangeKind.PARALLELISM;
                case BROADCAST_LOAD -> ChangeKind.BROADCAST_SIDE;
                case FILE_LOAD -> ChangeKind.FILES_WRITTEN;
                case ROW_LOAD -> ChangeKind.AGGREGATION;
                case RESULT_LOAD -> ChangeKind.DATA_VOLUME;
                default -> ChangeKind.JOIN;
            };
        }

        /** Completes a sentence about the operator that has the hazard, or that is served by it. */
        String predicate(Direction direction, boolean withAmount) {
            return direction.now(
                    switch (load) {
                        case TASK_LOAD ->
                            "puts " + amount(Quantity.LARGEST_TASK, withAmount, "too much") + " into one task";
                        case BROADCAST_LOAD ->
                            "broadcasts " + amount(Quantity.BROADCAST, withAmount, "a large input")
                                    + ", which may not fit";
                        case FILE_LOAD -> "writes " + amount(Quantity.FILES, withAmount, "many") + " small files";
                        case ROW_LOAD -> "gathers more for one group than a row may hold";
                        case RESULT_LOAD -> "sends the driver a larger result than it accepts";
                        default -> "compares too many pairs of rows";
                    });
        }

        private String amount(Quantity quantity, boolean wanted, String otherwise) {
            return wanted ? "about " + Phrases.amount(quantity, node.measure(quantity)) : otherwise;
        }
    }

    static final List<Quantity> LOADS = List.of(
            Quantity.BROADCAST_LOAD,
            Quantity.TASK_LOAD,
            Quantity.PAIR_LOAD,
            Quantity.FILE_LOAD,
            Quantity.ROW_LOAD,
            Quantity.RESULT_LOAD);

    private HazardChanges() {}

    /** Those of the costly side that the cheap side lacks, by operator. */
    static Map<MatchedNode, Found> onlyIn(List<MatchedNode> costly, List<MatchedNode> cheap, double factor) {
        Map<MatchedNode, Found> found = new IdentityHashMap<>();
        for (Quantity load : LOADS) {
            // A hazard that only moved to another operator is not new.
            PriorityQueue<Double> gone = new PriorityQueue<>(Comparator.reverseOrder());
            cheap.stream()
                    .filter(node -> isOver(node, load) && (node.partner == null || !isOver(node.partner, load)))
                    .forEach(node -> gone.add(node.measure(load)));
            // Each query that reads a cache shows the hazards of the work that fills it once.
            Set<List<Object>> known = cheap.stream()
                    .filter(node -> isOver(node, load))
                    .map(node -> sameness(node, load))
                    .collect(Collectors.toSet());
            for (MatchedNode node : costly) {
                MatchedNode was = node.partner;
                if (was == null && known.contains(sameness(node, load))) {
                    continue;
                }
                // What has no figures, as in a snapshot of format 1, may always have had the hazard.
                if (isOver(node, load) && (was == null || was.isMeasured() || was.lineId != node.lineId)) {
                    double earlier = was != null && isOver(was, load)
                            ? was.measure(load)
                            : Objects.requireNonNullElse(gone.poll(), 0.0);
                    if (node.measure(load) >= factor * earlier) {
                        found.putIfAbsent(node, new Found(node, load));
                    }
                }
            }
        }
        return found;
    }

    /** Those that an edit ends. One that only drops just under its limit, or moves to a new operator, has not ended. */
    static Map<MatchedNode, Found> ended(List<MatchedNode> before, List<MatchedNode> after, double factor) {
        Map<MatchedNode, Found> ended = onlyIn(before, after, factor);
        Map<Quantity, Double> ofNewOperators = new EnumMap<>(Quantity.class);
        after.stream()
                .filter(node -> node.partner == null)
                .forEach(node -> LOADS.forEach(load -> ofNewOperators.merge(load, node.measure(load), Math::max)));
        ended.values().removeIf(found -> {
            MatchedNode now = found.node.partner;
            double left =
                    Math.max(ofNewOperators.getOrDefault(found.load, 0.0), now == null ? 0 : now.measure(found.load));
            return found.node.measure(found.load) < factor * left;
        });
        return ended;
    }

    private static List<Object> sameness(MatchedNode node, Quantity load) {
        return List.of(node.subtreeId, node.measure(load));
    }

    private static boolean isOver(MatchedNode node, Quantity load) {
        return node.measure(load) > Thresholds.FULL_LOAD_PERCENT;
    }
}
