package dev.planunit.internal.analysis;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.PlanIndex;
import dev.planunit.plan.Cache;
import dev.planunit.plan.Coalesce;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Expand;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Input;
import dev.planunit.plan.Join;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Node;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext;
import dev.planunit.plan.Reuse;
import dev.planunit.plan.Sample;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Sort;
import dev.planunit.plan.Subquery;
import dev.planunit.plan.Union;
import dev.planunit.plan.UnknownOperator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Finds the parts of an initial adaptive plan that will not run, because AQE reuses an identical exchange or subquery
 * only once the query runs.
 */
public final class Duplicates {
    private final PlanIndex index;
    private final Lineage lineage;
    private final boolean comparesSources;
    private final long[] fingerprints;

    private Duplicates(PlanIndex index, Lineage lineage, boolean comparesSources) {
        this.index = index;
        this.lineage = lineage;
        this.comparesSources = comparesSources;
        this.fingerprints = new long[index.nodes().size()];
    }

    /** For a node that does not run because it is a copy, the one that runs instead. */
    public static Optional<Node> runsInsteadOf(Plan plan, Node node) {
        return Optional.ofNullable(of(plan).get(node)).filter(first -> first != node);
    }

    /** Each node under a repeated exchange or subquery, with that of its first occurrence which will run instead. */
    static Map<Node, Node> of(Plan plan) {
        return PlanAnalysis.of(plan)
                .answer(
                        Duplicates.class,
                        known -> plan.context().stage() == PlanContext.Stage.INITIAL
                                        && !"false"
                                                .equals(plan.context()
                                                        .settings()
                                                        .get("spark.sql.exchange.reuse"))
                                ? find(known.index(), Lineage.of(plan))
                                : Map.of());
    }

    private static Map<Node, Node> find(PlanIndex index, Lineage lineage) {
        // Hashing a source goes through its partitions, so it is done only for leaves that look alike otherwise.
        Map<Node, Node> alike = new Duplicates(index, lineage, false).find();
        boolean confirmed = alike.entrySet().stream()
                .allMatch(pair -> pair.getKey() == pair.getValue()
                        || Operator.of(pair.getKey()).sourceHash()
                                == Operator.of(pair.getValue()).sourceHash());
        return confirmed ? alike : new Duplicates(index, lineage, true).find();
    }

    private Map<Node, Node> find() {
        List<Node> nodes = index.nodes();
        for (int position = nodes.size() - 1; position >= 0; position--) {
            fingerprints[position] = fingerprint(nodes.get(position));
        }
        Map<Node, Node> duplicates = new IdentityHashMap<>();
        int[] queries = queries();
        Map<Long, Integer> firstPositions = new HashMap<>();
        int position = 0;
        while (position < nodes.size()) {
            Node node = nodes.get(position);
            Integer first = null;
            if (node instanceof Subquery subquery && subquery.kind() == Subquery.Kind.BROADCAST_PRUNING) {
                first = position;
            } else if (node instanceof Exchange || node instanceof Subquery) {
                first = firstPositions.putIfAbsent(mix(fingerprints[position], queries[position]), position);
            }
            int next = first == null ? position + 1 : index.end(node);
            for (int i = position; first != null && i < next; i++) {
                duplicates.put(nodes.get(i), nodes.get(first + i - position));
            }
            position = next;
        }
        return duplicates;
    }

    /** Where each node's query starts. A cache is filled, and a round of a loop run, by a query that shares nothing. */
    private int[] queries() {
        int[] starts = new int[fingerprints.length];
        for (int position = 1; position < starts.length; position++) {
            Node parent = Objects.requireNonNull(index.parent(index.nodes().get(position)));
            boolean separate = parent instanceof Cache || (parent instanceof Union union && union.isRecursive());
            starts[position] = separate ? position : starts[index.position(parent)];
        }
        return starts;
    }

