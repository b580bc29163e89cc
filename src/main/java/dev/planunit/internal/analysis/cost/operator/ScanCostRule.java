package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.PartitionColumns;
import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.CostSettings;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.charge.Hazards;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.charge.Nanos;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.ColumnEstimate;
import dev.planunit.internal.analysis.cost.flow.ColumnType;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.SkippedRowGroups;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.model.ScanSelection;
import dev.planunit.internal.model.StoragePartitions;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.plan.Scan;
import java.util.List;
import java.util.Optional;

/** What a scan reads and puts out. */
final class ScanCostRule implements CostRule {
    private static final double COLUMN_SHARE_SPREAD = 1.5;

    private final Scan scan;
    private final TableFormat format;
    private final ScannedData data;
    private final Amount rows;

    /** The share of the row groups that the pushed filters leave, beyond what the declaration tells. */
    private final Amount unskipped;

    private final Amount read;
    private final double tasks;

    ScanCostRule(ScanNode scan, OperatorInputs inputs) {
        this.scan = scan;
        TableFormat ofTable = TableFormat.of(scan.table());
        format = ofTable.hasOwnMetadata()
                ? scan.selection().map(ScanSelection::files).orElse(ofTable)
                : ofTable;
        data = scan.selection().isKnown()
                ? ScannedData.ofDeclared(scan, scan.selection().value(), inputs)
                : ScannedData.ofUndeclared(scan, inputs);
        rows = inputs.rows(data.flow().rows);
        Amount needed = format.isColumnar() ? data.bytes().times(data.neededShare()) : data.bytes();
        boolean estimatesColumns = format.isColumnar() && !inputs.isMeasured();
        if (estimatesColumns && data.neededShare() < 0.99) {
            needed = needed.withSpread(COLUMN_SHARE_SPREAD);
        }
        double partitions = scan.selection()
                .map(selection -> selection.volume().partitions())
                .orElse(1L);
        unskipped = estimatesColumns ? SkippedRowGroups.possiblyUnskipped(scan, data.flow(), partitions) : Amount.ONE;
        read = needed.times(unskipped);
        tasks = Math.max(1, tasks(scan, data.bytes().likely(), data.files().likely(), inputs.settings()));
    }

    private static double tasks(Scan scan, double bytes, double files, CostSettings settings) {
        if (scan.reader().bucketed().orElse(false) && scan.table().buckets().isPresent()) {
            return Math.min(scan.table().buckets().get().count(), files);
        }
        if (scan.reader().bucketed().orElse(false) && StoragePartitions.of(scan).isPresent()) {
            return Math.min(StoragePartitions.of(scan).get().tasks().orElse(1), files);
        }
        double splits = Math.ceil((bytes + settings.openCostBytes() * (files - 1)) / settings.splitBytes());
        return scan.reader().splittable().orElse(true) ? splits : Math.min(splits, files);
    }

    @Override
    public Flow output() {
        return new Flow(rows, data.flow().columns, new Flow.Stage(tasks, read));
    }

    @Override
    public void charge(Flow output, Charges charges) {
        double perRow = output.columns.stream().mapToDouble(this::decoding).reduce(Nanos.SCAN_ROW, Double::sum);
        double parsing = format == TableFormat.JSON ? Nanos.PARSE_JSON_BYTE : Nanos.PARSE_CSV_BYTE;
        charges.add(rows.times(unskipped), perRow);
        charges.add(read, format.isColumnar() ? Nanos.DECODE_BYTE : parsing);
        // A columnar reader fetches a whole row group, which is about a file or a split, before the first row.
        charges.readBeforeFirstRow =
                format.isColumnar() ? Math.min(1, tasks / data.files().likely()) : 0;
        charges.startingWork = charges.add(Amount.of(tasks), Nanos.TASK + Nanos.OPEN_FILE)
                .plus(charges.add(read, Nanos.FETCH_BYTE).times(charges.readBeforeFirstRow));
        charges.add(data.files().map(all -> Math.max(0, all - tasks)), Nanos.OPEN_FILE);
        charges.record(Measure.BYTES_READ, read);
        charges.record(Measure.LARGEST_TASK, read.times(1 / tasks));
    }

    @Override
    public Optional<Amount> guessedShare() {
        return data.guessedShare();
    }

    private double decoding(ColumnEstimate column) {
        boolean isInFolderName = column.placement().placingKeys() > 0
                && PartitionColumns.of(scan).contains(column.origin().name());
        if (isInFolderName) {
            return 0;
        } else if (!format.isColumnar()) {
            return Nanos.PARSE_VALUE;
        }
        double byRow = scan.reader().vectorized().orElse(true) ? 0 : Nanos.DECODE_VALUE_BY_ROW;
        if (column.type() == ColumnType.COMPLEX) {
            return Nanos.DECODE_NESTED_VALUE * Math.max(1, column.width() / ColumnType.TEXT.width) + byRow;
        }
        double copying = column.type().isVariable() ? Nanos.DECODE_VALUE + Nanos.COPY_BYTE * column.width() : 0;
        return Nanos.DECODE_VALUE + copying + byRow;
    }

    @Override
    public List<Hazard> hazards(Flow output) {
        if (scan.reader().splittable().orElse(true)) {
            return List.of();
        }
        return List.of(Hazards.ofTask(
                scan, read.times(1 / tasks), "the files of " + scan.table().name() + " cannot be split"));
    }
}
