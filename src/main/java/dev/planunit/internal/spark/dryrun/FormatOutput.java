package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.spark.compat.CommandView;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.spark.table.WriteTarget;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.TableName;
import dev.planunit.plan.Write;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.CreateTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Declares what a skipped command would have left in a Delta or Iceberg table. */
final class FormatOutput {
    private final SparkSession spark;
    private final LogicalPlan command;
    private final Outputs outputs;

    FormatOutput(SparkSession spark, LogicalPlan command, Outputs outputs) {
        this.spark = spark;
        this.command = command;
        this.outputs = outputs;
    }

    /** For a statement without a query. False if it creates no table. */
    boolean declareEmpty() {
        Optional<TableDefinition> created = TargetTables.createdBy(spark, command);
        boolean ifAbsent = command instanceof CreateTable create && create.ignoreIfExists();
        created.filter(table -> !table.name.isEmpty() && !(ifAbsent && TargetTables.exists(spark, table.name)))
                .ifPresent(table -> {
                    table.properties.put(Sizing.SIZE, "0");
                    // Production may have had it for years.
                    table.sizeDeclared = !ifAbsent;
                    replace(table);
                });
        return created.isPresent();
    }

    /** False if nothing stands in for the target. */
    boolean declare(Plan plan, Write write) {
        Optional<TableDefinition> stated = TargetTables.createdBy(spark, command);
        TableName target = write.table().identity();
        List<String> name = stated.map(table -> table.name).orElse(target.identifier());
        Optional<TableDefinition> created = stated.filter(table -> !keepsDefinition(write, table));
        if (!TableFormat.of(write.table()).hasOwnMetadata()
                && created.filter(table -> table.format().hasOwnMetadata()).isEmpty()) {
            return false;
        }
        Optional<WriteTarget> there = TargetTables.find(spark, name, target.locations());
        if (write.mode() == Write.Mode.MODIFY) {
            there.filter(table -> table.layout().bytes() == 0).ifPresent(table -> fillByMerge(plan, write, table));
            return true;
        } else if (write.mode() == Write.Mode.CREATE && !name.isEmpty() && TargetTables.exists(spark, name)) {
            return true;
        }
        if (!(CommandView.QUERY.find(command).orElse(null) instanceof LogicalPlan query)) {
            throw new IllegalArgumentException(
                    "PlanUnit cannot tell which rows " + command.nodeName() + " writes to it.");
        }
        QueryOutput rows = new QueryOutput(spark, plan, write, query);
        boolean keepsRows = write.mode() != Write.Mode.CREATE
                && write.replaced().map(Write.Replaced::extent).orElse(Write.Extent.NOTHING)
                        != Write.Extent.WHOLE_TABLE;
        TableDefinition definition = there.map(WriteTarget::definition)
                .filter(declared -> created.isEmpty()
                        || List.of(declared.schema.fieldNames())
                                .equals(List.of(query.schema().fieldNames())))
                .or(() -> created)
                .orElseGet(() -> undeclared(write, query));
        WrittenTable written = new WrittenTable(definition, rows);
        Optional<Layout> present = there.map(WriteTarget::layout);
        boolean isRedefined = created.filter(table -> table == definition).isPresent();
        Optional<Layout> declaredByTest = present.filter(layout -> !isRedefined && !outputs.hasDeclared(layout));
        // A real table is a better stand-in than one whose size nobody knows.
        boolean staysReal = there.isEmpty() && rows.estimate.isEmpty() && created.isEmpty() && exists(definition);
        if (!staysReal && declaredByTest.filter(written::fitsInto).isEmpty()) {
            replace(written.sized(present, keepsRows));
        }
        return true;
    }

    /** Delta's saveAsTable is a REPLACE TABLE only in form: the table that is there keeps its partitioning. */
    private static boolean keepsDefinition(Write write, TableDefinition stated) {
        return TableFormat.of(write.table()) == TableFormat.DELTA
                && stated.partitionColumns.isEmpty()
                && !write.table().partitionColumns().orElse(List.of()).isEmpty();
    }

    /** All of the source goes into an empty target. */
    private void fillByMerge(Plan plan, Write write, WriteTarget target) {
        List<Node> sides = write.mergeJoin().map(Node::children).orElse(write.children());
        sides.stream()
                .filter(side -> write.statement().equals(Optional.of(Write.Statement.MERGE))
                        && write.targetScan()
                                .filter(plan.nodesFeeding(side, Scan.class)::contains)
                                .isEmpty())
                .findFirst()
                .ifPresent(source -> {
                    LogicalPlan query = CommandView.DELTA_SOURCE.find(command).orElse(null);
                    WrittenTable written =
                            new WrittenTable(target.definition(), new QueryOutput(spark, plan, source, query));
                    replace(written.sized(Optional.of(target.layout()), true));
                });
    }

    private static TableDefinition undeclared(Write write, LogicalPlan query) {
        TableDefinition definition = new TableDefinition();
        definition.name = write.table().identity().identifier();
        definition.location =
                definition.name.isEmpty() ? write.table().identity().locations().get(0) : null;
        definition.provider = write.table().format();
        definition.schema = query.schema().asNullable();
        definition.partitionColumns.addAll(write.table().partitionColumns().orElse(List.of()));
        definition.ifExists = TableDefinition.IfExists.REPLACE;
        return definition;
    }

    private boolean exists(TableDefinition table) {
        if (table.location == null) {
            return true;
        }
        try {
            org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(table.location, "_delta_log");
            return path.getFileSystem(spark.sessionState().newHadoopConf()).exists(path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void replace(TableDefinition table) {
        // Files can be clustered or sorted only by a column whose range is known.
        Predicate<String> hasRange = table::hasWrittenRange;
        if (table.written.isPresent()) {
            table.clusterColumns =
                    table.clusterColumns.stream().filter(hasRange).toList();
            table.properties.computeIfPresent(
                    "sort-order", (key, order) -> hasRange.test(order.split("[\\s,]", 2)[0]) ? order : null);
        }
        table.partitionValuesKnown &= table.transforms.stream()
                .filter(transform -> !transform.name().matches("identity|bucket"))
                .allMatch(transform -> hasRange.test(transform.references()[0].describe()));
        outputs.replace(spark, table);
    }
}
