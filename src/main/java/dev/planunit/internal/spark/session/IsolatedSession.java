package dev.planunit.internal.spark.session;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.spark.compat.DeltaView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.SessionView;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.hooks.Subclass;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.InMemoryCatalog;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.FileStatusCache;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.SessionState;
import org.jspecify.annotations.Nullable;
import scala.Function0;

/** A session with a catalog, a cache and a warehouse of its own, all of which can be saved, restored and forked. */
public final class IsolatedSession implements AutoCloseable, Subclass.Overrides {
    /** Beyond this, copying the catalog takes longer than planning a query. */
    private static final int MOST_PARTITIONS_TO_COPY = 20_000;

    private static final Set<String> SESSIONLESS_LEAVES = Set.of("LocalRelation", "Range", "OneRowRelation");

    /** The one metastore knows one warehouse. */
    private static final class Hive {
        final Workspace workspace;

        @Nullable
        Saved empty;

        Hive(Path outputDir) {
            workspace = new Workspace(outputDir);
        }
    }

    private final SparkContext context;
    private final SparkSession spark;
    private final Workspace workspace;
    private final @Nullable Hive hive;
    private final Path outputDir;
    /** Catalog plugins that a saved state may still hold, and must not bring back. */
    private final Set<Object> staleCatalogs = Collections.newSetFromMap(new WeakHashMap<>());

    private Runnable onStop = () -> {};
    private volatile boolean closed;

    private IsolatedSession(
            SparkSettings settings, Path outputDir, @Nullable Hive hive, @Nullable SessionState parent) {
        this.outputDir = outputDir;
        this.hive = hive;
        // First, since it configures logging before anything else of Spark is loaded.
        context = SharedContext.get();
        workspace = hive == null ? new Workspace(outputDir) : hive.workspace;
        Runnable leave = SharedContext.enter(context);
        try {
            spark = SessionFactory.create(context, workspace, settings, parent, this);
        } finally {
            leave.run();
        }
    }

    /** A session on which {@code stop()} does nothing, since a job may end with it. */
    static IsolatedSession create(SparkSettings settings, Path outputDir) {
        if (!settings.usesHive()) {
            return new IsolatedSession(settings, outputDir, null, null);
        }
        SharedContext.get();
        Hive hive = Jvm.part(Hive.class, () -> new Hive(outputDir));
        // Two of the metastore's clients cannot start at once.
        synchronized (hive) {
            IsolatedSession session = new IsolatedSession(settings, outputDir, hive, null);
            if (hive.empty == null) {
                hive.empty = session.saveTables();
            }
            return session;
        }
    }

    /** A session that {@code stop()} closes, unless a job that is being captured calls it. */
    public static SparkSession standalone(SparkSettings settings, Path outputDir, Predicate<SparkSession> runsAJob) {
        IsolatedSession session = create(settings, outputDir);
        session.onStop = () -> {
            if (!runsAJob.test(session.spark)) {
                session.close();
            }
        };
        // On the context of another test, that test's getOrCreate() would find it.
        if (session.spark.sparkContext() instanceof SharedContext) {
            SparkSession.setActiveSession(session.spark);
        }
        return session.spark;
    }

    /** Stands in for the session's own methods. Spark would pass {@code stop()} on to the context, which all sessions share. */
    @Override
    public @Nullable Object call(Object session, String method, Object[] arguments) {
        if (method.equals("withActive")) {
            return runStep(session, arguments[0]);
        }
        onStop.run();
        return null;
    }

    /** Runs a step of a query: analysis, planning or execution. */
    private @Nullable Object runStep(Object session, Object step) {
        if (closed) {
            throw new IllegalStateException(
                    "This session has been closed, and its declared tables with it. If a job calls"
                            + " stop(), run it with Plans.capture or Plans.dryRun, which keep the session open.");
        }
        Runnable leave = SharedContext.enter(context);
        try {
            return Subclass.callInherited(session, "withActive", Function0.class, step);
        } finally {
            leave.run();
        }
    }

    /** Removes what other sessions with Hive have created. */
    void emptyTheMetastore() {
        if (hive != null) {
            Objects.requireNonNull(hive.empty).restore();
        }
    }

    public SparkSession spark() {
        return spark;
    }

    Path outputDir() {
        return outputDir;
    }

    /** Sets the given keys, and what follows from them, to their values in {@code all}. */
    void apply(Set<String> keys, SparkSettings all) {
        forgetResolvedTables();
        if (keys.isEmpty()) {
            return;
        }
        SQLConf conf = spark.sessionState().conf();
        all.values(workspace.warehouseLocation()).forEach((key, value) -> {
            if (keys.contains(key) || keys.contains("spark.hadoop." + key) || !conf.contains(key)) {
                conf.setConfString(key, value);
                SessionMemory.unloadCatalogs(
                        spark, (name, plugin) -> (key + ".").startsWith(SparkSettings.CATALOG_PREFIX + name + "."));
            }
        });
    }

    /** A resolved table was built under the settings of its moment, and a write to it changes its file listing. */
    private void forgetResolvedTables() {
        spark.sessionState().catalog().invalidateAllCachedTables();
        // Each listing would stay in this JVM-wide cache until it has grown to 250 MB.
        FileStatusCache.resetForTesting();
    }

