package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.spark.compat.Fields;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.internal.spark.read.Executions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import scala.Function1;

/**
 * Spark 4 calls procedures and evolves schemas during analysis, before there is an execution to stop. This rule refuses
 * them. It counts as a hint rule, since those run before any name is resolved.
 */
final class AnalysisGuard extends Rule<LogicalPlan> {
    private static final String RULES = "hintResolutionRules";
    private static final Set<Object> EXTENDED = Collections.newSetFromMap(new WeakHashMap<>());

    private AnalysisGuard() {}

    /** Gives what removes it from the session. Sessions made from that one keep it; outside dry runs it does nothing. */
    static synchronized Runnable install(SparkSession spark) {
        if (!SparkVersion.isAtLeast("4.0")) {
            return () -> {};
        }
        Object analyzer = spark.sessionState().analyzer();
        Object extensions = Reflect.call(spark, "extensions");
        if (EXTENDED.add(extensions)) {
            Function1<Object, Object> builder = session -> new AnalysisGuard();
            Reflect.run(extensions, "injectHintResolutionRule", builder);
        }
        List<Object> rules = new ArrayList<>(Scala.list(analyzer, RULES, Object.class));
        rules.add(0, new AnalysisGuard());
        return Fields.replace(analyzer, RULES, Scala.seq(rules));
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        DryRun.current().ifPresent(run -> {
            try {
                Executions.refuseIfAnalysisRunsIt(plan);
            } catch (IllegalArgumentException e) {
                throw run.refuse("uses CALL, EXECUTE IMMEDIATE or schema evolution");
            }
        });
        return plan;
    }
}
