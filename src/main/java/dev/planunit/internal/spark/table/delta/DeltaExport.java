package dev.planunit.internal.spark.table.delta;

import static org.apache.spark.sql.functions.col;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.DateTexts;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.Values;
import dev.planunit.internal.data.layout.FileStatistics;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.spark.compat.DeltaView;
import dev.planunit.internal.spark.compat.QueryView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.table.DeclaredTables;
import dev.planunit.internal.spark.table.TableColumns;
import dev.planunit.internal.spark.table.export.ExportedTable;
import dev.planunit.internal.spark.table.export.StoredFiles.Partition;
import dev.planunit.internal.sql.DdlWriter;
import dev.planunit.internal.sql.SqlScript;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.ResolvedTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Sizes up an existing Delta table from its log. */
public final class DeltaExport {
    /** The properties by which Delta plans. */
    private static final Set<String> PLANNED_BY = Set.of(
            "delta.appendOnly",
            "delta.autoOptimize.optimizeWrite",
            "delta.columnMapping.mode",
            "delta.dataSkippingNumIndexedCols",
            "delta.dataSkippingStatsColumns",
            "delta.enableChangeDataFeed",
            "delta.enableDeletionVectors",
            "delta.enableRowTracking");

    private static final Pattern HAS_ZONE = Pattern.compile(DateTexts.DAY + "T.*(Z|[+-]\\d\\d:\\d\\d)");

    private final ZoneId zone;
    private final Object snapshot;
    private final Object metadata;
    private final List<StructField> partitioning;
    private final Map<StructField, String> physicalNames = new LinkedHashMap<>();
    private final Map<List<String>, Partition> partitions = new LinkedHashMap<>();
    private final FileStatistics statistics;

    private DeltaExport(SparkSession spark, Object table) {
        zone = TableColumns.timeZone(spark);
        snapshot = DeltaView.TABLE_SNAPSHOT.of(table);
        metadata = DeltaView.METADATA.of(snapshot);
        partitioning = List.of(DeltaView.PARTITION_SCHEMA.of(metadata).fields());
        for (StructField field : DeltaView.SCHEMA.of(metadata).fields()) {
            physicalNames.put(field, DeltaView.PHYSICAL_NAME.of(DeltaView.object("DeltaColumnMapping"), field));
        }
        statistics = new FileStatistics(physicalNames.keySet().stream()
                .filter(field -> !partitioning.contains(field))
                .map(field -> new Sizing.Column(
                        field.name(), SqlType.of(field.dataType().typeName())))
                .toList());
    }

    public static Optional<ExportedTable> of(SparkSession spark, List<String> name) {
        if (!DeltaSetUp.hasExtension(spark)) {
            return Optional.empty();
        }
        // Resolving this statement finds a table in any catalog, or by its path, and lists no files.
        String statement = "SHOW TBLPROPERTIES " + DdlWriter.name(name);
        LogicalPlan resolved = spark.sessionState()
                .analyzer()
                .execute(QueryView.PARSE.of(spark.sessionState().sqlParser(), statement));
        return TreeView.LEAVES.of(resolved).stream()
                .filter(ResolvedTable.class::isInstance)
                .map(leaf -> ((ResolvedTable) leaf).table())
                .filter(table -> Reflect.is(table, "DeltaTableV2"))
                .findFirst()
                .map(table -> new DeltaExport(spark, table).read(spark, name, DeltaView.CATALOG_TABLE.of(table)));
    }

    private ExportedTable read(SparkSession spark, List<String> name, Optional<CatalogTable> entry) {
        StructType schema = DeltaView.SCHEMA.of(metadata);
        if (schema.fields().length == 0) {
            throw new BadDeclaration("there is no Delta log at its location");
        }
        DeltaView.ALL_FILES
                .of(snapshot)
                .select(col("partitionValues"), col("size"), col("stats"))
                .collectAsList()
                .forEach(this::add);
        List<String> clustering =
                DeltaView.CLUSTERING.of(DeltaView.object("skipping.clustering.ClusteringColumnInfo"), snapshot);
        Map<String, String> properties = new TreeMap<>(DeltaView.PROPERTIES.of(metadata));
        properties.keySet().retainAll(PLANNED_BY);
        ExportedTable table = new ExportedTable(name, schema, TableFormat.DELTA);
        table.partitionColumns = partitioning;
        table.partitions = List.copyOf(partitions.values());
        table.location = entry.flatMap(DeclaredTables::exportedLocation);
        table.properties.putAll(properties);
        table.clauses.add(DdlWriter.columns(
                "PARTITIONED BY", partitioning.stream().map(StructField::name).toList()));
        // Delta has already quoted each part of a name that needs it.
        table.clauses.add(clustering.isEmpty() ? "" : "CLUSTER BY (" + String.join(", ", clustering) + ")");
        for (StructField field : schema.fields()) {
            table.columnClauses.put(field.name(), columnClauses(field));
        }
        table.figures = entry.flatMap(declared -> DeclaredTables.statsOf(spark, declared))
                .orElseGet(() -> statistics.stats(clustering.stream()
                        .map(column -> String.join(".", SqlScript.parts(column)))
                        .toList()));
        return table;
    }

    private static String columnClauses(StructField field) {
        String generated = field.metadata().contains(DeltaMetadata.GENERATION)
                ? "GENERATED ALWAYS AS (" + field.metadata().getString(DeltaMetadata.GENERATION) + ")"
                : "";
        return (field.nullable() ? "" : "NOT NULL ") + generated;
    }

    private void add(Row file) {
        Map<String, String> byName = file.getJavaMap(0);
        List<String> values = new ArrayList<>();
        partitioning.forEach(column -> values.add(value(byName.get(physicalNames.get(column)), column)
                .map(Value::toString)
                .orElse("")));
        partitions.merge(
                values,
                new Partition(values, file.getLong(1), 1, List.of()),
                (one, other) -> new Partition(values, one.bytes() + other.bytes(), one.files() + 1, List.of()));

        JsonObject json = JsonParser.parseString(file.isNullAt(2) ? "{}" : file.getString(2))
                .getAsJsonObject();
        Map<String, Bounds> bounds = new HashMap<>();
        Map<String, Long> nulls = new HashMap<>();
        physicalNames.forEach((column, key) -> {
            value(text(json.get("minValues"), key), column)
                    .flatMap(min ->
                            value(text(json.get("maxValues"), key), column).map(max -> new Bounds(min, max)))
                    .ifPresent(found -> bounds.put(column.name(), found));
            Optional.ofNullable(text(json.get("nullCount"), key))
                    .ifPresent(count -> nulls.put(column.name(), Long.valueOf(count)));
        });
        String rows = text(json, "numRecords");
        statistics.add(rows == null ? null : Long.valueOf(rows), bounds, nulls);
    }

    private static @Nullable String text(@Nullable JsonElement parent, String key) {
        return parent instanceof JsonObject object && object.get(key) instanceof JsonPrimitive value
                ? value.getAsString()
                : null;
    }

    /** Returns nothing for null and for what a declaration cannot spell, such as {@code NaN}. */
    private Optional<Value> value(@Nullable String text, StructField column) {
        SqlType type = SqlType.of(column.dataType().typeName());
        if (text != null && type.isTimestamp() && HAS_ZONE.matcher(text).matches()) {
            return Optional.of(new Value.Time(
                    OffsetDateTime.parse(text).atZoneSameInstant(zone).toLocalDateTime(), false));
        }
        return Optional.ofNullable(text).flatMap(known -> Values.tryParse(known, type));
    }
}
