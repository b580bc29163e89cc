package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.ColumnType;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.JoinKeys;
import dev.planunit.internal.analysis.cost.flow.KeptRows;
import dev.planunit.internal.analysis.cost.flow.ScannedColumns;
import dev.planunit.internal.analysis.cost.flow.Selectivity;
import dev.planunit.internal.analysis.cost.flow.SkippedRowGroups;
import dev.planunit.internal.analysis.cost.flow.TableWidths;
import dev.planunit.internal.model.ScanSelection;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Join;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Volume;
import java.util.List;
import java.util.Optional;

/**
 * What a scan has to go through once all pruning is done.
 *
 * @param bytes those of its files, with all their columns
 * @param neededShare the part of those bytes that a columnar reader fetches
 * @param guessedShare the share of the rows that skipping or pruning leaves, if that is a guess
 */
record ScannedData(Flow flow, Amount bytes, Amount files, double neededShare, Optional<Amount> guessedShare) {
    static ScannedData ofDeclared(Scan scan, ScanSelection selection, OperatorInputs inputs) {
        TableWidths table = TableWidths.of(selection.table(), scan.table());
        KeptRows keptRows = new KeptRows(scan, inputs.trustsGuesses());
        ScannedColumns scanned = new ScannedColumns(scan, selection, table, keptRows);
        Amount share = Amount.of(Math.min(selection.bucketShare() * scanned.unevenness(), 1 / selection.share()));
        Flow flow = new Flow(
                table.rows().times(selection.share()).times(share), scanned.columns(), new Flow.Stage(1, Amount.ZERO));
        for (ScanSelection.DynamicPruning pruning : selection.dynamicPruning()) {
            Flow other = inputs.flowOf(scan.subqueries().get(pruning.subquery()));
            JoinKeys keys = new JoinKeys(List.of(pruning.key()), flow, List.of(pruning.otherKey()), other);
            if (inputs.trustsGuesses() || keys.guessedShare().isEmpty()) {
                share = share.times(keys.matchingShare(Join.Side.LEFT));
                flow = keys.prefiltered();
            }
        }
        List<Expression> decidedLater = scan.partitionFilters().orElse(List.of()).stream()
                .filter(filter -> filter.contains(Expression.Kind.SUBQUERY))
                .toList();
        Optional<Amount> guessedLater = Optional.empty();
        if (!decidedLater.isEmpty()) {
            Selectivity selectivity = Selectivity.of(decidedLater, inputs.withSubqueryValue(flow));
            guessedLater = selectivity.isGuess() ? Optional.of(selectivity.share()) : guessedLater;
            if (inputs.trustsGuesses() || !selectivity.isGuess()) {
                share = share.times(selectivity.share());
                flow = selectivity.applied(flow.rows.times(selectivity.share()));
            }
        }
        Volume volume = selection.volume();
        Amount bytes = inputs.measuredOr(Metric.BYTES_READ, share.times((double) volume.bytes()));
        Amount files = inputs.measuredOr(
                Metric.FILES_READ, share.times((double) volume.files()).max(Amount.ONE));
        double footerShare = Math.min(1, table.footerBytes() * volume.files() / volume.bytes());
        boolean aggregatesFooters =
                !scan.reader().pushedAggregates().orElse(List.of()).isEmpty();
        if (aggregatesFooters) {
            return new ScannedData(flow.withRows(files), bytes, files, footerShare, guessedLater);
        }
        Flow unskipped = selection.files().isColumnar()
                ? SkippedRowGroups.afterSkipping(scan, selection, table, flow, keptRows)
                : flow;
        double dataShare =
                scanned.storedShare() * (unskipped == flow ? 1 : unskipped.rows.likely() / flow.rows.likely());
        return new ScannedData(
                unskipped,
                bytes,
                files,
                footerShare + (1 - footerShare) * dataShare,
                guessedLater.or(keptRows::guessedShare));
    }

    /** For small real files, or after a run. Spark measures the files, and not the part that it needs of them. */
    static ScannedData ofUndeclared(Scan scan, OperatorInputs inputs) {
        double fileBytes = inputs.isMeasured() ? 0 : scan.selected().value().bytes();
        double rowBytes = Math.max(1, scan.table().columns().map(List::size).orElse(1)) * ColumnType.BIGINT.stored;
        Flow flow = InputCostRule.rowsOf(scan, inputs.rows(Amount.of(fileBytes / rowBytes)));
        int stored = scan.table().columns().map(List::size).orElse(0)
                - scan.table().partitionColumns().map(List::size).orElse(0);
        int unread = stored - scan.readColumns().map(List::size).orElse(stored);
        double needed = flow.columns.stream()
                .mapToDouble(column -> column.type().stored)
                .sum();
        double share = unread <= 0 ? 1 : needed / (needed + unread * ColumnType.BIGINT.stored);
        Amount bytes = inputs.measuredOr(Metric.BYTES_READ, inputs.isMeasured() ? flow.bytes() : Amount.of(fileBytes));
        return new ScannedData(flow, bytes, inputs.measuredOr(Metric.FILES_READ, Amount.ONE), share, Optional.empty());
    }
}
