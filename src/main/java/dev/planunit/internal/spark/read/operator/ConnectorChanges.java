package dev.planunit.internal.spark.read.operator;

import dev.planunit.internal.model.ReplacedRows;
import dev.planunit.internal.model.RowChange;
import dev.planunit.internal.model.node.WriteNode;
import dev.planunit.internal.spark.compat.ChangeView;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.read.query.LogicalPlans;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.plan.Write;
import dev.planunit.plan.Write.Extent;
import dev.planunit.plan.Write.Statement;
import org.apache.spark.sql.catalyst.plans.LeftAnti$;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.write.RowLevelOperation;

/** Finds the {@code MERGE}, {@code UPDATE} or {@code DELETE} that Spark has rewritten into a write to a V2 table. */
final class ConnectorChanges {
    private ConnectorChanges() {}

    /** The write with its statement, if it has one. */
    static WriteNode recognize(WriteNode write, Query query, LogicalPlan target) {
        LogicalPlan analyzed = query.execution().analyzed();
        RowLevelOperation operation = ChangeView.OPERATION.find(analyzed).orElse(null);
        if (operation == null) {
            return write.mode() == Write.Mode.APPEND && antiJoins(analyzed, target)
                    ? write.changing(new RowChange(Statement.MERGE, LogicalPlans.columnIds(target), false, false))
                    : write;
        }
        boolean copiesRows = TreeView.nameOf(analyzed).equals("ReplaceData");
        // Where whole files are rewritten, Spark adds a clause of its own that copies the rows without a match.
        boolean bySource = query.analyzedOperators().stream()
                .filter(operator -> TreeView.nameOf(operator).equals("MergeRows"))
                .anyMatch(clauses -> ChangeView.WHEN_NOT_IN_SOURCE.of(clauses).size() > (copiesRows ? 1 : 0));
        Statement statement = Statement.valueOf(operation.command().name());
        return write.replacing(ReplacedRows.of(Extent.FOUND_ROWS))
                .changing(new RowChange(statement, LogicalPlans.columnIds(target), bySource, copiesRows));
    }

    /** A MERGE that only inserts becomes an append. Unlike an author's, its anti join reads the very relation that it writes. */
    private static boolean antiJoins(LogicalPlan append, LogicalPlan target) {
        LogicalPlan plan = append;
        while (LogicalPlans.children(plan).size() == 1) {
            plan = LogicalPlans.children(plan).get(0);
        }
        return plan instanceof Join join
                && join.joinType() == LeftAnti$.MODULE$
                && LogicalPlans.onlyLeaf(join.right())
                        .filter(leaf -> LogicalPlans.columnIds(leaf).equals(LogicalPlans.columnIds(target)))
                        .isPresent();
    }
}
