package dev.planunit.internal.spark.read;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.spark.compat.CommandView;
import dev.planunit.internal.spark.compat.QueryView;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.read.operator.ShuffleSpills;
import dev.planunit.internal.spark.read.query.LogicalPlans;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.plan.Fact;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import scala.Option;

/** Plans statements without running them, and runs queries without collecting them. */
public final class Executions {
    // Spark 4 carries these out during analysis, where no execution mode can hold them back.
    private static final Map<String, String> RUN_BY_ANALYSIS = Map.of(
            "CompoundBody", "a SQL script",
            "ExecuteImmediateQuery", "EXECUTE IMMEDIATE",
            "UnresolvedExecuteImmediate", "EXECUTE IMMEDIATE",
            "Call", "CALL");

    private static final class State {
        final Map<QueryExecution, Fact<Finished>> runs = Collections.synchronizedMap(new WeakHashMap<>());
    }

    private Executions() {}

    /** Plans one SQL statement. Nothing is run, written or changed. */
    public static QueryExecution ofSql(SparkSession spark, String sql) {
        return inSession(spark, () -> {
            LogicalPlan parsed = QueryView.PARSE.of(spark.sessionState().sqlParser(), sql);
            refuseIfAnalysisRunsIt(parsed);
            QueryExecution execution = withoutRunning(spark, parsed);
            execution.assertAnalyzed();
            return execution;
        });
    }

    /** Refuses a parsed statement that cannot be planned without being carried out. */
    public static void refuseIfAnalysisRunsIt(LogicalPlan parsed) {
        for (LogicalPlan node : LogicalPlans.all(parsed)) {
            String what = RUN_BY_ANALYSIS.get(TreeView.nameOf(node));
            if (what == null
                    && TreeView.nameOf(node).matches(".*(Insert|MergeInto).*")
                    && CommandView.EVOLVES_SCHEMA.find(node).orElse(false)) {
                what = "WITH SCHEMA EVOLUTION";
            }
            if (what != null) {
                throw new IllegalArgumentException("Spark carries out " + what
                        + " while it analyzes the statement, so it cannot be planned without running. Plan the plain"
                        + " statements one by one, or run it with Plans.capture.");
            }
        }
    }

    public static QueryExecution withoutRunning(SparkSession spark, LogicalPlan plan) {
        return spark.sessionState().executePlan(plan, CommandExecutionMode.SKIP());
    }

    /** Does the work with the session active on this thread. */
    public static <T> T inSession(SparkSession spark, Supplier<T> work) {
        return spark.withActive(work::get);
    }

    /**
     * Runs a copy of the query, once for each QueryExecution. The Dataset's own plan is left alone: its metrics would
     * add up over runs, and the user's later actions would find its shuffles already done.
     */
    static Finished runOnce(Query query) {
        SparkSession spark = query.session();
        LogicalPlan analyzed = query.execution().analyzed();
        return state().runs
                .computeIfAbsent(query.execution(), key -> Fact.lazy(() -> Fact.of(run(spark, analyzed))))
                .value();
    }

    private static Finished run(SparkSession spark, LogicalPlan analyzed) {
        QueryExecution copy = withoutRunning(spark, analyzed);
        Runnable stopFollowing = ShuffleSpills.follow(spark.sparkContext());
        try {
            long rows = inSession(
                    spark,
                    () -> SQLExecution.withNewExecutionId(
                            copy,
                            Option.apply("afterExecution"),
                            () -> copy.toRdd().count()));
            return new Finished(copy, rows);
        } finally {
            stopFollowing.run();
        }
    }

    /** A query that has run, and the number of rows that it returned. */
    record Finished(QueryExecution execution, long rows) {}

    private static State state() {
        return Jvm.part(State.class, State::new);
    }
}
