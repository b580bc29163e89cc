package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.OperatorTraits;
import dev.planunit.internal.analysis.RowPaths;
import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.charge.Hazards;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.charge.Nanos;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.ColumnEstimate;
import dev.planunit.internal.analysis.cost.flow.ColumnType;
import dev.planunit.internal.analysis.cost.flow.DistinctValues;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.Groups;
import dev.planunit.internal.analysis.cost.flow.Periods;
import dev.planunit.internal.analysis.cost.flow.RowWidths;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.model.PartitionTransform;
import dev.planunit.internal.model.TableFacts;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.ShuffleRead;
import dev.planunit.plan.Sort;
import dev.planunit.plan.Table;
import dev.planunit.plan.Volume;
import dev.planunit.plan.Write;
import java.util.List;

/** The files and the work of a write. Each task writes a file for each partition and bucket that it has rows of. */
final class WriteCostRule implements CostRule {
    private static final double USUAL_PARTITION_VALUES = 20;

    /** How much of one partition, in memory, Delta's optimized writes give a task. */
    private static final double OPTIMIZED_BIN_BYTES = 1L << 30;

    private final Write write;
    private final OperatorInputs inputs;
    private final TableFormat format;
    private final Flow input;
    private final List<PartitionTransform> transforms;
    private final Amount files;

    WriteCostRule(Write write, OperatorInputs inputs) {
        this.write = write;
        this.inputs = inputs;
        format = TableFormat.of(write.table());
        // A command that ran several queries writes the rows of the last.
        input = inputs.flows().get(inputs.flows().size() - 1);
        transforms = write.table() instanceof TableFacts table ? table.transforms() : List.of();
        files = inputs.measuredOr(
                Metric.FILES_WRITTEN, withinRowLimit(estimatedFiles()).max(Amount.ONE));
    }

    /** A writer starts another file once one has its number of rows. Iceberg's goes by their size instead. */
    private Amount withinRowLimit(Amount unlimited) {
        double rowsEach = input.rows.likely() / Math.max(1, unlimited.likely());
        double parts = format == TableFormat.ICEBERG
                ? 1
                : Math.ceil(rowsEach / inputs.settings().rowsPerFile());
        return parts > 1 ? input.rows.times(parts / rowsEach) : unlimited;
    }

    private Amount estimatedFiles() {
        List<ColumnEstimate> keys = (hasHiddenPartitions() ? transformedColumns() : partitionColumns())
                .stream().map(WriteCostRule::asPartitionColumn).toList();
        Amount folders = keys.isEmpty() ? Amount.ONE : Groups.of(keys, input.rows);
        Amount tasks = Amount.of(input.stage.tasks());
        if (format == TableFormat.DELTA && inputs.settings().optimizesDeltaWrites()) {
            return folders.max(input.bytes().times(1 / OPTIMIZED_BIN_BYTES));
        } else if (write.statement().isPresent() && write.shuffle().isPresent()) {
            // The format has brought the rows of each partition together, and they belong where it searched for them.
            long searched = write.targetScan()
                    .flatMap(scan -> scan.selected().optional())
                    .map(Volume::partitions)
                    .orElse(0L);
            return folders.min(Amount.of((double) Math.max(1, searched))).max(tasks);
        }
        Amount unbucketed = hasHiddenPartitions() && isShuffledByPartition(write)
                ? folders.max(tasks)
                : Groups.perTask(keys, folders, input);
        return write.table()
                .buckets()
                .map(buckets -> unbucketed.times(bucketsPerTask(buckets)).min(input.rows))
                .orElse(unbucketed);
    }

    private boolean hasHiddenPartitions() {
        return !transforms.stream().allMatch(PartitionTransform::isIdentity);
    }

    private List<ColumnEstimate> partitionColumns() {
        return named(write.table().partitionColumns().orElse(List.of()));
    }

