package dev.planunit.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Plans with the settings of a production {@code spark-defaults.conf}. What describes the cluster is not applied: the
 * master, executors, the warehouse, the metastore, listeners and the addresses of catalogs.
 *
 * <pre>{@code
 * @SparkPlanTest
 * @SparkDefaults("conf/spark-defaults.conf")
 * class RevenueJobTest {}
 * }</pre>
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface SparkDefaults {
    /** A path from the working directory, or {@code classpath:} and the name of a resource. */
    String value();
}
