package dev.planunit.job;

import static dev.planunit.job.Jobs.summary;
import static org.apache.spark.sql.functions.max;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.planunit.DryRunOptions;
import dev.planunit.Plans;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.JobPlans;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.rule.PlanRules;
import dev.planunit.rule.Violation;
import dev.planunit.table.Tables;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a job sees in a dry run on declared tables. */
@Tag("spark")
@Tag("quick")
@SparkPlanTest
class DryRunTest {
    @BeforeAll
    static void declare(Tables tables) {
        tables.table("orders")
                .columns("id BIGINT, customer_id BIGINT, day DATE")
                .partitionedBy("day")
                .partitionValues("day", "2025-01-01..2025-01-10")
                .size("20 GB")
                .declare();
        tables.table("customers")
                .columns("customer_id BIGINT, segment STRING")
                .size("1 MB")
                .declare();
        tables.table("totals")
                .columns("customer_id BIGINT, n BIGINT")
                .size("2 MB")
                .declare();
    }

    private static JoinStrategy strategy(Plan plan) {
        return plan.nodes(Join.class).get(0).strategy();
    }

    @Test
    void aLaterStepReadsATableAtTheSizeThatItWouldHave(SparkSession spark) {
        List<Plan> plans = Plans.dryRun(spark, () -> {
            spark.sql("CREATE DATABASE stage");
            spark.table("orders").write().partitionBy("day").saveAsTable("stage.big");
            spark.sql("CREATE TABLE stage.draft (customer_id BIGINT, segment STRING) USING parquet");
            spark.sql("INSERT INTO stage.draft SELECT * FROM customers");
            spark.sql("ALTER TABLE stage.draft RENAME TO stage.small");
            spark.table("orders").join(spark.table("stage.big"), "id").count();
            spark.table("orders")
                    .join(spark.table("stage.small"), "customer_id")
                    .count();
            spark.table("stage.big").where("day = DATE '2025-01-02'").count();
        });

        assertThat(strategy(plans.get(2))).isEqualTo(JoinStrategy.SORT_MERGE);
        assertThat(strategy(plans.get(3))).isEqualTo(JoinStrategy.BROADCAST_HASH);
        assertThat(plans.get(4).nodes(Scan.class).get(0).prunes().value()).isTrue();
        assertThat(plans.get(4)
                        .nodes(Scan.class)
                        .get(0)
                        .table()
                        .volume()
                        .value()
                        .bytes())
                .isGreaterThan(1L << 30);
        assertThat(spark.catalog().databaseExists("stage")).isFalse();
    }

