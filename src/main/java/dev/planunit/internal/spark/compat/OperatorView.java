package dev.planunit.internal.spark.compat;

import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.physical.BroadcastMode;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;
import scala.math.BigInt;

/** The physical operators, apart from scans, joins, commands and those that keep state. */
public interface OperatorView {
    Member<SparkPlan> CHILD = Member.value("UnaryExecNode|BaseSubqueryExec|ReusedExchangeExec.child", SparkPlan.class);
    Member<SparkPlan> COMMAND_PLAN = Member.value("CommandResultExec.commandPhysicalPlan", SparkPlan.class);
    Member<InMemoryRelation> CACHE = Member.value("InMemoryTableScanExec.relation", InMemoryRelation.class);
    Member<List<Object>> LOCAL_ROWS = Member.list("LocalTableScanExec.rows", Object.class);
    Member<BigInt> RANGE_SIZE = Member.value("RangeExec.numElements", BigInt.class);
    Member<Object> INPUT_RDD = Member.value("RDDScanExec|ExternalRDDScanExec.rdd", Object.class);
    Member<List<Object>> RDD_DEPENDENCIES = Member.list("RDD.dependencies", Object.class);
    Member<Optional<Object>> CHECKPOINT = Member.option("RDD.checkpointData", Object.class);
    Member<Expression> CONDITION = Member.value("FilterExec.condition", Expression.class);
    Member<List<Expression>> SELECT_LIST =
            Member.list("ProjectExec|TakeOrderedAndProjectExec.projectList", Expression.class);
    Member<List<Object>> SORT_KEYS = Member.list("SortExec|TakeOrderedAndProjectExec.sortOrder", Object.class);
    Member<Boolean> IS_GLOBAL = Member.value("SortExec.global", Boolean.class);
    Member<Integer> LIMIT =
            Member.value("LimitExec|TakeOrderedAndProjectExec|WindowGroupLimitExec.limit", Integer.class);
    Member<Integer> PARTITIONS = Member.value("CoalesceExec.numPartitions", Integer.class);
    Member<Double> LOWER_BOUND = Member.value("SampleExec.lowerBound", Double.class);
    Member<Double> UPPER_BOUND = Member.value("SampleExec.upperBound", Double.class);
    Member<Expression> GENERATOR = Member.value("GenerateExec.generator", Expression.class);
    Member<List<Object>> GENERATED_COLUMNS = Member.list("GenerateExec.generatorOutput", Object.class);
    Member<List<Object>> PROJECTIONS = Member.list("ExpandExec.projections", Object.class);
    Member<List<Object>> UDFS = Member.list("EvalPythonExec.udfs", Object.class);
    Member<List<Object>> UDF_RESULTS = Member.list("EvalPythonExec.resultAttrs", Object.class);

    Member<List<Object>> PARTITION_KEYS =
            Member.list("WindowExecBase|WindowGroupLimitExec.partitionSpec", Object.class);
    Member<List<Object>> ORDER_KEYS = Member.list("WindowExecBase.orderSpec", Object.class);
    Member<List<Object>> WINDOW_FUNCTIONS = Member.list("WindowExecBase.windowExpression", Object.class);
    Member<Object> GROUP_LIMIT_MODE =
            Member.value("WindowGroupLimitExec.mode", Object.class).since("3.5");

    Member<List<Object>> GROUPING_KEYS = Member.list("BaseAggregateExec.groupingExpressions", Object.class);
    Member<List<Object>> AGGREGATES = Member.list("BaseAggregateExec.aggregateExpressions", Object.class);
    Member<List<Object>> AGGREGATE_COLUMNS = Member.list("BaseAggregateExec.aggregateAttributes", Object.class);
    Member<List<Object>> AGGREGATE_RESULTS = Member.list("BaseAggregateExec.resultExpressions", Object.class);
    Member<Optional<Object>> REQUIRED_KEYS =
            Member.option("BaseAggregateExec.requiredChildDistributionExpressions", Object.class);

    Member<Optional<Long>> ADVISORY_BYTES = Member.option("ShuffleExchangeExec.advisoryPartitionSize", Long.class)
            .since("3.5");
    Member<Boolean> IS_COALESCED = Member.value("AQEShuffleReadExec.hasCoalescedPartition", Boolean.class);
    Member<Boolean> IS_SKEWED = Member.value("AQEShuffleReadExec.hasSkewedPartition", Boolean.class);
    Member<Boolean> IS_LOCAL = Member.value("AQEShuffleReadExec.isLocalRead", Boolean.class);
    Member<List<Object>> PARTITION_SPECS = Member.list("AQEShuffleReadExec.partitionSpecs", Object.class);
    Member<BroadcastMode> BROADCAST_MODE = Member.value("BroadcastExchangeExec.mode", BroadcastMode.class);

    Member<LogicalPlan> LOOP_ANCHOR =
            Member.value("UnionLoopExec.anchor", LogicalPlan.class).since("4.1");
    Member<LogicalPlan> LOOP_RECURSION =
            Member.value("UnionLoopExec.recursion", LogicalPlan.class).since("4.1");
    Member<Long> LOOP_ID =
            Member.value("UnionLoopExec|UnionLoopRef.loopId", Long.class).since("4.0");

    /** All of an operator's expressions. Spark's general search is slow, so the commonest operators are asked directly. */
    static List<Expression> expressions(SparkPlan plan) {
        if (plan instanceof FilterExec filter) {
            return List.of(filter.condition());
        }
        return plan instanceof ProjectExec ? SELECT_LIST.of(plan) : TreeView.EXPRESSIONS.of(plan);
    }
}
