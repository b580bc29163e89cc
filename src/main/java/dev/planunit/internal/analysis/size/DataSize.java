package dev.planunit.internal.analysis.size;

import dev.planunit.internal.analysis.Duplicates;
import dev.planunit.internal.analysis.PlanAnalysis;
import dev.planunit.internal.analysis.RowBounds;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.analysis.cost.OperatorCost;
import dev.planunit.internal.analysis.cost.PlanCost;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.PlanWalk;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Table;
import dev.planunit.plan.Volume;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells how much data an operator handles. Only the cost on declared tables or the shape of the query counts as
 * evidence: a fixture's files, and the rows of an in-memory DataFrame, are small whatever production holds.
 */
public final class DataSize {
    private final Plan plan;
    /** Whether a run read far more than a fixture holds, so that what it measured counts like a declaration. */
    private final boolean isRealRun;

    private final Set<List<String>> smallTables = new HashSet<>();
    private final Map<Node, Scanned> scanned = new IdentityHashMap<>();

    /** What the scans below an operator read. It counts only if all that is below is a declared table. */
    private record Scanned(boolean declared, double rows, double bytes) {
        static final Scanned UNDECLARED = new Scanned(false, 0, 0);

        Scanned plus(Scanned other) {
            return new Scanned(declared && other.declared, rows + other.rows, bytes + other.bytes);
        }
    }

    private DataSize(Plan plan) {
        this.plan = plan;
        isRealRun = plan.context().stage() == PlanContext.Stage.EXECUTED
                && PlanCost.of(plan).knownPart(Measure.BYTES_READ).likely() >= Thresholds.NOTABLE_BYTES;
        for (Scan scan : isRealRun ? plan.nodes(Scan.class) : List.<Scan>of()) {
            if (readsAllFiles(scan)
                    && scan.metric(Metric.BYTES_READ).orElse(Long.MAX_VALUE) <= Thresholds.ONE_TASK_BYTES) {
                smallTables.add(scan.table().identity().key());
            }
        }
    }

    private static boolean readsAllFiles(Scan scan) {
        return !scan.prunes().orElse(true)
                && scan.dynamicPruning().map(List::isEmpty).orElse(false);
    }

    public static DataSize of(Plan plan) {
        return PlanAnalysis.of(plan).answer(DataSize.class, DataSize::new);
    }

    /** Whether one task copes with all that the node puts out. */
    public boolean fitsOneTask(Node node) {
        return isAtMost(node, Thresholds.ONE_TASK_ROWS, Thresholds.ONE_TASK_BYTES);
    }

    /** Whether one task copes with all that the node takes in, or reads. */
    public boolean inputFitsOneTask(Node node) {
        return node.children().isEmpty()
                ? fitsOneTask(node)
                : node.children().stream().allMatch(this::fitsOneTask);
    }

    /** Whether the node puts out so little that comparing all of it with every row of a large table is affordable. */
    public boolean isTiny(Node node) {
        return isAtMost(node, Thresholds.TINY_ROWS, Thresholds.TINY_BYTES);
    }

    /** Whether the tables under the node hold so little that Spark gives them to one task on any cluster. */
    public boolean isReadByOneTask(Node node) {
        return isDeclared(node) && scanned(node).bytes <= Thresholds.TINY_BYTES;
    }

    /** Whether the shape of the query, such as a limit or a global aggregate, leaves the node a few rows. */
    public boolean hasFewRows(Node node) {
        return RowBounds.of(node).orElse(Long.MAX_VALUE) <= Thresholds.TINY_ROWS;
    }

    /** Whether the whole table is declared to be too small for the way it is read to matter. */
    public boolean isSmall(Table table) {
        if (isRealRun && !table.sizeDeclared()) {
            return smallTables.contains(table.identity().key());
        }
        return table.sizeDeclared()
                && table.volume().map(Volume::bytes).orElse(Long.MAX_VALUE) <= Thresholds.ONE_TASK_BYTES;
    }

    /** Whether all tables under the node have a declared size, so that its cost is production's. */
    public boolean isDeclared(Node node) {
        return scanned(node).declared;
    }

    /** The likely size of the node's rows in the measure of a table's declared size, which is compressed; 0 if unknown. */
    public long storedBytes(Node node) {
        Scanned below = scanned(node);
        return below.declared && below.rows > 0
                ? cost(node)
                        .map(cost -> Math.round(below.bytes * cost.rows().likely() / below.rows))
                        .orElse(0L)
                : 0;
    }

    private boolean isAtMost(Node node, long rows, long bytes) {
        long maxRows = RowBounds.of(node).orElse(Long.MAX_VALUE);
        if (maxRows <= rows
                && (maxRows <= 1
                        || !plan.nodes(Scan.class).isEmpty()
                        || !plan.nodesFeeding(node, Limit.class).isEmpty())) {
            return true;
        }
        if (!isDeclared(node) || !cost(node).isKnown()) {
            return false;
        }
        // A guess at what a filter or an aggregate leaves excuses nothing, so they count with the top of their range.
        return Math.max(scanned(node).bytes, (double) storedBytes(node)) <= bytes
                || cost(node).value().bytes().high() <= bytes;
    }

    private Fact<OperatorCost> cost(Node node) {
        return PlanCost.of(plan).of(Duplicates.runsInsteadOf(plan, node).orElse(node));
    }

    private synchronized Scanned scanned(Node top) {
        return PlanWalk.fold(
                top,
                scanned,
                (node, inputs) -> inputs.stream().reduce(Scanned::plus).orElseGet(() -> read(node)));
    }

    private Scanned read(Node leaf) {
        Plan filler = Operator.of(leaf).filledBy().orElse(null);
        if (filler != null) {
            return of(filler).scanned(filler.root());
        }
        if (!(leaf instanceof Scan scan) || !(isRealRun || scan.table().sizeDeclared())) {
            return Scanned.UNDECLARED;
        }
        return cost(scan)
                .map(cost -> {
                    // A scan that needs no column reads next to nothing, however many rows it puts out.
                    double least = Math.min(cost.rows().likely() * Long.BYTES, (double) scan.table()
                            .volume()
                            .map(Volume::bytes)
                            .orElse(scan.metric(Metric.BYTES_READ).orElse(0L)));
                    return new Scanned(
                            true,
                            cost.rows().likely(),
                            Math.max(cost.get(Measure.BYTES_READ).likely(), least));
                })
                .orElse(Scanned.UNDECLARED);
    }
}
