package dev.planunit;

import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.spark.session.Sessions;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/** Sessions like those that {@code @SparkPlanTest} injects, for ScalaTest and plain {@code main}. */
public final class PlanSessions {
    private PlanSessions() {}

    /** A new session with Spark's default settings. */
    public static SparkSession create() {
        return create(Map.of());
    }

    /** A new session with these settings. */
    public static SparkSession create(Map<String, String> settings) {
        SparkSession spark =
                Sessions.create(settings, CurrentTest.currentSettings().outputDir());
        SparkSession.setActiveSession(spark);
        return spark;
    }
}
