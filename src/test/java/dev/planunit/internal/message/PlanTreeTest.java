package dev.planunit.internal.message;

import static dev.planunit.testing.TestPlans.equalTo;
import static dev.planunit.testing.TestPlans.filter;
import static dev.planunit.testing.TestPlans.named;
import static dev.planunit.testing.TestPlans.plan;
import static dev.planunit.testing.TestPlans.scan;
import static dev.planunit.testing.TestPlans.shuffle;
import static dev.planunit.testing.TestPlans.sortMergeJoin;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.model.node.UnionNode;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlanTreeTest {

    @Test
    void factsAreAlignedInAFixedOrderAboveTheMarkedTree() {
        Scan orders = scan("orders", "id");
        Plan plan = plan(sortMergeJoin(orders, "id", filter(equalTo("kind"), scan("items", "ref", "kind")), "ref"));
        Explanation why = Explanation.NONE
                .advice("this")
                .why("one")
                .cost("")
                .why("two\nlines")
                .why("one")
                .marking(orders);

        assertThat(new FailureMessage("Expected more.", why).render(plan)).isEqualTo("""
                Expected more.

                  why    one
                         two\\nlines
                  try    this

                    Join inner sort-merge on id = ref
                      Shuffle hash on id       for the join
                >       Scan orders parquet    columns id
                      Shuffle hash on ref      for the join
                        Filter                 kind = 1
                          Scan items parquet   columns ref, kind
                """);
    }

    @Test
    void longDetailsAreWrappedOnAMarkedLineAndCutOnAnother() {
        List<Expression> filters = IntStream.range(0, 6)
                .mapToObj(i -> equalTo("a_long_column_name_" + i))
                .toList();
        Scan orders = scan("orders", List.of("id"), List.of(), List.of(), filters);
        Plan plan = plan(shuffle("id", orders));

        assertThat(PlanTree.marking(plan, List.of(orders)))
                .contains("a_long_column_name_5 = 1", "columns id")
                .doesNotContainPattern(".{111}");
        assertThat(PlanTree.marking(plan, List.of())).hasLineCount(2).endsWith(" = 1 ...\n");
    }

    @Test
    void aWidePlanFoldsTheBranchesFarFromTheOffender() {
        Node[] branches = IntStream.range(0, 300)
                .mapToObj(i -> shuffle("id", scan("t" + i, "id")))
                .toArray(Node[]::new);
        Plan plan = plan(new UnionNode(named("Union", List.of(), branches)));

        assertThat(PlanTree.marking(plan, List.of(branches[2])).lines())
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("    Union"),
                        line -> assertThat(line).contains("... 4 operators", "reading t0 and t1"),
                        line -> assertThat(line).startsWith(">     Shuffle hash on id"),
                        line -> assertThat(line).startsWith("        Scan t2"),
                        line -> assertThat(line).contains("... 594 operators", "reading t3, t4"));
        assertThat(PlanTree.whole(plan).lines()).hasSize(601);
    }

    @Test
    void aVeryDeepPlanShowsItsOffenderInAFewLines() {
        Scan orders = scan("orders", "id");
        Node top = orders;
        for (int i = 0; i < 10_000; i++) {
            top = shuffle("id", top);
        }
        Plan plan = plan(top);

        assertThat(PlanTree.marking(plan, List.of(orders)))
                .contains("... 9,997 operators", ">           Scan orders")
                .hasLineCount(5);
        assertThat(PlanTree.marking(plan, plan.nodes(Exchange.class)).lines()).hasSizeLessThan(20);
        assertThat(PlanTree.marking(plan, List.of()).lines()).hasSize(41);
    }
}
