package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.SkewSplits;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.ExpressionWork;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.charge.Hazards;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.charge.Nanos;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.ColumnEstimate;
import dev.planunit.internal.analysis.cost.flow.ComputedColumns;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.Groups;
import dev.planunit.internal.analysis.cost.flow.RowWidths;
import dev.planunit.internal.model.node.ExchangeNode;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.Metric;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/** What a shuffle moves, and how the rows are spread over tasks afterwards. */
final class ShuffleCostRule implements CostRule {
    /** The frames and end marks that LZ4 adds to each block of a shuffle, and what it loses by starting afresh. */
    private static final double BLOCK_BYTES = 60;

    private final Exchange exchange;
    private final OperatorInputs inputs;
    private final Flow input;
    private final double partitions;
    private final Amount rows;
    private final List<ColumnEstimate> columns;

    /** The partitions that get any row. */
    private final double filled;

    private final Amount blocks;
    private final Amount bytes;
    private final LargestPartition largest;

    /** Whether AQE cuts all partitions to its advisory size. */
    private final boolean isRebalanced;

    ShuffleCostRule(Exchange exchange, OperatorInputs inputs) {
        this.exchange = exchange;
        this.inputs = inputs;
        input = inputs.first();
        List<ColumnEstimate> keys = ComputedColumns.of(exchange.keys(), input);
        partitions = exchange.partitions().orElse(Thresholds.USUAL_SHUFFLE_PARTITIONS);
        rows = inputs.measuredOr(Metric.SHUFFLE_RECORDS, input.rows);
        filled = keys.isEmpty() ? partitions : Math.min(partitions, Groups.count(keys, Math.max(1, rows.likely())));
        columns = placed(exchange, keys, input);
        blocks = rows.min(Amount.of(input.stage.tasks() * filled));
        Amount compressed = rows.times(RowWidths.shuffled(columns, rows.likely() / Math.max(1, blocks.likely())));
        bytes = inputs.measuredOr(
                Metric.SHUFFLE_BYTES,
                compressed.plus(blocks.times(BLOCK_BYTES)).withSpread(RowWidths.COMPRESSION_SPREAD));
        isRebalanced = SkewSplits.splitsRebalance(inputs.plan(), exchange);
        LargestPartition even = LargestPartition.ofCount(exchange);
        LargestPartition skewed = even.orByKeys(keys);
        largest = skewed != even && SkewSplits.splitsJoinSide(inputs.plan(), exchange) ? even : skewed;
    }

    /** Returns the columns once the rows are dealt out by these keys. */
    static List<ColumnEstimate> placed(Exchange exchange, List<ColumnEstimate> keys, Flow input) {
        List<ColumnEstimate> placing =
                exchange.kind() == ExchangeKind.RangePartitioning && !keys.isEmpty() ? keys.subList(0, 1) : keys;
        Set<Long> ids = placing.stream().map(ColumnEstimate::id).collect(Collectors.toSet());
        double keysRun = Groups.run(keys);
        return input.mapColumns(column -> {
                    // A run stays together if the keys keep their values over it, and is otherwise dealt out.
                    double dealtOut = column.run() / exchange.partitions().orElse(Integer.MAX_VALUE);
                    return column.withRun(Math.min(column.run(), Math.max(keysRun, dealtOut)))
                            .withPlacingKeys(ids.contains(column.id()) ? placing.size() : 0);
                })
                .columns;
    }

    private double tasks() {
        double advised = Math.max(1, Math.ceil(bytes.likely() / advisoryBytes()));
        boolean merges = inputs.settings().mergesPartitions() && !ExchangeNode.statesCount(exchange);
        double merged = merges ? Math.min(partitions, advised) : partitions;
        return isRebalanced ? Math.max(merged, advised) : merged;
    }

    private double advisoryBytes() {
        OptionalLong own = inputs.facts().advisoryBytes();
        return own.isPresent() ? (double) own.getAsLong() : inputs.settings().advisoryBytes();
    }

    @Override
    public Flow output() {
        double withRows = Math.min(isRebalanced ? tasks() : filled, rows.likely());
        return new Flow(
                rows,
                columns,
                new Flow.Stage(Math.max(1, Math.min(tasks(), withRows)), bytes),
                input.groups,
                List.of());
    }

    @Override
    public void charge(Flow output, Charges charges) {
        double width = RowWidths.inMemory(input.columns);
        charges.add(
                rows,
                Nanos.SHUFFLE_WRITE_ROW + Nanos.SHUFFLE_WRITE_BYTE * width + ExpressionWork.of(exchange.keys(), input));
        charges.add(blocks, Nanos.SHUFFLE_BLOCK);
        if (exchange.kind() == ExchangeKind.RoundRobinPartitioning && partitions > 1) {
            // Spark sorts first, so that a task that is run again deals its rows out in the same way.
            charges.add(rows, Nanos.sort(List.of(), input.rowsPerTask(), width));
        } else if (exchange.kind() == ExchangeKind.RangePartitioning) {
            charges.add(rows, Nanos.COMPARE * RowWidths.bits(partitions));
        }
        charges.readingWork = charges.add(rows, Nanos.SHUFFLE_READ_ROW + Nanos.SHUFFLE_READ_BYTE * width)
                .plus(charges.add(Amount.of(output.stage.tasks()), Nanos.TASK))
                .plus(charges.add(Amount.of(tasks() - output.stage.tasks()), Nanos.EMPTY_TASK));
        charges.record(Measure.ROWS_SHUFFLED, rows);
        charges.record(Measure.BYTES_SHUFFLED, bytes);
        charges.record(Measure.LARGEST_TASK, largestTask());
    }

    private Amount largestTask() {
        Amount partition = bytes.times(Math.max(largest.share(), 1 / partitions));
        return inputs.measuredOr(
                Metric.LARGEST_PARTITION_BYTES, isRebalanced ? partition.min(Amount.of(advisoryBytes())) : partition);
    }

    @Override
    public List<Hazard> hazards(Flow output) {
        if (isRebalanced) {
            return List.of();
        }
        Amount handled = bytes.max(input.bytes().times(1 / Thresholds.BEST_COMPRESSION));
        Amount load = inputs.isMeasured() ? largestTask() : handled.times(largest.share());

        return List.of(Hazards.ofTask(exchange, largest.kind(), load, limit(load), largest.cause()));
    }

    private long limit(Amount load) {
        // A repartition by one value asks for one file. An operator with such a key is unpartitioned by accident.
        boolean hasOneKeyValue = largest.kind() == Hazard.Kind.FEW_KEY_VALUES && largest.share() == 1;
        boolean isAccident = hasOneKeyValue && exchange.origin() == Exchange.Origin.REQUIRED;
        if (isAccident && load.low() > Thresholds.SKEWED_TASK_BYTES) {
            return Thresholds.SKEWED_TASK_BYTES;
        }
        boolean isEven = largest.kind() == Hazard.Kind.OVERLOADED_TASK
                && largest.share() <= 1.0 / Thresholds.USUAL_SHUFFLE_PARTITIONS;
        return isEven ? Thresholds.LARGEST_EVEN_TASK_BYTES : Thresholds.LARGEST_TASK_BYTES;
    }
}
