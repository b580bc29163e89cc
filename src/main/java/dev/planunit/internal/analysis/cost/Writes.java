package dev.planunit.internal.analysis.cost;

import dev.planunit.internal.analysis.OperatorTraits;
import dev.planunit.internal.analysis.RowPaths;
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
import java.util.ArrayList;
import java.util.List;

/** The files and the work of a write. */
final class Writes {
    private static final double USUAL_PARTITION_VALUES = 20;

    /** How much of one partition, in memory, Delta's optimized writes give a task. */
    private static final double OPTIMIZED_BIN_BYTES = 1L << 30;

    private Writes() {}

    /** Each task writes a file for each partition and bucket that it has rows of. */
    static Flow estimate(Write write, Tally tally) {
        // A command that ran several queries writes the rows of the last.
        Flow input = tally.inputs().get(tally.inputs().size() - 1);
        List<Column> partitioning = named(write.table().partitionColumns().orElse(List.of()), input);
        List<PartitionTransform> transforms =
                write.table() instanceof TableFacts table ? table.transforms() : List.of();
        boolean hidden = !transforms.stream().allMatch(PartitionTransform::isIdentity);
        List<Column> keys = (hidden ? transformed(transforms, input) : partitioning)
                .stream().map(Writes::asPartitionColumn).toList();
        Amount folders = keys.isEmpty() ? Amount.ONE : Groups.of(keys, input.rows);
        Amount files = hidden && isShuffledByPartition(write)
                ? folders.max(Amount.of(input.stage.tasks()))
                : Groups.perTask(keys, folders, input);
        if (write.statement().isPresent() && write.shuffle().isPresent()) {
            // The format has brought the rows of each partition together, and they belong where it searched for them.
            double searched = (double) write.targetScan()
                    .map(scan -> scan.selected().map(Volume::partitions).orElse(0L))
                    .orElse(0L);
            files = folders.min(Amount.of(Math.max(1, searched))).max(Amount.of(input.stage.tasks()));
        } else if (write.table().buckets().isPresent()) {
            files = files.times(bucketsPerTask(write.table().buckets().get(), input))
                    .min(input.rows);
        }
        if (tally.settings.optimizesDeltaWrites() && TableFormat.of(write.table()) == TableFormat.DELTA) {
            files = folders.max(input.bytes().times(1 / OPTIMIZED_BIN_BYTES));
        }
        files = tally.measuredOr(Metric.FILES_WRITTEN, files.max(Amount.ONE));

        double rowsPerFile = Math.max(1, input.rows.likely() / Math.max(1, files.likely()));
        double stored = 0;
        for (Column column : input.columns) {
            stored += !hidden && partitioning.contains(column) ? 0 : RowWidths.stored(column, rowsPerFile);
        }
        Amount bytes = tally.measuredOr(Metric.BYTES_WRITTEN, input.rows.times(stored));
        if (TableFormat.of(write.table()) != TableFormat.NOOP) {
            tally.charge(input.rows, Nanos.WRITE_VALUE * input.columns.size());
            tally.charge(input.bytes(), Nanos.WRITE_BYTE);
        }
        if (TableFormat.of(write.table()) != TableFormat.NOOP && TableFormat.of(write.table()) != TableFormat.JDBC) {
            tally.charge(files, Nanos.CREATE_FILE);
            tally.record(Measure.FILES_WRITTEN, files);
            Hazards.checkFiles(tally, files, bytes, input.stage.tasks());
        }
        return input;
    }

    /** The partition values that Iceberg makes of the rows. */
    private static List<Column> transformed(List<PartitionTransform> transforms, Flow input) {
        List<Column> keys = new ArrayList<>();
        for (PartitionTransform transform : transforms) {
            for (Column source : named(List.of(transform.column()), input)) {
                Column key = source.copy();
                if (transform.isBucket()) {
                    key.setKnown(Math.min(transform.width(), source.distinct));
                    key.source = new Column.Source("");
                } else if (transform.isTime()) {
                    Periods.truncate(
                            key, Periods.unit(transform.function().name().replaceFirst("S$", "")));
                } else if (!transform.isIdentity()) {
                    key.limitTo(Math.ceil((source.max - source.min + 1) / transform.width()));
                }
                keys.add(key);
            }
        }
        return keys;
    }

    /** The shuffle that the table asks for brings each partition to one task, or a large one to several of its own. */
    private static boolean isShuffledByPartition(Write write) {
        Node below = RowPaths.firstBelow(
                write, node -> node instanceof Sort || node instanceof ShuffleRead || OperatorTraits.isRowWise(node));
        return below instanceof Exchange shuffle && shuffle.origin() == Exchange.Origin.WRITE;
    }

    /** After a shuffle by the bucket columns into as many partitions as there are buckets, each task has one. */
    private static double bucketsPerTask(Table.Buckets buckets, Flow input) {
        boolean placed = named(buckets.columns(), input).stream()
                .allMatch(key -> key.placingKeys == buckets.columns().size());
        double tasks = input.stage.tasks();
        return placed && (tasks % buckets.count() == 0 || buckets.count() % tasks == 0)
                ? Math.max(1, buckets.count() / tasks)
                : buckets.count();
    }

    /** A column that someone chose to partition by has fewer values than others without statistics. */
    private static Column asPartitionColumn(Column column) {
        // A start without an end is how a job asks for the latest days.
        boolean recent = !Double.isNaN(column.min) && Double.isNaN(column.max);
        if (column.basis != Column.Basis.GUESSED || (column.type == ColumnType.DATE && !recent)) {
            return column;
        }
        Column few = column.copy();
        few.distinct = Math.min(few.distinct, USUAL_PARTITION_VALUES);
        return few;
    }

    private static List<Column> named(List<String> names, Flow input) {
        return input.columns.stream()
                .filter(column -> names.stream().anyMatch(column.label::equalsIgnoreCase))
                .toList();
    }
}
