package dev.planunit.internal.spark.session;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.SessionView;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.internal.spark.hooks.Subclass;
import dev.planunit.internal.text.Secrets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListenerInterface;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import org.apache.spark.sql.execution.ui.SQLExecutionUIData;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.SessionState;
import org.apache.spark.sql.internal.SharedState;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.Tuple2;
import scala.collection.mutable.ListBuffer;

/**
 * Builds a session that shares nothing but the SparkContext. Spark's builder cannot: it returns the session that is
 * there, and takes the extensions from the context.
 */
final class SessionFactory {
    private static final String EXTENSIONS = "spark.sql.extensions";

    private SessionFactory() {}

    /** @param parent the state whose settings, temporary views and functions the session starts with, if any */
    static SparkSession create(
            SparkContext context,
            Workspace workspace,
            SparkSettings settings,
            @Nullable SessionState parent,
            Subclass.Overrides owner) {
        Map<String, String> options = new HashMap<>();
        options.put("spark.sql.session.timeZone", "UTC");
        options.put("spark.sql.catalogImplementation", "in-memory");
        options.put("spark.sql.warehouse.dir", workspace.warehouseLocation());
        if (context.defaultParallelism() != SharedContext.PARALLELISM) {
            options.put("spark.sql.leafNodeDefaultParallelism", String.valueOf(SharedContext.PARALLELISM));
        }
        options.putAll(settings.values(workspace.warehouseLocation()));

        Map<String, String> sharedOptions = new HashMap<>(options);
        Map<String, String> metastore = Map.of();
        if (settings.usesHive()) {
            requireHive();
            metastore = HiveMetastore.settings(workspace.folder());
        }
        sharedOptions.putAll(metastore);
        SharedState shared = sharedState(context, sharedOptions);
        // Hive's client prefers the context's settings to those options, and another test may have started the context.
        metastore.forEach(shared.conf()::set);
        List<String> foreign = foreignSettings(context, options);
        foreign.forEach(shared.conf()::remove);
        SparkSessionExtensions extensions =
                extensions(options.getOrDefault(EXTENSIONS, System.getProperty(EXTENSIONS, "")));
        Class<?> type = Reflect.type("org.apache.spark.sql.classic.SparkSession", "org.apache.spark.sql.SparkSession");
        Object own = Option.apply(shared);
        Object inherited = Option.apply(parent);
        Object initial = Scala.map(parent == null ? options : Map.<String, String>of());
        Subclass closable = Subclass.of(type, Set.of("stop", "close", "withActive"));
        SparkSession spark = (SparkSession)
                (SparkVersion.isAtLeast("4.0")
                        ? closable.create(owner, context, own, inherited, extensions, initial, Scala.map(Map.of()))
                        : closable.create(owner, context, own, inherited, extensions, initial));
        SharedContext.remember(spark);
        SessionState state = spark.sessionState();
        if (parent == null) {
            foreign.forEach(state.conf()::unsetConf);
        } else {
            options.keySet().stream()
                    .filter(SQLConf::isStaticConfigKey)
                    .forEach(
                            key -> state.conf().setConfString(key, shared.conf().get(key)));
            // Spark adds an extension's functions only to a registry that it starts from scratch.
            extensions.registerFunctions(state.functionRegistry());
            extensions.registerTableFunctions(state.tableFunctionRegistry());
        }
        // The catalog is built on first use, from the settings of the active session and the parent's state by then.
        ActiveSession active = new ActiveSession(spark, false);
        try (active) {
            state.catalog();
            shared.externalCatalog();
        }
        return spark;
    }

    /** If another test started the context, its SQL settings must not reach these plans. */
    private static List<String> foreignSettings(SparkContext context, Map<String, String> options) {
        return Arrays.stream(context.conf().getAll())
                .map(Tuple2::_1)
                .filter(key ->
                        key.startsWith("spark.sql.") && !options.containsKey(key) && System.getProperty(key) == null)
                .toList();
    }

    private static SharedState sharedState(SparkContext context, Map<String, String> options) {
        SharedState shared;
        // The constructor writes to the context's configuration and to its status store, neither under a lock.
        synchronized (SessionFactory.class) {
            String warehouse = context.conf().get("spark.sql.warehouse.dir", null);
            shared = new SharedState(context, Scala.map(options));
            if (warehouse != null) {
                context.conf().set("spark.sql.warehouse.dir", warehouse);
            }
            detachStatusListener(context, shared);
        }
        return shared;
    }

    /** It feeds only the UI, and would hold on to every session and hear the events of all later ones. */
    private static void detachStatusListener(SparkContext context, SharedState shared) {
        Scala.optional(shared.statusStore().listener(), SparkListenerInterface.class)
                .ifPresent(context::removeSparkListener);
        if (context instanceof SharedContext) {
            Object store = context.statusStore().store();
            SessionView.STATUS_TRIGGERS.of(store).remove(SQLExecutionUIData.class);
            ListBuffer<?> flushTriggers = (ListBuffer<?>) SessionView.FLUSH_TRIGGERS.of(store);
            flushTriggers.remove(flushTriggers.length() - 1);
        }
    }

    @SuppressWarnings("unchecked") // Spark's contract for an extension class.
    private static SparkSessionExtensions extensions(String classNames) {
        SparkSessionExtensions extensions = new SparkSessionExtensions();
        ClassLoader loader = Utils.getContextOrSparkClassLoader();
        for (Function1<SparkSessionExtensions, ?> provider :
                ServiceLoader.load(SparkSessionExtensionsProvider.class, loader)) {
            provider.apply(extensions);
        }
        for (String name : classNames.split(",")) {
            if (!name.isBlank()) {
                try {
                    Object extension =
                            loader.loadClass(name.strip()).getConstructor().newInstance();
                    ((Function1<SparkSessionExtensions, ?>) extension).apply(extensions);
                } catch (ReflectiveOperationException | ClassCastException | LinkageError e) {
                    // Spark would only log this, and plan without the extension's rules.
                    throw new IllegalArgumentException(
                            Secrets.redactError(
                                    "Cannot use " + name.strip() + ", which " + EXTENSIONS + " names (" + e
                                            + "). Add its jar to the test dependencies, or override the setting.",
                                    EXTENSIONS + " " + name),
                            Secrets.unlessSecret(e, EXTENSIONS + " " + name));
                }
            }
        }
        return extensions;
    }

    private static void requireHive() {
        if (SessionFactory.class.getResource("/org/apache/spark/sql/hive/HiveExternalCatalog.class") == null) {
            throw new IllegalStateException("spark.sql.catalogImplementation is hive, but spark-hive is not on the"
                    + " class path. Add it to the test dependencies, or override the setting with in-memory.");
        }
    }
}
