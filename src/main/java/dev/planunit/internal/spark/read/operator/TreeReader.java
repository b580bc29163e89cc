package dev.planunit.internal.spark.read.operator;

import dev.planunit.internal.model.node.CacheNode;
import dev.planunit.internal.model.node.SubqueryNode;
import dev.planunit.internal.read.Expressions;
import dev.planunit.internal.read.OperatorCatalog;
import dev.planunit.internal.read.OperatorCatalog.Pruning;
import dev.planunit.internal.read.OperatorKind;
import dev.planunit.internal.read.SharedWork;
import dev.planunit.internal.spark.compat.ChangeView;
import dev.planunit.internal.spark.compat.JoinView;
import dev.planunit.internal.spark.compat.OperatorView;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.read.expression.ExpressionReader;
import dev.planunit.internal.spark.read.query.PinnedTime;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.Subquery;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.QueryPlan;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.BaseSubqueryExec;
import org.apache.spark.sql.execution.QueryExecution$;
import org.apache.spark.sql.execution.ReusedSubqueryExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.adaptive.ShuffleQueryStageExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * Walks a physical plan through adaptive wrappers, query stages, reuse, subqueries, caches and commands. Work that is
 * used in several places is read where the walk first meets it, even if Spark marks that place as the reuse, since
 * Spark's original may no longer be in the plan.
 */
public final class TreeReader {
    final Query query;
    final boolean hasRun;
    final CodegenPredictor codegen;
    final ExpressionReader expressions = new ExpressionReader();

    private final Map<SparkPlan, Node> reusable = new IdentityHashMap<>();
    private final Set<SparkPlan> readAtAReuse = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<SparkPlan, Long> knownRows = new IdentityHashMap<>();
    private boolean adaptive;

    public TreeReader(Query query, boolean hasRun) {
        this.query = query;
        this.hasRun = hasRun;
        codegen = new CodegenPredictor(query.conf());
    }

    public boolean isAdaptive() {
        return adaptive;
    }

    /** Reads the whole query. The result's rows are given since a limit or a typed map at the top counts none. */
    public Node read(OptionalLong resultRows) {
        SparkPlan whole = query.execution().executedPlan();
        for (SparkPlan top = whole; top != null && resultRows.isPresent(); top = wrapped(top, hasRun)) {
            knownRows.put(top, resultRows.getAsLong());
        }
        return read(whole, null);
    }

    /** Plans the query that a command or a loop holds as a logical plan, as that operator itself will. */
    Node readSeparateQuery(LogicalPlan logical) {
        TreeReader inner = new TreeReader(query.plan(logical), false);
        Node node = inner.read(OptionalLong.empty());
        adaptive |= inner.adaptive;
        return node;
    }

    /** The same for a query that must not be optimized again. */
    Node readSeparateQuery(Query original, LogicalPlan optimized) {
        SparkPlan physical = ChangeView.PREPARE.of(QueryExecution$.MODULE$, query.session(), optimized);
        return new TreeReader(original, false).read(physical, null);
    }

    Map<Metric, Long> metricsOf(SparkPlan plan, @Nullable ShuffleQueryStageExec stage) {
        Map<Metric, Long> metrics = MetricReader.of(plan, stage);
        metrics.computeIfAbsent(Metric.OUTPUT_ROWS, metric -> knownRows.get(plan));
        return metrics;
    }

    /** Uses no recursion, since the plan may be deeper than the thread's stack allows. */
    Node read(SparkPlan top, @Nullable ReadStep user) {
        ReadStep step = enter(top, user);
        Deque<Iterator<SparkPlan>> unread = new ArrayDeque<>(List.of(below(step).iterator()));
        while (true) {
            if (unread.element().hasNext()) {
                step = enter(unread.element().next(), step);
                unread.push(below(step).iterator());
                continue;
            }
            Node node = leave(step);
            unread.pop();
            if (unread.isEmpty()) {
                return node;
            }
            step = Objects.requireNonNull(step.parent);
            step.inputs.add(node);
        }
    }

    private ReadStep enter(SparkPlan top, @Nullable ReadStep parent) {
        SparkPlan plan = top;
        ShuffleQueryStageExec stage = null;
        for (SparkPlan inner = wrapped(plan, hasRun); inner != null; inner = wrapped(plan, hasRun)) {
            adaptive |= plan instanceof AdaptiveSparkPlanExec;
            stage = plan instanceof ShuffleQueryStageExec shuffle ? shuffle : stage;
            plan = inner;
        }
        return new ReadStep(plan, stage, parent, this);
    }

