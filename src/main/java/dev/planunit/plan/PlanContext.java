package dev.planunit.plan;

import java.util.List;
import java.util.Map;

/**
 * What is known of a query beyond its physical operators.
 *
 * @param stage which of the query's plans this is
 * @param settings the planner settings that explain its choices, by key, with sizes in bytes; none for a plan text
 * @param tables the tables that the query names, including any that the optimizer found no need to scan
 * @param lostHints the hints that reached no join; {@link Plan#hints()} adds those that did
 * @param analyzedOperators the size of the analyzed plan, which a long chain of {@code withColumn} blows up
 * @param codegenStages the generated classes
 * @param initial for a final plan, the plan that AQE started from
 * @param executed the final plan with its metrics; asking for it runs the query if it has not run
 */
public record PlanContext(
        Stage stage,
        Map<String, String> settings,
        Fact<List<TableName>> tables,
        Fact<List<Hint>> lostHints,
        Fact<Integer> analyzedOperators,
        Fact<List<CodegenStage>> codegenStages,
        Fact<Plan> initial,
        Fact<Plan> executed) {

    public static final String BROADCAST_THRESHOLD = "spark.sql.autoBroadcastJoinThreshold";
    public static final String SHUFFLE_PARTITIONS = "spark.sql.shuffle.partitions";
    public static final String HUGE_METHOD_LIMIT = "spark.sql.codegen.hugeMethodLimit";

    public PlanContext {
        settings = Map.copyOf(settings);
    }

    /** Which of a query's physical plans this is. */
    public enum Stage {
        /** The plan of a query that does not use AQE. */
        STATIC,
        /** The plan that AQE starts from. It shows no reuse yet. */
        INITIAL,
        /** The plan that AQE ended with, as a text shows it. */
        FINAL,
        /** The plan after a run in this JVM, with metrics. Under AQE it can differ from run to run. */
        EXECUTED
    }

    /** A context in which nothing else is known, for the given reason. */
    public static PlanContext unknown(Stage stage, String reason) {
        return new PlanContext(
                stage,
                Map.of(),
                Fact.unknown(reason),
                Fact.unknown(reason),
                Fact.unknown(reason),
                Fact.unknown(reason),
                Fact.unknown(reason),
                Fact.unknown(reason));
    }

    public PlanContext withInitial(Fact<Plan> plan) {
        return new PlanContext(stage, settings, tables, lostHints, analyzedOperators, codegenStages, plan, executed);
    }

    public PlanContext withExecuted(Fact<Plan> plan) {
        return new PlanContext(stage, settings, tables, lostHints, analyzedOperators, codegenStages, initial, plan);
    }

    /** A numeric setting. */
    public Fact<Long> number(String key) {
        String value = settings.get(key);
        return value == null ? Fact.unknown("the plan does not show " + key) : Fact.of(Long.parseLong(value));
    }
}
