package dev.planunit.internal.spark.read;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.Plans;
import dev.planunit.diff.PlanDiff;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Join;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.rule.PlanRules;
import dev.planunit.testing.Cases;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Spark plans on a large stack and PlanUnit works on a small one, where a call for each level would not fit. */
@Tag("spark")
class DeepPlanTest {
    @Test
    void aLongChainOfJoins() throws Exception {
        Plan plan = examine("SELECT /*+ MERGE(a) */ a.order_id FROM order_items a "
                + each(
                        60,
                        " ",
                        i -> "FULL JOIN products p" + i + " ON a.product_id + " + i + " = p" + i + ".product_id"));

        assertThat(plan.nodes(Join.class)).hasSize(60);
    }

    @Test
    void aLongChainOfConditions() throws Exception {
        Plan plan = examine("SELECT DISTINCT price FROM order_items WHERE "
                + each(300, " AND ", i -> "order_id + product_id <> " + i));

        assertThat(plan.nodes(Filter.class).get(0).conditions()).hasSize(300);
    }

    private static Plan examine(String sql) throws Exception {
        Plan shallow = Plans.ofSql(Cases.session(), "SELECT * FROM products");
        Dataset<Row> query = onStack(64 << 20, () -> {
            Dataset<Row> planned = Cases.session().sql(sql);
            planned.queryExecution().executedPlan();
            return planned;
        });
        return onStack(256 << 10, () -> {
            Plan plan = Plans.of(query);
            assertThat(plan.nodes(Node.class)).allMatch(node -> node.codegen().isKnown());
            PlanRules.recommended().evaluate(plan);
            assertThat(PlanDiff.between(shallow, plan).regressions()).isNotEmpty();
            assertThatThrownBy(() -> assertThatPlan(plan).hasNoShuffle()).isInstanceOf(AssertionError.class);
            return plan;
        });
    }

    private static <T> T onStack(int bytes, Callable<T> work) throws Exception {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(null, task, "deep-plan", bytes).start();
        return task.get();
    }

    private static String each(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }
}
