package dev.planunit.rule;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.when;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.Plans;
import dev.planunit.internal.baseline.RuleCheck;
import dev.planunit.plan.Plan;
import dev.planunit.testing.Cases;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules that need the Dataset API or a run, with their look-alikes. */
@Tag("spark")
@Tag("quick")
class CatalogueExamplesTest {
    private final SparkSession spark = Cases.session();
    private final Dataset<Row> orders = spark.table("orders");

    @AfterEach
    void clearCache() {
        spark.catalog().clearCache();
    }

    private static void flags(String rule, Dataset<?> query) {
        assertThat(Fired.ids(PlanRules.all(), Plans.of(query))).contains(rule);
    }

    private static void passes(String rule, Dataset<?> query) {
        assertThat(Fired.ids(PlanRules.all(), Plans.of(query))).doesNotContain(rule);
    }

    private static void tellsApart(String rule, Dataset<?> flagged, Dataset<?> fine) {
        flags(rule, flagged);
        passes(rule, fine);
    }

    private static void tellsApartAfterRun(String rule, Dataset<?> flagged, Dataset<?> fine) {
        assertThat(PlanRules.recommended().assess(Plans.of(flagged)).skipped())
                .extracting(Assessment.Skipped::ruleId)
                .contains(rule);
        assertThat(Fired.ids(PlanRules.recommended(), executed(flagged))).contains(rule);
        assertThat(RuleCheck.failure(executed(fine), PlanRules.all().only(rule)))
                .isEmpty();
    }

    private static Plan executed(Dataset<?> query) {
        return Plans.of(query).context().executed().value();
    }

    @Test
    void cacheHidesPruning() {
        Dataset<Row> fine = orders.filter("order_date = DATE'2024-03-02'").cache();
        passes("cache-hides-pruning", fine);
        clearCache();
        Dataset<Row> flagged = orders.cache().filter("order_date = DATE'2024-03-02'");
        flags("cache-hides-pruning", flagged);
        flags("late-filter", orders.filter("order_id > customer_id"));
        flags("parallelism-collapsed", orders.coalesce(1));
    }

    @Test
    void rulesOnDeclaredSizesDoNotCountAsPassedOnAFixture() {
        Dataset<Row> query = orders.join(functions.broadcast(spark.table("customers")), "customer_id")
                .repartition(3);

        assertThat(PlanRules.recommended().assess(Plans.of(query)).skipped())
                .extracting(Assessment.Skipped::ruleId)
                .contains("broadcast-too-large", "too-few-tasks");
    }

    @Test
    void cacheHidesColumns() {
        Dataset<Row> fine = orders.select("order_id").cache();
        passes("cache-hides-columns", fine);
        clearCache();
        Dataset<Row> flagged = orders.cache().select("order_id");
        flags("cache-hides-columns", flagged);
        clearCache();
        Dataset<Row> six = orders.drop("note").cache();
        tellsApart("cache-hides-columns", six.select("order_id", "status", "amount"), six.drop("status", "amount"));
    }

    private DataFrameReader stock() {
        return spark.read()
                .format("jdbc")
                .option("url", "jdbc:h2:mem:catalogue;INIT=CREATE TABLE IF NOT EXISTS STOCK (ID INT, DEPOT VARCHAR(8))")
                .option("dbtable", "STOCK");
    }

    @Test
    void jdbcSinglePartition() {
        Dataset<Row> flagged = stock().load();
        Dataset<Row> fine = stock().option("partitionColumn", "ID")
                .option("lowerBound", 1)
                .option("upperBound", 1_000_000)
                .option("numPartitions", 8)
                .load();
        tellsApart("jdbc-single-partition", flagged, fine);
        passes("jdbc-single-partition", stock().load().filter("ID = 7"));
        passes(
                "jdbc-single-partition",
                stock().option("dbtable", "(SELECT * FROM STOCK WHERE ID < 7)").load());
        flags("single-task", stock().load().filter("ID = 7"));
        flags("jdbc-single-partition", stock().load().filter("ID IS NOT NULL"));
        Dataset<Row> unlimited = stock().option("pushDownLimit", false).load();
        tellsApart("jdbc-single-partition", unlimited.orderBy("ID").limit(5), unlimited.limit(5));
    }

    @Test
    void jdbcFilterNotPushed() {
        Dataset<Row> flagged = stock().load().filter("lower(DEPOT) = 'w1'");
        Dataset<Row> fine = stock().load().filter("DEPOT = 'W1'");
        tellsApart("jdbc-filter-not-pushed", flagged, fine);
        flags("jdbc-filter-not-pushed", stock().load().filter("DEPOT = 1"));
        flags(
                "jdbc-filter-not-pushed",
                stock().option("pushDownPredicate", false).load().filter("ID = 1"));
    }

