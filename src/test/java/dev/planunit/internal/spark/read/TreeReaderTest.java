package dev.planunit.internal.spark.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.Plans;
import dev.planunit.internal.analysis.Evidence;
import dev.planunit.internal.analysis.JoinHints;
import dev.planunit.internal.analysis.Pruning;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Cache;
import dev.planunit.plan.Cause;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Join;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Reuse;
import dev.planunit.plan.Scan;
import dev.planunit.plan.ShuffleRead;
import dev.planunit.plan.Subquery;
import dev.planunit.plan.UnknownOperator;
import dev.planunit.plan.Write;
import dev.planunit.testing.Cases;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("spark")
@Tag("quick")
class TreeReaderTest {
    private static final Map<String, String> STATIC = Map.of("spark.sql.adaptive.enabled", "false");
    private static final String NO_BROADCAST = "spark.sql.autoBroadcastJoinThreshold";
    private static final String SAME_AGGREGATE_TWICE = """
            WITH totals AS (SELECT product_id, sum(price) AS total FROM order_items GROUP BY product_id)
            SELECT /*+ MERGE(a) */ * FROM totals a JOIN totals b USING (product_id)""";
    private static final String SALE_DAYS =
            "o.order_id FROM orders o JOIN dates d ON o.order_date = d.d WHERE d.label = 'sale'";

    private static final AtomicInteger ROWS_SEEN = new AtomicInteger();

    private final SparkSession spark = Cases.session();

    @Test
    void givesTheInitialPlanAlsoAfterTheDatasetRan() {
        Dataset<Row> grouped = spark.sql("SELECT status, count(*) FROM orders GROUP BY status");
        String before = Plans.of(grouped).outline();
        grouped.collectAsList();

        Plan plan = Plans.of(grouped);
        assertThat(plan.outline()).isEqualTo(before);
        assertThat(plan.nodes(Aggregate.class))
                .extracting(Aggregate::step)
                .containsExactly(Aggregate.Step.FINAL, Aggregate.Step.PARTIAL);
        assertThat(plan.causeOf(plan.nodes(Exchange.class).get(0)).kind()).isEqualTo(Cause.Kind.AGGREGATE);
        assertThat(plan.root().metric(Metric.OUTPUT_ROWS).whyUnknown()).isEqualTo("the query has not run");
    }

    @Test
    void countsAReusedExchangeOnce() {
        Plan plan = Plans.ofSql(Cases.session(STATIC), SAME_AGGREGATE_TWICE);

        assertThat(plan.nodes(Scan.class)).hasSize(1);
        assertThat(plan.nodes(Reuse.class))
                .singleElement()
                .extracting(Reuse::original)
                .isSameAs(plan.nodes(Exchange.class).get(0));
        assertThat(plan.tableNames(plan.nodes(Join.class).get(0).child(Join.Side.RIGHT)))
                .containsExactly("order_items");
    }

