package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.spark.compat.CatalogView;
import dev.planunit.internal.spark.compat.CommandView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.table.DeclaredTables;
import dev.planunit.internal.spark.table.DeclaredTables.Declared;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.spark.table.WriteTarget;
import dev.planunit.internal.spark.table.files.SerdeFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.BucketSpec;
import org.apache.spark.sql.catalyst.catalog.CatalogStatistics;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.math.BigInt;

/**
 * The files that a skipped write would have made, to be declared in their place.
 *
 * @param table null for a write to a path
 * @param path null for a write to a table
 * @param command it has a {@code query} and {@code outputColumnNames}
 * @param adds whether some of the rows that are there stay
 */
record FileOutput(
        @Nullable CatalogTable table,
        @Nullable Path path,
        LogicalPlan command,
        String format,
        SaveMode mode,
        boolean adds) {
    static Optional<FileOutput> of(LogicalPlan command) {
        if (command instanceof InsertIntoHadoopFsRelationCommand insert) {
            CatalogTable table =
                    Scala.optional(insert.catalogTable(), CatalogTable.class).orElse(null);
            String format = insert.fileFormat() instanceof DataSourceRegister source ? source.shortName() : "";
            boolean adds = insert.mode() != SaveMode.Overwrite
                    || !insert.staticPartitions().isEmpty()
                    || CommandView.OVERWRITES_DYNAMICALLY.of(insert);
            return Optional.of(new FileOutput(
                    table, table == null ? insert.outputPath() : null, command, format, insert.mode(), adds));
        } else if (Reflect.is(command, "InsertIntoHiveTable")) {
            CatalogTable table = CommandView.TABLE.of(command);
            return Optional.of(new FileOutput(table, null, command, "hive", SaveMode.Append, true));
        } else if (Reflect.simpleName(command.getClass()).matches("Create(DataSource|Hive)TableAsSelectCommand")) {
            CatalogTable table = CommandView.TABLE.of(command);
            SaveMode mode = CommandView.SAVE_MODE.of(command);
            String format = Scala.optional(table.storage().serde(), String.class)
                    .filter(serde -> Reflect.is(command, "CreateHiveTableAsSelectCommand"))
                    .map(serde -> serde.contains("Parquet") ? "parquet" : serde.contains("Orc") ? "orc" : "hive")
                    .orElse(table.provider().get());
            return Optional.of(new FileOutput(table, null, command, format, mode, mode == SaveMode.Append));
        }
        return Optional.empty();
    }

    /** False if nothing can stand in for this format. */
    boolean declare(SparkSession spark, QueryOutput rows, CatalogOverlay overlay, Outputs outputs) {
        if (table != null) {
            return declareTable(spark, table, rows, overlay, outputs);
        } else if (path == null || !isDeclarable()) {
            return false;
        }
        Optional<Declared> there = DeclaredTables.find(spark, null, List.of(path));
        TableDefinition files = definition(querySchema());
        files.location = path.toString();
        CommandView.PARTITION_COLUMNS.of(command).forEach(column -> files.partitionColumns.add(column.name()));
        files.options.putAll(CommandView.OPTIONS.of(command));
        files.options.keySet().removeIf(key -> key.equalsIgnoreCase("path") || key.startsWith("__"));
        WrittenTable written = new WrittenTable(files, rows);
        Optional<Layout> present = there.map(Declared::layout);
        if (outputs.contains(path) || present.filter(written::fitsInto).isEmpty()) {
            outputs.declare(
                    spark,
                    path,
                    written.sized(present, keepsRows(outputs.files().isDeleted(path))));
        }
        outputs.files().written(path);
        return true;
    }

    private boolean declareTable(
            SparkSession spark, CatalogTable target, QueryOutput rows, CatalogOverlay overlay, Outputs outputs) {
        SessionCatalog catalog = spark.sessionState().catalog();
        String database =
                catalog.qualifyIdentifier(target.identifier()).database().get();
        String name = catalog.qualifyIdentifier(target.identifier()).table();
        boolean exists = catalog.tableExists(target.identifier());
        if (exists && mode == SaveMode.Ignore) {
            return true;
        }
        CatalogTable kept = exists && (adds || !target.schema().isEmpty())
                ? catalog.externalCatalog().getTable(database, name)
                : null;
        CatalogTable shape = kept != null ? kept : target;
        TableDefinition definition = definition(kept != null ? kept.schema() : querySchema());
        definition.name = List.of("spark_catalog", database, name);
        definition.partitionColumns.addAll(partitionColumns(shape));
        definition.options.putAll(Scala.map(shape.storage().properties(), String.class, String.class));
        Scala.optional(shape.bucketSpec(), BucketSpec.class).ifPresent(buckets -> {
            definition.buckets = buckets.numBuckets();
            definition.bucketColumns = CatalogView.BUCKET_COLUMNS.of(buckets);
            definition.sortColumns = CatalogView.SORT_COLUMNS.of(buckets);
        });
        Optional<CatalogTable> original = overlay.original(database, name);
        boolean isUntouched =
                kept == null || !adds || original.map(CatalogTable::storage).equals(Optional.of(kept.storage()));
        WrittenTable written = new WrittenTable(definition, rows);
        Optional<Layout> declaredByTest = original.filter(declared -> isUntouched
                        && DeclaredTables.isDeclared(declared)
                        && isAlike(declared, shape, definition.schema))
                .flatMap(declared -> DeclaredTables.find(spark, declared, List.of()))
                .map(Declared::layout);
        if (declaredByTest.filter(written::fitsInto).isPresent()) {
            overlay.revert(database, name);
            catalog.refreshTable(target.identifier());
            return true;
        }
        Optional<Declared> there = DeclaredTables.find(spark, kept, List.of());
        there.map(WriteTarget::of).map(WriteTarget::definition).ifPresent(declared -> {
            definition.location = declared.location;
            definition.provider = declared.provider;
            definition.properties.putAll(declared.properties);
        });
        written.sized(there.map(Declared::layout), keepsRows(outputs.takeNewTable(database, name)));
        if (!isDeclarable()) {
            if (kept != null) {
                BigInt bytes = BigInt.apply(definition.written.orElseThrow().bytes());
                catalog.alterTableStats(
                        target.identifier(),
                        Option.apply(new CatalogStatistics(bytes, Option.empty(), Scala.map(Map.of()))));
            }
            return kept != null;
        }
        if (exists) {
            catalog.dropTable(target.identifier(), true, false);
        }
        outputs.declare(spark, definition);
        catalog.refreshTable(target.identifier());
        return true;
    }

    private boolean keepsRows(boolean targetIsNew) {
        return adds && !targetIsNew && mode != SaveMode.ErrorIfExists;
    }

    private boolean isAlike(CatalogTable declared, CatalogTable written, StructType schema) {
        return SerdeFormat.nameOf(declared.provider().get()).equalsIgnoreCase(format)
                && declared.schema().catalogString().equalsIgnoreCase(schema.catalogString())
                && partitionColumns(declared).equals(partitionColumns(written))
                && declared.bucketSpec().equals(written.bucketSpec());
    }

    private boolean isDeclarable() {
        return TableFormat.of(format).isPlainFiles();
    }

    private TableDefinition definition(StructType schema) {
        TableDefinition definition = new TableDefinition();
        definition.schema = schema;
        definition.provider = format.toLowerCase(Locale.ROOT);
        definition.ifExists = TableDefinition.IfExists.REPLACE;
        return definition;
    }

    LogicalPlan query() {
        return (LogicalPlan) CommandView.QUERY.of(command);
    }

    private StructType querySchema() {
        List<String> names = CommandView.COLUMN_NAMES.of(command);
        StructField[] fields = query().schema().asNullable().fields();
        StructType schema = new StructType();
        for (int i = 0; i < fields.length; i++) {
            schema = schema.add(names.get(i), fields[i].dataType());
        }
        return schema;
    }

    private static List<String> partitionColumns(CatalogTable table) {
        return CatalogView.PARTITION_COLUMNS.of(table);
    }
}
