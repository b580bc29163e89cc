package dev.planunit;

import dev.planunit.internal.explain.ExplainParser;
import dev.planunit.internal.spark.read.Executions;
import dev.planunit.internal.spark.read.PlanReader;
import dev.planunit.internal.spark.read.Run;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Plan;
import java.util.Objects;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;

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
}
