package dev.planunit.internal.spark.table;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;

/** Spark's parser and catalog take their settings from the thread's active session, which may be another one. */
final class ActiveSession {
    private ActiveSession() {}

    static void run(SparkSession spark, Runnable work) {
        SQLConf.withExistingConf(spark.sessionState().conf(), () -> {
            work.run();
            return spark;
        });
    }
}