    @Test
    void aLaterStepReadsAPathWithoutASchema(SparkSession spark, @TempDir Path folder) {
        for (String path : List.of("s3a://lake/stage", folder.resolve("stage").toString())) {
            List<Plan> plans = Plans.dryRun(spark, () -> {
                spark.table("orders")
                        .write()
                        .mode("overwrite")
                        .partitionBy("day")
                        .parquet(path);
                spark.read().parquet(path).join(spark.table("orders"), "id").count();
            });

            assertThat(strategy(plans.get(1))).isEqualTo(JoinStrategy.SORT_MERGE);
            assertThat(plans.get(1).scans(path).get(0).table().volume().value().bytes())
                    .isGreaterThan(1L << 30);
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aDeclaredTargetKeepsItsDeclaredSize(SparkSession spark) {
        List<Plan> plans = Plans.dryRun(spark, () -> {
            Dataset<Row> totals = spark.sql("SELECT customer_id, count(*) AS n FROM orders GROUP BY customer_id");
            totals.write().mode("overwrite").saveAsTable("totals");
            totals.write().insertInto("totals");
            spark.table("orders").join(spark.table("totals"), "customer_id").count();
        });

        assertThat(summary(plans)).containsExactly("OVERWRITE totals", "APPEND totals", "read orders totals");
        assertThat(strategy(plans.get(2))).isEqualTo(JoinStrategy.BROADCAST_HASH);
    }

    @Test
    void onlyAnOutputOfDeclaredTablesHasADeclaredSize(SparkSession spark, @TempDir Path folder) {
        spark.sql("CREATE TABLE fixture (customer_id BIGINT, segment STRING) USING parquet");
        String path = folder.resolve("stage").toString();
        List<Plan> plans = Plans.dryRun(spark, () -> {
            spark.table("customers").write().saveAsTable("of_declared");
            spark.table("customers").write().insertInto("of_declared");
            spark.table("of_declared").write().parquet(path + "_declared");
            spark.table("fixture").write().saveAsTable("of_fixture");
            spark.table("of_fixture").write().parquet(path);
            spark.table("customers").union(spark.table("fixture")).write().saveAsTable("of_both");
            spark.sql("SELECT 1L customer_id, 'a' segment").write().saveAsTable("of_rows");
            spark.table("customers").write().insertInto("fixture");
            spark.table("customers").write().mode("append").parquet(path + "_history");
            Stream.concat(
                            Stream.of("of_declared", "of_fixture", "of_both", "of_rows", "fixture")
                                    .map(spark::table),
                            Stream.of("_declared", "", "_history")
                                    .map(end -> spark.read().parquet(path + end)))
                    .reduce(Dataset::union)
                    .orElseThrow()
                    .collectAsList();
        });

        assertThat(plans.get(plans.size() - 1).nodes(Scan.class))
                .hasSize(8)
                .filteredOn(scan -> scan.table().sizeDeclared())
                .map(scan -> scan.table().name())
                .containsExactly("of_declared", "stage_declared");
    }

    @Test
    void theOutputOfAFixtureQuietsNoRule(SparkSession spark) {
        spark.sql("CREATE TABLE fixture (segment STRING) USING parquet");
        List<Plan> plans = Plans.dryRun(spark, () -> {
            for (String input : List.of("fixture", "customers")) {
                spark.table(input).write().saveAsTable("of_" + input);
                spark.sql("SELECT rank() OVER (ORDER BY segment) FROM of_" + input)
                        .collectAsList();
            }
        });

        assertThat(PlanRules.recommended().evaluate(plans.get(1)))
                .map(Violation::ruleId)
                .contains("window-without-partition");
        assertThat(PlanRules.recommended().evaluate(plans.get(3))).isEmpty();
    }

    @Test
    void aDeclarationWithinTheJobEndsWithIt(SparkSession spark, Tables tables) {
        Plans.dryRun(spark, () -> {
            tables.table("orders")
                    .columns("id BIGINT, day DATE")
                    .partitionValues("day", "2030-01-01")
                    .size("1 GB")
                    .replace();
            assertThat(spark.sql("SHOW PARTITIONS orders").collectAsList()).hasSize(1);
        });

        assertThat(spark.sql("SHOW PARTITIONS orders").collectAsList()).hasSize(10);
    }

    @Test
    void aJobGetsTheAnswersThatTheDeclarationsSuggest(SparkSession spark) {
        JobPlans plans = Plans.dryRun(spark, () -> {
            Dataset<Row> orders = spark.table("orders");
            Dataset<Row> early = orders.where("day < DATE '2025-01-05'");
            assertThat(early.count())
                    .isCloseTo(orders.count() * 4 / 10, withinPercentage(1))
                    .isGreaterThan(100_000_000);
            assertThat(orders.isEmpty()).isFalse();
            assertThat(early.agg(max("day")).first()).hasToString("[2025-01-04]");
            assertThat(early.cache().select("day").distinct().toLocalIterator())
                    .toIterable()
                    .hasSize(4);
            assertThat(orders.collectAsList()).hasSize(3).noneMatch(Row::anyNull);
        });

        assertThat(plans).hasSize(6);
        assertThat(plans.madeUpAnswers())
                .hasSize(6)
                .contains(
                        "isEmpty of orders = false",
                        "max(day) of orders = 2025-01-04",
                        "day of orders = 2025-01-01; 2025-01-02; 2025-01-03; ... (4 rows)");
        assertThat(plans.get(0).context().executed().whyUnknown()).contains("dry run");
        assertThat(spark.sharedState().cacheManager().isEmpty()).isTrue();
    }

    @Test
    void queriesWithoutATableGiveTheirRealAnswers(SparkSession spark) {
        Plans.dryRun(spark, () -> {
            assertThat(spark.sql("SELECT 1 + 1").first().getInt(0)).isEqualTo(2);
            spark.sql("DROP TABLE customers");
            spark.sql("CREATE VIEW recent AS SELECT * FROM orders");
            assertThat(spark.sql("SHOW TABLES").collectAsList())
                    .map(row -> row.getString(1))
                    .containsExactly("orders", "recent", "totals");
        });
    }

    @Test
    void aDatasetRunsForRealAfterwards(SparkSession spark) {
        Dataset<Long> numbers = spark.range(3);

        Plans.dryRun(
                spark,
                DryRunOptions.defaults().withAnswer("id", 7),
                () -> assertThat(numbers.collectAsList()).containsExactly(7L));

        assertThat(numbers.collectAsList()).containsExactly(0L, 1L, 2L);
    }

    @Test
    void catalogErrorsAreSparksOwn(SparkSession spark) {
        Plans.dryRun(spark, () -> {
            assertThat(spark.catalog().tableExists("nowhere.orders")).isFalse();
            assertThat(spark.catalog().functionExists("nothing")).isFalse();
            spark.sql("DROP TABLE IF EXISTS nowhere.orders");
            for (String statement : List.of(
                    "SELECT * FROM nowhere.orders",
                    "SELECT nothing(1)",
                    "SHOW TABLES IN nowhere",
                    "CREATE TABLE orders (id INT) USING parquet",
                    "ALTER TABLE orders RENAME TO customers",
                    "DESCRIBE orders PARTITION (day = '1999-01-01')")) {
                assertThatThrownBy(() -> spark.sql(statement), statement).isInstanceOf(AnalysisException.class);
            }
        });
    }
}
