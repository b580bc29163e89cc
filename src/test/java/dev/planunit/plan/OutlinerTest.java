package dev.planunit.plan;

import static dev.planunit.testing.TestPlans.broadcastJoin;
import static dev.planunit.testing.TestPlans.column;
import static dev.planunit.testing.TestPlans.equalTo;
import static dev.planunit.testing.TestPlans.filter;
import static dev.planunit.testing.TestPlans.named;
import static dev.planunit.testing.TestPlans.plan;
import static dev.planunit.testing.TestPlans.scan;
import static dev.planunit.testing.TestPlans.shuffle;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.ReaderTraits;
import dev.planunit.internal.model.node.FilterNode;
import dev.planunit.internal.model.node.ProjectNode;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.internal.model.node.UnknownNode;
import dev.planunit.internal.outline.Outline;
import dev.planunit.plan.Expression.Kind;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class OutlinerTest {
    @Test
    void unknownFactsAreShownAsUnknown() {
        Scan known = scan("orders", "id");
        Scan scan = new ScanNode(
                Operator.named("BatchScan").expressions(known.expressions()).build(),
                known.table(),
                unknown(),
                unknown(),
                unknown(),
                unknown(),
                unknown(),
                new ReaderTraits(unknown(), unknown(), unknown(), OptionalInt.empty(), unknown(), unknown()));
        Filter filter =
                new FilterNode(Operator.named("Filter").children(List.of(scan)).build(), equalTo("id"));

        assertThat(plan(filter).outline()).isEqualTo("""
                        planunit outline 3
                        | ignored hints: unknown
                        | no codegen: unknown
                        Filter on id = ?
                        Scan orders parquet
                        | partition filters: unknown
                        | dynamic pruning: unknown
                        | pushed filters: unknown
                        | residual filters: unknown
                        | pushed work: aggregate unknown, limit unknown
                        | columns: unknown
                        | reader: bucketed unknown, row by row unknown, unsplittable unknown
                        """);
    }

    @Test
    void anUnknownOperatorKeepsItsNameAndInputs() {
        Node root = new UnknownNode(named("Gpu Join", List.of(), scan("a", "x"), scan("b", "y")));

        assertThat(plan(root).outline()).contains("Operator `Gpu Join`\n+- Scan a parquet\n", "+- Scan b parquet\n");
    }

    @Test
    void everyNodeHasAHeadlineAlsoIfTheOutlineLeavesItOut() {
        Filter filter = filter(equalTo("x"), scan("a", "x"));
        Plan plan = plan(new ProjectNode(named("Project", List.of(column("x")), filter)));

        assertThat(plan.nodes(Node.class))
                .map(plan::describe)
                .containsExactly("Project", "Filter on x = ?", "Scan a parquet");
    }

    @Test
    void followsAColumnThroughThousandsOfRedefinitions() {
        Node node = scan("t", "c0");
        for (int i = 1; i <= 10_000; i++) {
            Expression next = Expr.of(Kind.OPERATOR, "+", column("c" + (i - 1)), Expr.literal("1"));
            node = new ProjectNode(named(
                    "Project", List.of(Expr.alias(next, "c" + i, column("c" + i).id())), node));
        }

        assertThat(plan(shuffle("c10000", node)).outline()).contains("Shuffle hash on f(c0)\nScan t parquet\n");
    }

    @Test
    void thousandsOfNestedJoinsGiveLinearText() {
        Node node = scan("t0", "k0");
        for (int i = 1; i <= 5000; i++) {
            node = broadcastJoin(node, "k0", scan("t" + i, "k" + i), "k" + i);
        }

        String outline = plan(node).outline();

        assertThat(outline.length()).isLessThan(5000 * 150);
        assertThat(Outline.parse(outline).nodes()).hasSize(3 * 5000 + 1);
    }

    private static <T> Fact<T> unknown() {
        return Fact.unknown("the text does not show it");
    }
}
