package dev.planunit.internal.spark.session;

import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.SessionView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.TemporaryViewRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.CachedData;
import org.apache.spark.sql.execution.columnar.CachedRDDBuilder;
import org.apache.spark.sql.internal.SessionState;
import org.apache.spark.sql.util.ExecutionListenerManager;
import org.apache.spark.sql.util.QueryExecutionListener;
import org.apache.spark.util.LongAccumulator;

/** What a session remembers apart from its tables: settings, temporary objects, caches, listeners. */
public final class SessionMemory {
    private SessionMemory() {}

    public static Saved save(SparkSession spark) {
        SessionState state = spark.sessionState();
        Object catalogManager = catalogManager(spark);
        List<Saved> parts = new ArrayList<>(List.of(
                settings(state.conf().settings()),
                Saved.entries(SessionView.TEMPORARY_VIEWS.of(state.catalog())),
                Saved.entries(SessionView.GLOBAL_VIEWS.of(spark.sharedState().globalTempViewManager())),
                Saved.entries(SessionView.FUNCTIONS.of(state.functionRegistry())),
                Saved.entries(SessionView.FUNCTIONS.of(state.tableFunctionRegistry())),
                Saved.variable(SessionView.CURRENT_DATABASE, state.catalog()),
                Saved.entries(SessionView.CATALOGS.of(catalogManager)),
                Saved.variable(SessionView.CURRENT_CATALOG, catalogManager),
                Saved.variable(SessionView.CURRENT_NAMESPACE, catalogManager),
                Saved.variable(SessionView.EXTRA_STRATEGIES, state.experimentalMethods()),
                Saved.variable(SessionView.EXTRA_OPTIMIZATIONS, state.experimentalMethods()),
                listeners(state.listenerManager()),
                cache(spark)));
        SessionView.VARIABLE_MANAGER
                .find(catalogManager)
                .map(SessionView.VARIABLES::of)
                .map(Saved::entries)
                .ifPresent(parts::add);
        if (SessionView.SESSION_PATH.find(catalogManager).isPresent()) {
            parts.add(Saved.variable(SessionView.SESSION_PATH, catalogManager));
        }
        return Saved.all(parts);
    }

    /** Returns an undo that puts the context's Hadoop settings back. */
    public static Runnable saveHadoopSettings(SparkContext context) {
        Configuration live = context.hadoopConfiguration();
        Configuration saved = new Configuration(live);
        return () -> {
            // Hadoop may have found another file of defaults since, which the copy has then loaded too.
            Stream.of(live, saved)
                    .flatMap(conf -> StreamSupport.stream(conf.spliterator(), false))
                    .map(Map.Entry::getKey)
                    .filter(key -> !Objects.equals(live.getRaw(key), saved.getRaw(key)))
                    .toList()
                    .forEach(key -> Optional.ofNullable(saved.getRaw(key))
                            .ifPresentOrElse(value -> live.set(key, value), () -> live.unset(key)));
        };
    }

    /** Completes a session that Spark cloned from {@code from} onto another shared state. */
    static void copyWhatCloningOmits(SparkSession from, SparkSession to) {
        MemoryCatalog.copyEntries(
                SessionView.GLOBAL_VIEWS,
                from.sharedState().globalTempViewManager(),
                to.sharedState().globalTempViewManager());
        Object target = catalogManager(to);
        SessionView.VARIABLE_MANAGER
                .find(catalogManager(from))
                .ifPresent(source -> MemoryCatalog.copyEntries(
                        SessionView.VARIABLES, source, SessionView.VARIABLE_MANAGER.of(target)));
    }

    /** The plans of the temporary views made from Datasets. Those made in SQL keep only their text. */
    static List<LogicalPlan> temporaryViews(SparkSession spark) {
        return Stream.of(
                        SessionView.TEMPORARY_VIEWS.of(spark.sessionState().catalog()),
                        SessionView.GLOBAL_VIEWS.of(spark.sharedState().globalTempViewManager()))
                .flatMap(views -> Scala.map(views, String.class, Object.class).values().stream())
                .flatMap(view -> Scala.list(((TemporaryViewRelation) view).plan(), LogicalPlan.class).stream())
                .toList();
    }

    static List<CachedData> cachedData(SparkSession spark) {
        return Scala.list(
                SessionView.CACHED_DATA.of(spark.sharedState().cacheManager()).orElseThrow(), CachedData.class);
    }

    /** Makes Spark load these catalog plugins anew, since it reads their settings only once. */
    static void unloadCatalogs(SparkSession spark, BiPredicate<String, Object> which) {
        var catalogs = SessionView.CATALOGS.of(catalogManager(spark));
        Scala.map(catalogs, String.class, Object.class).forEach((name, plugin) -> {
            if (which.test(name, plugin)) {
                catalogs.remove(name);
            }
        });
    }

    /** Untyped, since it is a class in most Spark versions and an interface in the latest. */
    static Object catalogManager(SparkSession spark) {
        return SessionView.CATALOG_MANAGER.of(spark.sessionState());
    }

    static Saved settings(Map<String, String> live) {
        Map<String, String> saved = new HashMap<>(live);
        return Saved.of(() -> live.equals(saved), () -> {
            live.keySet().retainAll(saved.keySet());
            live.putAll(saved);
        });
    }

    private static Saved listeners(ExecutionListenerManager manager) {
        List<QueryExecutionListener> saved = List.of(manager.listListeners());
        return Saved.of(() -> saved.equals(List.of(manager.listListeners())), () -> {
            List.of(manager.listListeners()).forEach(manager::unregister);
            saved.forEach(manager::register);
        });
    }

    private static Saved cache(SparkSession spark) {
        Saved list = Saved.variable(SessionView.CACHED_DATA, spark.sharedState().cacheManager());
        // Filling a cache changes its size estimate, and with it the plans of the tests that follow.
        List<CachedRDDBuilder> filled = filledCaches(spark);
        return Saved.of(() -> list.isCurrent() && allAmong(filledCaches(spark), filled), () -> {
            cachedData(spark).stream()
                    .map(data -> data.cachedRepresentation().cacheBuilder())
                    .filter(cache -> !allAmong(List.of(cache), filled))
                    .forEach(SessionMemory::empty);
            list.restore();
            filled.stream()
                    .filter(cache -> !cache.isCachedColumnBuffersLoaded())
                    .forEach(cache -> {
                        empty(cache);
                        cache.cachedColumnBuffers().count();
                    });
        });
    }

    private static void empty(CachedRDDBuilder cache) {
        cache.clearCache(false);
        // Each filling adds to these, so the next would double the estimate.
        SessionView.CACHED_BYTES.find(cache).ifPresent(LongAccumulator::reset);
        SessionView.CACHED_ROWS.find(cache).ifPresent(LongAccumulator::reset);
    }

    public static List<CachedRDDBuilder> filledCaches(SparkSession spark) {
        return cachedData(spark).stream()
                .map(data -> data.cachedRepresentation().cacheBuilder())
                .filter(CachedRDDBuilder::isCachedColumnBuffersLoaded)
                .toList();
    }

    private static boolean allAmong(List<CachedRDDBuilder> some, List<CachedRDDBuilder> all) {
        return some.stream().allMatch(cache -> all.stream().anyMatch(other -> other == cache));
    }
}