    @Test
    void knowsWhichCopiesAqeWillReuse() {
        Plan same = Plans.ofSql(spark, SAME_AGGREGATE_TWICE);
        Plan different = Plans.ofSql(spark, """
                SELECT product_id, sum(price) FROM order_items WHERE quantity = 1 GROUP BY 1
                UNION ALL SELECT product_id, sum(price) FROM order_items WHERE quantity = 2 GROUP BY 1""");

        assertThat(same.nodes(Scan.class)).extracting(same::runs).containsExactly(true, false);
        assertThat(same.context().executed().value().nodes(Scan.class)).hasSize(1);
        assertThat(different.nodes(Scan.class)).extracting(different::runs).containsExactly(true, true);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void findsScansInSubqueriesAndKnowsWhenDynamicPruningWillHappen(boolean adaptive) {
        SparkSession session = Cases.session(Map.of("spark.sql.adaptive.enabled", "" + adaptive, NO_BROADCAST, "-1"));
        Plan subquery = Plans.ofSql(session, "SELECT order_id, (SELECT max(price) FROM order_items) FROM orders");
        Plan broadcast = Plans.ofSql(session, "SELECT /*+ BROADCAST(d) */ " + SALE_DAYS);
        Plan merged = Plans.ofSql(session, "SELECT " + SALE_DAYS);

        assertThat(subquery.scans("order_items")).hasSize(1);
        assertThat(subquery.nodes(Subquery.class)).extracting(Subquery::kind).containsExactly(Subquery.Kind.SCALAR);
        assertThat(Pruning.isDynamic(broadcast.scans("orders").get(0), "order_date")
                        .value())
                .isTrue();
        assertThat(broadcast.scans("orders").get(0).prunes().value()).isFalse();
        assertThat(partitionsRead(broadcast)).isEqualTo(1);
        assertThat(merged.scans("orders").get(0).dynamicPruning().value()).isEmpty();
        assertThat(partitionsRead(merged)).isEqualTo(4);
    }

    @Test
    void walksIntoACacheOnceWhetherOrNotItIsFilled() {
        Dataset<Row> cached = spark.sql("SELECT status, count(*) AS n FROM orders GROUP BY status")
                .cache();
        try {
            String empty = Plans.of(cached.union(cached.filter("n > 1"))).outline();
            cached.count();
            Plan plan = Plans.of(cached.union(cached.filter("n > 1")));

            assertThat(plan.nodes(Cache.class)).hasSize(2);
            assertThat(plan.scans("orders")).hasSize(1);
            assertThat(plan.outline()).isEqualTo(empty);
        } finally {
            spark.catalog().clearCache();
        }
    }

    @Test
    void keepsAnUnknownOperatorWithItsChildren() {
        LogicalPlan orders = spark.table("orders").queryExecution().analyzed();
        Object column = Reflect.call(
                Scala.list(Reflect.call(orders, "output"), Object.class).get(0), "newInstance");
        Class<?> type = Reflect.type("org.apache.spark.sql.catalyst.plans.logical.AttachDistributedSequence");
        Object[] arguments =
                Arrays.copyOf(new Object[] {column, orders, false}, type.getConstructors()[0].getParameterCount());

        Plan plan = PlanReader.read(
                Executions.withoutRunning(spark, (LogicalPlan) Reflect.create(type, arguments)), Run.NEVER);

        assertThat(plan.nodes(UnknownOperator.class))
                .extracting(Node::name)
                .containsExactly("AttachDistributedSequence");
        assertThat(plan.tableNames(plan.root())).containsExactly("orders");
    }

    @Test
    void namesTablesByViewAndQualifiedName() {
        spark.table("orders").filter("amount > 1").createOrReplaceTempView("large_orders");

        Plan plan = Plans.ofSql(spark, "SELECT count(*) FROM large_orders");

        assertThat(Stream.of("large_orders", "ORDERS", "default.orders", "spark_catalog.default.`orders`"))
                .allMatch(name -> plan.scans(name).size() == 1);
        assertThat(Stream.of("order", "orders_out", "sales.orders", "default"))
                .allMatch(name -> plan.scans(name).isEmpty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT status FROM orders WHERE 1 = 0                   | found the result to be empty
            SELECT count(*) FROM orders WHERE false                 | found the result to be empty
            SELECT * FROM VALUES (1), (2) AS t(a) WHERE a > 1       | reduced the plan to local rows
            SELECT 1                                                | reduced the plan to local rows
            DROP TABLE orders                                       | runs no query""")
    void seesWhenAPlanSaysNothingAboutTheQuery(String sql, String reason) {
        assertThat(Evidence.blindSpot(Plans.ofSql(spark, sql), Exchange.class).orElseThrow())
                .contains(reason);
        assertThat(spark.catalog().tableExists("orders")).isTrue();
    }

    @Test
    void anRddIsABlindSpotOnlyIfItHidesAQuery() {
        Dataset<Row> orders = spark.table("orders");
        Dataset<Row> local = spark.sql("SELECT * FROM VALUES (1), (2) AS t(a)");

        assertThat(Evidence.blindSpot(
                        Plans.of(spark.createDataFrame(orders.javaRDD(), orders.schema())), Exchange.class))
                .isPresent();
        assertThat(Evidence.blindSpot(Plans.of(spark.createDataFrame(local.javaRDD(), local.schema())), Exchange.class))
                .isEmpty();
    }

    @Test
    void plansCommandsWithoutRunningThem() {
        String insert = "INSERT INTO orders_out SELECT order_id, amount, status FROM orders DISTRIBUTE BY status";
        LogicalPlan parsed = (LogicalPlan) Reflect.call(spark.sessionState().sqlParser(), "parsePlan", insert);
        QueryExecution pending =
                spark.sessionState().executePlan(parsed, org.apache.spark.sql.execution.CommandExecutionMode.ALL());
        long rows = spark.table("orders_out").count();

        for (Plan plan : List.of(Plans.ofSql(spark, insert), PlanReader.read(pending, Run.ON_REQUEST))) {
            Write write = plan.nodes(Write.class).get(0);
            assertThat(write.table().name()).isEqualTo("orders_out");
            assertThat(write.shuffle().orElseThrow().origin()).isEqualTo(Exchange.Origin.REPARTITION);
            assertThat(plan.context().executed().whyUnknown()).contains("would change data");
        }
        Plan created = Plans.ofSql(spark, "CREATE TABLE copy USING parquet AS SELECT DISTINCT status FROM orders");

        assertThat(created.nodes(Exchange.class)).hasSize(1);
        assertThat(spark.catalog().tableExists("copy")).isFalse();
        assertThat(spark.table("orders_out").count()).isEqualTo(rows);
    }

    @Test
    void refusesAStatementThatAnalysisWouldRun() {
        org.junit.jupiter.api.Assumptions.assumeTrue(SparkVersion.isAtLeast("4.0"));

        assertThatThrownBy(() -> Plans.ofSql(spark, "EXECUTE IMMEDIATE 'DROP TABLE orders'"))
                .hasMessageContaining("cannot be planned without running");
        assertThat(spark.catalog().tableExists("orders")).isTrue();
    }

    @Test
    void explainsThatAStreamingDatasetHasNoPlan() {
        // The rate source asks for the thread's session.
        SparkSession.setActiveSession(spark);
        assertThatThrownBy(() -> Plans.of(spark.readStream().format("rate").load()))
                .hasMessageContaining("no physical plan until it starts");
    }

    @Test
    void runsTheQueryOnceHoweverOftenItIsAsked() {
        Dataset<Row> items = spark.sql("SELECT product_id, count(*) FROM order_items GROUP BY product_id");

        for (int i = 0; i < 2; i++) {
            Plan executed = Plans.of(items).context().executed().value();
            assertThat(executed.scans("order_items")
                            .get(0)
                            .metric(Metric.OUTPUT_ROWS)
                            .value())
                    .isEqualTo(80);
            assertThat(executed.nodes(ShuffleRead.class))
                    .extracting(ShuffleRead::coalesced)
                    .containsExactly(true);
            assertThat(executed.nodes(Exchange.class)
                            .get(0)
                            .metric(Metric.LARGEST_PARTITION_BYTES)
                            .value())
                    .isPositive();
            assertThat(executed.nodes(Exchange.class)
                            .get(0)
                            .metric(Metric.FILES_READ)
                            .isKnown())
                    .isFalse();
        }
    }

    @Test
    void judgesHints() {
        String join = " * FROM order_items i LEFT JOIN products p USING (product_id)";

        assertThat(ignored("SELECT /*+ BROADCAST(p) */" + join)).isEmpty();
        assertThat(ignored("SELECT /*+ BROADCAST(i) */" + join))
                .containsExactly("a left outer join cannot broadcast its left side");
        assertThat(ignored("SELECT /*+ BROADCAST(products) */" + join))
                .singleElement()
                .asString()
                .contains("goes by the alias");
        assertThat(ignored("SELECT /*+ BRODCAST(p) */" + join)).containsExactly("Spark knows no hint called BRODCAST");
        assertThat(ignored("SELECT /*+ BROADCAST(p) */ * FROM products p"))
                .containsExactly("what it marks is not the input of a join");
    }

    @Test
    void predictsFusionAsSparkDecidesIt() {
        String sql = """
                SELECT i.product_id, collect_list(sku), max(rank) FROM (SELECT *, rank() OVER (PARTITION BY order_id ORDER BY price) AS rank
                FROM order_items WHERE price > (SELECT avg(list_price) FROM products)) i JOIN products p USING (product_id) GROUP BY 1""";
        Plan plan = Plans.ofSql(spark, sql);
        List<String> fusedBySpark =
                QueryFacts.of(Plans.ofSql(Cases.session(STATIC), sql)).codegenStages().value().stream()
                        .flatMap(stage -> stage.operators().stream())
                        .toList();

        assertThat(plan.nodes(Node.class).stream()
                        .filter(node -> node.codegen().value().fallsOut())
                        .map(Node::name))
                .containsOnly("ObjectHashAggregate", "Window");
        assertThat(fusedBySpark).contains("BroadcastHashJoin", "Sort").doesNotContain("ObjectHashAggregate", "Window");
        assertThat(QueryFacts.of(plan).codegenStages().value())
                .isNotEmpty()
                .allMatch(stage -> stage.largestMethodBytes().value() > 0);
    }

    @Test
    void generatingCodeReadsNoTable() {
        spark.udf()
                .register(
                        "counted", (UDF1<Long, Long>) id -> id + 0L * ROWS_SEEN.incrementAndGet(), DataTypes.LongType);
        Plan plan = Plans.ofSql(spark, """
                SELECT /*+ BROADCAST(c) */ * FROM (
                  SELECT /*+ BROADCAST(p) */ order_id, count(*) FROM order_items JOIN products p USING (product_id)
                  WHERE counted(p.product_id) < (SELECT max(counted(order_id)) FROM order_returns) GROUP BY 1)
                JOIN customers c ON order_id = counted(customer_id)""");

        assertThat(QueryFacts.of(plan).codegenStages().value()).hasSizeGreaterThan(4);
        // Jobs run in turn, so any that generating code started is over after this one.
        spark.table("products").collectAsList();
        assertThat(ROWS_SEEN).hasValue(0);
    }

    @Test
    void aSettingChangedAfterReadingLeavesThePlanAsItWas() {
        String sql = "SELECT status, count(*) FROM orders GROUP BY status";
        Plan before = Plans.ofSql(spark, sql);
        spark.conf().set("spark.sql.codegen.wholeStage", "false");
        spark.conf().set("spark.sql.parquet.enableVectorizedReader", "false");

        assertThat(before.outline()).doesNotContain("switched off", "row by row");
        assertThat(Plans.ofSql(spark, sql).outline()).contains("switched off", "row by row");
    }

    @Test
    void anExchangeRunsTwiceWhereAqeCannotReuseIt() {
        SparkSession noReuse = Cases.session(Map.of("spark.sql.exchange.reuse", "FALSE"));
        assertThat(runningShuffles(Plans.ofSql(noReuse, SAME_AGGREGATE_TWICE))).isEqualTo(2);
        assertThat(runningShuffles(Plans.ofSql(spark, SAME_AGGREGATE_TWICE))).isEqualTo(1);

        Dataset<Row> items = spark.table("order_items");
        Dataset<Row> inTwo = items.coalesce(2).groupBy("coupon").count();
        Dataset<Row> inThree = items.coalesce(3).groupBy("coupon").count();
        assertThat(runningShuffles(Plans.of(inTwo.union(inThree)))).isEqualTo(2);

        Dataset<Row> cached = items.repartition(7).sample(0.5, 1).cache();
        try {
            assertThat(runningShuffles(Plans.of(cached.union(items.repartition(7)))))
                    .isEqualTo(2);
        } finally {
            cached.unpersist();
        }
    }

    @Test
    void leavesThatOnlyLookAlikeShareNoShuffle() {
        assertThat(runningShuffles(spark.range(0, 9).toDF(), spark.range(0, 9).toDF()))
                .isEqualTo(1);
        assertThat(runningShuffles(spark.range(0, 9).toDF(), spark.range(1, 10).toDF()))
                .isEqualTo(2);

        String folder = spark.table("products_csv_multiline").inputFiles()[0].replaceFirst("/[^/]+$", "");
        Function<String, Dataset<Row>> separatedBy = separator ->
                spark.read().schema("id STRING").option("sep", separator).csv(folder);
        assertThat(runningShuffles(separatedBy.apply(","), separatedBy.apply(",")))
                .isEqualTo(1);
        assertThat(runningShuffles(separatedBy.apply(","), separatedBy.apply(";")))
                .isEqualTo(2);
    }

    /** As many as Spark then runs. */
    private static long runningShuffles(Dataset<Row> first, Dataset<Row> second) {
        Plan plan = Plans.of(first.repartition(3).union(second.repartition(3)));
        assertThat(runningShuffles(plan))
                .isEqualTo(runningShuffles(plan.context().executed().value()));
        return runningShuffles(plan);
    }

    private static long runningShuffles(Plan plan) {
        return plan.nodes(Exchange.class).stream()
                .filter(exchange -> exchange.isShuffle() && plan.runs(exchange))
                .count();
    }

    private List<String> ignored(String sql) {
        return JoinHints.of(Plans.ofSql(spark, sql)).stream()
                .flatMap(hint -> hint.whyIgnored().stream())
                .toList();
    }

    private static long partitionsRead(Plan plan) {
        return plan.context()
                .executed()
                .value()
                .scans("orders")
                .get(0)
                .metric(Metric.PARTITIONS_READ)
                .value();
    }
}
