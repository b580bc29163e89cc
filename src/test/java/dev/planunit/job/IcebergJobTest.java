package dev.planunit.job;

import static dev.planunit.job.DryRunSafetyTest.assertRefused;
import static dev.planunit.job.Jobs.everything;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.Plans;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.junit.SparkSetting;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

@EnabledIf("dev.planunit.job.Jobs#hasIceberg")
@SparkSetting(key = "spark.sql.extensions", value = "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
@SparkSetting(key = "spark.sql.catalog.lake", value = "org.apache.iceberg.spark.SparkCatalog")
@SparkSetting(key = "spark.sql.defaultCatalog", value = "lake")
@SparkSetting(key = "spark.sql.shuffle.partitions", value = "2")
class IcebergJobTest extends OnTableFormat {
    @BeforeAll
    static void create(SparkSession spark) {
        create(spark, "iceberg");
    }

    @Override
    String format() {
        return "iceberg";
    }

    @Test
    void proceduresAndItsOwnApiChangeNothingInADryRun(SparkSession spark) throws Exception {
        Object table = Reflect.type("org.apache.iceberg.spark.Spark3Util")
                .getMethod("loadIcebergTable", SparkSession.class, String.class)
                .invoke(null, spark, "lake.orders");
        Map<String, String> before = everything(spark, folder);
        Plans.Job call = () -> spark.sql("CALL lake.system.rewrite_manifests('orders')");

        if (SparkVersion.isAtLeast("4.0")) {
            assertRefused(spark, "CALL", call);
            assertRefused(
                    spark, "schema evolution", () -> spark.sql(MERGE.replace("MERGE", "MERGE WITH SCHEMA EVOLUTION")));
        } else {
            assertThat(Plans.dryRun(spark, call)).isEmpty();
        }
        assertRefused(
                spark,
                "write",
                () -> Reflect.run(Reflect.call(Reflect.call(table, "updateProperties"), "set", "a", "b"), "commit"));

        assertThat(everything(spark, folder)).isEqualTo(before);
    }
}
