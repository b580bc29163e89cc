package dev.planunit.assertion;

import static dev.planunit.assertion.Shop.assertThatFailureOf;

import dev.planunit.Plans;
import dev.planunit.rule.PlanRules;
import dev.planunit.rule.Rule;
import org.junit.jupiter.api.Test;

class ComparisonTest extends OnShopTables {
    private static final String ALL_DAYS = "SELECT amount FROM orders";
    private static final String ONE_DAY = ALL_DAYS + " WHERE event_date = DATE'2025-03-03'";

    @Test
    void onlyARegressionIsWorse() {
        assertThatSql(ONE_DAY).isNoWorseThan(spark.sql(ALL_DAYS)).isNoWorseThan(Plans.ofSql(spark, ONE_DAY));
        assertThatFailureOf(() -> assertThatSql(ALL_DAYS).isNoWorseThan(spark.sql(ONE_DAY)))
                .contains("it has 1 regression", "orders lost its partition filter on event_date");
    }

    @Test
    void rulesPassAndFail() {
        Rule rule = PlanRules.rule("window-without-partition");
        PlanAssert everything = assertThatSql("SELECT rank() OVER (ORDER BY amount) FROM orders")
                .as("ranking");

        assertThatSql(ONE_DAY).compliesWith(PlanRules.recommended());
        assertThatFailureOf(() -> everything.compliesWith(rule))
                .startsWith("[ranking] ")
                .contains("window-without-partition");
    }
}
