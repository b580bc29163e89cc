package dev.planunit.rule;

import static dev.planunit.testing.TestPlans.broadcast;
import static dev.planunit.testing.TestPlans.column;
import static dev.planunit.testing.TestPlans.equalTo;
import static dev.planunit.testing.TestPlans.filter;
import static dev.planunit.testing.TestPlans.named;
import static dev.planunit.testing.TestPlans.plan;
import static dev.planunit.testing.TestPlans.scan;
import static dev.planunit.testing.TestPlans.sortMergeJoin;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.Plans;
import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.CodegenStage;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.model.ReaderTraits;
import dev.planunit.internal.model.node.GenerateNode;
import dev.planunit.internal.model.node.InputNode;
import dev.planunit.internal.model.node.JoinNode;
import dev.planunit.internal.model.node.JoinOperand;
import dev.planunit.internal.model.node.OpaqueCodeNode;
import dev.planunit.internal.model.node.ProjectNode;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.internal.model.node.UnionNode;
import dev.planunit.internal.model.node.WindowNode;
import dev.planunit.internal.model.node.WriteNode;
import dev.planunit.internal.plan.PhysicalPlan;
import dev.planunit.plan.Codegen;
import dev.planunit.plan.Estimate;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Input;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Node;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Window;
import dev.planunit.plan.Write;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the catalogue does at its limits, and where a plan lacks the facts that a rule needs. */
class HandBuiltCatalogueTest {
    private static final String HIDDEN = "the source hides it";

    private static Scan scanWith(Fact<List<String>> columns, Fact<List<Expression>> filters, boolean batched) {
        Scan plain = scan("t", List.of("a"), List.of("day"), List.of(), List.of());
        Scan.Reader reader = new ReaderTraits(
                Fact.of(batched),
                Fact.of(false),
                Fact.of(true),
                OptionalInt.empty(),
                Fact.of(List.of()),
                Fact.of(OptionalInt.empty()));
        return new ScanNode(
                Operator.of(plain),
                plain.table(),
                columns,
                filters,
                plain.dynamicPruning(),
                filters,
                plain.selected(),
                reader);
    }

    private static Node project(Expression expression, Node input) {
        return new ProjectNode(named("Project", List.of(expression), input));
    }

    private static List<Violation> violations(String rule, Node root) {
        return PlanRules.rule(rule).evaluate(plan(root));
    }

    private static void assertUndecided(String rule, Node root) {
        assertThat(violations(rule, root))
                .singleElement()
                .asString()
                .endsWith("cannot be checked, because " + HIDDEN + ".");
    }

    private static void assertSkipped(String rule, Plan plan, String why) {
        assertThat(PlanRules.all().only(rule).assess(plan).skipped())
                .singleElement()
                .satisfies(skipped -> {
                    assertThat(skipped.reason()).contains(why);
                    assertThat(skipped.required()).isTrue();
                });
    }

    @Test
    void aSuspectScanIsNotClearedWhileItsFiltersAreUnknown() {
        Expression cast = Expr.of(Kind.COMPARISON, "=", Expr.of(Kind.CAST, "cast", column("a")), Expr.literal("1"));

        assertUndecided(
                "cast-blocks-pushdown", filter(cast, scanWith(Fact.of(List.of("a")), Fact.unknown(HIDDEN), true)));
        assertUndecided("full-scan", scanWith(Fact.of(List.of("a")), Fact.unknown(HIDDEN), true));
    }

    @Test
    void aScanThatIsTakenApartIsNotClearedWhileItsColumnsAreUnknown() {
        Scan scan = scanWith(Fact.unknown(HIDDEN), Fact.of(List.of()), true);
        Expression explode = Expr.of(Kind.FUNCTION, "explode", column("a"));

        assertUndecided(
                "nested-pruning-lost", project(Expr.of(Kind.FIELD, "os", column("a")), filter(equalTo("day"), scan)));
        assertUndecided("nested-pruning-lost", project(Expr.of(Kind.FUNCTION, "size", column("a")), scan));
        assertUndecided("nested-pruning-lost", new GenerateNode(named("Generate", List.of(explode), scan), explode));
        assertThat(violations("nested-pruning-lost", broadcast(project(column("a"), scan))))
                .isEmpty();
    }

    @Test
    void aRuleHasNotPassedWithoutItsKindOfEvidence() {
        Scan scan = scan("t", "a");
        Expression rank =
                Expr.alias(Expr.of(Kind.AGGREGATE, "rank"), "r", column("r").id());
        Window window =
                new WindowNode(named("Window", List.of(rank), scan), List.of(column("a")), List.of(), List.of(rank));
        Operator cut = Operator.named("Cut").truncation(HIDDEN).build();

        assertSkipped(
                "hint-ignored", plan(sortMergeJoin(scan, "a", scan("u", "b"), "b")), "the plan was built by hand");
        assertSkipped("window-group-limit-lost", plan(filter(equalTo("r"), window)), "Spark 3.5 or later");
        assertThat(PlanRules.recommended()
                        .assess(plan(new InputNode(cut, Input.Kind.RDD, OptionalLong.empty())))
                        .skipped())
                .contains(new Assessment.Skipped("rdd-round-trip", HIDDEN, false));
        assertSkipped(
                "write-sort-dropped",
                plan(new WriteNode(
                        Operator.named("Write")
                                .truncation(HIDDEN)
                                .children(List.of(scan))
                                .build(),
                        scan.table(),
                        Write.Mode.APPEND,
                        List.of(),
                        true)),
                HIDDEN);
        assertSkipped("lambda-hides-query", Plans.parse("""
                == Physical Plan ==
                MapElements <function1>, obj#3: bigint
                +- FileScan parquet default.t[a#1] Batched: true, DataFilters: [], Format: Parquet, Location: InMemoryFileIndex(1 paths)[file:/t], PartitionFilters: [], PushedFilters: [], ReadSchema: struct<a:int>
                """), "");
    }