    @Test
    void lambdaHidesQuery() {
        Dataset<Row> flagged = orders.filter((FilterFunction<Row>) row -> row.getLong(1) == 3);
        Dataset<Row> fine = orders.filter(col("customer_id").equalTo(3));
        tellsApart("lambda-hides-query", flagged, fine);
        MapFunction<Row, Long> id = row -> row.getLong(0);
        tellsApart(
                "lambda-hides-query",
                orders.map(id, Encoders.LONG()),
                orders.filter("amount > 1").map(id, Encoders.LONG()));
        Dataset<Row> threeColumns = spark.table("order_returns").filter("reason IS NOT NULL");
        assertThat(PlanRules.recommended().evaluate(Plans.of(threeColumns.map(id, Encoders.LONG()))))
                .extracting(Violation::message)
                .containsExactly("MapElements on order_returns runs a lambda that Spark cannot see into.");
    }

    @Test
    void typedLambda() {
        Dataset<Long> ids = orders.select("order_id").as(Encoders.LONG());
        Dataset<Long> flagged = ids.map((MapFunction<Long, Long>) id -> id + 1, Encoders.LONG());
        Dataset<Row> fine = ids.select(col("order_id").plus(1));
        tellsApart("typed-lambda", flagged, fine);
        passes("lambda-hides-query", flagged);
    }

    @Test
    void rddRoundTrip() {
        Dataset<Row> flagged = spark.createDataFrame(orders.javaRDD(), orders.schema());
        Dataset<Row> fine = orders.toDF();
        tellsApart("rdd-round-trip", flagged, fine);
    }

    @Test
    void twoUnnamedUdfsOnOneColumnAreNoRepetition() {
        UserDefinedFunction valid = functions.udf((UDF1<String, String>) String::strip, DataTypes.StringType);
        UserDefinedFunction parse = functions.udf((UDF1<String, String>) String::intern, DataTypes.StringType);
        Dataset<Row> validOrders = orders.filter(valid.apply(col("note")).notEqual(""));
        tellsApart(
                "repeated-expensive-call",
                validOrders.select(valid.apply(col("note"))),
                validOrders.select(parse.apply(col("note"))));
    }

    @Test
    void expressionExplosion() {
        Dataset<Row> renamed = orders;
        for (int i = 0; i < 7; i++) {
            renamed = renamed.withColumn(
                    "note", when(col("note").equalTo("old" + i), "new" + i).otherwise(col("note")));
        }
        Dataset<Row> flagged = renamed.filter("length(note) > 1");
        tellsApart("expression-explosion", flagged, renamed);
    }

    @Test
    void planExplosion() {
        Dataset<Row> flagged = orders;
        for (int i = 0; i < 40; i++) {
            flagged = flagged.withColumn("amount" + i, col("amount").plus(i));
        }
        tellsApart(
                "plan-explosion",
                flagged,
                orders.withColumn("twice", col("amount").multiply(2)));
    }

    @Test
    void hugeMethod() {
        Dataset<Row> flagged = orders.filter(IntStream.range(0, 150)
                .mapToObj(i -> "(order_id * " + i + " > customer_id + " + i + ")")
                .collect(Collectors.joining(" AND ")));
        tellsApart("huge-method", flagged, orders.filter("order_id > customer_id"));
    }

    @Test
    void skew() {
        Dataset<Row> rows = spark.range(300_000).selectExpr("id", "rand(1) AS payload");
        Dataset<Row> flagged = rows.repartition(8, expr("if(id % 10 = 0, id, null)"));
        Dataset<Row> fine = rows.repartition(8, col("id"));
        tellsApartAfterRun("skew", flagged, fine);
    }

    @Test
    void spill() {
        spark.conf().set("spark.sql.windowExec.buffer.in.memory.threshold", 100);
        spark.conf().set("spark.sql.windowExec.buffer.spill.threshold", 500);
        Dataset<Row> flagged = spark.range(2_000).selectExpr("sum(id) OVER (PARTITION BY id % 2)");
        Dataset<Row> fine = spark.range(2_000).selectExpr("sum(id) OVER (PARTITION BY id % 100)");
        tellsApartAfterRun("spill", flagged, fine);
    }

    @Test
    void smallFiles(@TempDir Path folder) {
        String path = folder.resolve("ids").toString();
        spark.range(60).write().option("maxRecordsPerFile", 1).json(path);
        Dataset<Row> flagged = spark.read().schema("id BIGINT").json(path);
        tellsApartAfterRun("small-files", flagged, orders);
    }

    @Test
    void joinBlowUp() {
        Dataset<Row> lines = spark.range(200).selectExpr("id % 2 AS order_id", "id AS line_no");
        Dataset<Row> flagged = lines.as("a").join(lines.as("b"), "order_id");
        Dataset<Row> fine = lines.as("a").join(lines.as("b"), new String[] {"order_id", "line_no"});
        tellsApartAfterRun("join-blow-up", flagged, fine);
        Dataset<Row> tenEach = lines.filter("line_no < 20");
        assertThat(Fired.ids(PlanRules.recommended(), executed(tenEach.as("a").join(tenEach.as("b"), "order_id"))))
                .contains("join-blow-up");
    }
}
