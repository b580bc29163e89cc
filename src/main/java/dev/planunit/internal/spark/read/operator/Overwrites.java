package dev.planunit.internal.spark.read.operator;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.model.ReplacedRows;
import dev.planunit.internal.model.node.WriteNode;
import dev.planunit.internal.spark.compat.ChangeView;
import dev.planunit.internal.spark.compat.CommandView;
import dev.planunit.internal.spark.compat.LogicalOperators;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.hooks.Call;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Table;
import dev.planunit.plan.Write;
import dev.planunit.plan.Write.Replaced;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.SaveIntoDataSourceCommand;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Finds out how an overwrite chooses what it replaces, which each command and format holds in its own way. */
final class Overwrites {
    private static final String MODE_SETTING = "spark.sql.sources.partitionOverwriteMode";

    private final ReadStep step;
    private final Query query;
    private final Replacements replacements;

    Overwrites(ReadStep step) {
        this.step = step;
        query = step.tree.query;
        replacements = new Replacements(query);
    }

    /** Completes a write by one of Spark's V1 commands. */
    WriteNode ofV1(WriteNode write, LogicalPlan command) {
        if (command instanceof SaveIntoDataSourceCommand && isDelta(write)) {
            Map<String, String> options = ignoringCase(CommandView.OPTIONS.of(command));
            // If the place cannot be read, the write itself will say so.
            Optional<LogicalPlan> target =
                    Query.attempt(() -> Fact.of(deltaAt(options.get("path")))).orElse(Optional.empty());
            return ofDelta(write, options, target, command, true);
        } else if (write.mode() != Write.Mode.OVERWRITE) {
            return write;
        } else if (command instanceof InsertIntoHadoopFsRelationCommand insert) {
            Optional<CatalogTable> entry = Scala.optional(insert.catalogTable(), CatalogTable.class);
            return ofFolders(write, command, entry, CommandView.OVERWRITES_DYNAMICALLY.of(insert));
        } else if (Reflect.is(command, "InsertIntoHiveTable")) {
            // Whatever the setting, Hive replaces only the partitions that it gets rows for.
            boolean dynamic = Scala.map(ChangeView.HIVE_PARTITIONS.of(command), String.class, Option.class)
                    .containsValue(Option.empty());
            return ofFolders(write, command, Optional.of(CommandView.TABLE.of(command)), dynamic);
        } else if (Reflect.is(command, "V2WriteCommand")) {
            return ofV2(write, command, (LogicalPlan) CommandView.V2_TARGET.of(command));
        }
        return write.replacing(replacements.wholeTable(Optional.empty()));
    }

    private WriteNode ofFolders(WriteNode write, LogicalPlan command, Optional<CatalogTable> entry, boolean dynamic) {
        Optional<LogicalPlan> target = entry.map(table -> LogicalOperators.table(
                List.of("spark_catalog", table.database(), table.identifier().table())));
        return write.replacing(
                dynamic
                        ? replacements.writtenPartitions(write.table(), target)
                        : replacements.partition(
                                ChangeView.STATIC_PARTITIONS.of(command),
                                entry.map(CatalogTable::schema).orElseGet(StructType::new),
                                target));
    }

    /** Completes an overwrite of an existing V2 table. */
    WriteNode ofV2(WriteNode write, LogicalPlan command, LogicalPlan relation) {
        Optional<LogicalPlan> target = Optional.of(relation);
        Expression condition = ChangeView.CONDITION.find(command).orElse(null);
        if (condition == null) {
            return write.replacing(replacements.writtenPartitions(write.table(), target));
        } else if (!condition.equals(Literal.TrueLiteral())) {
            return write.replacing(replacements.where(condition, relation));
        }
        Map<String, String> options = ignoringCase(ChangeView.WRITE_OPTIONS.of(command));
        if (isDelta(write)) {
            return write.replacing(byDeltaOptions(write.table(), options, relation.schema(), target, true));
        }
        boolean dynamic =
                TableFormat.of(write.table()) == TableFormat.ICEBERG && isDynamic(options.get("overwrite-mode"));
        return write.replacing(
                dynamic ? replacements.writtenPartitions(write.table(), target) : replacements.wholeTable(target));
    }

