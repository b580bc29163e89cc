package dev.planunit.rule;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Plan;
import dev.planunit.table.TableBuilder;
import dev.planunit.table.Tables;
import dev.planunit.testing.Cases;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fixes of docs/catalogue.md that need the Dataset API or a run, and the advice that a finding works out for its plan. */
@Tag("spark")
@Tag("slow")
@Tag("main-lines")
class CatalogueAdviceTest {
    private static DataFrameReader database(SparkSession spark) {
        return spark.read().format("jdbc").option("url", Cases.STOCK_URL);
    }

    /** Spark reads this setting from the context whenever a task makes a sorter. */
    private static void spillingAfter(int rows, Runnable queries) {
        String key = "spark.shuffle.spill.numElementsForceSpillThreshold";
        SparkConf context = Cases.session().sparkContext().env().conf();
        context.set(key, String.valueOf(rows));
        try {
            queries.run();
        } finally {
            context.remove(key);
        }
    }

    @Test
    void noPartitionSelected() {
        try (SparkSession own = PlanSessions.create()) {
            Advice.works(
                    "no-partition-selected",
                    own,
                    (spark, advice) -> {
                        TableBuilder readings = Tables.of(spark)
                                .table("readings")
                                .columns("kwh DOUBLE, day DATE")
                                .size("1 TB");
                        readings.partitionValues("day", "2020-01-01..2020-01-31")
                                .declare();
                        advice.flagged(spark.table("readings").where("day = current_date()"));
                        readings.partitionValues("day", "today-30..today").replace();
                        advice.fixed(spark.table("readings").where("day = current_date()"));
                    },
                    Advice.Check.PLANS);
        }
    }

    @Test
    void resultTooLarge() {
        SparkSession spark = Cases.declaredSession();
        Dataset<Row> orders = spark.table("orders").where("order_date = DATE'2024-03-02'");
        Plans.Job flagged = () -> orders.collectAsList();
        Plans.Job fixed = () -> orders.toLocalIterator();
        Advice.works(
                "result-too-large",
                Plans.dryRun(spark, flagged).get(0),
                Plans.dryRun(spark, fixed).get(0));
    }

    @Test
    void cacheHidesPruning() {
        Advice.works("cache-hides-pruning", (spark, advice) -> {
            Dataset<Row> orders = spark.table("orders");
            advice.flagged(orders.cache().filter("order_date = DATE'2024-03-02'"));
            advice.fixed(orders.filter("order_date = DATE'2024-03-02'").cache());
        });
    }

    @Test
    void jdbcFilterNotPushed() {
        Advice.works("jdbc-filter-not-pushed", (spark, advice) -> {
            DataFrameReader stock = database(spark)
                    .options(Map.of(
                            "partitionColumn", "ID", "lowerBound", "1", "upperBound", "20", "numPartitions", "2"));
            advice.flagged(stock.option("dbtable", "STOCK").load().filter("lower(DEPOT) = 'w1'"));
            advice.fixed(stock.option("dbtable", "(SELECT * FROM STOCK WHERE lower(DEPOT) = 'w1') s")
                    .load());
        });
    }

    @Test
    void jdbcSinglePartition() {
        Advice.works("jdbc-single-partition", (spark, advice) -> {
            DataFrameReader stock = database(spark).option("dbtable", "STOCK");
            advice.flagged(stock.load());
            advice.fixed(stock.option("partitionColumn", "ID")
                    .option("numPartitions", 8)
                    .option("lowerBound", 1)
                    .option("upperBound", 1_000_000)
                    .load());
        });
    }

    @Test
    void expressionExplosion() {
        Advice.works("expression-explosion", (spark, advice) -> {
            Dataset<Row> orders = spark.table("orders");
            Dataset<Row> renamed = orders;
            Column oneCase = when(lit(false), "");
            for (int i = 0; i < 7; i++) {
                Column isOld = col("note").equalTo("note " + i);
                renamed = renamed.withColumn("note", when(isOld, "new " + i).otherwise(col("note")));
                oneCase = oneCase.when(isOld, "new " + i);
            }
            advice.flagged(renamed.filter("length(note) > 1"));
            advice.fixed(
                    orders.withColumn("note", oneCase.otherwise(col("note"))).filter("length(note) > 1"));
        });
    }

    @Test
    void lambdaHidesQuery() {
        Advice.works("lambda-hides-query", (spark, advice) -> {
            Dataset<Row> orders = spark.table("orders");
            advice.flagged(orders.filter((FilterFunction<Row>) row -> row.getLong(1) == 3));
            advice.fixed(orders.filter(col("customer_id").equalTo(3)));
        });
    }

    @Test
    void rddRoundTrip() {
        Advice.works("rdd-round-trip", (spark, advice) -> {
            Dataset<Row> orders = spark.table("orders").where("order_date = DATE'2024-03-02'");
            advice.flagged(
                    spark.createDataFrame(orders.javaRDD(), orders.schema()).select("order_id"));
            advice.fixed(orders.select("order_id"));
        });
    }

