package dev.planunit.internal.outline.fromplan;

import dev.planunit.internal.analysis.RowBounds;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.Detail.BuildSide;
import dev.planunit.internal.outline.Detail.Items;
import dev.planunit.internal.outline.Details;
import dev.planunit.internal.outline.OutlineNode;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.plan.Estimate;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Subquery;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Tells a build side that was decided from one that is an accident of the test's data. */
final class BuildSides {

    private final Plan plan;
    private final long threshold;
    private final Deque<Scan> unmeasured = new ArrayDeque<>();
    private final Set<Node> aboveRealData = Collections.newSetFromMap(new IdentityHashMap<>());

    BuildSides(Plan plan) {
        this.plan = plan;
        threshold = QueryFacts.of(plan).number(QueryFacts.BROADCAST_THRESHOLD).orElse(-1L);
        for (Scan scan : plan.nodes(Scan.class)) {
            if (scan.partitionFilters().orElse(List.of()).isEmpty()) {
                unmeasured.addFirst(scan);
            } else {
                unmeasured.addLast(scan);
            }
        }
    }

    /** Measures no more scans than it takes to tell, and the pruned ones last, since that lists their files. */
    private boolean isAboveRealData(Node wanted) {
        while (!aboveRealData.contains(wanted) && !unmeasured.isEmpty()) {
            Scan scan = unmeasured.pop();
            if (scan.selected()
                    .map(read -> read.bytes() >= Thresholds.FIXTURE_BYTES)
                    .orElse(scan.table().sizeDeclared())) {
                markFrom(scan);
            }
        }
        return aboveRealData.contains(wanted);
    }

    private void markFrom(Scan scan) {
        Deque<Node> open = new ArrayDeque<>(List.of(scan));
        while (!open.isEmpty()) {
            Node node = open.pop();
            if (!(node instanceof Subquery) && aboveRealData.add(node)) {
                open.addAll(plan.reusesOf(node));
                plan.parent(node).ifPresent(open::push);
            }
        }
    }

    /** Whether Spark picked the smaller of two fixtures that both fit, which can turn on how many files each has. */
    boolean isAccidental(Join join) {
        boolean freeChoice =
                join.type() == JoinType.INNER || join.type() == JoinType.CROSS || join.type() == JoinType.FULL_OUTER;
        return freeChoice
                && join.strategy().broadcasts()
                && fits(join.left())
                && fits(join.right())
                && !isAboveRealData(join);
    }

    /** Adds what the tree itself does not show of the build side. */
    void describe(Join join, OutlineNode node) {
        Details line = node.details();
        if (join.strategy().comparesAllPairs() && (isOneRow(join, Join.Side.RIGHT) || isOneRow(join, Join.Side.LEFT))) {
            line.add(Detail.BUILD_SIDE, List.of(BuildSide.ONE_ROW));
        } else if (isAccidental(join)) {
            line.add(Detail.BUILD_SIDE, List.of(BuildSide.EITHER));
        } else if (join.strategy() == JoinStrategy.SHUFFLED_HASH) {
            Optional<Items> side = join.buildSide()
                    .map(built ->
                            new Items(List.of(built == Join.Side.LEFT ? BuildSide.LEFT : BuildSide.RIGHT), false));
            line.lines().put(Detail.BUILD_SIDE, side.orElse(Items.UNKNOWN));
        } else {
            join.broadcastSide().filter(side -> isOversized(join, side)).ifPresent(side -> {
                node.setFigure(Quantity.BUILT_SIDE, (double) bytes(join.operand(side), 0));
                node.setFigure(Quantity.STREAMED_SIDE, (double) bytes(join.operand(side.other()), 0));
            });
        }
    }

    private boolean isOneRow(Join join, Join.Side side) {
        return RowBounds.of(join.child(side)).orElse(Long.MAX_VALUE) <= 1;
    }

    private boolean isOversized(Join join, Join.Side side) {
        long built = bytes(join.operand(side), 0);
        return built > threshold
                && built > bytes(join.operand(side.other()), Long.MAX_VALUE)
                && isAboveRealData(join.child(side));
    }

    private boolean fits(Join.Operand operand) {
        return operand.hint().isEmpty() && bytes(operand, Long.MAX_VALUE) <= threshold;
    }

    private static long bytes(Join.Operand operand, long ifUnknown) {
        return operand.estimate().optional().map(Estimate::bytes).orElse(ifUnknown);
    }
}
