package dev.planunit.internal.production.tables;

import dev.planunit.internal.message.Names;
import dev.planunit.internal.model.PlanWalk;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.read.log.LoggedQuery;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Project;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Sort;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;

/**
 * A join with one side that is a table alone, as the planner found it before AQE.
 *
 * @param mayBuild whether the type of the join allows broadcasting this side
 * @param columns what the join takes of the table
 * @param threshold up to which Spark broadcasts; negative if it never does
 * @param bytes what the query read of the table
 */
record SeenJoin(
        String place,
        boolean broadcast,
        boolean shuffled,
        boolean mayBuild,
        List<Expression> columns,
        long threshold,
        long bytes) {
    /** Spark scales a table's size by the share of a row's width that the join takes. */
    double shareOf(Map<String, SeenType> table) {
        double needed = SeenType.rowWidth(
                columns.stream().map(column -> table.getOrDefault(column.name(), SeenType.of(column.type()))));
        return needed / SeenType.rowWidth(table.values().stream());
    }

    static void find(Plan first, LoggedQuery query, ToLongFunction<Scan> bytes, BiConsumer<Scan, SeenJoin> found) {
        long threshold =
                QueryFacts.of(first).number(QueryFacts.BROADCAST_THRESHOLD).orElse(-1L);
        for (Join join : first.nodes(Join.class)) {
            for (Join.Side side : Join.Side.values()) {
                Node node = PlanWalk.original(join.child(side));
                List<Expression> columns = null;
                while (node instanceof Exchange
                        || node instanceof Sort
                        || node instanceof Filter
                        || node instanceof Project) {
                    columns = columns == null && node instanceof Project ? node.expressions() : columns;
                    node = PlanWalk.original(node.children().get(0));
                }
                if (node instanceof Scan scan) {
                    boolean kept = side == Join.Side.LEFT
                            ? join.type() != JoinType.RIGHT_OUTER
                            : join.type() == JoinType.RIGHT_OUTER;
                    found.accept(
                            scan,
                            new SeenJoin(
                                    Names.join(first, join) + " in query " + query.id(),
                                    join.broadcastSide().equals(Optional.of(side)),
                                    !join.strategy().broadcasts(),
                                    join.type() == JoinType.INNER || (!kept && join.type() != JoinType.FULL_OUTER),
                                    columns == null ? scan.expressions() : columns,
                                    threshold,
                                    bytes.applyAsLong(scan)));
                }
            }
        }
    }
}
