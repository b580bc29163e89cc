package dev.planunit.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives a test class a Spark session of its own, and names its snapshots. Constructors, lifecycle methods and tests
 * may take a {@code SparkSession} and a {@code Tables} parameter.
 *
 * <pre>{@code
 * @SparkPlanTest
 * class RevenueJobTest {
 *     @Test
 *     void readsOneWeek(SparkSession spark) {
 *         assertThatPlan(RevenueJob.weekly(spark)).matchesSnapshot();
 *     }
 * }
 * }</pre>
 *
 * <p>What {@code @BeforeAll} sets or creates lasts for the class. What a test sets or creates is gone after it.
 *
 * @see SparkSetting
 * @see SparkDefaults
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@ExtendWith(PlanExtension.class)
public @interface SparkPlanTest {}
