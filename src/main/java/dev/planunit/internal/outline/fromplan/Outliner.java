package dev.planunit.internal.outline.fromplan;

import dev.planunit.internal.analysis.Duplicates;
import dev.planunit.internal.analysis.FilterPlacement;
import dev.planunit.internal.analysis.Lineage;
import dev.planunit.internal.analysis.PlanAnalysis;
import dev.planunit.internal.analysis.cost.SharedCaches;
import dev.planunit.internal.model.PlanWalk;
import dev.planunit.internal.outline.Headline.PlainLine;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.OutlineNode;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Cache;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Join;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Node;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Project;
import dev.planunit.plan.Reuse;
import dev.planunit.plan.Subquery;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Turns a plan into its outline: decides which nodes get a line, and where. Work that runs once is shown once, at its
 * first use, whether Spark marks the other uses as reused or leaves that to AQE.
 */
public final class Outliner {
    private final Plan plan;
    private final Headlines headlines;
    private final BuildSides buildSides;
    private final OperatorDetails details;
    private final Measurements measurements;
    private final Set<Node> shown = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Node> shownQueries = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Step> open = new ArrayDeque<>();

    private Outliner(Plan plan, SharedCaches caches) {
        this.plan = plan;
        Shapes shapes = new Shapes(Lineage.of(plan));
        headlines = new Headlines(plan, shapes);
        buildSides = new BuildSides(plan);
        details = new OperatorDetails(plan, shapes, buildSides);
        measurements = new Measurements(plan, caches);
    }

    /** The plan's own outline, which is built once. */
    public static Outline of(Plan plan) {
        return PlanAnalysis.of(plan).answer(Outline.class, same -> on(LocalDate.now(ZoneId.systemDefault()), same));
    }

    /** A new outline, as on a machine with this date. */
    public static Outline on(LocalDate machineDate, Plan plan) {
        return new Outliner(plan, SharedCaches.NONE).outline(machineDate);
    }

    /** The outline with the figures that the plan adds to its job. */
    public static Outline inJob(Plan plan, SharedCaches caches) {
        return caches.areReadBy(plan)
                ? new Outliner(plan, caches).outline(LocalDate.now(ZoneId.systemDefault()))
                : of(plan);
    }

    public static String headline(Plan plan, Node node) {
        return new Headlines(plan, new Shapes(Lineage.of(plan))).of(node).toString();
    }

    private Outline outline(LocalDate machineDate) {
        OutlineNode top = new OutlineNode(PlainLine.JOB);
        open.push(new Step(plan.root(), top, new ArrayList<>()));
        while (!open.isEmpty()) {
            Step step = open.pop();
            if (step.node() instanceof Reuse) {
                step.hidden().add(step.node());
            }
            visit(PlanWalk.original(step.node()), step.parent(), step.hidden());
        }
        Outline shape =
                new Outline(Outline.VERSION, details.ofPlan(), top.children().get(0), Optional.empty());
        return Outline.numbered(shape.details(), shape.root(), measurements.addTo(shape, machineDate));
    }

    private void visit(Node node, OutlineNode parent, List<Node> hidden) {
        if ((node instanceof Exchange || node instanceof Cache) && !shown.add(runningCopy(node))) {
            add(new OutlineNode(headlines.reuseOf(node)), parent, node, hidden);
            return;
        }
        // The filter right above a scan is told as part of it, split by where each condition runs.
        Node subject = FilterPlacement.scanOf(node)
                .<Node>map(scan -> scan.pushedFilters().isKnown() ? scan : node)
                .orElse(node);
        OutlineNode line = headlines.of(subject);
        details.describe(subject, line);
        List<Node> below = inputs(subject);
        int inputCount = below.size();
        if (subject != node) {
            measurements.count(node.children().get(0), line);
            details.describeExpressions(node, line.details());
            below.addAll(newSubqueries(node));
        }
        below.addAll(newSubqueries(subject));
        boolean skipped = inputCount == 1 && below.size() == 1 && isPlumbing(subject, line);
        if (!skipped) {
            measurements.count(subject, line);
            add(line, parent, node, hidden);
        } else if (node instanceof Aggregate) {
            measurements.count(node, parent);
        } else {
            hidden.add(node);
        }
        for (int i = below.size() - 1; i >= 0; i--) {
            open.push(new Step(below.get(i), skipped ? parent : line, skipped ? hidden : new ArrayList<>()));
        }
    }

    private void add(OutlineNode line, OutlineNode parent, Node node, List<Node> hidden) {
        parent.children().add(line);
        measurements.show(node, line);
        measurements.count(node, line);
        hidden.forEach(above -> measurements.count(above, line));
    }

    private List<Node> inputs(Node node) {
        List<Node> inputs = new ArrayList<>(node instanceof Subquery query ? queryOf(query) : node.children());
        if (node instanceof Join join && buildSides.isAccidental(join)) {
            inputs.replaceAll(input -> PlanWalk.original(input) instanceof Exchange exchange && !exchange.isShuffle()
                    ? exchange.children().get(0)
                    : input);
        }
        return inputs;
    }

    /** The subqueries that the author wrote. Those that prune or filter for a join show as details of what they serve. */
    private List<Subquery> newSubqueries(Node node) {
        List<Subquery> found = new ArrayList<>();
        for (Subquery subquery : node.subqueries()) {
            if (subquery.kind() == Subquery.Kind.SCALAR
                    && queryOf(subquery).stream().allMatch(query -> shownQueries.add(runningCopy(query)))) {
                found.add(subquery);
            }
        }
        return found;
    }

    private boolean isPlumbing(Node node, OutlineNode line) {
        if (node instanceof OpaqueCode code) {
            return code.kind() == OpaqueCode.Kind.SERIALIZATION;
        } else if (node instanceof Limit limit) {
            return limit.kind() == Limit.Kind.LOCAL;
        } else if (node instanceof Aggregate aggregate && line.details().lines().isEmpty()) {
            // With no shuffle in between, the two steps are one aggregation, and newer Spark versions plan them so.
            return aggregate.step() == Aggregate.Step.PARTIAL
                    && plan.parent(node).orElse(node) instanceof Aggregate next
                    && next != node
                    && next.strategy() == aggregate.strategy();
        }
        return (node instanceof Project || node instanceof Filter)
                && line.details().lines().isEmpty()
                && line.headline().keys().isEmpty();
    }

    private static List<Node> queryOf(Subquery subquery) {
        List<Node> query = subquery.children().stream().map(PlanWalk::original).toList();
        return query.size() == 1 && query.get(0) instanceof Subquery reused ? queryOf(reused) : query;
    }

    private Node runningCopy(Node node) {
        Optional<Node> instead = Duplicates.runsInsteadOf(plan, node);
        return instead.isPresent() ? runningCopy(instead.get()) : node;
    }

    /** @param hidden the nodes right above that get no line, and are counted with the next one that does */
    private record Step(Node node, OutlineNode parent, List<Node> hidden) {}
}
