package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.assertion.Operation.PROJECT;
import static dev.planunit.assertion.Shop.assertThatFailureOf;

import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Join;
import dev.planunit.plan.Window;
import dev.planunit.table.Tables;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

class OptimizerAssertTest extends OnShopTables {

    @Test
    void constantsAreFoldedAndBooleansSimplified() {
        OptimizerAssert optimizer = assertThatSql(
                        "SELECT * FROM regions WHERE region_id > 2 * 3 AND (name = 'North' OR 1 = 0)")
                .optimizer();

        optimizer.foldsConstants().hasCondition("REGION_ID>6").hasCondition("name = 'North'");
        assertThatFailureOf(() -> optimizer.hasCondition("name = 'north'"))
                .contains("the plan has only", "name = 'North'");
    }

    @Test
    void aUdfOfAConstantIsNotFolded() {
        spark.udf().register("clean", (UDF1<String, String>) value -> value, DataTypes.StringType);

        assertThatFailureOf(() -> assertThatSql("SELECT * FROM regions WHERE name = clean('x')")
                        .optimizer()
                        .foldsConstants())
                .contains("clean('x') is computed for each row");
    }

    @Test
    void theCostBasedOptimizerReordersJoinsAndEstimatesRows(Tables tables) {
        tables.table("facts")
                .columns("a INT, b INT")
                .size("1 GB")
                .rows(100_000_000)
                .columnStatistics("a", "distinctCount=1000000, nullCount=0")
                .columnStatistics("b", "distinctCount=1000, nullCount=0")
                .declare();
        tables.table("wide")
                .columns("a INT")
                .size("100 MB")
                .rows(10_000_000)
                .columnStatistics("a", "distinctCount=1000000, nullCount=0")
                .declare();
        tables.table("few")
                .columns("b INT")
                .size("1 KB")
                .rows(10)
                .columnStatistics("b", "distinctCount=10, nullCount=0")
                .declare();
        String sql = "SELECT facts.a FROM facts JOIN wide ON facts.a = wide.a JOIN few ON facts.b = few.b";
        OptimizerAssert asWritten = assertThatSql(sql).optimizer();

        asWritten.joinsInOrder("wide", "facts", "few");
        assertThatFailureOf(() -> asWritten.joinsInOrder("facts", "few", "wide"))
                .contains("no join adds few to just facts");
        assertThatFailureOf(() -> asWritten.estimatesRowsBetween(0, Long.MAX_VALUE))
                .contains("spark.sql.cbo.enabled");

        spark.conf().set("spark.sql.cbo.enabled", "true");
        spark.conf().set("spark.sql.cbo.joinReorder.enabled", "true");
        OptimizerAssert byCost = assertThatSql(sql).optimizer();

        byCost.joinsInOrder("facts", "few", "wide").estimatesRowsBetween(10_000_000, 10_000_000);
        assertThatFailureOf(() -> byCost.estimatesRowsBetween(1, 10)).contains("the estimate is 10,000,000");
    }

    @Test
    void sizeEstimates() {
        OptimizerAssert optimizer = assertThatSql("SELECT * FROM customers").optimizer();

        optimizer.estimatesAtMostBytes("48 MB");
        assertThatFailureOf(() -> optimizer.estimatesAtMostBytes("10 MB")).contains("the estimate is 48 MB");
    }

    @Test
    void aQueryWithoutHintsHonoursNone() {
        assertThatFailureOf(() -> assertThatSql("SELECT * FROM customers JOIN regions USING (region_id)")
                        .optimizer()
                        .honoursHints())
                .contains("the plan shows none");
    }

    @Test
    void aChainOfWithColumnGrowsOnlyTheAnalyzedPlan() {
        Dataset<Row> df = spark.table("regions");
        for (int i = 0; i < 20; i++) {
            df = df.withColumn("c" + i, df.col("region_id").plus(i));
        }
        PlanAssert plan = assertThatPlan(df);

        plan.hasOperationCount(PROJECT, 1).optimizer().analyzesAtMostOperators(30);
        assertThatFailureOf(() -> plan.optimizer().analyzesAtMostOperators(10)).contains("chain of withColumn");
    }

    @Test
    void codeGenerationIsSeenUnderAqe() {
        CodegenAssert codegen = assertThatSql("SELECT status, sum(amount) FROM orders WHERE amount > 0 GROUP BY status")
                .codegen();

        codegen.fusesEverything()
                .fuses(Aggregate.class)
                .hasMethodsWithinLimit()
                .hasMethodsOfAtMost(8000)
                .and()
                .hasShuffleCount(1);
        assertThatFailureOf(() -> codegen.hasMethodsOfAtMost(20)).contains("the stage of", "HashAggregate");
        assertThatFailureOf(() -> codegen.fuses(Join.class)).contains("the plan has none");
        assertThatFailureOf(() -> codegen.fuses(Exchange.class)).contains("starts or ends a stage");
    }

    @Test
    void saysWhatFallsOutOfGeneratedCodeAndWhy() {
        assertThatFailureOf(() -> assertThatSql("SELECT from_json(payload, 'a INT') FROM events")
                        .codegen()
                        .fusesEverything())
                .contains("Project does not", "from_json");
        assertThatFailureOf(() -> assertThatSql("SELECT max(d) OVER (PARTITION BY label) FROM dates")
                        .codegen()
                        .fuses(Window.class))
                .contains("Window falls out");
        spark.conf().set("spark.sql.codegen.hugeMethodLimit", "20");
        assertThatFailureOf(() -> assertThatSql("SELECT upper(label) FROM dates")
                        .codegen()
                        .hasMethodsWithinLimit())
                .contains("more than 20 bytes");
    }
}
