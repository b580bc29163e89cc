package dev.planunit.internal.analysis.cost;

import dev.planunit.internal.analysis.PlanAnalysis;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.ColumnEstimate;
import dev.planunit.internal.analysis.cost.flow.ColumnType;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.RowWidths;
import dev.planunit.internal.analysis.cost.flow.TableWidths;
import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.Distribution;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/** The rows that one operator puts out, in the terms in which a table is declared. */
public final class RowEstimate {
    /** A column, with those of its statistics that rest on more than a guess. */
    public record Output(long id, String name, ColumnStats statistics) {}

    private final Plan plan;
    private final Flow flow;

    private RowEstimate(Plan plan, Flow flow) {
        this.plan = plan;
        this.flow = flow;
    }

    /** For a write, the rows that it writes. */
    public static Fact<RowEstimate> of(Plan plan, Node node) {
        return PlanAnalysis.of(plan)
                .answer(RowEstimate.class, Estimator::flows)
                .apply(node)
                .map(flow -> new RowEstimate(plan, flow));
    }

    public Amount rows() {
        return flow.rows;
    }

    public List<Output> columns() {
        return flow.columns.stream()
                .map(column -> new Output(column.id(), column.label(), statistics(column)))
                .toList();
    }

    /** The number of different values in a column, known or guessed. */
    public OptionalDouble distinct(long columnId) {
        ColumnEstimate column = flow.find(columnId);
        return column == null
                ? OptionalDouble.empty()
                : OptionalDouble.of(Math.min(column.distinct(), flow.rows.likely()));
    }

    /** Their size in so many files, without the columns at these positions, which go into the names of folders. */
    public Amount storedBytes(TableFormat format, Set<Integer> partitionColumns, int files) {
        Map<String, Double> excess = new HashMap<>();
        for (ScanNode scan : plan.nodes(ScanNode.class)) {
            scan.selection()
                    .optional()
                    .ifPresent(selection -> excess.put(
                            scan.table().name(),
                            TableWidths.of(selection.table(), scan.table()).excessWidth()));
        }
        double rowsPerFile = Math.max(1, flow.rows.likely() / files);
        double width = 0;
        for (int i = 0; i < flow.columns.size(); i++) {
            ColumnEstimate column = flow.columns.get(i);
            if (!partitionColumns.contains(i)) {
                width += format.isText()
                        ? TableWidths.asText(column, column.label(), format)
                        : RowWidths.stored(column, rowsPerFile)
                                * excess.getOrDefault(column.origin().source().table, 1.0);
            }
        }
        return flow.rows.times(width);
    }

    private ColumnStats statistics(ColumnEstimate column) {
        Map<Statistic, Double> statistics = new EnumMap<>(Statistic.class);
        if (column.isKnown()) {
            statistics.put(Statistic.DISTINCT_COUNT, Math.min(column.distinct(), flow.rows.likely()));
        }
        if (column.nulls().isKnown()) {
            statistics.put(Statistic.NULL_COUNT, column.nulls().share() * flow.rows.likely());
        }
        if (column.type() == ColumnType.TEXT || column.type() == ColumnType.COMPLEX) {
            statistics.put(Statistic.AVERAGE_LENGTH, column.width());
        }
        column.size().elements().ifPresent(count -> statistics.put(Statistic.AVERAGE_ELEMENTS, count));
        boolean isBounded =
                column.range().isKnown() && Double.isFinite(column.range().length());
        return new ColumnStats(
                statistics,
                isBounded
                        ? Optional.of(Bounds.ofNumbers(
                                column.range().min(), column.range().max()))
                        : Optional.empty(),
                new Distribution(column.frequentValues(), List.of()));
    }
}
