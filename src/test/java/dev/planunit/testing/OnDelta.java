package dev.planunit.testing;

import dev.planunit.junit.SparkSetting;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.condition.EnabledIf;

/** Gives the class's session Delta, and skips the class on a Spark version that has none. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@EnabledIf("dev.planunit.job.Jobs#hasDelta")
@SparkSetting(key = "spark.sql.extensions", value = "io.delta.sql.DeltaSparkSessionExtension")
@SparkSetting(key = "spark.sql.catalog.spark_catalog", value = "org.apache.spark.sql.delta.catalog.DeltaCatalog")
public @interface OnDelta {}
