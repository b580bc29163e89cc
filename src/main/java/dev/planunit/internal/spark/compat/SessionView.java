package dev.planunit.internal.spark.compat;

import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.LongAccumulator;
import scala.collection.mutable.Map;

/** What a session remembers, which a test's isolation saves and restores. Most of it is private to Spark. */
public interface SessionView {
    Member<SparkSession> CLONE = Member.value("SparkSession.cloneSession", SparkSession.class);
    Member<Object> CATALOG_MANAGER = Member.value("SessionState.catalogManager", Object.class);
    Member<Map<Object, Object>> CATALOGS = Member.mutableMap("DefaultCatalogManager|CatalogManager.catalogs");
    Member<Optional<Object>> CURRENT_CATALOG =
            Member.variable("DefaultCatalogManager|CatalogManager._currentCatalogName");
    Member<Optional<Object>> CURRENT_NAMESPACE =
            Member.variable("DefaultCatalogManager|CatalogManager._currentNamespace");
    Member<Optional<Object>> SESSION_PATH =
            Member.variable("DefaultCatalogManager|CatalogManager._sessionPath").since("4.2");
    Member<Object> VARIABLE_MANAGER =
            Member.value("CatalogManager.tempVariableManager", Object.class).since("4.0");
    Member<Map<Object, Object>> VARIABLES =
            Member.mutableMap("TempVariableManager.variables").since("4.0");
    Member<Optional<Object>> CURRENT_DATABASE = Member.variable("SessionCatalog.currentDb");
    Member<Map<Object, Object>> TEMPORARY_VIEWS = Member.mutableMap("SessionCatalog.tempViews");
    Member<Map<Object, Object>> GLOBAL_VIEWS = Member.mutableMap("GlobalTempViewManager.viewDefinitions");
    Member<Map<Object, Object>> FUNCTIONS = Member.mutableMap("SimpleFunctionRegistryBase.functionBuilders");
    Member<Optional<Object>> EXTRA_STRATEGIES = Member.variable("ExperimentalMethods.extraStrategies");
    Member<Optional<Object>> EXTRA_OPTIMIZATIONS = Member.variable("ExperimentalMethods.extraOptimizations");
    Member<Optional<Object>> CACHED_DATA = Member.variable("CacheManager.cachedData");
    Member<LongAccumulator> CACHED_BYTES = Member.value("CachedRDDBuilder.sizeInBytesStats", LongAccumulator.class)
            .until("4.1");
    Member<LongAccumulator> CACHED_ROWS = Member.value("CachedRDDBuilder.rowCountStats", LongAccumulator.class)
            .until("4.1");

    Member<Object> CONTEXT_LOCK = Member.value("SparkContext$.SPARK_CONTEXT_CONSTRUCTOR_LOCK", Object.class);
    Member<Map<Object, Object>> STATUS_TRIGGERS = Member.mutableMap("ElementTrackingStore.triggers");
    Member<Object> FLUSH_TRIGGERS = Member.value("ElementTrackingStore.flushTriggers", Object.class);
    Member<Object> STREAM = Member.value("StreamingQueryWrapper.streamingQuery", Object.class);
    Member<Optional<Object>> LAST_BATCH = Member.nullable("StreamExecution.lastExecution");
    Member<Optional<Object>> STOP_STREAM = Member.nullable("StreamingQuery.stop");

    Member<Optional<Object>> REGISTER_FUNCTION =
            Member.nullable("FunctionRegistryBase.createOrReplaceTempFunction(name, builder, source)");
}
