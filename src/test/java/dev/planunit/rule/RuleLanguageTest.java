package dev.planunit.rule;

import static dev.planunit.plan.JoinStrategy.BROADCAST_HASH;
import static dev.planunit.plan.JoinStrategy.BROADCAST_NESTED_LOOP;
import static dev.planunit.plan.JoinStrategy.CARTESIAN_PRODUCT;
import static dev.planunit.plan.JoinStrategy.SORT_MERGE;
import static dev.planunit.rule.Conditions.areCausedBy;
import static dev.planunit.rule.Conditions.areLargerThan;
import static dev.planunit.rule.Conditions.areOfKind;
import static dev.planunit.rule.Conditions.arePartitioned;
import static dev.planunit.rule.Conditions.callUdfs;
import static dev.planunit.rule.Conditions.haveFormat;
import static dev.planunit.rule.Conditions.prunePartitions;
import static dev.planunit.rule.Conditions.prunePartitionsOn;
import static dev.planunit.rule.Conditions.pushAllFilters;
import static dev.planunit.rule.Conditions.pushFilterOn;
import static dev.planunit.rule.Conditions.read;
import static dev.planunit.rule.Conditions.use;
import static dev.planunit.rule.PlanRules.joins;
import static dev.planunit.rule.PlanRules.operators;
import static dev.planunit.rule.PlanRules.scans;
import static dev.planunit.rule.PlanRules.shuffles;
import static dev.planunit.testing.TestPlans.column;
import static dev.planunit.testing.TestPlans.equalTo;
import static dev.planunit.testing.TestPlans.filter;
import static dev.planunit.testing.TestPlans.named;
import static dev.planunit.testing.TestPlans.plan;
import static dev.planunit.testing.TestPlans.scan;
import static dev.planunit.testing.TestPlans.sortMergeJoin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.internal.model.node.UnknownNode;
import dev.planunit.plan.Cause;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RuleLanguageTest {
    private final Plan unpruned = plan(orders());
    private final Plan pruned = plan(orders(equalTo("day")));
    private final Plan joined = plan(sortMergeJoin(orders(), "id", scan("customers", "key"), "key"));

    private static Scan orders(Expression... partitionFilters) {
        return scan("orders", List.of("id"), List.of("day"), List.of(partitionFilters), List.of());
    }

    @Test
    void aRuleReadsAsASentence() {
        Rule scansPrune = scans().that(arePartitioned())
                .should(prunePartitions())
                .because("the lake holds three years of data")
                .named("scans-prune");

        assertThat(scansPrune)
                .hasToString(
                        "scans-prune: scans that are partitioned should prune partitions, because the lake holds three years of data");
        assertThat(scansPrune.evaluate(pruned)).isEmpty();
        assertThat(scansPrune.evaluate(unpruned)).singleElement().satisfies(violation -> {
            assertThat(violation.ruleId()).isEqualTo("scans-prune");
            assertThat(violation.node()).isSameAs(unpruned.root());
            assertThat(violation.message())
                    .isEqualTo(
                            "Scan orders parquet breaks the rule that scans that are partitioned should prune partitions.");
            assertThat(violation.details()).contains("  why    ", "  cost   the lake holds three years of data");
        });
    }

    @Test
    void aNullCheckIsNoPruning() {
        Plan plan = plan(orders(Expr.of(Kind.IS_NOT_NULL, "isnotnull", column("day"))));
        assertThat(scans().should(prunePartitions()).evaluate(plan)).hasSize(1);
    }

    @Test
    void eachConditionPassesAndFails() {
        Plan pushed =
                plan(filter(equalTo("id"), scan("t", List.of("id"), List.of(), List.of(), List.of(equalTo("id")))));
        Plan residual = plan(filter(equalTo("id"), scan("t", "id")));
        Plan udf = plan(filter(Expr.of(Kind.JVM_UDF, "valid", column("id")), scan("t", "id")));

        passesAndFails(scans().should(arePartitioned()), pruned, pushed);
        passesAndFails(scans().should(prunePartitionsOn("DAY")), pruned, unpruned);
        passesAndFails(scans().should(pushFilterOn("id")), pushed, residual);
        passesAndFails(scans().should(pushAllFilters()), pushed, residual);
        passesAndFails(scans().should(read("orders")), pruned, pushed);
        passesAndFails(operators(Filter.class).shouldNot(callUdfs()), pushed, udf);
        passesAndFails(operators(Filter.class).shouldNotExist(), pruned, udf);
        passesAndFails(shuffles().shouldNot(areOfKind(ExchangeKind.HashPartitioning)), pruned, joined);
        passesAndFails(shuffles().shouldNot(areCausedBy(Cause.Kind.JOIN)), pruned, joined);
        assertThat(shuffles().should(areOfKind(ExchangeKind.RangePartitioning)).evaluate(joined))
                .hasSize(2);
        assertThat(scans().should(haveFormat("orc", "Parquet")).evaluate(pruned))
                .isEmpty();
        assertThat(scans().should(haveFormat("orc")).evaluate(pruned)).hasSize(1);
        assertThat(joins().should(use(SORT_MERGE)).evaluate(joined)).isEmpty();
        assertThat(joins().that(read("customers")).should(use(BROADCAST_HASH)).evaluate(joined))
                .hasSize(1);
        assertThat(joins().that(read("custom")).should(use(BROADCAST_HASH)).evaluate(joined))
                .isEmpty();
    }

    private static void passesAndFails(Rule rule, Plan passing, Plan failing) {
        assertThat(rule.evaluate(passing)).as("%s", rule).isEmpty();
        assertThat(rule.evaluate(failing)).as("%s", rule).isNotEmpty().allMatch(found -> found.details() != null);
    }

    @Test
    void usersBringTheirOwnConditions() {
        Condition<Exchange> useDefaultPartitions = Condition.of(
                "use 200 partitions", shuffle -> shuffle.partitions().orElse(0) == 200);
        RuleSet policy = PlanRules.recommended()
                .and(joins().shouldNot(use(BROADCAST_NESTED_LOOP, CARTESIAN_PRODUCT)))
                .and(shuffles().shouldNot(useDefaultPartitions).fixedBy("set spark.sql.shuffle.partitions"));

        assertThat(policy.evaluate(joined))
                .hasSize(2)
                .allMatch(violation -> violation.ruleId().equals("shuffles-should-not-use-200-partitions"))
                .allMatch(violation -> violation.details().contains("try    set spark.sql.shuffle.partitions"));
    }

    @Test
    void aUsersRuleExplainsItself() {
        Condition<Exchange> useDefaultPartitions = Condition.<Exchange>of(
                        "use 200 partitions", shuffle -> shuffle.partitions().orElse(0) == 200)
                .explainedBy((plan, shuffle) -> Explanation.because("nothing sets the number for " + shuffle.keys())
                        .advice("set spark.sql.shuffle.partitions"));

        Violation violation =
                shuffles().shouldNot(useDefaultPartitions).evaluate(joined).get(0);

        assertThat(violation.details()).isEqualTo("""
          why    nothing sets the number for [id]
          try    set spark.sql.shuffle.partitions
        """);
        assertThat(violation.explanation().marked()).containsExactly(violation.node());
    }

    @Test
    void conditionsCombineInThreeValuedLogic() {
        List<Fact<Boolean>> values = List.of(Fact.of(false), Fact.unknown("it is hidden"), Fact.of(true));
        for (int left = 0; left < 3; left++) {
            for (int right = 0; right < 3; right++) {
                Condition<Node> one = constant(values.get(left));
                Condition<Node> other = constant(values.get(right));
                assertThat(valueOf(one.and(other)))
                        .isEqualTo(values.get(Math.min(left, right)).optional());
                assertThat(valueOf(one.or(other)))
                        .isEqualTo(values.get(Math.max(left, right)).optional());
                assertThat(valueOf(one.negate())).isEqualTo(values.get(2 - left).optional());
            }
        }
    }

    private static Condition<Node> constant(Fact<Boolean> value) {
        return Condition.ofFact("hold", (plan, node) -> value);
    }

    private Optional<Boolean> valueOf(Condition<Node> condition) {
        return condition.test(pruned, pruned.root()).optional();
    }

    @Test
    void combinedConditionsDescribeThemselves() {
        Rule rule = scans().that(read("orders"))
                .that(haveFormat("csv").negate())
                .should(arePartitioned().negate().or(prunePartitions().and(pushAllFilters())));
        assertThat(rule.description())
                .isEqualTo("scans that read orders and do not have the format csv should not be partitioned or"
                        + " (prune partitions and push all filters)");
    }

    @Test
    void anUnknownFactFailsWhereItDecides() {
        Rule rule = scans().that(areLargerThan("1 GB")).should(prunePartitions());
        assertThat(rule.evaluate(pruned)).isEmpty();
        assertThat(rule.evaluate(unpruned))
                .extracting(Violation::message)
                .containsExactly("Scan orders parquet cannot be checked, because the size of orders is not declared.");
        assertThat(scans().should(areLargerThan("1 GB")).evaluate(pruned)).hasSize(1);
        assertThat(scans().shouldNot(areLargerThan("1 GB")).evaluate(pruned)).hasSize(1);
    }

    @Test
    void whatATextCutOffIsNotTakenToBeAbsent() {
        Plan udf = plan(filter(Expr.of(Kind.UNKNOWN, "... 3 more fields"), orders()));
        Scan whole = scan("order", "id");
        Plan table = plan(new ScanNode(
                Operator.named("FileScan").truncation("its name is cut short").build(),
                whole.table(),
                whole.readColumns(),
                whole.partitionFilters(),
                whole.dynamicPruning(),
                whole.pushedFilters(),
                whole.selected(),
                whole.reader()));

        assertThat(operators(Filter.class).shouldNot(callUdfs()).evaluate(udf))
                .singleElement()
                .asString()
                .contains("cannot be checked");
        assertThat(operators(Node.class).shouldNot(read("orders")).evaluate(table))
                .singleElement()
                .asString()
                .contains("its name is cut short");
        assertThat(PlanRules.recommended().assess(table).skipped())
                .contains(new Assessment.Skipped("partition-pruning-lost", "its name is cut short", true));
    }

    @Test
    void anUnknownOperatorThatMayBeWhatARuleLooksForFailsIt() {
        Map<String, Node> byRule = Map.of(
                "non-equi-join", new UnknownNode(named("Zip", List.of(), orders(), scan("t", "a"))),
                "redundant-shuffle", new UnknownNode(named("GpuShuffle", List.of(), orders())),
                "partition-pruning-lost", new UnknownNode(named("Fetch", List.of())));

        byRule.forEach((rule, root) -> assertThat(
                        PlanRules.recommended().assess(plan(root)).skipped())
                .filteredOn(Assessment.Skipped::required)
                .extracting(Assessment.Skipped::ruleId)
                .contains(rule));
    }

    @Test
    void aViolationIsKnownByTheTablesUnderItsOperator() {
        assertThat(RuleSet.of(joins().shouldNotExist(), scans().shouldNotExist())
                        .evaluate(joined))
                .extracting(Violation::structure)
                .containsExactly(
                        "Join inner sort-merge on id = key over customers, orders",
                        "Scan orders parquet",
                        "Scan customers parquet");
    }

    @Test
    void aRuleThatSelectsNothingIsNoted() {
        RuleSet rules = RuleSet.of(
                scans().that(read("ordrs")).should(prunePartitions()).named("misspelt"),
                scans().that(read("orders")).should(prunePartitions()).named("right"),
                joins().shouldNotExist().named("no-joins"));
        assertThat(rules.assess(pruned).userRules())
                .isEqualTo(Map.of("misspelt", false, "right", true, "no-joins", true));
    }

    @Test
    void aWaiverCoversOneRuleOnOneTable() {
        RuleSet policy = PlanRules.recommended()
                .and(PlanRules.rule("full-scan"))
                .waive("full-scan", "audit_log", "the yearly export needs all of it");
        Plan auditLog = plan(scan("audit_log", List.of("id"), List.of("day"), List.of(), List.of()));
        Plan archive = plan(scan("audit_log_archive", List.of("id"), List.of("day"), List.of(), List.of()));

        assertThat(policy.evaluate(auditLog)).isEmpty();
        assertThat(policy.assess(auditLog).waived())
                .extracting(Assessment.Waived::reason)
                .containsExactly("the yearly export needs all of it");
        assertThat(policy.evaluate(archive)).hasSize(1);
        assertThat(policy.and(scans().should(prunePartitions())).evaluate(auditLog))
                .hasSize(1);
        assertThat(PlanRules.all().and(policy).evaluate(auditLog)).isEmpty();
    }

    @Test
    void setsAreImmutable() {
        RuleSet all = PlanRules.all();
        assertThat(all.without("full-scan").evaluate(unpruned)).isEmpty();
        assertThat(all.only("FULL-SCAN").rules()).extracting(Rule::id).containsExactly("full-scan");
        assertThat(all.waive("full-scan", "orders", "small").evaluate(unpruned)).isEmpty();
        assertThat(all.evaluate(unpruned)).extracting(Violation::ruleId).containsExactly("full-scan");
    }

    @Test
    void misuseIsAnOrdinaryException() {
        RuleSet rules = PlanRules.recommended();
        Rule mine = scans().should(prunePartitions());
        assertThatThrownBy(() -> rules.waive("skwe", "orders", "why"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("'skwe'", "skew, ");
        assertThatThrownBy(() -> rules.waive("skew", "orders", " ")).hasMessage("The reason must not be blank");
        assertThatThrownBy(() -> rules.without("full-scan")).hasMessageContaining("No rule of this set");
        assertThatThrownBy(() -> rules.and(mine.named("skew"))).hasMessageContaining("Two different rules");
        assertThatThrownBy(() -> mine.named("Scans | prune")).hasMessageContaining("is no rule id");
        assertThatThrownBy(() -> rules.only()).hasMessageContaining("at least one rule");
    }

    @Test
    void aDeepPlanNeedsNoDeepStack() {
        Node node = orders();
        for (int i = 0; i < 1_500; i++) {
            node = sortMergeJoin(node, "id", scan("t" + i, "key" + i), "key" + i);
        }
        assertThat(PlanRules.all().evaluate(plan(node)))
                .extracting(Violation::ruleId)
                .containsExactly("full-scan", "plan-explosion");
    }
}
