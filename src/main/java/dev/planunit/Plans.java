package dev.planunit;

import dev.planunit.internal.job.RecordedJob;
import dev.planunit.internal.read.log.EventLog;
import dev.planunit.internal.read.text.ExplainParser;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.connect.ConnectPlans;
import dev.planunit.internal.spark.dryrun.DryRun;
import dev.planunit.internal.spark.job.Capture;
import dev.planunit.internal.spark.job.Streams;
import dev.planunit.internal.spark.read.Executions;
import dev.planunit.internal.spark.read.PlanReader;
import dev.planunit.internal.spark.read.Run;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.JobPlans;
import dev.planunit.plan.Plan;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;

/** The ways to get a {@link Plan}. */
public final class Plans {
    private Plans() {}

    /**
     * The physical plan as Spark would start to run it: under AQE the initial plan, whether or not the Dataset has
     * run. Reading it runs no query.
     *
     * <pre>{@code
     * Plan plan = Plans.of(spark.table("orders").groupBy("region").count());
     * }</pre>
     */
    public static Plan of(Dataset<?> dataset) {
        return PlanReader.read(dataset);
    }

    /**
     * The plan of one SQL statement. Unlike {@code spark.sql}, this never runs it, so it is safe for an
     * {@code INSERT}.
     *
     * <pre>{@code
     * Plan plan = Plans.ofSql(spark, "INSERT OVERWRITE daily SELECT region, count(*) FROM orders GROUP BY region");
     * }</pre>
     */
    public static Plan ofSql(SparkSession spark, String sql) {
        Objects.requireNonNull(spark, "The SparkSession must not be null");
        if (ConnectPlans.isConnect(spark)) {
            throw new IllegalArgumentException(
                    "Plans.ofSql needs a classic SparkSession. With Spark Connect, use Plans.of(spark.sql(...)) for a query, or give Plans.parse the result of EXPLAIN FORMATTED for a statement.");
        }
        return PlanReader.read(Executions.ofSql(spark, Words.requireText(sql, "SQL statement")), Run.ON_REQUEST);
    }

    /**
     * The physical plan in the text of {@code explain} or the Spark UI. Where it holds a final and an initial plan,
     * this is the final one, and {@code context().initial()} the other. What the text lacks is unknown, so a check
     * that needs it fails.
     *
     * <pre>{@code
     * Plan plan = Plans.parse(Files.readString(Path.of("slow-job.txt")));
     * }</pre>
     *
     * @throws IllegalArgumentException if the text is no plan, with the line and the cause
     */
    public static Plan parse(String explainText) {
        return ExplainParser.parse(Objects.requireNonNull(explainText, "The plan text must not be null"));
    }

    /**
     * The plan of a streaming query's last micro-batch, with its {@linkplain dev.planunit.plan.Stateful stateful
     * operators}. Reading it does not disturb the query.
     *
     * <pre>{@code
     * query.processAllAvailable();
     * List<Stateful> state = Plans.of(query).nodes(Stateful.class);
     * }</pre>
     */
    public static Plan of(StreamingQuery query) {
        return Streams.lastBatch(Objects.requireNonNull(query, "The StreamingQuery must not be null"));
    }

    /**
     * Runs the job and gives one plan for each action and write, in the order in which they start. That includes the
     * threads and sessions that the job starts. What the job throws passes through unchanged, checked or not.
     *
     * <pre>{@code
     * List<Plan> plans = Plans.capture(spark, () -> NightlyJob.run(spark));
     * }</pre>
     */
    public static JobPlans capture(SparkSession spark, Job job) {
        return RecordedJob.ofRun(new Capture(spark).run(unchecked(job)));
    }

    /**
     * Gives the plans that {@link #capture} would, but Spark reads and writes no rows and changes no table or file, so
     * the job can use declared tables. A later step can read what an earlier one would have written.
     *
     * <pre>{@code
     * List<Plan> plans = Plans.dryRun(spark, () -> NightlyJob.run(spark));
     * }</pre>
     *
     * <p>The job's queries get the answers that the declarations suggest: {@code count()} the estimated rows, and {@code
     * max(day)} the last partition. Its own code does run, so a JDBC connection that it opens itself, or {@code
     * java.nio.file}, is not held back.
     *
     * @throws IllegalStateException before any harm, if the job does what a dry run cannot pretend to do: an RDD
     *     action, {@code foreach}, or a change through Delta's or Iceberg's own API
     */
    public static JobPlans dryRun(SparkSession spark, Job job) {
        return dryRun(spark, DryRunOptions.defaults(), job);
    }

    /**
     * The same, with the test's own answers, stand-ins for absent functions and connectors, or a micro-batch's size.
     *
     * <pre>{@code
     * Plans.dryRun(spark, DryRunOptions.defaults().withMicroBatch("1 GB"), () -> ClickStream.run(spark));
     * }</pre>
     */
    public static JobPlans dryRun(SparkSession spark, DryRunOptions options, Job job) {
        Objects.requireNonNull(options, "The options must not be null");
        return new DryRun(spark, options.settings()).runAndAnswer(unchecked(job), job);
    }

    /**
     * The plans of a job that has run, from its event log, as {@link #capture} would have given them: with their
     * settings, final plans, metrics and measured cost. Text constants are masked, unless
     * {@code planunit.show.constants} is true. It needs no Spark, except for Spark's codec library if the log is
     * compressed with zstd or snappy.
     *
     * <pre>{@code
     * JobPlans plans = Plans.fromEventLog(Path.of("application_1718000000_0042.zstd"));
     * }</pre>
     *
     * @param log a file, plain or compressed; the folder of a rolling log; or a history server's zip
     * @throws IllegalArgumentException if it is no event log or is damaged, with the place and the cause. A log that
     *     is only cut off is {@linkplain JobPlans#whyIncomplete() marked}
     */
    public static JobPlans fromEventLog(Path log) {
        return EventLog.read(
                Objects.requireNonNull(log, "The event log's path must not be null"),
                CurrentTest.currentSettings().showsConstants());
    }

    private static Runnable unchecked(Job job) {
        Objects.requireNonNull(job, "The job must not be null");
        return () -> {
            try {
                job.run();
            } catch (Throwable e) {
                throw Reflect.rethrow(e);
            }
        };
    }

    /** Code that uses Spark and returns no Dataset. */
    @FunctionalInterface
    public interface Job {
        /** Runs it. */
        void run() throws Throwable;
    }
}