    @Test
    void skew() {
        Advice.works(
                "skew",
                Cases.session(),
                (spark, advice) -> {
                    Dataset<Row> rows = spark.range(40_000)
                            .selectExpr("id", "if(id % 10 = 0, id, 0) AS hot_key", "sha2(string(id), 256) AS payload");
                    advice.flagged(rows.repartition(8, col("hot_key")));
                    advice.fixed(rows.repartition(8, col("hot_key"), expr("id % 100")));
                },
                Advice.Check.EXECUTED_PLANS,
                Advice.Check.ROWS);
    }

    @Test
    void spill() {
        spillingAfter(
                1_000,
                () -> Advice.works(
                        "spill",
                        Cases.session(),
                        (spark, advice) -> {
                            Dataset<Long> rows = spark.range(4_000);
                            advice.flagged(rows.repartition(2, col("id")).sortWithinPartitions("id"));
                            advice.fixed(rows.repartition(8, col("id")).sortWithinPartitions("id"));
                        },
                        Advice.Check.EXECUTED_PLANS,
                        Advice.Check.ROWS));
    }

    @Test
    void smallFiles(@TempDir Path folder) {
        Advice.works(
                "small-files",
                Cases.session(),
                (spark, advice) -> {
                    String many = folder.resolve("many/ids").toString();
                    String compacted = folder.resolve("compacted/ids").toString();
                    spark.range(60).write().option("maxRecordsPerFile", 1).json(many);
                    advice.flagged(spark.read().schema("id BIGINT").json(many));
                    spark.read()
                            .schema("id BIGINT")
                            .json(many)
                            .hint("rebalance")
                            .write()
                            .json(compacted);
                    advice.fixed(spark.read().schema("id BIGINT").json(compacted));
                },
                Advice.Check.EXECUTED_PLANS,
                Advice.Check.ROWS);
    }

    @Test
    void joinBlowUp() {
        Advice.works(
                "join-blow-up",
                Cases.session(),
                (spark, advice) -> {
                    Dataset<Row> lines = spark.range(200).selectExpr("id % 2 AS order_id", "id AS line_no");
                    advice.flagged(lines.as("a").join(lines.as("b"), "order_id"));
                    advice.fixedWithAnotherResult(
                            lines.as("a").join(lines.as("b"), new String[] {"order_id", "line_no"}));
                },
                Advice.Check.EXECUTED_PLANS,
                Advice.Check.ROWS);
    }

    @Test
    void cacheHidesColumns() {
        Advice.works("cache-hides-columns", (spark, advice) -> {
            Dataset<Row> orders = spark.table("orders");
            advice.flagged(orders.cache().select("order_id"));
            advice.fixed(orders.select("order_id").cache());
        });
    }

    @Test
    void typedLambda() {
        Advice.works("typed-lambda", (spark, advice) -> {
            Dataset<Long> ids = spark.table("orders").select("order_id").as(Encoders.LONG());
            advice.flagged(ids.map((MapFunction<Long, Long>) id -> id + 1, Encoders.LONG()));
            advice.fixed(ids.select(col("order_id").plus(1)));
        });
    }

    @Test
    void planExplosion() {
        Advice.works("plan-explosion", (spark, advice) -> {
            Dataset<Row> orders = spark.table("orders");
            Dataset<Row> looped = orders;
            List<Column> columns = new ArrayList<>(List.of(col("*")));
            for (int i = 0; i < 40; i++) {
                looped = looped.withColumn("id" + i, col("order_id").plus(i));
                columns.add(col("order_id").plus(i).as("id" + i));
            }
            advice.flagged(looped);
            advice.fixed(orders.select(columns.toArray(Column[]::new)));
        });
    }

    @Test
    void hugeMethod() {
        Advice.works("huge-method", (spark, advice) -> {
            Dataset<Row> orders = spark.table("orders");
            String hundredsOfConditions = IntStream.range(1, 150)
                    .mapToObj(i -> "(order_id * " + i + " > customer_id + " + i + ")")
                    .collect(Collectors.joining(" AND "));
            advice.flagged(orders.filter(hundredsOfConditions));
            spark.conf().set("spark.sql.codegen.hugeMethodLimit", 8000);
            advice.fixed(orders.filter(hundredsOfConditions));
        });
    }

