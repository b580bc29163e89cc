package dev.planunit.internal.spark.read.operator;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.RowChange;
import dev.planunit.internal.model.node.CommandNode;
import dev.planunit.internal.model.node.WriteNode;
import dev.planunit.internal.read.OperatorCatalog;
import dev.planunit.internal.read.OperatorKind;
import dev.planunit.internal.spark.compat.ChangeView;
import dev.planunit.internal.spark.compat.CommandView;
import dev.planunit.internal.spark.compat.QueryView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.read.query.LogicalPlans;
import dev.planunit.plan.Codegen;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.Table;
import dev.planunit.plan.Write;
import dev.planunit.plan.Write.Mode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.InsertIntoDataSourceCommand;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.SaveIntoDataSourceCommand;
import org.apache.spark.sql.execution.datasources.v2.V1FallbackWriters;
import org.apache.spark.sql.execution.datasources.v2.V2CommandExec;
import org.apache.spark.sql.execution.datasources.v2.V2TableWriteExec;

/** Reads commands. One that holds its query as a logical plan gets that query planned, as it would do itself. */
final class WriteReader {
    private final ReadStep step;
    private final WriteTargets targets;

    private WriteReader(ReadStep step) {
        this.step = step;
        this.targets = new WriteTargets(step);
    }

    /** Empty if the operator is no command. */
    static Optional<Node> read(ReadStep step) {
        WriteReader reader = new WriteReader(step);
        return step.plan instanceof V2CommandExec
                ? Optional.of(reader.v2())
                : CommandView.V1_COMMAND.find(step.plan).map(reader::v1);
    }

    private Node v1(LogicalPlan command) {
        Node node = byCommand(command);
        return node instanceof WriteNode write ? new Overwrites(step).ofV1(write, command) : node;
    }

    private Node byCommand(LogicalPlan command) {
        return switch (TreeView.nameOf(command)) {
            case "InsertIntoHadoopFsRelationCommand" ->
                write(targets.files((InsertIntoHadoopFsRelationCommand) command), saveMode(command), command);
            case "InsertIntoHiveTable" -> write(targets.catalogTable(command), overwrite(command), command);
            case "CreateDataSourceTableAsSelectCommand" -> createAsSelect(command);
            case "CreateDeltaTableCommand", "CreateHiveTableAsSelectCommand" ->
                write(targets.catalogTable(command), saveMode(command), command);
            case "SaveIntoDataSourceCommand" ->
                write(targets.external((SaveIntoDataSourceCommand) command), saveMode(command), command);
            case "InsertIntoDataSourceCommand" ->
                write(
                        targets.ofRelation(((InsertIntoDataSourceCommand) command).logicalRelation()),
                        overwrite(command),
                        command);
            case "InsertIntoDataSourceDirCommand", "InsertIntoHiveDirCommand" ->
                write(targets.directory(command), Mode.OVERWRITE, command);
            case "DeltaDynamicPartitionOverwriteCommand" ->
                write(targets.ofRelation(CommandView.V2_TARGET.of(command)), Mode.OVERWRITE, command);
            case "MergeIntoCommand", "UpdateCommand", "DeleteCommand" -> new DeltaChanges(step, command).read();
            default -> command(command);
        };
    }

    private Node v2() {
        Mode mode = OperatorCatalog.writeMode(step.type().name());
        if (createsTable()) {
            Node node = write(targets.newTable(), mode, step.plan);
            return node instanceof WriteNode write ? new Overwrites(step).ofNewTable(write) : node;
        } else if (Reflect.is(step.plan, "DeleteFromTableExec")) {
            return deleteFiles();
        } else if (!(step.plan instanceof V2TableWriteExec || step.plan instanceof V1FallbackWriters)) {
            return command(step.plan);
        }
        LogicalPlan logical = LogicalPlans.linkOf(step.plan)
                .filter(link -> CommandView.V2_TARGET.find(link).isPresent())
                .orElse(step.tree.query.execution().analyzed());
        Object target = CommandView.V2_ORIGINAL_TARGET
                .find(logical)
                .or(() -> CommandView.V2_TARGET.find(logical))
                .orElse(logical);
        Node node = write(targets.ofRelation(target), mode, step.plan);
        if (!(node instanceof WriteNode write) || target == logical || !(target instanceof LogicalPlan relation)) {
            return node;
        }
        return mode == Mode.OVERWRITE
                ? new Overwrites(step).ofV2(write, logical, relation)
                : ConnectorChanges.recognize(write, step.tree.query, relation);
    }

