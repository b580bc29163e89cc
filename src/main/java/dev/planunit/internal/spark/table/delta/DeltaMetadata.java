package dev.planunit.internal.spark.table.delta;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.layout.DerivedPeriod;
import dev.planunit.internal.spark.compat.DeltaView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.table.TableColumns;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Product;

/** The actions of a Delta log that describe the table, as Delta's own {@code CREATE TABLE} would work them out. */
final class DeltaMetadata {
    static final String GENERATION = "delta.generationExpression";

    private static final String FEATURE = "delta.feature.";
    private static final int USUAL_INDEXED_COLUMNS = 32;

    /** How commits are made and what follows them. That changes no plan, and may need other services or Databricks. */
    private static final Pattern COMMITTING = Pattern.compile(
            "(?i)delta\\.(feature\\.|enable)?(inCommitTimestamp|coordinatedCommits|catalog|universalFormat|iceberg"
                    + "|isolationLevel|autoOptimize\\.autoCompact).*");

    private static final Pattern PROTOCOL = Pattern.compile("(?i)delta\\.(feature\\..*|min(Read|Writ)erVersion)");

    /** Delta's errors for a property that it does not know, and for one that it prints but works out for itself. */
    private static final List<String> PASSED_OVER =
            List.of("DELTA_UNKNOWN_CONFIGURATION", "DELTA_CANNOT_MODIFY_TABLE_PROPERTY");

    final JsonElement protocol;
    final JsonElement metadata;
    final JsonElement domains;
    final List<DerivedPeriod> periods;

    private final Map<String, String> properties;
    private final List<StructField> data;

    DeltaMetadata(SparkSession spark, TableDefinition table, TableColumns columns) {
        StructType schema = schema(table);
        List<String> partitioning = Scala.list(columns.partitionNames(), String.class);
        data = Arrays.stream(schema.fields())
                .filter(field -> !partitioning.contains(field.name()))
                .toList();
        List<List<String>> clustering =
                table.clusterColumns.stream().map(this::clusterColumn).toList();
        try {
            properties = properties(spark, table);
            DeltaView.VALIDATE_GENERATED.of(DeltaView.object("GeneratedColumn"), spark, schema);
            Object action = action(schema, partitioning);
            if (!properties.getOrDefault("delta.columnMapping.mode", "none").equalsIgnoreCase("none")) {
                // As when mapping is turned on later, which keeps the names. Those of a new table are random.
                action = DeltaView.MAP_COLUMNS.of(DeltaView.object("DeltaColumnMapping"), action, action, true, false);
            }
            Object versions =
                    DeltaView.PROTOCOL_FOR.of(DeltaView.object("actions.Protocol"), spark, Option.apply(action));
            if (!clustering.isEmpty()) {
                validateClustering(clustering, versions, action);
            }
            protocol = json(versions);
            metadata = json(action);
            periods = periods(action, partitioning);
        } catch (Exception e) {
            throw e instanceof SparkThrowable || e instanceof IllegalArgumentException
                    ? new BadDeclaration("Delta refuses it: " + e.getMessage())
                    : Reflect.rethrow(e);
        }
        metadata.getAsJsonObject().getAsJsonObject("configuration").keySet().removeIf(PROTOCOL.asMatchPredicate());
        String clusteredBy = new Gson().toJson(Map.of("clusteringColumns", clustering));
        domains = new Gson()
                .toJsonTree(
                        clustering.isEmpty()
                                ? List.of()
                                : List.of(new TreeMap<>(Map.of(
                                        "domain",
                                        "delta.clustering",
                                        "configuration",
                                        clusteredBy,
                                        "removed",
                                        false))));
    }

    boolean hasDeletionVectors() {
        return Boolean.parseBoolean(properties.get("delta.enableDeletionVectors"));
    }

    /** At least those on which Delta keeps statistics. */
    List<StructField> indexedColumns() {
        String most = properties.get("delta.dataSkippingNumIndexedCols");
        int count = most == null ? USUAL_INDEXED_COLUMNS : Integer.parseInt(most);
        return count < 0 || properties.containsKey("delta.dataSkippingStatsColumns")
                ? data
                : data.subList(0, Math.min(count, data.size()));
    }

    /** Text that is equal for equal tables. */
    @Override
    public String toString() {
        return protocol + " " + metadata + " " + domains;
    }

    /** Delta knows which partition columns it can derive from which column, and how. */
    private List<DerivedPeriod> periods(Object action, List<String> partitioning) {
        Map<String, Object> bySource = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        bySource.putAll(Scala.map(DeltaView.DERIVED_PARTITIONS.of(action), String.class, Object.class));
        List<DerivedPeriod> found = new ArrayList<>();
        for (StructField source : data) {
            SqlType type = SqlType.of(source.dataType().typeName());
            if (type.isTime() && bySource.containsKey(source.name())) {
                Scala.list(bySource.get(source.name()), Product.class).stream()
                        .filter(derivation ->
                                derivation.productPrefix().matches("(Date|DateFormat|Year.*)PartitionExpr"))
                        .map(derivation -> IntStream.range(0, derivation.productArity())
                                .mapToObj(i -> partitioning.indexOf(
                                        derivation.productElement(i).toString()))
                                .filter(position -> position >= 0)
                                .toList())
                        .findFirst()
                        .ifPresent(positions -> found.add(new DerivedPeriod(source.name(), type, positions)));
            }
        }
        return found;
    }

