package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.spark.hooks.ErrorTap;
import dev.planunit.internal.spark.hooks.Patches;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;

/** What a job learns without running a query: whether tables and paths are there, and that a query cannot be planned. */
record Inquiries(JobLookups lookups, PathLookups paths, TableLookups tables, PlanningErrors errors) {
    static Inquiries of(SparkSession spark, JobLookups lookups, Outputs outputs, Answers answers) {
        PathLookups paths = new PathLookups(lookups, outputs, answers);
        TableLookups tables = new TableLookups(spark, lookups, outputs);
        return new Inquiries(lookups, paths, tables, new PlanningErrors(lookups.missedReads(), paths, tables));
    }

    /** Leads the errors that Spark makes to the dry run that their thread works for. The result stops that. */
    static Runnable followErrors() {
        return ErrorTap.install(condition -> current().ifPresent(errors -> errors.noteMade(condition)));
    }

    /** Does the same with the analyses of one session. */
    static Runnable followAnalyses(SparkSession spark) {
        return Patches.analyzer(
                spark,
                (plan, analysis) ->
                        current().map(errors -> errors.analyze(plan, analysis)).orElseGet(analysis));
    }

    private static Optional<PlanningErrors> current() {
        return DryRun.current().map(run -> run.inquiries().errors());
    }
}
