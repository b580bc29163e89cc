package dev.planunit.testing;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.model.ReaderTraits;
import dev.planunit.internal.model.TableFacts;
import dev.planunit.internal.model.TableIdentity;
import dev.planunit.internal.model.node.ExchangeNode;
import dev.planunit.internal.model.node.FilterNode;
import dev.planunit.internal.model.node.JoinNode;
import dev.planunit.internal.model.node.JoinOperand;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.internal.plan.PhysicalPlan;
import dev.planunit.plan.Codegen;
import dev.planunit.plan.Estimate;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Volume;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Builds plans by hand, for tests of what lies beyond Spark. A column's id follows from its name. */
public final class TestPlans {
    private TestPlans() {}

    public static Plan plan(Node root) {
        return new PhysicalPlan(root, QueryFacts.unknown(PlanContext.Stage.STATIC, "the plan was built by hand"));
    }

    public static Expression column(String name) {
        return Expr.column(name, Integer.toUnsignedLong(name.hashCode()));
    }

    /** {@code column = 1}. */
    public static Expression equalTo(String column) {
        return Expr.of(Kind.COMPARISON, "=", column(column), Expr.literal("1"));
    }

    /** A scan of an unpartitioned Parquet table, without filters. */
    public static Scan scan(String table, String... columns) {
        return scan(table, List.of(columns), List.of(), List.of(), List.of());
    }

    public static Scan scan(
            String table,
            List<String> columns,
            List<String> partitionColumns,
            List<Expression> partitionFilters,
            List<Expression> pushedFilters) {
        List<String> all =
                Stream.concat(columns.stream(), partitionColumns.stream()).toList();
        Fact<Volume> volume = Fact.unknown("the plan was built by hand");
        return new ScanNode(
                named("FileSourceScan", all.stream().map(TestPlans::column).toList()),
                new TableFacts(
                        TableIdentity.of(table),
                        "parquet",
                        Fact.of(all),
                        Fact.of(partitionColumns),
                        Optional.empty(),
                        volume,
                        false),
                Fact.of(columns),
                Fact.of(partitionFilters),
                Fact.of(List.of()),
                Fact.of(pushedFilters),
                volume,
                new ReaderTraits(
                        Fact.of(true),
                        Fact.of(false),
                        Fact.of(true),
                        OptionalInt.empty(),
                        Fact.of(List.of()),
                        Fact.of(OptionalInt.empty())));
    }

    public static Filter filter(Expression condition, Node child) {
        return new FilterNode(named("Filter", List.of(condition), child), condition);
    }

    public static Exchange shuffle(String key, Node child) {
        List<Expression> keys = List.of(column(key));
        return new ExchangeNode(
                named("Exchange", keys, child),
                ExchangeKind.HashPartitioning,
                keys,
                OptionalInt.of(200),
                Exchange.Origin.REQUIRED);
    }

    public static Exchange broadcast(Node child) {
        return new ExchangeNode(
                named("BroadcastExchange", List.of(), child),
                ExchangeKind.Broadcast,
                List.of(),
                OptionalInt.empty(),
                Exchange.Origin.REQUIRED);
    }

    public static Join broadcastJoin(Node left, String leftKey, Node right, String rightKey) {
        return join(JoinStrategy.BROADCAST_HASH, left, leftKey, broadcast(right), rightKey);
    }

    public static Join sortMergeJoin(Node left, String leftKey, Node right, String rightKey) {
        return join(JoinStrategy.SORT_MERGE, shuffle(leftKey, left), leftKey, shuffle(rightKey, right), rightKey);
    }

    /** An inner join of the children as they are. */
    public static Join join(JoinStrategy strategy, Node left, String leftKey, Node right, String rightKey) {
        Fact<Estimate> estimate = Fact.unknown("the plan was built by hand");
        return new JoinNode(
                named("Join", List.of(column(leftKey), column(rightKey)), left, right),
                strategy,
                JoinType.INNER,
                new JoinOperand(List.of(column(leftKey)), estimate, Optional.empty()),
                new JoinOperand(List.of(column(rightKey)), estimate, Optional.empty()),
                Optional.empty(),
                strategy.broadcasts() ? Optional.of(Join.Side.RIGHT) : Optional.empty(),
                false,
                false);
    }

    /** The shared parts for any other node. */
    public static Operator named(String name, List<Expression> expressions, Node... children) {
        return Operator.named(name)
                .expressions(expressions)
                .children(List.of(children))
                .codegen(Fact.of(Codegen.FUSED))
                .build();
    }
}
