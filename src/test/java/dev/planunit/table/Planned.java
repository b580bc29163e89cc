package dev.planunit.table;

import dev.planunit.internal.spark.compat.Reflect;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.Statistics;

/** What Spark itself makes of a query, so that these tests do not depend on PlanUnit's reading of it. */
final class Planned {
    private Planned() {}

    static String text(Dataset<?> query) {
        return query.queryExecution().executedPlan().toString();
    }

    static long bytes(Dataset<?> query) {
        return statistics(query).sizeInBytes().longValue();
    }

    static long rows(Dataset<?> query) {
        return statistics(query).rowCount().get().longValue();
    }

    /** The number of Spark jobs that this work starts. */
    static int jobsOf(SparkSession spark, Runnable work) {
        Object scheduler = Reflect.call(spark.sparkContext(), "dagScheduler");
        int before = (Integer) Reflect.call(scheduler, "numTotalJobs");
        work.run();
        return (Integer) Reflect.call(scheduler, "numTotalJobs") - before;
    }

    /** The messages of an exception and its causes, since Spark wraps what a task throws. */
    static String messages(Throwable thrown) {
        List<String> messages = new ArrayList<>();
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            messages.add(String.valueOf(cause.getMessage()));
        }
        return String.join("\n", messages);
    }

    private static Statistics statistics(Dataset<?> query) {
        return query.queryExecution().optimizedPlan().stats();
    }
}