    /** What a wrapper holds; null if the plan is no wrapper. */
    public static @Nullable SparkPlan wrapped(SparkPlan plan, boolean hasRun) {
        if (plan instanceof AdaptiveSparkPlanExec adaptive) {
            return hasRun ? adaptive.executedPlan() : adaptive.initialPlan();
        } else if (plan instanceof QueryStageExec stage) {
            return stage.plan();
        }
        return switch (OperatorCatalog.ofClass(plan.getClass()).kind()) {
            case HOLDER -> OperatorView.COMMAND_PLAN.of(plan);
            case WRAPPER -> OperatorView.CHILD.find(plan).orElse(null);
            default -> null;
        };
    }

    private List<SparkPlan> below(ReadStep step) {
        SparkPlan shared = sharedBy(step);
        if (shared != null) {
            return reusable.containsKey(shared) ? List.of() : List.of(shared);
        }
        return readAtAReuse.contains(step.plan) ? List.of() : TreeView.children(step.plan, SparkPlan.class);
    }

    private static @Nullable SparkPlan sharedBy(ReadStep step) {
        return switch (step.type().kind()) {
            case REUSED_EXCHANGE -> step.get(OperatorView.CHILD);
            case CACHE -> step.get(OperatorView.CACHE).cachedPlan();
            default -> null;
        };
    }

    private Node leave(ReadStep step) {
        SparkPlan shared = sharedBy(step);
        if (shared != null && step.type().is(OperatorKind.CACHE)) {
            return cache(step, shared);
        } else if (shared != null && !step.inputs.isEmpty()) {
            readAtAReuse.add(shared);
            return SharedWork.rename(step.inputs.get(0), Expressions.aliases(outputOf(shared), step.output()));
        } else if (shared != null || readAtAReuse.contains(step.plan)) {
            return reuse("ReusedExchange", shared != null ? shared : step.plan, step.output());
        }
        Node node = OperatorReader.read(step);
        if (step.plan instanceof Exchange) {
            reusable.putIfAbsent(step.plan, node);
        }
        return node;
    }

    private Node reuse(String name, SparkPlan original, List<Expression> output) {
        Node work = Objects.requireNonNull(reusable.get(original));
        return SharedWork.reuse(name, work, Expressions.aliases(outputOf(original), output));
    }

    private Node cache(ReadStep step, SparkPlan cached) {
        Node child = step.inputs.isEmpty() ? reuse("ReusedCache", cached, outputOf(cached)) : step.inputs.get(0);
        reusable.putIfAbsent(cached, child);
        List<Expression> aliases = Expressions.aliases(outputOf(cached), outputOf(step.get(OperatorView.CACHE)));
        return new CacheNode(step.builder(SharedWork.cachedColumns(aliases, step.output()))
                .children(List.of(child))
                .cacheIdentity(PinnedTime.originalOf(cached))
                .build());
    }

    private List<Expression> outputOf(QueryPlan<?> plan) {
        return expressions.readAll(TreeView.OUTPUT.of(plan));
    }

    List<Subquery> subqueriesOf(ReadStep user) {
        List<Subquery> subqueries = new ArrayList<>();
        for (SparkPlan subquery : user.get(TreeView.SUBQUERIES)) {
            subqueries.add(subquery(subquery, user));
        }
        return subqueries;
    }

    private Subquery subquery(SparkPlan use, ReadStep user) {
        SparkPlan original = use instanceof ReusedSubqueryExec reuse ? reuse.child() : use;
        boolean viaReuse = original != use;
        if ((viaReuse || readAtAReuse.contains(original)) && reusable.get(original) instanceof Subquery first) {
            return SharedWork.reuse(first);
        }
        ReadStep step = new ReadStep(original, null, user, this);
        step.inputs.add(read(step.get(OperatorView.CHILD), step));
        Subquery subquery = new SubqueryNode(step.operator(), kindOf(step));
        reusable.putIfAbsent(original, subquery);
        if (viaReuse) {
            readAtAReuse.add(original);
        }
        return subquery;
    }

    private static Subquery.Kind kindOf(ReadStep step) {
        if (step.type().is(Pruning.UNDECIDED)) {
            return step.get(JoinView.PRUNES_ONLY_BY_BROADCAST) || JoinReader.findsBroadcast(step.plan, step)
                    ? Subquery.Kind.BROADCAST_PRUNING
                    : Subquery.Kind.DYNAMIC_PRUNING;
        } else if (step.type().name().contains("Broadcast")) {
            return Subquery.Kind.BROADCAST_PRUNING;
        }
        boolean prunes = ((BaseSubqueryExec) step.plan).name().startsWith("dynamicpruning");
        return prunes ? Subquery.Kind.DYNAMIC_PRUNING : SubqueryNode.kindOfValue(step.inputs.get(0));
    }
}
