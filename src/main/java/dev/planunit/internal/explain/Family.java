package dev.planunit.internal.explain;

import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Stateful;
import java.util.HashMap;
import java.util.Map;

/** The operators that print alike, by the names that Spark and Photon give them. Photon's prefix is left out. */
enum Family {
    ADAPTIVE(Family.ANY, "AdaptiveSparkPlan"),
    WRAPPER(
            1,
            "ShuffleQueryStage BroadcastQueryStage TableCacheQueryStage ResultQueryStage ColumnarToRow RowToColumnar"
                    + " WholeStageCodegen InputAdapter WriteFiles ResultStage Adapter CollectMetrics"
                    + " EventTimeWatermark StateStoreRestore SessionWindowStateStoreRestore UpdateEventTimeColumn"
                    + " UpdatingSessions GroupPartitions"),
    /** Holds a finished plan in place of a child. */
    HOLDER(Family.ANY, "CommandResult InMemoryRelation"),
    SCAN(0, "FileScan Scan BatchScan MicroBatchScan ContinuousScan JsonScan"),
    INPUT(0, "LocalTableScan Range OneRowRelation"),
    /** Followed by the logical plan that AQE found to be empty. */
    EMPTY(Family.ANY, "EmptyRelation"),
    CACHE(0, "InMemoryTableScan"),
    FILTER(1, "Filter"),
    PROJECT(1, "Project MergeRows"),
    EXCHANGE(1, "Exchange BroadcastExchange ShuffleExchangeSink"),
    SHUFFLE_STAGE(1, "ShuffleMapStage"),
    SHUFFLE_SOURCE(1, "ShuffleExchangeSource"),
    SHUFFLE_READ(1, "AQEShuffleRead CustomShuffleReader"),
    COALESCE(1, "Coalesce"),
    REUSED_EXCHANGE(0, "ReusedExchange"),
    JOIN(2, "BroadcastHashJoin ShuffledHashJoin SortMergeJoin BroadcastNestedLoopJoin CartesianProduct"),
    AGGREGATE(1, "HashAggregate ObjectHashAggregate SortAggregate MergingSessions GroupingAgg Agg"),
    SORT(1, "Sort"),
    WINDOW(1, "Window RunningWindowFunction"),
    WINDOW_GROUP_LIMIT(1, "WindowGroupLimit"),
    LIMIT(1, "TakeOrderedAndProject TopK CollectLimit CollectTail GlobalLimit LocalLimit StreamingLocalLimit"),
    EXPAND(1, "Expand"),
    GENERATE(1, "Generate"),
    UNION(Family.SOME, "Union"),
    SAMPLE(1, "Sample"),
    OPAQUE_CODE(Family.SOME, ""),
    STATEFUL(Family.SOME, ""),
    SUBQUERY(1, "Subquery SubqueryBroadcast SubqueryAdaptiveBroadcast"),
    REUSED_SUBQUERY(0, "ReusedSubquery"),
    COMMAND(
            Family.ANY,
            "Execute AppendData OverwriteByExpression OverwritePartitionsDynamic ReplaceData WriteDelta"
                    + " WriteToDataSourceV2 AppendDataExecV1 OverwriteByExpressionExecV1 CreateTableAsSelect"
                    + " AtomicCreateTableAsSelect ReplaceTableAsSelect AtomicReplaceTableAsSelect"),
    LOGICAL(
            Family.ANY,
            "Relation RelationV2 LogicalRelation LocalRelation LogicalRDD HiveTableRelation UnresolvedRelation"
                    + " SubqueryAlias Join Aggregate"),
    UNKNOWN(Family.ANY, "");

    private static final int ANY = -1;
    private static final int SOME = -2;
    private static final Map<String, Family> BY_NAME = new HashMap<>();

    static {
        for (Family family : values()) {
            for (String name : family.names.split(" ", -1)) {
                BY_NAME.put(name, family);
            }
        }
    }

    private final int children;
    private final String names;

    Family(int children, String names) {
        this.children = children;
        this.names = names;
    }

    static Family of(String name, String label) {
        Family family = BY_NAME.get(name);
        if (family == SCAN && label.startsWith("In-memory table")) {
            return CACHE;
        } else if (family == SCAN && name.equals("Scan") && isRddScan(label)) {
            return INPUT;
        } else if (family != null) {
            return family;
        } else if (Stateful.Kind.ofOperator(name).isPresent()) {
            return STATEFUL;
        }
        return OpaqueCode.Kind.ofOperator(name).isPresent() ? OPAQUE_CODE : UNKNOWN;
    }

    private static boolean isRddScan(String label) {
        return label.isEmpty()
                || label.startsWith("[")
                || label.startsWith("ExistingRDD")
                || label.startsWith("OneRowRelation");
    }

    boolean isLeaf() {
        return children == 0;
    }

    boolean takes(int count) {
        return children == ANY || (children == SOME ? count > 0 : count == children);
    }

    boolean mayHoldLogicalPlan() {
        return this == COMMAND || this == EMPTY || this == LOGICAL || this == UNKNOWN;
    }

    /** Whether it only moves or orders the rows of its child. */
    boolean passesRowsOn() {
        return switch (this) {
            case ADAPTIVE, WRAPPER, EXCHANGE, SHUFFLE_STAGE, SHUFFLE_SOURCE, SHUFFLE_READ, SORT -> true;
            default -> false;
        };
    }
}
