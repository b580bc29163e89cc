package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.assertion.Shop.assertThatFailureOf;
import static dev.planunit.testing.TestPlans.broadcast;
import static dev.planunit.testing.TestPlans.column;
import static dev.planunit.testing.TestPlans.named;
import static dev.planunit.testing.TestPlans.plan;
import static dev.planunit.testing.TestPlans.scan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.TableFacts;
import dev.planunit.internal.model.TableIdentity;
import dev.planunit.internal.model.node.ExchangeNode;
import dev.planunit.internal.model.node.JoinNode;
import dev.planunit.internal.model.node.JoinOperand;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Table;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

/** Which keys of a join or an exchange a test's words stand for. */
class KeysTest {
    private static final Expression ID = column("id");
    private static final Expression ID_OR_ZERO = Expr.of(Kind.FUNCTION, "coalesce", ID, Expr.literal("0"));
    private static final Expression ID_IS_NULL = Expr.of(Kind.IS_NULL, "isnull", ID);

    @Test
    void everyKeyOfAnExchangeMustBeNamed() {
        PlanAssert plan = shuffledBy(scan("orders", "id", "day"), ID, column("day"));

        plan.hasExchange(ExchangeKind.HashPartitioning, "day", "id");
        assertThatFailureOf(() -> plan.hasExchange(ExchangeKind.HashPartitioning, "id"))
                .contains("Expected a HashPartitioning exchange on id, but the plan has only");
    }

    @Test
    void letterCaseCountsOnlyInACaseSensitiveSession() {
        Scan lax = scan("orders", "id");
        Table table = new TableFacts(
                new TableIdentity(List.of("orders"), List.of(), List.of(), true),
                "parquet",
                lax.table().columns(),
                lax.table().partitionColumns(),
                Optional.empty(),
                lax.selected(),
                false);
        PlanAssert strict = shuffledBy(
                new ScanNode(
                        named("FileSourceScan", List.of(ID)),
                        table,
                        lax.readColumns(),
                        lax.partitionFilters(),
                        lax.dynamicPruning(),
                        lax.pushedFilters(),
                        lax.selected(),
                        lax.reader()),
                ID);

        shuffledBy(lax, ID).hasExchange(ExchangeKind.HashPartitioning, "ID");
        strict.hasExchange(ExchangeKind.HashPartitioning, "id");
        assertThatFailureOf(() -> strict.hasExchange(ExchangeKind.HashPartitioning, "ID"))
                .contains("the plan has only");
    }

    @Test
    void onlyBothHalvesOfANullSafeKeyGoByItsColumn() {
        Expression absolute = Expr.of(Kind.FUNCTION, "abs", ID);
        List<PlanAssert> lookAlikes = List.of(
                shuffledBy(scan("orders", "id"), ID_IS_NULL),
                shuffledBy(scan("orders", "id"), ID_OR_ZERO),
                shuffledBy(scan("orders", "id"), ID_IS_NULL, absolute),
                shuffledBy(scan("orders", "id"), ID_OR_ZERO, ID_IS_NULL, absolute));

        shuffledBy(scan("orders", "id"), ID_OR_ZERO, ID_IS_NULL).hasExchange(ExchangeKind.HashPartitioning, "id");
        assertThat(lookAlikes)
                .allSatisfy(plan -> assertThatFailureOf(() -> plan.hasExchange(ExchangeKind.HashPartitioning, "id"))
                        .contains("the plan has only"));
    }

    @Test
    void aJoinWithoutKeysHasNeitherUncastKeysNorAHashTable() {
        Join.Operand keyless = new JoinOperand(List.of(), Fact.unknown("no estimate"), Optional.empty());
        Join loop = new JoinNode(
                named("BroadcastNestedLoopJoin", List.of(), scan("orders", "id"), broadcast(scan("items", "ref"))),
                JoinStrategy.BROADCAST_NESTED_LOOP,
                JoinType.INNER,
                keyless,
                keyless,
                Optional.empty(),
                Optional.of(Join.Side.RIGHT),
                false,
                false);
        JoinAssert join = assertThatPlan(plan(loop)).join("orders", "items").broadcasts("items");

        assertThatFailureOf(join::castsNoKey).contains("it has no equality keys");
        assertThatFailureOf(() -> join.buildsHashTableFrom("items")).contains("it uses BROADCAST_NESTED_LOOP");
    }

    private static PlanAssert shuffledBy(Scan scan, Expression... keys) {
        return assertThatPlan(plan(new ExchangeNode(
                named("Exchange", List.of(keys), scan),
                ExchangeKind.HashPartitioning,
                List.of(keys),
                OptionalInt.of(200),
                Exchange.Origin.REQUIRED)));
    }
}
