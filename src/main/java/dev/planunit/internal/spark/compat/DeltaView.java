package dev.planunit.internal.spark.compat;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.types.StructType;

/** Delta's log, snapshots and actions. PlanUnit is not compiled against Delta. */
public interface DeltaView {
    Member<Object> PARSE_ACTION = Member.value("delta.Action$.fromJson(json)", Object.class);
    Member<String> JSON = Member.value("delta.Metadata|delta.Protocol|delta.AddFile.json", String.class);
    Member<Map<String, String>> VALIDATE_PROPERTIES =
            Member.strings("delta.DeltaConfigs$.validateConfigurations(properties)");
    Member<Map<String, String>> WITH_DEFAULT_PROPERTIES =
            Member.strings("delta.DeltaConfigs$.mergeGlobalConfigs(conf, properties, ignoreProtocol)");
    Member<Optional<Object>> FEATURE = Member.option("delta.TableFeature$.featureNameToFeature(name)", Object.class);
    Member<Optional<Object>> VALIDATE_GENERATED =
            Member.nullable("delta.GeneratedColumn$.validateGeneratedColumns(session, schema)");
    Member<Object> CLUSTER_BY = Member.value("delta.ClusterBySpec$.fromProperty(json)", Object.class);
    Member<Optional<Object>> VALIDATE_CLUSTERING_COUNT =
            Member.nullable("delta.ClusteredTableUtilsBase.validateNumClusteringColumns(columns, log)");
    Member<Optional<Object>> VALIDATE_CLUSTERING_STATISTICS = Member.nullable(
            "delta.ClusteredTableUtilsBase.validateClusteringColumnsInStatsSchema(protocol, metadata, clusterBy)");
    Member<Object> MAP_COLUMNS = Member.value(
            "delta.DeltaColumnMapping$.assignColumnIdAndPhysicalName(now, before, changesMode, overwrites)",
            Object.class);
    Member<String> PHYSICAL_NAME = Member.value("delta.DeltaColumnMapping$.getPhysicalName(field)", String.class);
    Member<Object> PROTOCOL_FOR = Member.value("delta.Protocol$.forNewTable(session, metadata)", Object.class);
    Member<Encoder<?>> FILE_ENCODER = generic("delta.DeltaEncoders.addFileEncoder", Encoder.class);

    Member<Object> LOG_AT = Member.value("delta.DeltaLog$.forTable(session, path)", Object.class);
    Member<Object> LOG_CACHE = Member.value("delta.DeltaLog$.getOrCreateCache(conf)", Object.class);
    Member<Object> DATA_PATH = Member.value("delta.DeltaLog.dataPath", Object.class);
    Member<Object> LAST_SNAPSHOT = Member.value("delta.DeltaLog.unsafeVolatileSnapshot", Object.class);
    Member<Optional<Object>> CURRENT_SNAPSHOT = Member.variable("delta.DeltaLog.currentSnapshot");
    Member<Object> TABLE_SNAPSHOT = Member.value("delta.DeltaTableV2.initialSnapshot", Object.class);
    Member<Optional<CatalogTable>> CATALOG_TABLE = Member.option("delta.DeltaTableV2.catalogTable", CatalogTable.class);

    Member<Object> LOG_PATH = Member.value("delta.Snapshot.path", Object.class);
    Member<Object> SEGMENT = Member.value("delta.Snapshot.logSegment", Object.class);
    Member<Optional<Object>> CHECKSUM = Member.option("delta.Snapshot.checksumOpt", Object.class);
    Member<Optional<Object>> DOMAINS = Member.option("delta.VersionChecksum.domainMetadata", Object.class);
    Member<Object> METADATA = Member.value("delta.Snapshot.metadata", Object.class);
    Member<StructType> STATS_SCHEMA = Member.value("delta.Snapshot.statsSchema", StructType.class);
    Member<Dataset<?>> ALL_FILES = generic("delta.Snapshot.allFiles", Dataset.class);
    Member<Dataset<?>> WITH_STATS = generic("delta.Snapshot.withStats", Dataset.class);
    Member<Column> PARTITION_CONDITION =
            Member.value("delta.Snapshot.constructPartitionFilters(filters)", Column.class);
    Member<Column> STATS_EXIST = Member.value("delta.Snapshot.verifyStatsForFilter(statistics)", Column.class);
    Member<Column> STATS_CONDITION = Member.value("delta.DataSkippingPredicate.expr", Column.class);
    Member<Object> STATS_USED = Member.value("delta.DataSkippingPredicate.referencedStats", Object.class);
    Member<List<String>> CLUSTERING =
            Member.list("delta.ClusteringColumnInfo$.extractLogicalNames(snapshot)", String.class);

    Member<StructType> SCHEMA = Member.value("delta.Metadata.schema", StructType.class);
    Member<StructType> PARTITION_SCHEMA = Member.value("delta.Metadata.partitionSchema", StructType.class);
    Member<Object> DERIVED_PARTITIONS = Member.value("delta.Metadata.optimizablePartitionExpressions", Object.class);
    Member<Map<String, String>> PROPERTIES = Member.strings("delta.Metadata.configuration");

    Member<List<Object>> MATCHING_FILES =
            Member.list("delta.TahoeFileIndex.matchingFiles(partitionFilters, dataFilters)", Object.class);
    Member<Object> PREPARED_SCAN = Member.value("delta.PreparedDeltaFileIndex.preparedScan", Object.class);
    Member<List<Object>> SKIPPING_FILTERS = Member.list("delta.DeltaScan.dataFilters", Object.class);
    Member<String> FILE_PATH = Member.value("delta.AddFile.path", String.class);

    /** The Scala {@code object} of this name in Delta's package. */
    static Object object(String name) {
        return Reflect.scalaObject("org.apache.spark.sql.delta." + name);
    }

    /** The class of this name in Delta's package. */
    static Class<?> type(String name) {
        return Reflect.type("org.apache.spark.sql.delta." + name);
    }

    /** The logs in Delta's cache. Removing one takes it out of the cache. */
    static Collection<?> logsIn(Object cache) {
        return ((Map<?, ?>) Reflect.call(cache, "asMap")).values();
    }

    @SuppressWarnings("unchecked") // Only the wildcard is added.
    private static <T> Member<T> generic(String signature, Class<? super T> type) {
        return (Member<T>) Member.value(signature, type);
    }
}
