package dev.planunit.internal.model;

import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext;
import dev.planunit.plan.TableName;
import java.util.List;
import java.util.Map;

/**
 * What is known of a query beyond its physical operators.
 *
 * @param stage which of the query's plans this is
 * @param settings the planner settings that explain its choices, by key, with sizes in bytes; none for a plan text
 * @param tables the tables that the query names, including any that the optimizer found no need to scan
 * @param lostHints the hints that reached no join
 * @param analyzedOperators the size of the analyzed plan, which a long chain of {@code withColumn} blows up
 * @param withoutDate if the query reads the clock, its expressions as written, with one day for all; otherwise none
 * @param codegenStages the generated classes
 * @param initial for a final plan, the plan that AQE started from
 * @param executed the final plan with its metrics; asking for it runs the query if it has not run
 * @param isCollected whether a job has the driver collect its rows
 */
public record QueryFacts(
        PlanContext.Stage stage,
        Map<String, String> settings,
        Fact<List<TableName>> tables,
        Fact<List<Hint>> lostHints,
        Fact<Integer> analyzedOperators,
        Fact<List<Expression>> withoutDate,
        Fact<List<CodegenStage>> codegenStages,
        Fact<Plan> initial,
        Fact<Plan> executed,
        boolean isCollected)
        implements PlanContext {

    public static final String BROADCAST_THRESHOLD = "spark.sql.autoBroadcastJoinThreshold";
    public static final String SHUFFLE_PARTITIONS = "spark.sql.shuffle.partitions";
    public static final String TODAY = "planunit.today";
    public static final String TIME_ZONE = "spark.sql.session.timeZone";
    public static final String HUGE_METHOD_LIMIT = "spark.sql.codegen.hugeMethodLimit";

    public QueryFacts {
        settings = Map.copyOf(settings);
    }

    public static QueryFacts of(Plan plan) {
        return (QueryFacts) plan.context();
    }

    /** A context in which nothing else is known, for the given reason. */
    public static QueryFacts unknown(Stage stage, String reason) {
        return new QueryFacts(
                stage,
                Map.of(),
                Fact.unknown(reason),
                Fact.unknown(reason),
                Fact.unknown(reason),
                Fact.unknown(reason),
                Fact.unknown(reason),
                Fact.unknown(reason),
                Fact.unknown(reason),
                false);
    }

    public QueryFacts withInitial(Fact<Plan> plan) {
        return new QueryFacts(
                stage,
                settings,
                tables,
                lostHints,
                analyzedOperators,
                withoutDate,
                codegenStages,
                plan,
                executed,
                isCollected);
    }

    public QueryFacts withExecuted(Fact<Plan> plan) {
        return new QueryFacts(
                stage,
                settings,
                tables,
                lostHints,
                analyzedOperators,
                withoutDate,
                codegenStages,
                initial,
                plan,
                isCollected);
    }

    public QueryFacts collected() {
        return new QueryFacts(
                stage,
                settings,
                tables,
                lostHints,
                analyzedOperators,
                withoutDate,
                codegenStages,
                initial,
                executed,
                true);
    }

    /** A numeric setting. */
    public Fact<Long> number(String key) {
        String value = settings.get(key);
        return value == null ? Fact.unknown("the plan does not show " + key) : Fact.of(Long.parseLong(value));
    }
}
