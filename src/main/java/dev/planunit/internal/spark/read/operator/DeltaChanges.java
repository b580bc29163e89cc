package dev.planunit.internal.spark.read.operator;

import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.ReplacedRows;
import dev.planunit.internal.model.RowChange;
import dev.planunit.internal.model.node.WriteNode;
import dev.planunit.internal.spark.compat.ChangeView;
import dev.planunit.internal.spark.compat.CommandView;
import dev.planunit.internal.spark.compat.LogicalOperators;
import dev.planunit.internal.spark.compat.MissingMember;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.read.query.LogicalPlans;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.plan.Node;
import dev.planunit.plan.Table;
import dev.planunit.plan.Write;
import dev.planunit.plan.Write.Extent;
import dev.planunit.plan.Write.Statement;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.Option;

/**
 * Reads Delta's {@code MERGE}, {@code UPDATE} and {@code DELETE}. Delta plans them only while they run, and then as
 * several queries full of its own counters. So each is restated as the query that its author means, and Spark and
 * Delta plan that.
 */
final class DeltaChanges {
    private final ReadStep step;
    private final Query query;
    private final LogicalPlan command;
    private final LogicalPlan target;
    private final Table table;
    private final List<String> partitionColumns;

    DeltaChanges(ReadStep step, LogicalPlan command) {
        this.step = step;
        this.command = command;
        query = step.tree.query;
        target = CommandView.DELTA_TARGET.of(command);
        table = new WriteTargets(step).ofRelation(target);
        partitionColumns = table.partitionColumns().orElse(List.of());
    }

    Node read() {
        try {
            return switch (TreeView.nameOf(command)) {
                case "MergeIntoCommand" -> merge();
                case "UpdateCommand" -> update();
                default -> delete();
            };
        } catch (MissingMember e) {
            // With Spark 3.4, or a Delta that keeps other members, the target and the source are all that is known.
            List<Node> source = CommandView.DELTA_SOURCE.find(command).map(step.tree::readSeparateQuery).stream()
                    .toList();
            return new WriteNode(operator(source), table, Write.Mode.MODIFY, List.of(), false);
        }
    }

    private Node merge() {
        DeltaMerge merge = new DeltaMerge(query, command, writesVectors("merge"));
        return write(List.of(merge.read(step.tree, partitionColumns)))
                .replacing(ReplacedRows.of(merge.insertsOnly() ? Extent.NOTHING : Extent.FOUND_ROWS))
                .changing(change(Statement.MERGE, merge.changesRowsWithoutMatch(), !merge.insertsOnly()));
    }

    private Node update() {
        List<Attribute> columns = TreeView.OUTPUT.of(target);
        List<Expression> values = ChangeView.DELTA_SET.of(command);
        List<?> changed = IntStream.range(0, columns.size())
                .mapToObj(i ->
                        LogicalOperators.alias(values.get(i), columns.get(i).name()))
                .toList();
        return rewrite(Statement.UPDATE, changed);
    }

    private Node delete() {
        List<Attribute> tested = Scala.list(where().references().toSet(), Attribute.class);
        if (tested.stream()
                .allMatch(column ->
                        partitionColumns.stream().anyMatch(name -> table.columnMatches(column.name(), name)))) {
            // Delta drops whole files from its log, and reads none.
            return write(List.of())
                    .replacing(new Replacements(query).where(where(), target))
                    .changing(change(Statement.DELETE, false, false));
        }
        List<Attribute> columns = TreeView.OUTPUT.of(target);
        return rewrite(
                Statement.DELETE,
                writesVectors("delete")
                        ? columns.stream()
                                .filter(where().references()::contains)
                                .toList()
                        : columns);
    }

    private Node rewrite(Statement statement, List<?> columns) {
        LogicalPlan rows = LogicalOperators.project(columns, new Filter(where(), target));
        return write(List.of(step.tree.readSeparateQuery(rows)))
                .replacing(ReplacedRows.of(Extent.FOUND_ROWS))
                .changing(change(statement, false, true));
    }

    private Expression where() {
        return ChangeView.DELTA_WHERE.of(command).orElse(Literal.TrueLiteral());
    }

    private WriteNode write(List<Node> rows) {
        return new WriteNode(operator(rows), table, Write.Mode.MODIFY, List.of(), true);
    }

    private Operator operator(List<Node> rows) {
        return step.builder(List.of()).children(rows).build();
    }

    private RowChange change(Statement statement, boolean bySource, boolean searchesFirst) {
        LogicalPlan relation = LogicalPlans.onlyLeaf(target).orElse(target);
        return new RowChange(statement, LogicalPlans.columnIds(relation), bySource, searchesFirst);
    }

    private boolean writesVectors(String statement) {
        Object snapshot = ChangeView.DELTA_SNAPSHOT.of(ChangeView.DELTA_LOG.of(command));
        Object vectors = Reflect.scalaObject("org.apache.spark.sql.delta.commands.DeletionVectorUtils");
        return isOn(query, statement + ".deletionVectors.persistent")
                && ChangeView.DELTA_WRITES_VECTORS.of(vectors, snapshot, Option.empty(), Option.empty());
    }

    static boolean isOn(Query query, String setting) {
        return query.setting("spark.databricks.delta." + setting).equals("true");
    }
}
