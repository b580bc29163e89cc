package dev.planunit.internal.spark.read;

import dev.planunit.internal.analysis.BroadcastThreshold;
import dev.planunit.internal.analysis.SkewSplits;
import dev.planunit.internal.analysis.cost.charge.CostSettings;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.plan.PhysicalPlan;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.connect.ConnectPlans;
import dev.planunit.internal.spark.read.expression.ExpressionReader;
import dev.planunit.internal.spark.read.operator.OptimizedWrites;
import dev.planunit.internal.spark.read.operator.TreeReader;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.SQLConf$;

/** Reads the plan of a Dataset or a QueryExecution. */
public final class PlanReader {
    private static final List<String> EXPLAINING_SETTINGS = List.of(
            CostSettings.SPLIT_BYTES,
            CostSettings.OPEN_COST_BYTES,
            CostSettings.ADVISORY_BYTES,
            CostSettings.LARGEST_BROADCAST,
            CostSettings.MERGES_PARTITIONS,
            CostSettings.ROWS_PER_FILE,
            SkewSplits.JOINS,
            SkewSplits.FORCED,
            SkewSplits.REBALANCES,
            "spark.sql.adaptive.enabled",
            "spark.sql.ansi.enabled",
            "spark.sql.cbo.enabled",
            "spark.sql.cbo.joinReorder.enabled",
            "spark.sql.codegen.maxFields",
            QueryFacts.HUGE_METHOD_LIMIT,
            "spark.sql.exchange.reuse",
            "spark.sql.optimizer.dynamicPartitionPruning.enabled",
            "spark.sql.optimizer.nestedSchemaPruning.enabled",
            "spark.sql.parquet.filterPushdown",
            "spark.sql.orc.filterPushdown",
            "spark.sql.optimizer.windowGroupLimitThreshold",
            "spark.sql.shuffle.partitions",
            "spark.sql.subexpressionElimination.filterExec.enabled",
            "spark.sql.sources.fileCompressionFactor",
            "spark.sql.sources.bucketing.enabled");

    private PlanReader() {}

    public static Plan read(Dataset<?> dataset) {
        Objects.requireNonNull(dataset, "The Dataset must not be null");
        if (ConnectPlans.isConnect(dataset)) {
            return ConnectPlans.read(dataset);
        }
        Query query = Query.of(dataset.queryExecution());
        Query current = isFromEarlierTest(query) ? query.plan(query.execution().analyzed()) : query;
        return current.active(() -> initial(current, Run.ON_REQUEST));
    }

    /** Spark plans a Dataset once, so one that is kept in a field would show each test the settings of the first. */
    private static boolean isFromEarlierTest(Query query) {
        return !query.isCommand()
                && query.execution()
                        .tracker()
                        .phases()
                        .get(QueryPlanningTracker.OPTIMIZATION())
                        .exists(phase -> CurrentTest.beganAfter(phase.startTimeMs()));
    }

    public static Plan read(QueryExecution execution, Run run) {
        Query query = Query.of(Objects.requireNonNull(execution, "The QueryExecution must not be null"));
        Query fixed = run == Run.NEVER || run == Run.IN_PRODUCTION ? query.withPresentSettings() : query;
        return fixed.active(() -> initial(fixed, run));
    }

    private static Plan initial(Query query, Run run) {
        boolean hasRun = run == Run.ALREADY || query.isFinishedCommand();
        Query planned = hasRun || run == Run.IN_PRODUCTION ? query : query.atToday();
        TreeReader tree = new TreeReader(planned, false);
        Node root = tree.read(OptionalLong.empty());
        PlanContext.Stage stage = tree.isAdaptive() ? PlanContext.Stage.INITIAL : PlanContext.Stage.STATIC;
        Fact<Plan> noEarlierPlan = Fact.unknown("the query has not run; call afterExecution() first");
        return new PhysicalPlan(
                root, context(query, planned, stage, noEarlierPlan, Fact.lazy(() -> executed(query, run))), hasRun);
    }

    private static Fact<Plan> executed(Query query, Run run) {
        if (run == Run.ALREADY || query.isFinishedCommand()) {
            return Fact.of(afterRun(query, OptionalLong.empty()));
        } else if (run != Run.ON_REQUEST) {
            return Fact.unknown("a dry run executes nothing; use Plans.capture to run the job");
        } else if (query.isCommand()) {
            return Fact.unknown("running this statement would change data; use Plans.capture to run it");
        }
        Executions.Finished finished = Executions.runOnce(query);
        return Fact.of(afterRun(Query.of(finished.execution()), OptionalLong.of(finished.rows())));
    }

    private static Plan afterRun(Query query, OptionalLong resultRows) {
        Fact<Plan> initial = Fact.lazy(() -> Fact.of(query.active(() -> initial(query, Run.ALREADY))));
        Fact<Plan> again = Fact.lazy(() -> Fact.of(afterRun(query, resultRows)));
        return query.active(() -> new PhysicalPlan(
                new TreeReader(query, true).read(resultRows),
                context(query, query, PlanContext.Stage.EXECUTED, initial, again)));
    }

    private static QueryFacts context(
            Query query, Query planned, PlanContext.Stage stage, Fact<Plan> initial, Fact<Plan> executed) {
        Map<String, String> settings = new HashMap<>();
        for (String key : EXPLAINING_SETTINGS) {
            // A Spark line that lacks the setting lacks the feature.
            if (SQLConf$.MODULE$.containsConfigKey(key)) {
                settings.put(key, planned.setting(key));
            }
        }
        settings.put(
                QueryFacts.SHUFFLE_PARTITIONS, Integer.toString(query.conf().numShufflePartitions()));
        settings.put(QueryFacts.TODAY, CurrentTest.today().toString());
        settings.put(QueryFacts.TIME_ZONE, query.conf().sessionLocalTimeZone());
        settings.put(QueryFacts.BROADCAST_THRESHOLD, Long.toString(query.conf().autoBroadcastJoinThreshold()));
        settings.put(
                "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes",
                query.conf()
                        .getConf(SQLConf.SKEW_JOIN_SKEWED_PARTITION_THRESHOLD())
                        .toString());
        if (query.conf().adaptiveExecutionEnabled()) {
            Scala.optional(query.conf().getConf(SQLConf.ADAPTIVE_AUTO_BROADCASTJOIN_THRESHOLD()), Long.class)
                    .ifPresent(bytes -> settings.put(BroadcastThreshold.ADAPTIVE, bytes.toString()));
        }
        if (query.isCommand() && OptimizedWrites.areOn(query)) {
            settings.put(CostSettings.OPTIMIZED_WRITES, "true");
        }
        if (query.isCommand()) {
            OptimizedWrites.option(query, "maxRecordsPerFile")
                    .ifPresent(rows -> settings.put(CostSettings.ROWS_PER_FILE, rows));
        }
        settings.put(CostSettings.LARGEST_RESULT, query.conf().getConfString(CostSettings.LARGEST_RESULT, "1g"));
        return new QueryFacts(
                stage,
                settings,
                Fact.lazy(() -> Fact.of(query.tables().names())),
                Fact.lazy(() -> Fact.of(LostHints.of(query))),
                Fact.lazy(() -> Fact.of(query.analyzedOperators().size())),
                query.lazily(() -> Fact.of(new ExpressionReader().readAll(query.expressionsWithoutDate()))),
                query.lazily(() -> GeneratedMethods.of(planned, stage == PlanContext.Stage.EXECUTED)),
                initial,
                executed,
                false);
    }
}