    /** Completes a {@code REPLACE TABLE AS}, which is also what {@code saveAsTable} becomes. */
    WriteNode ofNewTable(WriteNode write) {
        if (write.mode() != Write.Mode.OVERWRITE) {
            return write;
        }
        TableCatalog catalog = (TableCatalog) step.get(CommandView.NEW_CATALOG);
        Identifier name = step.get(CommandView.NEW_NAME);
        List<String> parts = new ArrayList<>(List.of(catalog.name()));
        parts.addAll(List.of(name.namespace()));
        parts.add(name.name());
        LogicalPlan table = LogicalOperators.table(parts);
        if (!isDelta(write)) {
            return write.replacing(Fact.lazy(
                    () -> replacements.wholeTable(Optional.of(table).filter(known -> catalog.tableExists(name)))));
        }
        Optional<LogicalPlan> target = catalog.tableExists(name)
                ? Optional.of(query.plan(table).execution().analyzed())
                : Optional.empty();
        Object given = step.get(ChangeView.REPLACE_OPTIONS);
        Map<String, String> options = ignoringCase(
                given instanceof CaseInsensitiveStringMap map ? map : Scala.map(given, String.class, String.class));
        // Delta, too, looks at the call stack: saveAsTable keeps the table's definition, and only replaces rows.
        return ofDelta(write, options, target, step.plan, Call.SAVE_AS_TABLE.isRunning());
    }

    /** A write that names no partition columns takes those of the table that is there. */
    private WriteNode ofDelta(
            WriteNode write,
            Map<String, String> options,
            Optional<LogicalPlan> target,
            Object command,
            boolean keepsTable) {
        WriteNode whole = write;
        if (keepsTable && target.isPresent() && !Boolean.parseBoolean(options.get("overwriteSchema"))) {
            whole = write.to(new WriteTargets(step).partitionedLike(write.table(), target.get()));
        }
        if (write.mode() != Write.Mode.OVERWRITE) {
            return whole;
        }
        StructType columns =
                target.orElse((LogicalPlan) CommandView.QUERY.of(command)).schema();
        return whole.replacing(byDeltaOptions(whole.table(), options, columns, target, keepsTable));
    }

    private Fact<Replaced> byDeltaOptions(
            Table table,
            Map<String, String> options,
            StructType columns,
            Optional<LogicalPlan> target,
            boolean keepsTable) {
        String condition = options.get("replaceWhere");
        if (condition != null) {
            return query.lazily(() -> replacements.where(
                    ChangeView.PARSE.of(query.session().sessionState().sqlParser(), condition), columns, target));
        } else if (options.containsKey("replaceOn") || options.containsKey("replaceUsing")) {
            return ReplacedRows.of(Write.Extent.FOUND_ROWS);
        }
        return keepsTable && isDynamic(options.getOrDefault("partitionOverwriteMode", query.setting(MODE_SETTING)))
                ? replacements.writtenPartitions(table, target)
                : replacements.wholeTable(target);
    }

    private Optional<LogicalPlan> deltaAt(@Nullable String path) {
        Object logs = Reflect.scalaObject("org.apache.spark.sql.delta.DeltaLog");
        return Optional.ofNullable(path)
                .filter(place ->
                        ChangeView.DELTA_TABLE_EXISTS.of(ChangeView.DELTA_LOG_AT.of(logs, query.session(), place)))
                .map(place -> query.session()
                        .read()
                        .format(TableFormat.DELTA.provider())
                        .load(place)
                        .queryExecution()
                        .analyzed());
    }

    private static boolean isDelta(Write write) {
        return TableFormat.of(write.table()) == TableFormat.DELTA;
    }

    private static boolean isDynamic(@Nullable String mode) {
        return "dynamic".equalsIgnoreCase(mode);
    }

    private static Map<String, String> ignoringCase(Map<String, String> options) {
        Map<String, String> found = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        found.putAll(options);
        return found;
    }
}
