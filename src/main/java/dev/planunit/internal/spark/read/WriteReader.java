package dev.planunit.internal.spark.read;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.plan.Codegen;
import dev.planunit.plan.Command;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.Operator;
import dev.planunit.plan.Table;
import dev.planunit.plan.TableName;
import dev.planunit.plan.Write;
import dev.planunit.plan.Write.Mode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.execution.SparkPlan;

/** Reads commands. One that holds its query as a logical plan gets that query planned, as it would do itself. */
final class WriteReader {
    private final Step step;
    private final Relations relations;

    private WriteReader(Step step) {
        this.step = step;
        this.relations = step.query().tables().relations();
    }

    /** Empty if the operator is no command. */
    static Optional<Node> read(Step step) {
        if (step.type().equals("DataWritingCommand") || step.type().equals("ExecutedCommand")) {
            return Optional.of(new WriteReader(step).v1((LogicalPlan) step.get("cmd")));
        }
        return step.is("V2CommandExec") ? Optional.of(new WriteReader(step).v2()) : Optional.empty();
    }

    private Node v1(LogicalPlan command) {
        return switch (Trees.nameOf(command)) {
            case "InsertIntoHadoopFsRelationCommand" -> write(files(command), saveMode(command), command);
            case "InsertIntoHiveTable" -> write(catalogTable(command, "table"), overwrite(command), command);
            case "CreateDataSourceTableAsSelectCommand" -> createAsSelect(command);
            case "CreateDeltaTableCommand" -> write(catalogTable(command, "table"), saveMode(command), command);
            case "CreateHiveTableAsSelectCommand" ->
                write(catalogTable(command, "tableDesc"), saveMode(command), command);
            case "SaveIntoDataSourceCommand" -> write(external(command), saveMode(command), command);
            case "InsertIntoDataSourceCommand" ->
                write(ofRelation(Reflect.call(command, "logicalRelation")), overwrite(command), command);
            case "InsertIntoDataSourceDirCommand", "InsertIntoHiveDirCommand" ->
                write(directory(command), Mode.OVERWRITE, command);
            case "MergeIntoCommand", "UpdateCommand", "DeleteCommand" -> deltaChange(command);
            default -> command(command);
        };
    }

    private Node v2() {
        LogicalPlan analyzed = step.query().execution().analyzed();
        if (step.type().endsWith("TableAsSelect") && !step.type().startsWith("Cache")) {
            TableName name = relations.ofV2((CatalogPlugin) step.get("catalog"), (Identifier) step.get("ident"));
            List<String> partitioning =
                    ConnectorScans.sourceColumns(Scala.list(step.plan(), "partitioning", Transform.class));
            String format = Scala.optional(step.get("tableSpec"), "provider", String.class)
                    .orElse("table");
            return write(
                    target(name, format, Fact.of(partitioning)),
                    step.type().contains("Replace") ? Mode.OVERWRITE : Mode.CREATE,
                    step.plan());
        } else if (!step.is("V2TableWriteExec") && !step.is("V1FallbackWriters")) {
            return command(step.plan());
        }
        Object target = LogicalPlans.linkOf(step.plan())
                .filter(link -> Reflect.has(link, "table"))
                .orElse(analyzed);
        Mode mode = step.type().startsWith("Overwrite")
                ? Mode.OVERWRITE
                : step.type().matches("ReplaceData|WriteDelta|InsertOnlyMerge") ? Mode.MODIFY : Mode.APPEND;
        String accessor = Reflect.has(target, "originalTable") ? "originalTable" : "table";
        return write(
                ofRelation(Reflect.has(target, accessor) ? Reflect.call(target, accessor) : target), mode, step.plan());
    }

    private Node write(Table table, Mode mode, Object command) {
        boolean planned = !Trees.children(step.plan(), SparkPlan.class).isEmpty();
        Optional<LogicalPlan> query = planned ? Optional.empty() : logicalQuery(command);
        if (!planned && query.isEmpty()) {
            return command(command);
        }
        step.tree().expectShuffleOfWrite(requiresDistribution());
        Operator operator = planned
                ? step.operator(List.of())
                : step.operator(List.of(), List.of(step.tree().readQueryOfCommand(query.get())));
        return new Write(operator, table, mode, requestedOrder(), planned || !addsShuffleLater(table));
    }

    /** A connector says how it wants its partitions' rows distributed only once it has created the table. */
    private boolean addsShuffleLater(Table table) {
        return step.type().endsWith("TableAsSelect")
                && !table.format().equals("delta")
                && !table.partitionColumns().orElse(List.of()).isEmpty();
    }

    /** For files, the insert that the command will run, since only that has the writer's sort. */
    private Node createAsSelect(LogicalPlan command) {
        Table table = catalogTable(command, "table");
        return FileInserts.of(step.query().session(), (CatalogTable) Reflect.call(command, "table"), (LogicalPlan)
                        Reflect.call(command, "query"))
                .map(insert -> (Write) step.tree().readQueryOfCommand(insert))
                .<Node>map(
                        insert -> new Write(insert.operator(), table, saveMode(command), insert.requestedOrder(), true))
                .orElseGet(() -> write(table, saveMode(command), command));
    }

    private Node deltaChange(LogicalPlan command) {
        List<Node> source = Reflect.has(command, "source")
                ? List.of(step.tree().readQueryOfCommand((LogicalPlan) Reflect.call(command, "source")))
                : List.of();
        return new Write(
                step.operator(List.of(), source),
                ofRelation(Reflect.call(command, "target")),
                Mode.MODIFY,
                List.of(),
                false);
    }

