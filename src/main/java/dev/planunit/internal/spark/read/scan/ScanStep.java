package dev.planunit.internal.spark.read.scan;

import dev.planunit.internal.model.Operator;
import dev.planunit.internal.read.OperatorCatalog;
import dev.planunit.internal.spark.read.expression.ExpressionReader;
import dev.planunit.internal.spark.read.query.LogicalPlans;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.internal.spark.read.query.TableNamer;
import dev.planunit.internal.spark.table.ddl.LoadedTables;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.Scan;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * A scan of Spark's on its way to becoming a node.
 *
 * @param operator the parts that every node has
 * @param willPrune whether a subquery for dynamic partition pruning will deliver keys
 */
public record ScanStep(
        SparkPlan plan, Operator operator, Query query, ExpressionReader expressions, Predicate<SparkPlan> willPrune) {
    public Node read(OperatorCatalog.Source source) {
        Node node =
                switch (source) {
                    case FILES -> FileScanReader.v1(this);
                    case CONNECTOR -> ConnectorScanReader.read(this);
                    case ROWS -> RowScanReader.read(this);
                    case HIVE -> HiveScanReader.read(this);
                };
        if (node instanceof Scan scan) {
            LoadedTables.requireSize(query.session(), scan.table());
        }
        return node;
    }

    TableNamer namer() {
        return query.tables().namer();
    }

    /** The table in the logical plan from which the scan was planned. */
    Optional<LogicalPlan> logicalLeaf() {
        return LogicalPlans.linkOf(plan).flatMap(LogicalPlans::onlyLeaf);
    }

    Fact<Boolean> vectorized() {
        return Query.attempt(() -> Fact.of(plan.supportsColumnar()));
    }
}
