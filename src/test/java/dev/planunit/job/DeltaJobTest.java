package dev.planunit.job;

import static dev.planunit.PlanAssertions.assertThatJob;
import static dev.planunit.job.DryRunSafetyTest.assertRefused;
import static dev.planunit.job.Jobs.everything;
import static dev.planunit.job.Jobs.summary;
import static org.apache.commons.lang3.reflect.MethodUtils.invokeMethod;
import static org.apache.commons.lang3.reflect.MethodUtils.invokeStaticMethod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.planunit.Plans;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.junit.SparkSetting;
import dev.planunit.plan.JobPlans;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

@EnabledIf("dev.planunit.job.Jobs#hasDelta")
@SparkSetting(key = "spark.sql.extensions", value = "io.delta.sql.DeltaSparkSessionExtension")
@SparkSetting(key = "spark.sql.catalog.spark_catalog", value = "org.apache.spark.sql.delta.catalog.DeltaCatalog")
@SparkSetting(key = "spark.databricks.delta.snapshotPartitions", value = "1")
@SparkSetting(key = "spark.databricks.delta.retentionDurationCheck.enabled", value = "false")
@SparkSetting(key = "spark.sql.shuffle.partitions", value = "2")
class DeltaJobTest extends OnTableFormat {
    @BeforeAll
    static void create(SparkSession spark) {
        create(spark, "delta");
    }

    @Override
    String format() {
        return "delta";
    }

    @Test
    void aMissingTableAboveOneThatTheJobCreatesStillCounts(SparkSession spark) {
        Object deltaTable = Reflect.scalaObject("io.delta.tables.DeltaTable");
        String parent = folder + "/landing";

        JobPlans plans = Plans.dryRun(spark, () -> {
            invokeMethod(deltaTable, "isDeltaTable", spark, parent + "/copy");
            rows(spark).write().format("delta").save(parent + "/copy");
            invokeMethod(deltaTable, "isDeltaTable", spark, parent);
        });

        assertThat(plans.madeUpAnswers()).hasSize(2).last().asString().endsWith("/landing = false");
    }

    @Test
    void itsOwnApiChangesNothingInADryRun(SparkSession spark) {
        Object table = Reflect.call(Reflect.scalaObject("io.delta.tables.DeltaTable"), "forName", spark, "orders");
        Map<String, String> before = everything(spark, folder);

        List<Plan> plans = Plans.dryRun(spark, () -> {
            Object merge = Reflect.call(table, "merge", rows(spark).as("changes"), "orders.id = changes.id");
            Reflect.run(Reflect.call(Reflect.call(merge, "whenMatched"), "delete"), "execute");
            Reflect.run(table, "delete", "id = 1");
            rows(spark).write().format("delta").save(folder + "/by-path");
            spark.sql("OPTIMIZE orders");
            spark.sql("VACUUM orders RETAIN 0 HOURS");
            spark.sql("RESTORE TABLE orders TO VERSION AS OF 0");
        });
        // Delta 4 makes a command of it, which is skipped; Delta 3 does the work directly, which is refused.
        Plans.Job vacuum = () -> Reflect.run(table, "vacuum", 0.0);
        if (SparkVersion.isAtLeast("4.0")) {
            assertThat(Plans.dryRun(spark, vacuum)).isEmpty();
        } else {
            assertRefused(spark, "own API", vacuum);
        }

        assertThat(summary(plans)).containsExactly("MODIFY orders", "MODIFY orders", "CREATE by-path");
        assertThat(everything(spark, folder)).isEqualTo(before);
    }

    @Test
    void aJobThatCatchesAnErrorOfItsApiMayHaveSkippedItsWork(SparkSession spark) throws Exception {
        Class<?> api = Class.forName("io.delta.tables.DeltaTable");
        Object table = invokeStaticMethod(api, "forName", spark, "orders");
        String absent = "s3a://lake/absent";
        Map<Plans.Job, String> steps = Map.of(
                () -> merge(table, rows(spark), "orders.idd = changes.id"),
                        "after the error DELTA_MERGE_UNRESOLVED_EXPRESSION",
                () -> invokeMethod(table, "delete", "id >"), "after the error PARSE_SYNTAX_ERROR",
                () -> invokeStaticMethod(api, "forName", spark, "late"), "found no late,",
                () -> invokeStaticMethod(api, "forPath", spark, absent), "found no " + absent + ",",
                () -> spark.read().format("delta").load(absent), "found no " + absent + ",");

        steps.forEach((step, doubt) -> {
            JobPlans plans = Plans.dryRun(spark, () -> {
                assertThat(catchThrowable(step::run)).isNotNull();
                rows(spark).writeTo("orders").append();
            });

            assertThatThrownBy(() -> assertThatJob(plans).hasWrite("orders")).hasMessageContaining(doubt);
        });
    }

    @Test
    void aMergeThatAddsAColumnHasCaughtNoError(SparkSession spark) throws Exception {
        Object table = invokeStaticMethod(Class.forName("io.delta.tables.DeltaTable"), "forName", spark, "orders");
        spark.conf().set("spark.databricks.delta.schema.autoMerge.enabled", true);

        assertThatJob(Plans.dryRun(
                        spark, () -> merge(table, rows(spark).selectExpr("*", "1 AS note"), "orders.id = changes.id")))
                .hasWrite("orders");
    }

    /** Sets the column {@code note}, which the table lacks. */
    private static void merge(Object table, Dataset<Row> changes, String condition) throws Exception {
        Object matched = invokeMethod(invokeMethod(table, "merge", changes.as("changes"), condition), "whenMatched");
        invokeMethod(invokeMethod(matched, "updateExpr", Map.of("note", "1")), "execute");
    }

    @Test
    void aLaterStepReadsANewPath(SparkSession spark, Tables tables) {
        declareSource(tables);
        JobPlans plans = Plans.dryRun(spark, () -> {
            spark.table("source").write().format("delta").partitionBy("day").save("s3a://lake/silver");
            spark.read()
                    .format("delta")
                    .load("s3a://lake/silver")
                    .where("day = DATE '2025-03-02'")
                    .collectAsList();
        });

        assertThat(plans.get(1).cost().bytesRead().value()).isBetween(5L << 30, 15L << 30);
    }
}
