package dev.planunit.internal.spark.hooks;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.SparkVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.SparkEnv;
import org.apache.spark.metrics.MetricsConfig;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.internal.SessionState;
import org.apache.spark.sql.internal.SharedState;
import org.jspecify.annotations.Nullable;
import scala.Function0;
import scala.Function1;
import scala.Function2;
import scala.Option;
import scala.runtime.BoxedUnit;

/** The hooks that are a single field. Those that give a {@code Runnable} are removed by running it. */
public final class Patches {
    private Patches() {}

    public static Runnable physicalPlan(QueryExecution query, Object plan) {
        Function0<Object> value = () -> plan;
        return SparkVersion.isAtLeast("4.0")
                ? Fields.replace(
                        query, "lazyExecutedPlan", Reflect.create(Reflect.type("org.apache.spark.util.LazyTry"), value))
                : Fields.replace(query, "executedPlan", plan);
    }

    /** Replaces that of a {@code SharedState} or a {@code SessionCatalog}. */
    public static Runnable externalCatalog(Object owner, ExternalCatalog catalog) {
        return Fields.replaceVal(owner, "externalCatalog", catalog);
    }

    /** Adds an analyzer rule to a session of Spark 4, and to the sessions that are made from it meanwhile. */
    public static Runnable firstHintRule(SparkSession spark, Object rule) {
        Object analyzer = spark.sessionState().analyzer();
        Object extensions = Reflect.call(spark, "extensions");
        List<Object> rules = new ArrayList<>(List.of(rule));
        rules.addAll(Scala.list(Reflect.call(analyzer, "hintResolutionRules"), Object.class));
        Function1<Object, Object> builder = session -> rule;
        return Undo.of(undo -> {
            undo.add(Fields.replaceVal(analyzer, "hintResolutionRules", Scala.seq(rules)));
            Reflect.run(extensions, "injectHintResolutionRule", builder);
            undo.add(() -> Reflect.run(Fields.get(extensions, "hintResolutionRuleBuilders"), "$minus$eq", builder));
        });
    }

    /**
     * Follows the sessions that are made from this one meanwhile.
     *
     * @param beforeUse hears of each while its analyzer is being built, which is before it can load a catalog
     * @param afterAnalysis hears of each after each of its analyses that succeeds
     */
    public static Runnable laterSessions(
            SparkSession spark, Consumer<SparkSession> beforeUse, Consumer<SparkSession> afterAnalysis) {
        Object extensions = Reflect.call(spark, "extensions");
        Set<SparkSession> seen = ConcurrentHashMap.newKeySet();
        Function1<SparkSession, Function1<Object, Object>> builder = session -> {
            // The listener asks for the analyzer, which Spark then builds a second time, with the same catalogs.
            if (seen.add(session)) {
                beforeUse.accept(session);
            }
            return plan -> {
                afterAnalysis.accept(session);
                return BoxedUnit.UNIT;
            };
        };
        Reflect.run(extensions, "injectCheckRule", builder);
        return () -> Reflect.run(Fields.get(extensions, "checkRuleBuilders"), "$minus$eq", builder);
    }

    /** Wraps the parser of a session, and of the sessions that are made from it meanwhile. */
    public static Runnable parser(SparkSession spark, Function2<SparkSession, ParserInterface, ParserInterface> wrap) {
        Object extensions = Reflect.call(spark, "extensions");
        ParserInterface parser = wrap.apply(spark, spark.sessionState().sqlParser());
        return Undo.of(undo -> {
            undo.add(Fields.replaceVal(spark.sessionState(), "sqlParser", parser));
            undo.add(Fields.replace(spark.sessionState().catalog(), "parser", parser));
            Reflect.run(extensions, "injectParser", wrap);
            undo.add(() -> Reflect.run(Fields.get(extensions, "parserBuilders"), "$minus$eq", wrap));
        });
    }

    /** Hands the session's calls that start and await streaming queries to the handler, by the method's name. */
    public static Runnable streams(SparkSession spark, Subclass.Overrides handler) {
        Object manager = Reflect.call(spark.sessionState(), "streamingQueryManager");
        Subclass subclass = Subclass.of(manager.getClass(), Set.of("startQuery", "awaitAnyTermination"));
        return Fields.replaceVal(spark.sessionState(), "streamingQueryManager", subclass.copyOf(manager, handler));
    }

    /**
     * Hands each analysis in the session to the handler, with the plan and what analyzes it. A session has one handler,
     * that of its first user.
     */
    public static Runnable analyzer(SparkSession spark, BiFunction<LogicalPlan, Supplier<Object>, Object> handler) {
        SessionState state = spark.sessionState();
        return Jvm.share(List.of(Analyzer.class, state), undo -> {
            Analyzer analyzer = state.analyzer();
            Subclass.Overrides overrides = (self, method, arguments) -> method.equals("executeAndCheck")
                    ? handler.apply((LogicalPlan) arguments[0], () -> Reflect.call(analyzer, method, arguments))
                    : Reflect.run(analyzer, method, arguments);
            undo.add(Fields.replaceVal(state, "analyzer", Subclass.around(analyzer, overrides)));
        });
    }

    /** Replaces the catalog behind a plugin of Iceberg's. That for the session catalog has another plugin in between. */
    public static Runnable icebergCatalog(Object plugin, Object catalog) {
        Object held = Fields.get(plugin, "icebergCatalog");
        return Fields.replace(held instanceof CatalogPlugin ? held : plugin, "icebergCatalog", catalog);
    }

    /** The entries themselves, not a copy. */
    public static Map<String, String> settings(SharedState catalog) {
        return Fields.get(catalog.conf(), "settings");
    }

    /** Building the shared state opens file systems, whose guards would ask for it again. */
    public static @Nullable SharedState sharedStateIfBuilt(@Nullable SparkSession spark) {
        if (spark == null || spark.getClass().getName().contains(".connect.")) {
            return null;
        }
        return (SharedState)
                (Reflect.field(spark, "existingSharedState") instanceof Option<?> existing && existing.isDefined()
                        ? existing.get()
                        : Reflect.field(spark, "sharedState"));
    }

    /** Spark finds a broadcast by its id in whichever environment is current, which may be another context's. */
    public static void useOwnBroadcastIds(SparkEnv env) {
        Fields.<AtomicLong>get(env.broadcastManager(), "nextBroadcastId").set(1L << 30);
    }

    public static void removeMetricsServlet(SparkEnv env) {
        Fields.<MetricsConfig>get(env.metricsSystem(), "metricsConfig")
                .getInstance("driver")
                .remove("sink.servlet.class");
    }

    /** JUnit has no API that lists its configuration. Empty on a version with other internals. */
    public static Set<?> junitConfigurationKeys(Object extensionContext) {
        try {
            Object delegate = Fields.get(Fields.get(extensionContext, "configuration"), "delegate");
            return (Set<?>) Reflect.call(Fields.get(delegate, "configurationParameters"), "keySet");
        } catch (RuntimeException e) {
            return Set.of();
        }
    }
}
