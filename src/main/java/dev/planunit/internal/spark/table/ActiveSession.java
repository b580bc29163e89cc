package dev.planunit.internal.spark.table;

import java.time.ZoneId;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.internal.SQLConf;

/** The settings of the session that a table goes into, which need not be the thread's active one. */
final class ActiveSession {
    private ActiveSession() {}

    static ZoneId zone(SparkSession spark) {
        return DateTimeUtils.getZoneId(spark.sessionState().conf().sessionLocalTimeZone());
    }

    /** Spark's parser and catalog take their settings from the thread. */
    static void run(SparkSession spark, Runnable work) {
        SQLConf.withExistingConf(spark.sessionState().conf(), () -> {
            work.run();
            return spark;
        });
    }
}