    Saved save() {
        Saved memory = Saved.all(
                List.of(SessionMemory.save(spark), SessionMemory.settings(CatalogSettings.of(spark.sharedState()))));
        Saved tables = saveTables();
        return new Saved() {
            @Override
            public boolean isCurrent() {
                return memory.isCurrent() && tables.isCurrent();
            }

            @Override
            public void restore() {
                boolean tablesChanged = !tables.isCurrent();
                if (tablesChanged) {
                    tables.restore();
                    forgetTableVersions();
                }
                memory.restore();
                if (tablesChanged) {
                    SessionMemory.temporaryViews(spark).forEach(LogicalPlan::refresh);
                }
                SessionMemory.unloadCatalogs(spark, (name, plugin) -> staleCatalogs.contains(plugin));
                forgetResolvedTables();
            }
        };
    }

    /** The catalog and the files, which is all that sessions with Hive have in common. */
    Saved saveTables() {
        Object catalog = catalog();
        return Saved.all(List.of(
                catalog instanceof InMemoryCatalog memory ? MemoryCatalog.save(memory) : HiveMetastore.save(catalog),
                workspace.save()));
    }

    /** Delta and Iceberg remember the latest version of a table, and do not expect its files to go back in time. */
    private void forgetTableVersions() {
        SessionMemory.unloadCatalogs(spark, (name, plugin) -> {
            String warehouse = spark.conf().get(SparkSettings.CATALOG_PREFIX + name + ".warehouse", "");
            return warehouse.startsWith(workspace.warehouseLocation()) && staleCatalogs.add(plugin);
        });
        if (spark.conf().get("spark.sql.extensions", "").contains("io.delta.")) {
            // The log of a declared table never changes.
            Object cache = DeltaView.LOG_CACHE.of(
                    DeltaView.object("DeltaLog"), spark.sessionState().conf());
            DeltaView.logsIn(cache)
                    .removeIf(log -> !DeltaView.DATA_PATH.of(log).toString().startsWith("planunit:"));
        }
    }

    /** Whether a {@link #fork} would plan as this session does, and could change nothing in it. */
    boolean canFork() {
        return catalog() instanceof InMemoryCatalog catalog
                && SessionMemory.cachedData(spark).isEmpty()
                && Scala.map(spark.conf().getAll(), String.class, String.class).keySet().stream()
                        .noneMatch(key -> key.startsWith(SparkSettings.CATALOG_PREFIX))
                && MemoryCatalog.partitionCount(catalog) <= MOST_PARTITIONS_TO_COPY
                && MemoryCatalog.tables(catalog).stream()
                        .flatMap(table -> Scala.list(table.storage().locationUri(), URI.class).stream())
                        .noneMatch(location -> "file".equals(location.getScheme()))
                && SessionMemory.temporaryViews(spark).stream().allMatch(IsolatedSession::isSessionless);
    }

    /** A view over a table holds the session that resolved it, and would be planned under that one's settings. */
    private static boolean isSessionless(LogicalPlan view) {
        return TreeView.LEAVES.of(view).stream()
                .allMatch(leaf -> SESSIONLESS_LEAVES.contains(Reflect.simpleName(leaf.getClass())));
    }

    /** A new session that starts with this one's tables, views, functions and runtime settings. */
    IsolatedSession fork(SparkSettings settings) {
        IsolatedSession session = new IsolatedSession(settings, outputDir, null, spark.sessionState());
        SparkSession fork = session.spark;
        String from = spark.conf().get("spark.sql.warehouse.dir");
        String to = fork.conf().get("spark.sql.warehouse.dir");
        MemoryCatalog.copy((InMemoryCatalog) catalog(), (InMemoryCatalog) session.catalog(), location -> {
            String path = new org.apache.hadoop.fs.Path(location).toString();
            return path.startsWith(from)
                    ? new org.apache.hadoop.fs.Path(to + path.substring(from.length())).toUri()
                    : location;
        });
        SessionMemory.copyWhatCloningOmits(spark, fork);
        CatalogSettings.copy(spark, fork);
        StandInParser.copy(spark, fork);
        return session;
    }

    /** The running streaming queries, by id. */
    Map<?, ?> streams() {
        return Map.copyOf(spark.sharedState().activeStreamingQueries());
    }

    void stopStreamsOtherThan(Map<?, ?> kept) {
        streams().forEach((id, query) -> {
            if (!kept.containsKey(id)) {
                SessionView.STOP_STREAM.of(query);
            }
        });
    }

    private Object catalog() {
        return spark.sharedState().externalCatalog().unwrapped();
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        try {
            if (!spark.sparkContext().isStopped()) {
                stopStreamsOtherThan(Map.of());
                spark.sharedState().cacheManager().clearCache();
                spark.sessionState().listenerManager().clear();
            }
            FileStatusCache.resetForTesting();
            if (hive == null) {
                workspace.delete();
            }
        } finally {
            CatalogSettings.end(spark.sharedState());
            closed = true;
            if (SparkSession.getActiveSession().contains(spark)) {
                SparkSession.clearActiveSession();
            }
        }
    }
}
