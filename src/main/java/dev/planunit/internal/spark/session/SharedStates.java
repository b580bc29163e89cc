package dev.planunit.internal.spark.session;

import dev.planunit.internal.spark.compat.Reflect;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SharedState;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Tells the guards of file systems which catalog a session uses. */
public final class SharedStates {
    private SharedStates() {}

    /** Building it opens file systems, whose guards would ask for it again. */
    public static @Nullable SharedState ifBuilt(SparkSession spark) {
        if (spark.getClass().getName().contains(".connect.")) {
            return null;
        }
        return (SharedState)
                (Reflect.field(spark, "existingSharedState") instanceof Option<?> existing && existing.isDefined()
                        ? existing.get()
                        : Reflect.field(spark, "sharedState"));
    }
}
