package dev.planunit.assertion;

import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.baseline.RuleCheck;
import dev.planunit.internal.text.Varargs;
import dev.planunit.plan.Cause;
import dev.planunit.plan.Engine;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.rule.Rule;
import dev.planunit.rule.RuleSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * The assertions that hold on any plan, before or after a run. One that says something is absent, or occurs at most so
 * often, fails if the plan could be hiding it: behind an RDD, an unknown operator, or a query reduced to local rows.
 *
 * @param <SELF> the assert class
 * @param <ACTUAL> always {@link Plan}; soft assertions read it from the subclass's declaration
 */
public abstract class AbstractPlanAssert<SELF extends AbstractPlanAssert<SELF, ACTUAL>, ACTUAL extends Plan>
        extends CheckingAssert<SELF, ACTUAL> {

    AbstractPlanAssert(ACTUAL plan, Class<?> selfType) {
        super(plan, selfType);
    }

    /**
     * The table is scanned. It goes by name, qualified name, temp view or path.
     *
     * <pre>{@code assertThatPlan(df).hasScan("sales.orders");}</pre>
     */
    public SELF hasScan(String table) {
        return verify(actual, Lookups.hasScan(actual, Arguments.table(table)));
    }

    /**
     * Goes to the scans of a table, subqueries included. What follows must hold for each of them.
     *
     * <pre>{@code assertThatPlan(df).scan("orders").hasPartitionFilter("event_date");}</pre>
     */
    public final ScanAssert scan(String table) {
        hasScan(table);
        return navigate(new ScanAssert(new SelectedNodes<>(actual, actual.scans(table), "scan")));
    }

    /**
     * The statement writes to this table or path.
     *
     * <pre>{@code assertThatPlan(Plans.ofSql(spark, insert)).hasWrite("daily");}</pre>
     */
    public SELF hasWrite(String target) {
        return failIf(WriteChecks.hasWrite(List.of(actual), Arguments.table(target)));
    }

    /**
     * Goes to the write to a table or path.
     *
     * <pre>{@code assertThatPlan(Plans.ofSql(spark, insert)).write("daily").isShuffledBy("event_date");}</pre>
     */
    public final WriteAssert write(String target) {
        hasWrite(target);
        return navigate(WriteAssert.of(List.of(actual), target));
    }

    /**
     * A join brings the two tables together, in either order.
     *
     * <pre>{@code assertThatPlan(df).hasJoin("orders", "customers");}</pre>
     */
    public SELF hasJoin(String table, String otherTable) {
        return verify(actual, JoinChecks.hasJoin(actual, Arguments.table(table), Arguments.table(otherTable)));
    }

    /**
     * Goes to the join that brings the two tables together. If several do, what follows must hold for each.
     *
     * <pre>{@code assertThatPlan(df).join("orders", "customers").broadcasts("customers");}</pre>
     */
    public final JoinAssert join(String table, String otherTable) {
        hasJoin(table, otherTable);
        return navigate(
                new JoinAssert(new SelectedNodes<>(actual, JoinChecks.between(actual, table, otherTable), "join")));
    }

    /**
     * At least one join uses the strategy.
     *
     * <pre>{@code assertThatPlan(df).usesJoin(BROADCAST_HASH);}</pre>
     */
    public SELF usesJoin(JoinStrategy strategy) {
        return verify(actual, JoinChecks.usesJoin(actual, Arguments.present(strategy, "strategy")));
    }

    /**
     * There is a join, and every join uses one of the strategies.
     *
     * <pre>{@code assertThatPlan(df).usesOnlyJoins(BROADCAST_HASH, SORT_MERGE);}</pre>
     */
    public SELF usesOnlyJoins(JoinStrategy strategy, JoinStrategy... others) {
        return verify(actual, JoinChecks.usesOnlyJoins(actual, Arguments.strategies(strategy, others)));
    }

    /** The same with a list. */
    public SELF usesOnlyJoins(List<JoinStrategy> strategies) {
        return usesOnlyJoins(Varargs.at(0, strategies), Varargs.from(1, strategies, JoinStrategy[]::new));
    }

    /**
     * No join uses any of the strategies.
     *
     * <pre>{@code assertThatPlan(df).usesNoJoin(BROADCAST_NESTED_LOOP, CARTESIAN_PRODUCT);}</pre>
     */
    public SELF usesNoJoin(JoinStrategy strategy, JoinStrategy... others) {
        return verify(actual, JoinChecks.usesNoJoin(actual, Arguments.strategies(strategy, others)));
    }

    /** The same with a list. */
    public SELF usesNoJoin(List<JoinStrategy> strategies) {
        return usesNoJoin(Varargs.at(0, strategies), Varargs.from(1, strategies, JoinStrategy[]::new));
    }

    /**
     * Spark estimates no broadcast at more than this size.
     *
     * <pre>{@code assertThatPlan(df).broadcastsAtMost("50 MB");}</pre>
     */
    public SELF broadcastsAtMost(String size) {
        return verify(actual, BudgetChecks.broadcastsAtMost(actual, Arguments.size(size)));
    }

    /**
     * The plan reads at most this much in all: the needed columns after pruning, as its {@linkplain Plan#cost() cost} has them.
     *
     * <pre>{@code assertThatPlan(df).readsAtMost("20 GB");}</pre>
     */
    public SELF readsAtMost(String size) {
        return failIf(BudgetChecks.totalAtMost(List.of(actual), Measure.BYTES_READ, Arguments.size(size)));
    }

    /**
     * The plan shuffles at most this much in all, compressed as the Spark UI shows it.
     *
     * <pre>{@code assertThatPlan(df).shufflesAtMost("5 GB");}</pre>
     */
    public SELF shufflesAtMost(String size) {
        return failIf(BudgetChecks.totalAtMost(List.of(actual), Measure.BYTES_SHUFFLED, Arguments.size(size)));
    }

    /**
     * There is an exchange of this kind, on exactly these keys in any order if some are given.
     *
     * <pre>{@code assertThatPlan(df).hasExchange(HashPartitioning, "customer_id");}</pre>
     */
    public SELF hasExchange(ExchangeKind kind, String... keys) {
        return verify(
                actual, ExchangeChecks.hasExchange(actual, Arguments.present(kind, "kind"), Arguments.columns(keys)));
    }

    /** The same with a list. */
    public SELF hasExchange(ExchangeKind kind, List<String> keys) {
        return hasExchange(kind, keys.toArray(String[]::new));
    }

    /**
     * Goes to the exchanges of this kind, on exactly these keys if some are given. What follows must hold for each.
     *
     * <pre>{@code assertThatPlan(df).exchange(HashPartitioning, "segment").isCausedBy(AGGREGATE);}</pre>
     */
    public final ExchangeAssert exchange(ExchangeKind kind, String... keys) {
        hasExchange(kind, keys);
        return navigate(new ExchangeAssert(new SelectedNodes<>(
                actual, ExchangeChecks.matching(actual, kind, Arguments.columns(keys)), "exchange")));
    }

    /** The same with a list. */
    public final ExchangeAssert exchange(ExchangeKind kind, List<String> keys) {
        return exchange(kind, keys.toArray(String[]::new));
    }

    /**
     * There is no exchange of this kind. {@code SinglePartition} covers every shuffle into one task, also through
     * {@code repartition(1)} or constant keys.
     *
     * <pre>{@code assertThatPlan(df).hasNoExchange(SinglePartition);}</pre>
     */
    public SELF hasNoExchange(ExchangeKind kind) {
        return verify(actual, ExchangeChecks.hasNoExchange(actual, Arguments.present(kind, "kind")));
    }

    /**
     * No shuffle sends all rows to one task. Unlike {@code hasNoExchange(SinglePartition)}, it allows the shuffle that
     * ends an aggregate without grouping keys, which moves one row from each task.
     *
     * <pre>{@code assertThatPlan(df).hasNoShuffleIntoOneTask();}</pre>
     */
    public SELF hasNoShuffleIntoOneTask() {
        return verify(actual, ExchangeChecks.hasNoShuffleIntoOneTask(actual));
    }

    /**
     * There is no shuffle. A broadcast is not a shuffle.
     *
     * <pre>{@code assertThatPlan(df).hasNoShuffle();}</pre>
     */
    public SELF hasNoShuffle() {
        return verify(actual, ExchangeChecks.hasNoShuffle(actual));
    }

    /**
     * No shuffle has this cause.
     *
     * <pre>{@code assertThatPlan(df).hasNoShuffleFor(Cause.Kind.JOIN);}</pre>
     */
    public SELF hasNoShuffleFor(Cause.Kind cause) {
        return verify(actual, ExchangeChecks.hasNoShuffleFor(actual, Arguments.present(cause, "cause")));
    }

    /**
     * The plan runs exactly this many shuffles, subqueries included. A copy that AQE will reuse does not count.
     *
     * <pre>{@code assertThatPlan(df).hasShuffleCount(1);}</pre>
     */
    public SELF hasShuffleCount(int count) {
        return verify(actual, ExchangeChecks.hasShufflesBetween(actual, count, Arguments.count(count)));
    }

    /**
     * The plan has at most this many shuffles, subqueries included.
     *
     * <pre>{@code assertThatPlan(df).hasAtMostShuffles(3);}</pre>
     */
    public SELF hasAtMostShuffles(int count) {
        return verify(actual, ExchangeChecks.hasShufflesBetween(actual, 0, Arguments.count(count)));
    }

    /**
     * There is an aggregate, and its rows are not shuffled before a partial step has reduced them. A
     * {@code repartition}, {@code REBALANCE} or {@code orderBy} on the way fails; a join's or window's shuffle does not.
     *
     * <pre>{@code assertThatPlan(df).aggregatesBeforeShuffling();}</pre>
     */
    public SELF aggregatesBeforeShuffling() {
        return verify(actual, ExchangeChecks.aggregatesBeforeShuffling(actual));
    }

    /**
     * The plan does this kind of work.
     *
     * <pre>{@code assertThatPlan(df).hasOperation(TOP_N);}</pre>
     */
    public SELF hasOperation(Operation operation) {
        return verify(actual, OperationChecks.hasOperation(actual, Arguments.present(operation, "operation")));
    }

    /**
     * The plan does not do this kind of work.
     *
     * <pre>{@code assertThatPlan(df).hasNoOperation(PYTHON_UDF);}</pre>
     */
    public SELF hasNoOperation(Operation operation) {
        return hasOperationCount(operation, 0);
    }

    /**
     * Exactly this many of the operators that will run do this kind of work.
     *
     * <pre>{@code assertThatPlan(df).hasOperationCount(WINDOW, 1);}</pre>
     */
    public SELF hasOperationCount(Operation operation, int count) {
        return verify(
                actual,
                OperationChecks.hasOperationCount(
                        actual, Arguments.present(operation, "operation"), Arguments.count(count)));
    }

    /**
     * Some operator of this kind passes the test, for what no other assertion says.
     *
     * <pre>{@code assertThatPlan(df).hasNode(Sample.class, sample -> sample.fraction() < 0.1);}</pre>
     */
    public <N extends Node> SELF hasNode(Class<N> kind, Predicate<? super N> test) {
        return verify(
                actual,
                OperationChecks.hasNode(actual, Arguments.present(kind, "kind"), Arguments.present(test, "test")));
    }

    /**
     * No operator of this kind passes the test, for what no other assertion says.
     *
     * <pre>{@code assertThatPlan(df).hasNoNode(Expand.class, expand -> expand.copies() > 4);}</pre>
     */
    public <N extends Node> SELF hasNoNode(Class<N> kind, Predicate<? super N> test) {
        return verify(
                actual,
                OperationChecks.hasNoNode(actual, Arguments.present(kind, "kind"), Arguments.present(test, "test")));
    }

    /**
     * No operator falls back from Databricks' Photon engine to Spark's.
     *
     * <pre>{@code assertThatPlan(Plans.parse(explainText)).runsInPhoton();}</pre>
     */
    public SELF runsInPhoton() {
        return runsIn(Engine.PHOTON);
    }

    /**
     * The engine runs the plan, and no operator falls back from it to Spark's.
     *
     * <pre>{@code assertThatPlan(df).runsIn(Engine.COMET);}</pre>
     */
    public SELF runsIn(Engine engine) {
        return verify(
                actual, OperationChecks.runsIn(actual, Objects.requireNonNull(engine, "The engine must not be null")));
    }

    /**
     * The plan breaks none of the rules, apart from waived violations and those in the baseline.
     *
     * <pre>{@code assertThatPlan(df).compliesWith(PlanRules.recommended());}</pre>
     */
    public SELF compliesWith(RuleSet rules) {
        return failIf(RuleCheck.run(actual, Arguments.present(rules, "rules")));
    }

    /**
     * The same for one rule.
     *
     * <pre>{@code assertThatPlan(df).compliesWith(scans().that(arePartitioned()).should(prunePartitions()));}</pre>
     */
    public SELF compliesWith(Rule rule) {
        return compliesWith(RuleSet.of(Arguments.present(rule, "rule")));
    }

    /**
     * Goes to what the optimizer made of the query: expressions, join order, hints and estimates.
     *
     * <pre>{@code assertThatPlan(df).optimizer().honoursHints();}</pre>
     */
    public final OptimizerAssert optimizer() {
        return navigate(new OptimizerAssert(actual));
    }

    /**
     * Goes to whole-stage code generation.
     *
     * <pre>{@code assertThatPlan(df).codegen().fusesEverything();}</pre>
     */
    public final CodegenAssert codegen() {
        return navigate(new CodegenAssert(actual));
    }
}
