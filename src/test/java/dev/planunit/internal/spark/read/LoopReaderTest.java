package dev.planunit.internal.spark.read;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.planunit.Plans;
import dev.planunit.internal.analysis.RowBounds;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Union;
import dev.planunit.rule.PlanRules;
import dev.planunit.rule.Violation;
import dev.planunit.testing.Cases;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("spark")
class LoopReaderTest {
    private static final String CHAIN = """
            WITH RECURSIVE chain(id, depth) AS (
              SELECT product_id, 0 FROM products WHERE product_id = 1
              UNION ALL
              SELECT i.order_id, depth + 1 FROM chain JOIN order_items i ON %s WHERE depth < 2 AND price > 5)
            SELECT * FROM chain""";

    @BeforeAll
    static void needsRecursion() {
        assumeTrue(SparkVersion.isAtLeast("4.1"));
    }

    @Test
    void showsTheFirstRoundAndALaterOne() {
        Plan plan = Plans.ofSql(Cases.session(), CHAIN.formatted("i.product_id = id"));

        assertThat(plan.outline()).isEqualTo("""
                planunit outline 3
                Union recursive
                +- Shuffle round-robin
                   Scan products parquet
                   | pushed filters: product_id = ?
                   | columns: product_id
                +- Shuffle round-robin
                   Join inner broadcast on product_id = product_id
                   +- Filter on f() < ?
                      Input previous-round
                   +- Broadcast
                      Scan order_items parquet
                      | pushed filters: price > ?
                      | columns: order_id, price, product_id
                """);
        assertThat(RowBounds.of(plan.nodes(Union.class).get(0))).isEmpty();
        assertThatPlan(plan)
                .hasNoExchange(ExchangeKind.SinglePartition)
                .compliesWith(PlanRules.recommended())
                .scan("order_items")
                .hasPushedFilter("price");
        assertThatThrownBy(() -> assertThatPlan(plan).hasNoShuffle()).hasMessageContaining("round-robin");
    }

    @Test
    void findsAFaultInALaterRound() {
        Plan plan = Plans.ofSql(Cases.session(), CHAIN.formatted("i.product_id > id"));

        assertThat(PlanRules.recommended().evaluate(plan))
                .extracting(Violation::ruleId)
                .containsExactly("non-equi-join");
    }

    @Test
    void doesNotGuessWhatRan() {
        Plan plan = Plans.ofSql(
                Cases.session(),
                "WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t WHERE n < 2) SELECT * FROM t");

        assertThatPlan(plan).hasNoExchange(ExchangeKind.Broadcast);
        assertThatThrownBy(() -> assertThatPlan(plan).afterExecution().hasNoExchange(ExchangeKind.Broadcast))
                .hasMessageContaining("UnionLoop");
    }
}
