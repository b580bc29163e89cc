package dev.planunit.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A Spark setting for the session of a {@link SparkPlanTest} class or of one of its tests. Static settings such as
 * {@code spark.sql.extensions} work too.
 *
 * <pre>{@code
 * @SparkSetting(key = "spark.sql.autoBroadcastJoinThreshold", value = "100MB")
 * }</pre>
 *
 * <p>A method overrides its class, a nested class the enclosing one, a subclass its superclass, and each of them the
 * {@link SparkDefaults} in the same place.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@Repeatable(SparkSetting.List.class)
public @interface SparkSetting {
    /** The name of the setting. */
    String key();

    /** Its value, as in {@code spark-defaults.conf}. */
    String value();

    /** Holds repeated settings; the compiler writes it. */
    @Documented
    @Inherited
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE, ElementType.METHOD})
    @interface List {
        /** The settings. */
        SparkSetting[] value();
    }
}
