package dev.planunit.internal.analysis.cost;

import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.model.LocationNames;
import dev.planunit.internal.model.ScanSelection;
import dev.planunit.internal.model.StoragePartitions;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Volume;
import java.util.ArrayList;
import java.util.List;

/** What a scan reads and puts out. */
final class Scans {
    private static final double LEAST_UNSKIPPED = 0.1;

    private static final double COLUMN_SHARE_SPREAD = 1.5;

    private Scans() {}

    static Flow estimate(Scan scan, ScanSelection selection, Tally tally) {
        TableWidths table = TableWidths.of(selection.table(), scan.table());
        Volume volume = selection.volume();
        ScannedColumns scanned = new ScannedColumns(scan, selection, table);
        double storedShare = scanned.storedShare;
        Amount share = Amount.of(selection.bucketShare());
        Flow flow = new Flow(
                table.rows().times(selection.share()).times(share), scanned.columns, new Flow.Stage(1, Amount.ZERO));
        for (ScanSelection.DynamicPruning pruning : selection.dynamicPruning()) {
            Flow other = tally.flowOf(scan.subqueries().get(pruning.subquery()));
            JoinKeys keys = new JoinKeys(List.of(pruning.key()), flow, List.of(pruning.otherKey()), other);
            share = share.times(keys.leftMatching());
            flow = keys.prefiltered();
        }
        List<Expression> decidedLater = scan.partitionFilters().orElse(List.of()).stream()
                .filter(filter -> filter.contains(Expression.Kind.SUBQUERY))
                .toList();
        if (!decidedLater.isEmpty()) {
            Selectivity selectivity = Selectivity.of(decidedLater, tally.withSubqueryValue(flow));
            share = share.times(selectivity.share());
            flow = selectivity.applied(flow.rows.times(selectivity.share()));
        }
        Amount bytes = tally.measuredOr(Metric.BYTES_READ, share.times((double) volume.bytes()));
        Amount files = tally.measuredOr(
                Metric.FILES_READ, share.times((double) volume.files()).max(Amount.ONE));
        if (!scan.reader().pushedAggregates().orElse(List.of()).isEmpty()) {
            storedShare = 0;
            flow = flow.withRows(files);
        }
        double footerShare = Math.min(1, table.footerBytes() * volume.files() / volume.bytes());
        return charge(scan, flow, bytes, files, footerShare + (1 - footerShare) * storedShare, tally);
    }

    /** Beside a declared table, small files that are read by their path are a look-up list that production has too. */
    static boolean readsSmallFiles(Scan scan) {
        return !scan.table().sizeDeclared()
                && scan.table().identity().identifier().isEmpty()
                && scan.table().identity().locations().stream().allMatch(LocationNames::isLocal)
                && scan.selected()
                        .map(files -> files.bytes() < Thresholds.NOTABLE_BYTES)
                        .orElse(false);
    }

    /** For small real files, or after a run. Spark measures the files, and not the part that it needs of them. */
    static Flow ofUndeclared(Scan scan, Tally tally) {
        double fileBytes = tally.isMeasured() ? 0 : scan.selected().value().bytes();
        double rowBytes = Math.max(1, scan.table().columns().map(List::size).orElse(1)) * ColumnType.BIGINT.stored;
        Flow flow = Inputs.of(scan, tally.rows(Amount.of(fileBytes / rowBytes)));
        int stored = scan.table().columns().map(List::size).orElse(0)
                - scan.table().partitionColumns().map(List::size).orElse(0);
        int unread = stored - scan.readColumns().map(List::size).orElse(stored);
        double needed =
                flow.columns.stream().mapToDouble(column -> column.type.stored).sum();
        double share = unread <= 0 ? 1 : needed / (needed + unread * ColumnType.BIGINT.stored);
        Amount bytes = tally.measuredOr(Metric.BYTES_READ, tally.isMeasured() ? flow.bytes() : Amount.of(fileBytes));
        return charge(scan, flow, bytes, tally.measuredOr(Metric.FILES_READ, Amount.ONE), share, tally);
    }

    private static Flow charge(Scan scan, Flow flow, Amount bytes, Amount files, double storedShare, Tally tally) {
        String format = scan.table().format();
        boolean columnar = TableFormat.of(format).isColumnar();
        Amount rows = tally.rows(flow.rows);
        Amount read = columnar ? bytes.times(storedShare) : bytes;
        if (columnar && storedShare < 0.99 && !tally.isMeasured()) {
            read = read.withSpread(COLUMN_SHARE_SPREAD);
        }
        Amount unskipped = columnar && !tally.isMeasured() ? unskipped(scan, flow) : Amount.ONE;
        read = read.times(unskipped);
        double tasks = Math.max(1, tasks(scan, bytes.likely(), files.likely(), tally.settings));

        boolean byRow = columnar && !scan.reader().vectorized().orElse(true);
        double perRow = Nanos.SCAN_ROW;
        for (Column column : flow.columns) {
            boolean inFolderName = column.placingKeys > 0
                    && scan.table().partitionColumns().orElse(List.of()).contains(column.name);
            perRow += inFolderName ? 0 : decoding(column, columnar) + (byRow ? Nanos.DECODE_VALUE_BY_ROW : 0);
        }
        double perByte =
                columnar ? Nanos.DECODE_BYTE : format.equals("json") ? Nanos.PARSE_JSON_BYTE : Nanos.PARSE_CSV_BYTE;
        tally.charge(rows.times(unskipped), perRow);
        tally.charge(read, perByte);
        // A columnar reader fetches a whole row group, which is about a file or a split, before the first row.
        tally.readBeforeFirstRow = columnar ? Math.min(1, tasks / files.likely()) : 0;
        tally.startingWork = tally.charge(Amount.of(tasks), Nanos.TASK + Nanos.OPEN_FILE)
                .plus(tally.charge(read, Nanos.FETCH_BYTE).times(tally.readBeforeFirstRow));
        tally.charge(files.map(all -> Math.max(0, all - tasks)), Nanos.OPEN_FILE);
        tally.record(Measure.BYTES_READ, read);
        tally.record(Measure.LARGEST_TASK, read.times(1 / tasks));
        if (!scan.reader().splittable().orElse(true)) {
            Hazards.checkTask(
                    tally, read.times(1 / tasks), "the files of " + scan.table().name() + " cannot be split");
        }
        return new Flow(rows, flow.columns, new Flow.Stage(tasks, read));
    }

    private static double decoding(Column column, boolean columnar) {
        if (!columnar) {
            return Nanos.PARSE_VALUE;
        } else if (column.type == ColumnType.COMPLEX) {
            return Nanos.DECODE_NESTED_VALUE * Math.max(1, column.width / ColumnType.TEXT.width);
        }
        return Nanos.DECODE_VALUE
                + (column.type.isVariable() ? Nanos.DECODE_VALUE + Nanos.COPY_BYTE * column.width : 0);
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

    /** Pushed filters skip row groups only if the files happen to be sorted that way, so that just lowers the range. */
    private static Amount unskipped(Scan scan, Flow flow) {
        List<Expression> filters = new ArrayList<>(scan.pushedFilters().orElse(List.of()));
        filters.removeIf(filter -> filter.kind() == Expression.Kind.IS_NOT_NULL);
        double kept =
                filters.isEmpty() ? 1 : Selectivity.of(filters, flow).share().low();
        return Amount.between(Math.max(LEAST_UNSKIPPED, kept), 1, 1);
    }
}
