package dev.planunit.internal.model.node;

import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.ReplacedRows;
import dev.planunit.internal.model.RowChange;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Join;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Table;
import dev.planunit.plan.Write;
import java.util.List;
import java.util.Optional;

public record WriteNode(
        Operator operator,
        Table table,
        Write.Mode mode,
        List<Expression> requestedOrder,
        boolean complete,
        Fact<Write.Replaced> replaced,
        Optional<RowChange> change)
        implements Write, ModelNode {
    public WriteNode {
        requestedOrder = List.copyOf(requestedOrder);
    }

    /** A write of which only the mode tells what it replaces. */
    public WriteNode(
            Operator operator, Table table, Write.Mode mode, List<Expression> requestedOrder, boolean complete) {
        this(
                operator,
                table,
                mode,
                requestedOrder,
                complete,
                mode == Write.Mode.APPEND || mode == Write.Mode.CREATE
                        ? ReplacedRows.of(Extent.NOTHING)
                        : Fact.unknown("the plan does not show what the write replaces"),
                Optional.empty());
    }

    public static WriteNode of(Write write) {
        return (WriteNode) write;
    }

    public WriteNode to(Table target) {
        return new WriteNode(operator, target, mode, requestedOrder, complete, replaced, change);
    }

    public WriteNode replacing(Fact<Replaced> rows) {
        return new WriteNode(operator, table, mode, requestedOrder, complete, rows, change);
    }

    public WriteNode changing(RowChange rows) {
        return new WriteNode(operator, table, mode, requestedOrder, complete, replaced, Optional.of(rows));
    }

    /** The same write over the queries that it ran. */
    public WriteNode ranAs(Operator queries, List<Expression> order) {
        return new WriteNode(queries, table, mode, order, true, replaced, change);
    }

    @Override
    public Optional<Statement> statement() {
        return change.map(RowChange::statement);
    }

    @Override
    public Optional<Scan> targetScan() {
        return change.flatMap(rows -> rows.targetScan(this));
    }

    @Override
    public Optional<Join> mergeJoin() {
        return change.flatMap(rows -> rows.join(this));
    }
}