    /** Returns the path of a column, or of a struct's field, as the schema spells it. */
    private List<String> clusterColumn(String name) {
        List<List<String>> paths = paths(data).toList();
        return paths.stream()
                .filter(path -> String.join(".", path).equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new BadDeclaration(
                        "CLUSTER",
                        "CLUSTER BY names " + name + ", but the columns are: "
                                + Words.list(paths.stream()
                                        .map(path -> String.join(".", path))
                                        .toList())));
    }

    private static Stream<List<String>> paths(List<StructField> fields) {
        return fields.stream()
                .flatMap(field -> field.dataType() instanceof StructType struct
                        ? paths(List.of(struct.fields()))
                                .map(inner -> Stream.concat(Stream.of(field.name()), inner.stream())
                                        .toList())
                        : Stream.of(List.of(field.name())));
    }

    /** Delta limits the number of clustering columns, and needs statistics on each. */
    private static void validateClustering(List<List<String>> paths, Object protocol, Object metadata) {
        Object checks = DeltaView.object("skipping.clustering.ClusteredTableUtils");
        Object clusterBy = DeltaView.CLUSTER_BY.of(
                DeltaView.object("skipping.clustering.temp.ClusterBySpec"), new Gson().toJson(paths));
        DeltaView.VALIDATE_CLUSTERING_COUNT.of(
                checks, Scala.seq(paths.stream().map(Scala::seq).toList()), Option.empty());
        DeltaView.VALIDATE_CLUSTERING_STATISTICS.of(checks, protocol, metadata, clusterBy);
    }

    /** Unlike those of plain files, the columns keep their order and their {@code NOT NULL}. */
    private static StructType schema(TableDefinition table) {
        StructField[] fields = Arrays.stream(table.schema.fields())
                .map(field -> {
                    MetadataBuilder metadata = new MetadataBuilder();
                    String generated = table.generated.getOrDefault(field.name(), generation(field));
                    if (generated != null) {
                        metadata.putString(GENERATION, generated);
                    }
                    return new StructField(field.name(), field.dataType(), field.nullable(), metadata.build());
                })
                .toArray(StructField[]::new);
        return CharVarcharUtils.replaceCharVarcharWithStringInSchema(new StructType(fields));
    }

    /** Where Spark's parser and Delta's own schemas have it. */
    private static @Nullable String generation(StructField field) {
        return Stream.of("GENERATION_EXPRESSION", GENERATION)
                .filter(field.metadata()::contains)
                .map(field.metadata()::getString)
                .findFirst()
                .orElse(null);
    }

    private static Map<String, String> properties(SparkSession spark, TableDefinition table) {
        Object configs = DeltaView.object("DeltaConfigs");
        Map<String, String> given = new TreeMap<>();
        table.properties.forEach((key, value) -> given.putAll(validated(configs, key, value)));
        Map<String, String> all = new TreeMap<>(DeltaView.WITH_DEFAULT_PROPERTIES.of(
                configs, spark.sessionState().conf(), Scala.map(given), Option.empty()));
        all.keySet().removeIf(COMMITTING.asMatchPredicate());
        if (!table.clusterColumns.isEmpty()) {
            all.put(FEATURE + "clustering", "supported");
        }
        if (Boolean.parseBoolean(all.get("delta.enableRowTracking"))) {
            all.put("delta.rowTracking.materializedRowIdColumnName", "_row-id-col-0");
            all.put("delta.rowTracking.materializedRowCommitVersionColumnName", "_row-commit-version-col-0");
        }
        return all;
    }

    /** Production may have properties and features that this release of Delta does not know, and so does not plan by. */
    private static Map<String, String> validated(Object configs, String key, String value) {
        String lower = key.toLowerCase(Locale.ROOT);
        if (!lower.startsWith("delta.")
                || COMMITTING.matcher(key).matches()
                || (lower.startsWith(FEATURE)
                        && DeltaView.FEATURE
                                .of(DeltaView.object("TableFeature"), key.substring(FEATURE.length()))
                                .isEmpty())) {
            return Map.of();
        }
        try {
            return DeltaView.VALIDATE_PROPERTIES.of(configs, Scala.map(Map.of(key, value)));
        } catch (Exception e) {
            if (e instanceof SparkThrowable refusal && PASSED_OVER.contains(String.valueOf(refusal.getErrorClass()))) {
                return Map.of();
            }
            throw new IllegalArgumentException("in '" + key + "', " + e.getMessage(), e);
        }
    }

    private Object action(StructType schema, List<String> partitioning) {
        Map<String, Object> fields = Map.of(
                "id",
                "00000000-0000-0000-0000-000000000000",
                "format",
                Map.of("provider", "parquet", "options", Map.of()),
                "schemaString",
                schema.json(),
                "partitionColumns",
                partitioning,
                "configuration",
                properties,
                "createdTime",
                0);
        return DeltaView.PARSE_ACTION.of(
                DeltaView.object("actions.Action"), new Gson().toJson(Map.of("metaData", fields)));
    }

    /** Without the name of the action around it. */
    private static JsonElement json(Object action) {
        return JsonParser.parseString(DeltaView.JSON.of(action))
                .getAsJsonObject()
                .entrySet()
                .iterator()
                .next()
                .getValue();
    }
}