    /** The partition values that Iceberg makes of the rows. */
    private List<ColumnEstimate> transformedColumns() {
        return transforms.stream()
                .flatMap(transform ->
                        named(List.of(transform.column())).stream().map(source -> transformed(source, transform)))
                .toList();
    }

    private static ColumnEstimate transformed(ColumnEstimate source, PartitionTransform transform) {
        return switch (transform.function()) {
            case IDENTITY -> source;
            case BUCKET ->
                source.withKnownValues(Math.min(transform.width(), source.distinct()))
                        .from(new ColumnEstimate.Source(""));
            case TRUNCATE ->
                source.with(source.values().atMost(Math.ceil((source.range().length() + 1) / transform.width())));
            case YEARS, MONTHS, DAYS, HOURS ->
                Periods.truncated(
                        source, Periods.days(transform.function().name().replaceFirst("S$", "")));
        };
    }

    /** The shuffle that the table asks for brings each partition to one task, or a large one to several of its own. */
    private static boolean isShuffledByPartition(Write write) {
        Node below = RowPaths.firstBelow(
                write, node -> node instanceof Sort || node instanceof ShuffleRead || OperatorTraits.isRowWise(node));
        return below instanceof Exchange shuffle && shuffle.origin() == Exchange.Origin.WRITE;
    }

    /** After a shuffle by the bucket columns into as many partitions as there are buckets, each task has one. */
    private double bucketsPerTask(Table.Buckets buckets) {
        boolean placed = named(buckets.columns()).stream()
                .allMatch(key ->
                        key.placement().placingKeys() == buckets.columns().size());
        double tasks = input.stage.tasks();
        return placed && (tasks % buckets.count() == 0 || buckets.count() % tasks == 0)
                ? Math.max(1, buckets.count() / tasks)
                : buckets.count();
    }

    /** A column that someone chose to partition by has fewer values than others without statistics. */
    private static ColumnEstimate asPartitionColumn(ColumnEstimate column) {
        // A start without an end is how a job asks for the latest days.
        boolean mayHaveManyDays = column.type() == ColumnType.TIMESTAMP
                || (column.type() == ColumnType.DATE && !column.range().hasOnlyAStart());
        if (column.values().basis() != DistinctValues.Basis.GUESSED || mayHaveManyDays) {
            return column;
        }
        return column.withDistinct(Math.min(column.distinct(), USUAL_PARTITION_VALUES));
    }

    private List<ColumnEstimate> named(List<String> names) {
        return input.columns.stream()
                .filter(column -> names.stream().anyMatch(column.label()::equalsIgnoreCase))
                .toList();
    }

    @Override
    public Flow output() {
        return input;
    }

    @Override
    public void charge(Flow output, Charges charges) {
        if (format != TableFormat.NOOP) {
            charges.add(input.rows, Nanos.WRITE_VALUE * input.columns.size());
            charges.add(input.bytes(), Nanos.WRITE_BYTE);
        }
        if (writesFiles()) {
            charges.add(files, Nanos.CREATE_FILE);
            charges.record(Measure.FILES_WRITTEN, files);
        }
    }

    private boolean writesFiles() {
        return !format.isOneOf(TableFormat.NOOP, TableFormat.JDBC);
    }

    @Override
    public List<Hazard> hazards(Flow output) {
        double rowsPerFile = Math.max(1, input.rows.likely() / Math.max(1, files.likely()));
        List<ColumnEstimate> inFolderNames = hasHiddenPartitions() ? List.of() : partitionColumns();
        double rowBytes = input.columns.stream()
                .filter(column -> !inFolderNames.contains(column))
                .mapToDouble(column -> RowWidths.stored(column, rowsPerFile))
                .reduce(0, Double::sum);
        Amount bytes = inputs.measuredOr(Metric.BYTES_WRITTEN, input.rows.times(rowBytes));
        return writesFiles() ? List.of(Hazards.ofFiles(write, files, bytes, input.stage.tasks())) : List.of();
    }
}
