package dev.planunit.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * A query's physical plan. Get one from {@code Plans}.
 *
 * <pre>{@code
 * for (Join join : Plans.of(df).nodes(Join.class)) {
 *     System.out.println(join.strategy());
 * }
 * }</pre>
 */
public final class Plan {
    private final Node root;
    private final PlanContext context;
    private final PlanIndex index;
    private final Map<Class<?>, List<?>> nodesByKind = new ConcurrentHashMap<>();
    private final Fact<Lineage> lineage;
    private final Fact<Map<Node, Node>> duplicates;
    private final Fact<List<BlockedFilter>> blockedFilters;
    private final Fact<String> outline;
    private final DeclaredLoads loads = new DeclaredLoads(this);

    public Plan(Node root, PlanContext context) {
        this.root = root;
        this.context = context;
        index = new PlanIndex(root);
        lineage = Fact.lazy(() -> Fact.of(new Lineage(index)));
        boolean reusesLater = context.stage() == PlanContext.Stage.INITIAL
                && !"false".equals(context.settings().get("spark.sql.exchange.reuse"));
        duplicates = Fact.lazy(() -> Fact.of(reusesLater ? Duplicates.find(index, lineage()) : Map.of()));
        blockedFilters = Fact.lazy(() -> Fact.of(List.copyOf(BlockedFilter.findAll(index, lineage()))));
        outline = Fact.lazy(() -> Fact.of(Outliner.outline(this)));
    }

    public Node root() {
        return root;
    }

    public PlanContext context() {
        return context;
    }

    /** Each operator of this kind once, from the top down, including those in subqueries and caches. */
    @SuppressWarnings("unchecked") // Each list holds the kind that is its key.
    public <N extends Node> List<N> nodes(Class<N> kind) {
        return (List<N>) nodesByKind.computeIfAbsent(kind, key -> only(kind, index.nodes()));
    }

    /** The operators of this kind whose rows flow into the node, itself included. Reuse is followed, subqueries not. */
    public <N extends Node> List<N> nodesFeeding(Node node, Class<N> kind) {
        return only(kind, PlanIndex.feeding(node));
    }

    /** The operator that takes the node's rows, or that uses it as a subquery. */
    public Optional<Node> parent(Node node) {
        return Optional.ofNullable(index.parent(node));
    }

    /** The scans of the table that has this name, qualified name, view or path. */
    public List<Scan> scans(String table) {
        return nodes(Scan.class).stream()
                .filter(scan -> scan.table().identity().matches(table))
                .toList();
    }

    /** The distinct names of the tables whose rows flow into the node. */
    public List<String> tableNames(Node node) {
        Set<String> names = new LinkedHashSet<>();
        nodesFeeding(node, Scan.class).forEach(scan -> names.add(scan.table().name()));
        return List.copyOf(names);
    }

    public Cause causeOf(Exchange exchange) {
        return Cause.of(exchange, index);
    }

    /** The places that take the node's result without computing it again. */
    public List<Reuse> reusesOf(Node original) {
        return List.copyOf(index.reusesOf(original));
    }

    /**
     * False for a node that an initial adaptive plan shows although it will not run: it lies in a copy of an exchange
     * or subquery that AQE will reuse, or in a pruning subquery that borrows a join's broadcast.
     */
    public boolean runs(Node node) {
        return !duplicates.value().containsKey(node);
    }

    /** For a node that does not {@linkplain #runs run} because it is a copy, the one that runs instead. */
    public Optional<Node> runsInsteadOf(Node node) {
        return Optional.ofNullable(duplicates.value().get(node)).filter(first -> first != node);
    }

    /** The conditions that Spark applies right above the scan because the source did not take them. */
    public Fact<List<Expression>> residualFilters(Scan scan) {
        if (!(index.parent(scan) instanceof Filter filter)) {
            return Fact.of(List.of());
        }
        return scan.pushedFilters()
                .map(pushed -> Predicates.without(
                        Predicates.without(filter.conditions(), pushed),
                        scan.partitionFilters().orElse(List.of())));
    }

    /** The conditions on a single table that an operator keeps away from its scan. */
    public List<BlockedFilter> blockedFilters() {
        return blockedFilters.value();
    }

    public Lineage lineage() {
        return lineage.value();
    }

    /** The most rows that the node can put out, where the plan's shape alone limits them. */
    public OptionalLong maxRows(Node node) {
        return RowBounds.of(node);
    }

    /**
     * The bytes that a hint makes the join broadcast, if the declared sizes put them over
     * {@link Join#LARGEST_BROADCAST}. A side that is filtered, joined or aggregated may be of any size, and gives none.
     */
    public OptionalLong oversizedBroadcast(Join join) {
        return loads.oversizedBroadcast(join);
    }

    /** The declared bytes that go through the tasks of a coalesce or repartition, if that is over 2 GB for each. */
    public OptionalLong overload(Node node) {
        return loads.overload(node);
    }

    /** The query's hints, followed or not. Those that reached no join are missing if the context lacks them. */
    public List<Hint> hints() {
        return Stream.concat(context.lostHints().orElse(List.of()).stream(), JoinHints.of(this).stream())
                .toList();
    }

    /**
     * Why finding no operator of this kind would prove nothing, as a clause; empty if the plan can be trusted on that.
     * A check that something is absent, or occurs at most so often, fails on a blind spot.
     */
    public Optional<String> blindSpot(Class<? extends Node> kind) {
        return Evidence.blindSpot(this, kind);
    }

    /** One line that says what the node does, as it stands in the outline. */
    public String describe(Node node) {
        return Outliner.headline(this, node);
    }

    /** The snapshot text: the decisions that cost money, without ids, literal values, sizes or paths. */
    public String outline() {
        return outline.value();
    }

    @Override
    public String toString() {
        return outline();
    }

    private static <N extends Node> List<N> only(Class<N> kind, List<Node> nodes) {
        List<N> found = new ArrayList<>();
        for (Node node : nodes) {
            if (kind.isInstance(node)) {
                found.add(kind.cast(node));
            }
        }
        return Collections.unmodifiableList(found);
    }
}