    private long fingerprint(Node node) {
        long hash = mix(mix(node.name().hashCode(), details(node).hashCode()), index.end(node) - index.position(node));
        if (comparesSources) {
            hash = mix(hash, Operator.of(node).sourceHash());
        }
        Map<Expression, Long> known = new IdentityHashMap<>(4);
        for (Expression expression : node.expressions()) {
            boolean comparable = expression.isDeterministic() && !expression.contains(Kind.UNKNOWN);
            hash = mix(hash, comparable ? fingerprint(node, expression, known) : index.position(node));
        }
        if (node instanceof Scan scan) {
            for (Fact<List<Expression>> filters : List.of(scan.partitionFilters(), scan.pushedFilters())) {
                long sum = filters.isKnown() ? 0 : index.position(node);
                for (Expression filter : filters.orElse(List.of())) {
                    sum += fingerprint(node, filter, known);
                }
                hash = mix(hash, sum);
            }
        }
        if (node instanceof Exchange exchange && !exchange.isShuffle() && index.parent(node) instanceof Join join) {
            // A broadcast is a hash table on the join's keys.
            for (Expression key :
                    join.operand(join.buildSide().orElse(Join.Side.RIGHT)).keys()) {
                hash = mix(hash, fingerprint(node, key, known));
            }
        }
        for (Node child : node.children()) {
            hash = mix(hash, fingerprints[index.position(child)]);
        }
        for (Node subquery : node.subqueries()) {
            hash = mix(hash, fingerprints[index.position(subquery)]);
        }
        return hash;
    }

    private Object details(Node node) {
        if (node instanceof Scan scan) {
            return List.of(scan.table().identity().key(), scan.readColumns().orElse(List.of()));
        } else if (node instanceof Exchange exchange) {
            return List.of(
                    exchange.kind().name(),
                    exchange.partitions(),
                    exchange.origin().name());
        } else if (node instanceof Join join) {
            return join.type().name() + join.buildSide();
        } else if (node instanceof Limit limit) {
            return limit.rows();
        } else if (node instanceof Coalesce coalesce) {
            return coalesce.partitions();
        } else if (node instanceof Expand expand) {
            return expand.copies();
        } else if (node instanceof Sort sort) {
            return sort.global();
        } else if (node instanceof Reuse reuse) {
            return index.position(reuse.original());
        }
        // The model does not hold enough of these to tell two apart, so they count as different.
        boolean opaque = node instanceof OpaqueCode
                || node instanceof Sample
                || node instanceof UnknownOperator
                || (node instanceof Input input && input.kind() != Input.Kind.RANGE);
        return opaque ? index.position(node) : node instanceof Input input ? input.rows() : "";
    }

    private long fingerprint(Node node, Expression expression, Map<Expression, Long> known) {
        if (expression.kind() == Kind.COLUMN) {
            // Copies differ in their column ids, but not in where the column comes from.
            Lineage.Definition from = lineage.definition(node, expression).orElse(null);
            return from == null
                    ? expression.name().hashCode()
                    : mix(index.position(from.node()) - index.position(node), from.ordinal());
        }
        Long cached = known.get(expression);
        if (cached != null) {
            return cached;
        }
        long hash = expression.kind() == Kind.ALIAS
                ? 1
                : mix(
                        Expr.unmaskedName(expression).hashCode(),
                        expression.type().hashCode());
        hash = mix(
                hash,
                expression.kind() == Kind.LITERAL || expression.kind() == Kind.AGGREGATE || expression.isUserCode()
                        ? Expr.variant(expression)
                        : expression.kind().name().hashCode());
        if (expression.kind() == Kind.AND) {
            // Inferred conditions come in any order.
            for (Expression conjunct : expression.conjuncts()) {
                hash += fingerprint(node, conjunct, known);
            }
        } else {
            for (Expression child : expression.children()) {
                hash = mix(hash, fingerprint(node, child, known));
            }
        }
        known.put(expression, hash);
        return hash;
    }

    private static long mix(long hash, long value) {
        return (Long.rotateLeft(hash, 27) + value + 1) * 0x9E3779B97F4A7C15L;
    }
}