    private Node command(Object command) {
        return new Command(Operator.named(Reflect.simpleName(command.getClass()).replaceFirst("(Command|Exec)$", ""))
                .codegen(Fact.of(Codegen.BOUNDARY))
                .build());
    }

    private boolean requiresDistribution() {
        return Reflect.has(step.plan(), "write")
                && step.get("write")
                        instanceof org.apache.spark.sql.connector.write.RequiresDistributionAndOrdering write
                && !Reflect.is(write.requiredDistribution(), "UnspecifiedDistribution");
    }

    /** The optimizer removes the author's sort when the writer adds its own, so only the analyzed plan has it. */
    private List<Expression> requestedOrder() {
        LogicalPlan plan = logicalQuery(step.query().execution().analyzed()).orElse(null);
        while (plan != null && Trees.nameOf(plan).matches("Project|Filter|SubqueryAlias|View")) {
            plan = LogicalPlans.children(plan).get(0);
        }
        return plan != null && Trees.nameOf(plan).equals("Sort")
                ? step.tree().expressions().list(plan, "order")
                : List.of();
    }

    private static Optional<LogicalPlan> logicalQuery(Object command) {
        for (String accessor : List.of("query", "plan")) {
            Object query = Reflect.has(command, accessor) ? Reflect.call(command, accessor) : null;
            if (query instanceof scala.Option<?>) {
                return Scala.optional(query, LogicalPlan.class);
            } else if (query instanceof LogicalPlan logical) {
                return Optional.of(logical);
            }
        }
        return Optional.empty();
    }

    private Table files(LogicalPlan command) {
        TableName name = Scala.optional(command, "catalogTable", CatalogTable.class)
                .map(relations::ofCatalogTable)
                .orElseGet(() -> relations.name(
                        List.of(), List.of(Reflect.call(command, "outputPath").toString())));
        List<String> partitioning = step.tree().expressions().list(command, "partitionColumns").stream()
                .map(Expression::name)
                .toList();
        Table plain = target(name, FileScans.formatName(Reflect.call(command, "fileFormat")), Fact.of(partitioning));
        return new Table(
                name,
                plain.format(),
                plain.columns(),
                plain.partitionColumns(),
                Relations.buckets(Reflect.call(command, "bucketSpec")),
                plain.volume(),
                false);
    }

    private Table catalogTable(LogicalPlan command, String accessor) {
        return HiveScans.describe(step.query(), (CatalogTable) Reflect.call(command, accessor));
    }

    private Table external(LogicalPlan command) {
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        options.putAll(Scala.map(Reflect.call(command, "options"), String.class, String.class));
        String format = FileScans.formatName(Reflect.call(command, "dataSource"));
        TableName name = options.containsKey("dbtable")
                ? relations.ofJdbc(options.get("dbtable"))
                : relations.name(
                        options.containsKey("path") ? List.of() : List.of(format),
                        Optional.ofNullable(options.get("path")).stream().toList());
        String[] partitioning =
                new com.google.gson.Gson().fromJson(options.getOrDefault("__partition_columns", "[]"), String[].class);
        return target(name, format, Fact.of(List.of(partitioning)));
    }

    private Table directory(LogicalPlan command) {
        List<String> location = Scala.list(Reflect.call(command, "storage"), "locationUri", Object.class).stream()
                .map(Object::toString)
                .toList();
        String format = Reflect.has(command, "provider") ? (String) Reflect.call(command, "provider") : "hive";
        return target(relations.name(List.of(), location), format, Fact.of(List.of()));
    }

    private Table ofRelation(Object relation) {
        Optional<LogicalPlan> leaf =
                relation instanceof LogicalPlan plan ? LogicalPlans.onlyLeaf(plan) : Optional.empty();
        TableName name = leaf.flatMap(relations::ofLeaf).orElseGet(() -> relations.name(List.of("sink"), List.of()));
        if (leaf.isPresent() && Trees.nameOf(leaf.get()).equals("DataSourceV2Relation")) {
            return ConnectorScans.describe(step.query(), name, Reflect.call(leaf.get(), "table"));
        }
        Object v1 = leaf.filter(found -> Trees.nameOf(found).equals("LogicalRelation"))
                .map(found -> Reflect.call(found, "relation"))
                .orElse(relation);
        if (v1 instanceof org.apache.spark.sql.execution.datasources.HadoopFsRelation files) {
            return target(
                    name,
                    FileScans.formatName(files.fileFormat()),
                    Fact.of(List.of(files.partitionSchema().fieldNames())));
        }
        return Reflect.is(v1, "JDBCRelation")
                ? target(name, "jdbc", Fact.of(List.of()))
                : target(name, "table", Fact.unknown("the sink does not tell"));
    }

    private static Table target(TableName name, String format, Fact<List<String>> partitionColumns) {
        String reason = "it is the target of a write";
        return new Table(
                name,
                format.toLowerCase(Locale.ROOT),
                Fact.unknown(reason),
                partitionColumns,
                Optional.empty(),
                Fact.unknown(reason),
                false);
    }

    private static Mode saveMode(Object command) {
        return switch (Reflect.call(command, "mode").toString()) {
            case "Append" -> Mode.APPEND;
            case "Overwrite" -> Mode.OVERWRITE;
            default -> Mode.CREATE;
        };
    }

    private static Mode overwrite(Object command) {
        return (Boolean) Reflect.call(command, "overwrite") ? Mode.OVERWRITE : Mode.APPEND;
    }
}