    @Test
    void theSpillOfAShuffleCountsInARunAndInACapturedJob() {
        // With more than 200 partitions a shuffle sorts its rows.
        SparkSession spark = Cases.session(Map.of("spark.sql.shuffle.partitions", "201"));
        Dataset<Row> counts = spark.range(0, 4_000, 1, 1)
                .union(spark.range(1))
                .groupBy(expr("id % 3000"))
                .count();
        spillingAfter(1_000, () -> {
            assertThatThrownBy(() -> assertThatPlan(counts).afterExecution().hasTotalOfAtMost(Metric.SPILL_BYTES, 0))
                    .isInstanceOf(AssertionError.class);
            Plan captured = Plans.capture(spark, counts::collectAsList).get(0);
            assertThat(PlanRules.rule("spill")
                            .evaluate(captured.context().executed().value()))
                    .singleElement()
                    .matches(violation -> violation.node() instanceof Exchange);
        });
        assertThatPlan(counts.select("count")).afterExecution().hasTotalOfAtMost(Metric.SPILL_BYTES, 0);
    }

    @Test
    void aUdfThatSparkCopiesIntoAFilterKeepsThePartitionFilter() {
        UserDefinedFunction clean = udf((UDF1<String, String>) String::strip, DataTypes.StringType);
        String day = "order_date = DATE'2024-03-02'";
        Advice.works("repeated-expensive-call", (spark, advice) -> {
            Dataset<Row> orders = spark.table("orders");
            advice.flagged(orders.withColumn("x", clean.apply(col("note"))).where("x <> '' AND " + day));
            advice.fixed(orders.where(day)
                    .withColumn("x", clean.asNondeterministic().apply(col("note")))
                    .where("x <> ''"));
        });
    }

    @Test
    void aDocumentIsParsedOnceEvenIfAFieldIsFiltered() {
        String parsed = "from_json(payload, 'kind STRING, page STRING, ref STRING')";
        Advice.works("repeated-expensive-call", (spark, advice) -> {
            Dataset<Row> events = spark.table("events");
            advice.flagged(events.selectExpr(parsed + ".kind AS kind", parsed + ".page", parsed + ".ref")
                    .where("kind = 'k1'"));
            advice.fixed(events.selectExpr("inline(array(" + parsed + "))").where("kind = 'k1'"));
        });
    }

    @Test
    void aPatternThatSparkCopiesIntoAFilterRunsOnce() {
        String page = "regexp_extract(payload, '/p/([0-9]+)', 1)";
        Advice.works("repeated-expensive-call", (spark, advice) -> {
            advice.flagged(spark.table("events").selectExpr(page + " AS x").where("x <> ''"));
            advice.fixed(spark.table("events")
                    .selectExpr("explode(array(" + page + ")) AS x")
                    .where("x <> ''"));
        });
    }

    @Test
    void aTotalOverFewValuesIsJoinedBack() {
        Advice.works("few-key-values", (spark, advice) -> {
            Dataset<Row> items = spark.table("order_items");
            advice.flagged(items.selectExpr("line_no", "order_id", "sum(price) OVER (PARTITION BY line_no)"));
            Dataset<Row> totals = items.groupBy("line_no").sum("price");
            advice.fixed(items.select("line_no", "order_id").join(totals.hint("broadcast"), "line_no"));
        });
    }

    @Test
    void aLongSlidingSumIsTheDifferenceOfTwoRunningTotals() {
        String sum = "sum(quantity) OVER (PARTITION BY coupon ORDER BY order_id, line_no ROWS BETWEEN %s)";
        Advice.works("quadratic-window-frame", (spark, advice) -> {
            Dataset<Row> items = spark.table("order_items");
            advice.flagged(items.selectExpr(sum.formatted("5000 PRECEDING AND CURRENT ROW")));
            advice.fixed(items.selectExpr(sum.formatted("UNBOUNDED PRECEDING AND CURRENT ROW") + " - coalesce("
                    + sum.formatted("UNBOUNDED PRECEDING AND 5001 PRECEDING") + ", 0)"));
        });
    }

    @Test
    void aCrossJoinWithAnEqualityBecomesAJoin() {
        String query = "SELECT amount FROM orders %s dates WHERE order_date = d AND label = 'sale'";
        Advice.works("dynamic-pruning-lost", (spark, advice) -> {
            advice.flagged(spark.sql(query.formatted("CROSS JOIN")));
            advice.fixed(spark.sql(query.formatted("JOIN")));
        });
        assertThatThrownBy(() -> assertThatPlan(Cases.declaredSession().sql(query.formatted("CROSS JOIN")))
                        .scan("orders")
                        .hasDynamicPartitionFilter("order_date"))
                .hasMessageContaining("write JOIN in place of CROSS JOIN");
    }

    @Test
    void oneOfTheTwoSettingsLeavesACharColumnPadded() {
        SparkSession spark = Cases.declaredSession();
        spark.conf().set("spark.sql.readSideCharPadding", false);
        assertThat(PlanRules.all().evaluate(Plans.ofSql(spark, "SELECT name FROM customers WHERE country_char = 'DE'")))
                .singleElement()
                .satisfies(violation ->
                        assertThat(violation.details()).contains("is a CHAR column", "noCharPaddingInPredicate"));
    }
}