    /** A DELETE whose condition holds for whole files, which the table drops without a query. */
    private Node deleteFiles() {
        LogicalPlan delete = step.tree.query.execution().analyzed();
        LogicalPlan target = (LogicalPlan)
                CommandView.V2_ORIGINAL_TARGET.find(delete).orElseGet(() -> ChangeView.DELETED_FROM.of(delete));
        return new WriteNode(step.operator(), targets.ofRelation(target), Mode.MODIFY, List.of(), true)
                .replacing(new Replacements(step.tree.query).where(ChangeView.CONDITION.of(delete), target))
                .changing(new RowChange(Write.Statement.DELETE, Set.of(), false, false));
    }

    private boolean createsTable() {
        return step.type().is(OperatorKind.COMMAND) && step.type().name().endsWith("TableAsSelect");
    }

    private Node write(Table table, Mode mode, Object command) {
        boolean planned = !step.inputs.isEmpty();
        Optional<LogicalPlan> query = planned ? Optional.empty() : logicalQuery(command);
        if (!planned && query.isEmpty()) {
            return command(command);
        }
        Operator operator = planned ? step.operator() : withSeparateQuery(query);
        return new WriteNode(operator, table, mode, requestedOrder(), planned || !addsShuffleLater(table));
    }

    /** A connector may add a shuffle by partition, but decides that only after it has created the table. */
    private boolean addsShuffleLater(Table table) {
        return createsTable()
                && TableFormat.of(table) != TableFormat.DELTA
                && !table.partitionColumns().orElse(List.of()).isEmpty();
    }

    private Operator withSeparateQuery(Optional<LogicalPlan> query) {
        return step.builder(List.of())
                .children(query.map(step.tree::readSeparateQuery).stream().toList())
                .build();
    }

    /** For files this plans the insert that the command will run, since only that has the writer's sort. */
    private Node createAsSelect(LogicalPlan command) {
        Table table = targets.catalogTable(command);
        DataSource source = targets.dataSource(CommandView.TABLE.of(command));
        if (!FileFormat.class.isAssignableFrom(source.providingClass())) {
            return write(table, saveMode(command), command);
        }
        LogicalPlan query = logicalQuery(command).orElseThrow();
        Write insert = (Write) step.tree.readSeparateQuery(source.planForWriting(SaveMode.Append, query));
        return new WriteNode(Operator.of(insert), table, saveMode(command), insert.requestedOrder(), true);
    }

    private Node command(Object command) {
        Operator.Builder operator = Operator.named(TreeView.nameOf(command).replaceFirst("(Command|Exec)$", ""));
        return new CommandNode(operator.children(step.inputs)
                .codegen(Fact.of(Codegen.BOUNDARY))
                .build());
    }

    /** The optimizer removes the author's sort when the writer adds its own, so only the analyzed plan has it. */
    private List<Expression> requestedOrder() {
        LogicalPlan plan = logicalQuery(step.tree.query.execution().analyzed()).orElse(null);
        while (plan != null && TreeView.nameOf(plan).matches("Project|Filter|SubqueryAlias|View")) {
            plan = LogicalPlans.children(plan).get(0);
        }
        return plan instanceof Sort ? step.tree.expressions.readAll(QueryView.SORT_KEYS.of(plan)) : List.of();
    }

    private static Optional<LogicalPlan> logicalQuery(Object command) {
        Object query = CommandView.QUERY.find(command).orElse(null);
        if (query instanceof scala.Option<?>) {
            return Scala.optional(query, LogicalPlan.class);
        }
        return query instanceof LogicalPlan logical ? Optional.of(logical) : Optional.empty();
    }

    private static Mode saveMode(Object command) {
        return switch (CommandView.SAVE_MODE.of(command)) {
            case Append -> Mode.APPEND;
            case Overwrite -> Mode.OVERWRITE;
            default -> Mode.CREATE;
        };
    }

    private static Mode overwrite(Object command) {
        return CommandView.OVERWRITES.of(command) ? Mode.OVERWRITE : Mode.APPEND;
    }
}
