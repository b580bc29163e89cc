package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.assertion.Operation.CACHE_READ;
import static dev.planunit.assertion.Operation.COALESCE;
import static dev.planunit.assertion.Operation.COLLECT_LIMIT;
import static dev.planunit.assertion.Operation.EXPAND;
import static dev.planunit.assertion.Operation.FILTER;
import static dev.planunit.assertion.Operation.GENERATE;
import static dev.planunit.assertion.Operation.GLOBAL_LIMIT;
import static dev.planunit.assertion.Operation.GLOBAL_SORT;
import static dev.planunit.assertion.Operation.HASH_AGGREGATE;
import static dev.planunit.assertion.Operation.JVM_UDF;
import static dev.planunit.assertion.Operation.LOCAL_LIMIT;
import static dev.planunit.assertion.Operation.LOCAL_SORT;
import static dev.planunit.assertion.Operation.NULL_AWARE_ANTI_JOIN;
import static dev.planunit.assertion.Operation.OBJECT_HASH_AGGREGATE;
import static dev.planunit.assertion.Operation.PROJECT;
import static dev.planunit.assertion.Operation.RDD_BOUNDARY;
import static dev.planunit.assertion.Operation.SAMPLE;
import static dev.planunit.assertion.Operation.SORT_AGGREGATE;
import static dev.planunit.assertion.Operation.SUBQUERY;
import static dev.planunit.assertion.Operation.TOP_N;
import static dev.planunit.assertion.Operation.TYPED_LAMBDA;
import static dev.planunit.assertion.Operation.UNION;
import static dev.planunit.assertion.Operation.UNPARTITIONED_WINDOW;
import static dev.planunit.assertion.Operation.WINDOW;
import static dev.planunit.assertion.Shop.assertThatFailureOf;

import dev.planunit.plan.Node;
import dev.planunit.plan.Sample;
import java.util.EnumMap;
import java.util.Map;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

class OperationTest extends OnShopTables {

    @Test
    void eachOperationIsFoundWhereItIsAndNowhereElse() {
        spark.udf().register("clean", (UDF1<String, String>) value -> value, DataTypes.StringType);
        Dataset<Row> dates = spark.table("dates");
        Map<Operation, Dataset<?>> examples = new EnumMap<>(Operation.class);
        examples.put(HASH_AGGREGATE, spark.sql("SELECT count(*) FROM orders"));
        examples.put(OBJECT_HASH_AGGREGATE, spark.sql("SELECT collect_list(status) FROM orders"));
        examples.put(SORT_AGGREGATE, spark.sql("SELECT max(status) FROM orders GROUP BY customer_id"));
        examples.put(EXPAND, dates.cube("d", "label").count());
        examples.put(GENERATE, dates.selectExpr("explode(split(label, ' '))"));
        examples.put(GLOBAL_SORT, dates.orderBy("d"));
        examples.put(LOCAL_SORT, dates.sortWithinPartitions("d"));
        examples.put(WINDOW, dates.selectExpr("max(d) OVER (PARTITION BY label)"));
        examples.put(UNPARTITIONED_WINDOW, dates.selectExpr("max(d) OVER ()"));
        examples.put(TOP_N, dates.orderBy("d").limit(3));
        examples.put(COLLECT_LIMIT, dates.limit(3));
        examples.put(GLOBAL_LIMIT, dates.limit(3).groupBy("d").count());
        examples.put(LOCAL_LIMIT, examples.get(GLOBAL_LIMIT));
        examples.put(COALESCE, dates.coalesce(1));
        examples.put(FILTER, dates.filter("label = 'sale'"));
        examples.put(PROJECT, dates.selectExpr("upper(label)"));
        examples.put(UNION, dates.union(dates));
        examples.put(SAMPLE, dates.sample(0.1));
        examples.put(SUBQUERY, dates.filter("d = (SELECT max(d) FROM dates)"));
        examples.put(CACHE_READ, spark.table("regions").cache().select("name"));
        examples.put(NULL_AWARE_ANTI_JOIN, dates.filter("label NOT IN (SELECT status FROM orders)"));
        examples.put(JVM_UDF, dates.selectExpr("clean(label)"));
        examples.put(TYPED_LAMBDA, dates.filter((FilterFunction<Row>) row -> row.isNullAt(0)));
        examples.put(RDD_BOUNDARY, spark.createDataFrame(spark.emptyDataFrame().javaRDD(), dates.schema()));
        PlanAssert plain = assertThatPlan(dates);

        examples.forEach((operation, example) -> {
            assertThatPlan(example).hasOperation(operation);
            plain.hasNoOperation(operation);
            assertThatFailureOf(() -> assertThatPlan(example).hasNoOperation(operation))
                    .startsWith("Expected no " + operation)
                    .contains("\n>  ");
            assertThatFailureOf(() -> plain.hasOperation(operation)).contains(operation + ", but the plan has none");
        });
    }

    @Test
    void countsOperations() {
        PlanAssert plan =
                assertThatSql("SELECT max(d) OVER (PARTITION BY label), min(label) OVER (PARTITION BY d) FROM dates");

        plan.hasOperationCount(WINDOW, 2);
        assertThatFailureOf(() -> plan.hasOperationCount(WINDOW, 1))
                .contains("Expected 1 WINDOW operation, but the plan has 2.");
    }

    @Test
    void theEscapeHatchTakesAnyPredicate() {
        PlanAssert plan = assertThatPlan(spark.table("dates").sample(0.5));

        plan.hasNode(Sample.class, sample -> sample.fraction() > 0.4)
                .hasNoNode(Sample.class, sample -> sample.fraction() > 0.6);
        assertThatFailureOf(() -> plan.hasNode(Sample.class, sample -> sample.fraction() > 0.6))
                .contains("none of 1 matches");
        assertThatFailureOf(() -> plan.hasNoNode(Node.class, node -> node.name().equals("Sample")))
                .contains(">   Sample");
    }

    @Test
    void aReusedSubqueryCountsOnce() {
        String sql = "SELECT id FROM customers WHERE id > (SELECT max(region_id) FROM regions)"
                + " UNION ALL SELECT event_id FROM events WHERE event_id > (SELECT max(region_id) FROM regions)";

        assertThatSql(sql).hasOperationCount(Operation.SUBQUERY, 1);
        spark.conf().set("spark.sql.adaptive.enabled", false);
        assertThatSql(sql).hasOperationCount(Operation.SUBQUERY, 1);
    }

    @Test
    void aSortAggregateOfCountsIsNotBlamedOnItsState() {
        spark.conf().set("spark.sql.execution.replaceHashWithSortAgg", true);
        String sql =
                "SELECT /*+ MERGE(customers) */ customer_id, count(*) FROM orders JOIN customers ON customer_id = id GROUP BY 1";

        assertThatFailureOf(() -> assertThatSql(sql).hasNoOperation(Operation.SORT_AGGREGATE))
                .contains("already sorted")
                .doesNotContain("fixed size");
    }

    @Test
    void windowsThatDifferOnlyInTheirFrameBothRun() {
        String branch =
                "SELECT DISTINCT sum(amount) OVER (PARTITION BY status ORDER BY order_id ROWS %s PRECEDING) FROM orders";

        assertThatSql(branch.formatted(1) + " UNION ALL " + branch.formatted(2)).hasOperationCount(Operation.WINDOW, 2);
        assertThatSql(branch.formatted(1) + " UNION ALL " + branch.formatted(1)).hasOperationCount(Operation.WINDOW, 1);
    }
}