    @Test
    void aBroadcastIsNearItsThresholdFromFourFifths() {
        assertThat(PlanRules.rule("broadcast-near-threshold").evaluate(broadcasting(80)))
                .hasSize(1);
        assertSkipped("broadcast-near-threshold", broadcasting(79), "the size of a broadcast table is not declared");
    }

    private static Plan broadcasting(long bytes) {
        Join.Operand side = new JoinOperand(
                List.of(column("a")), Fact.of(new Estimate(bytes, OptionalLong.empty())), Optional.empty());
        Join join = new JoinNode(
                named("Join", List.of(), scan("t", "a"), broadcast(scan("u", "a"))),
                JoinStrategy.BROADCAST_HASH,
                JoinType.INNER,
                side,
                side,
                Optional.empty(),
                Optional.of(Join.Side.RIGHT),
                false,
                false);
        return withContext(join, 0, 0);
    }

    private static Plan withContext(Node root, int analyzedOperators, int methodBytes) {
        QueryFacts none = QueryFacts.of(plan(root));
        return new PhysicalPlan(
                root,
                new QueryFacts(
                        none.stage(),
                        Map.of(QueryFacts.BROADCAST_THRESHOLD, "100"),
                        none.tables(),
                        none.lostHints(),
                        Fact.of(analyzedOperators),
                        none.withoutDate(),
                        Fact.of(List.of(new CodegenStage(List.of("Project"), Fact.of(methodBytes)))),
                        none.initial(),
                        none.executed(),
                        false));
    }

    @Test
    void renamedColumnsAreNoReasonToCompileAPlan() {
        Rule rule = PlanRules.rule("huge-method");

        assertThat(rule.evaluate(withHugeMethodOver(column("a")))).isEmpty();
        assertThat(rule.evaluate(withHugeMethodOver(equalTo("a")))).hasSize(1);
    }

    private static Plan withHugeMethodOver(Expression value) {
        List<Expression> columns = IntStream.range(0, 100)
                .mapToObj(i -> Expr.alias(value, "c" + i, 1000 + i))
                .toList();
        return withContext(new ProjectNode(named("Project", columns, scan("t", "a"))), 0, 9000);
    }

    @Test
    void aPlanIsExplodedByItsBranchesItsSizeOrItsSizeBeforeItIsMerged() {
        Node chain = scan("t", "a");
        for (int operators = 1; operators < 999; operators++) {
            chain = filter(equalTo("a"), chain);
        }
        Rule rule = PlanRules.rule("plan-explosion");
        Node twoOperators = filter(equalTo("a"), scan("t", "a"));

        assertThat(rule.evaluate(plan(union(20)))).hasSize(1);
        assertThat(rule.evaluate(plan(union(19)))).isEmpty();
        assertThat(rule.evaluate(plan(filter(equalTo("a"), chain)))).hasSize(1);
        assertThat(rule.evaluate(plan(chain))).isEmpty();
        assertThat(rule.evaluate(withContext(twoOperators, 26, 0))).hasSize(1);
        assertThat(rule.evaluate(withContext(twoOperators, 25, 0))).isEmpty();
    }

    private static Node union(int branches) {
        return new UnionNode(named(
                "Union",
                List.of(),
                Stream.generate(() -> scan("t", "a")).limit(branches).toArray(Node[]::new)));
    }

    @Test
    void aMethodIsHugeOnceTheJvmNoLongerCompilesIt() {
        Node hundredCalls = new ProjectNode(named("Project", Collections.nCopies(100, equalTo("a")), scan("t", "a")));

        assertThat(PlanRules.rule("huge-method").evaluate(withContext(hundredCalls, 0, 8_001)))
                .hasSize(1);
        assertThat(PlanRules.rule("huge-method").evaluate(withContext(hundredCalls, 0, 8_000)))
                .isEmpty();
    }

    @Test
    void lostCodegenIsReportedWhereItStarts() {
        Node lower = tooWide(scanWith(Fact.of(List.of("a")), Fact.of(List.of()), false));
        Scan byRow = scanWith(Fact.of(List.of("a")), Fact.of(List.of()), false);

        assertThat(violations("codegen-lost", tooWide(lower)))
                .extracting(Violation::node)
                .containsExactly(lower);
        assertThat(violations("codegen-lost", byRow))
                .extracting(Violation::message)
                .containsExactly("t is read row by row, not in batches.");
    }

    private static Node tooWide(Node input) {
        return new ProjectNode(Operator.named("Project")
                .children(List.of(input))
                .codegen(Fact.of(new Codegen(Codegen.Status.TOO_MANY_FIELDS, "it is wide")))
                .build());
    }

    @Test
    void aFilterIsBlockedByAnInnerJoinAndAPartitionFilterByOpaqueCode() {
        Scan partitioned = scan("t", List.of("a"), List.of("day"), List.of(), List.of());
        Node python = new OpaqueCodeNode(named("BatchEvalPython", List.of(), partitioned), OpaqueCode.Kind.PYTHON_UDF);

        assertThat(violations(
                        "filter-blocked", filter(equalTo("a"), sortMergeJoin(partitioned, "a", scan("u", "b"), "b"))))
                .hasSize(1);
        assertThat(violations("filter-blocked", filter(equalTo("day"), python))).hasSize(1);
        assertThat(violations("late-filter", filter(equalTo("a"), python))).hasSize(1);
    }
}
