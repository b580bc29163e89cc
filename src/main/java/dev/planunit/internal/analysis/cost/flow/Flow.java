package dev.planunit.internal.analysis.cost.flow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows that an operator puts out: how many, with which columns, and in how many tasks. */
public final class Flow {
    private static final int SEARCHED_IN_ORDER = 16;

    /**
     * The tasks that run an operator.
     *
     * @param input the stored or shuffled bytes that they take in together
     */
    public record Stage(double tasks, Amount input) {}

    public final Amount rows;
    public final List<ColumnEstimate> columns;
    public final Stage stage;
    /** Between the two steps of an aggregate, the groups that the second will find. */
    public final @Nullable Amount groups;
    /** Right above an Expand, the columns of each copy. */
    public final List<Flow> copies;

    /** For an operator with one scalar subquery, what that returns. */
    final @Nullable ColumnEstimate subqueryValue;

    /** Inside a lambda, the element of the array that it is called for. */
    final @Nullable ColumnEstimate element;

    private @Nullable Map<Long, ColumnEstimate> byId;

    public Flow(Amount rows, List<ColumnEstimate> columns, Stage stage) {
        this(rows, columns, stage, null, List.of());
    }

    public Flow(Amount rows, List<ColumnEstimate> columns, Stage stage, @Nullable Amount groups, List<Flow> copies) {
        this(rows, columns, stage, groups, copies, null, null);
    }

    private Flow(
            Amount rows,
            List<ColumnEstimate> columns,
            Stage stage,
            @Nullable Amount groups,
            List<Flow> copies,
            @Nullable ColumnEstimate subqueryValue,
            @Nullable ColumnEstimate element) {
        this.subqueryValue = subqueryValue;
        this.element = element;
        this.rows = rows;
        this.columns = columns;
        this.stage = stage;
        this.groups = groups;
        this.copies = copies;
    }

    public Flow withRows(Amount newRows) {
        return new Flow(newRows, columns, stage, groups, List.of());
    }

    public Flow withColumns(List<ColumnEstimate> newColumns) {
        return new Flow(rows, newColumns, stage, groups, List.of());
    }

    public Flow withStage(Stage newStage) {
        return new Flow(rows, columns, newStage, groups, List.of());
    }

    public Flow withSubqueryValue(ColumnEstimate value) {
        return new Flow(rows, columns, stage, groups, List.of(), value, element);
    }

    Flow withElement(ColumnEstimate value) {
        return new Flow(rows, columns, stage, groups, List.of(), subqueryValue, value);
    }

    public Flow mapColumns(UnaryOperator<ColumnEstimate> change) {
        List<ColumnEstimate> changed = new ArrayList<>(columns);
        changed.replaceAll(change);
        return withColumns(changed);
    }

    /** The flow when only so many of its rows, picked at random, are left. */
    public Flow thinnedTo(Amount kept) {
        return thinnedTo(kept, 1);
    }

    /** The same where a column with such runs decides, so that its rows stay or go together. */
    Flow thinnedTo(Amount kept, double run) {
        if (kept.likely() >= 0.99 * rows.likely()) {
            return withRows(kept);
        }
        List<ColumnEstimate> thinned = new ArrayList<>(columns.size());
        for (ColumnEstimate column : columns) {
            thinned.add(column.thinned(rows.likely(), kept.likely() / rows.likely(), run));
        }
        return new Flow(kept, thinned, stage);
    }

    /** The flow with these columns in place of those that have the same ids. */
    Flow replacing(Map<Long, ColumnEstimate> changed) {
        return changed.isEmpty() ? this : mapColumns(column -> changed.getOrDefault(column.id(), column));
    }

    /** The flow when each of its rows stands so many times in a row. */
    public Flow repeated(double times) {
        return times < 1.5 ? this : mapColumns(column -> column.withRun(column.run() * times));
    }

    public Flow adding(List<ColumnEstimate> more) {
        List<ColumnEstimate> all = new ArrayList<>(columns);
        all.addAll(more);
        return withColumns(all);
    }

    public @Nullable ColumnEstimate find(long id) {
        if (columns.size() > SEARCHED_IN_ORDER) {
            if (byId == null) {
                byId = new HashMap<>(2 * columns.size());
                for (ColumnEstimate column : columns) {
                    byId.put(column.id(), column);
                }
            }
            return byId.get(id);
        }
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).id() == id) {
                return columns.get(i);
            }
        }
        return null;
    }

    public double rowsPerTask() {
        return rows.likely() / stage.tasks;
    }

    /** The size of all rows in memory. */
    public Amount bytes() {
        return rows.times(RowWidths.inMemory(columns));
    }
}
