package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.model.ScanSelection;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The columns that a scan puts out, as pruning has left their values, and the part of the files that they take. */
public final class ScannedColumns {
    private final Scan scan;
    private final ScanSelection selection;
    private final KeptRows keptRows;
    private final List<ColumnEstimate> columns = new ArrayList<>();
    private double storedShare;
    private double unevenness = 1;

    public ScannedColumns(Scan scan, ScanSelection selection, TableWidths table, KeptRows keptRows) {
        this.scan = scan;
        this.keptRows = keptRows;
        this.selection = selection;
        Set<String> read = new HashSet<>(scan.readColumns().orElse(List.of()));
        ColumnEstimate.Source source = new ColumnEstimate.Source(scan.table().name());
        for (Expression output : scan.expressions()) {
            TableWidths.Part part = table.part(output.name());
            ColumnEstimate column = ColumnEstimate.unknown(output, 1);
            if (part != null) {
                double leaves = DeclaredColumns.leafShare(part.declared(), leaf -> read.contains(leaf.path()));
                storedShare += leaves * table.storedShare(part);
                column = selected(part);
                column = column.with(column.size().withWidth(column.width() * leaves))
                        .as(output);
            }
            columns.add(placedByBuckets(column.from(source)));
        }
        for (TableWidths.Part folder : table.parts()) {
            ColumnStats narrowed = selection.narrowed().get(folder.declared().name());
            if (folder.values().type() == ColumnType.DATE
                    && (narrowed != null || !folder.declared().stored())) {
                Interval all = folder.values().range();
                Interval days = narrowed != null ? new Interval(narrowed.min(), narrowed.max()) : all;
                columns.replaceAll(column -> withinDays(column, all.length() + 1, days));
            }
        }
    }

    public List<ColumnEstimate> columns() {
        return columns;
    }

    public double storedShare() {
        return storedShare;
    }

    /** How many times as many files hold the rows that are asked for as would if all values were equally frequent. */
    public double unevenness() {
        return unevenness;
    }

    private ColumnEstimate selected(TableWidths.Part part) {
        ColumnEstimate column = part.values();
        double rows = column.origin().population() * selection.share();
        if (!part.declared().stored()) {
            column = column.withPlacingKeys(1)
                    .withRun(Math.max(1, rows / Math.max(1, selection.volume().files())));
        }
        ColumnStats narrowed = selection.narrowed().get(part.declared().name());
        double slices = part.declared().statistics().get(Statistic.SLICES, 1);
        column = narrowed != null ? narrowed(column, narrowed) : thinned(column, selection.share(), slices);
        boolean isDayFolder = !part.declared().stored()
                && column.type().isTime()
                && !column.frequencies().isKnown();
        return (isDayFolder ? column.evenlySpread() : column)
                .with(column.origin().withSourceRows(Math.max(1, rows)));
    }

    /** A column by which partitions or files were selected. */
    private ColumnEstimate narrowed(ColumnEstimate column, ColumnStats narrowed) {
        if (narrowed.has(Statistic.KEPT_SHARE)) {
            return inKeptFiles(column, narrowed.get(Statistic.KEPT_SHARE, 1))
                    .with(
                            narrowed.bounds().isPresent()
                                    ? new Interval(narrowed.min(), narrowed.max())
                                    : column.range());
        }
        ColumnEstimate selected =
                DeclaredColumns.withStatistics(column, narrowed, column.origin().population());
        double all = Math.max(
                column.isKnown() ? column.values().fullDomain() : 0,
                selected.values().fullDomain());
        return selected.with(selected.values().withDomains(selected.values().domain(), all));
    }

    private ColumnEstimate inKeptFiles(ColumnEstimate column, double shareOfValues) {
        KeptRows.Kept kept = keptRows.of(column, shareOfValues);
        unevenness *= kept.share() / shareOfValues;
        return kept.column();
    }

    /** Any other column, when a share of the table is selected. */
    private ColumnEstimate thinned(ColumnEstimate whole, double share, double slices) {
        ColumnEstimate column = whole.withSlices(slices * share);
        if (share >= 1) {
            return column;
        }
        double distinct =
                DistinctValues.surviving(column.distinct(), column.origin().population() / column.run(), share);
        if (column.isKnown()) {
            boolean followsPartitions =
                    slices > 1 && Math.abs(slices * share / selection.volume().partitions() - 1) < 0.2;
            distinct = followsPartitions ? Math.min(distinct, Math.max(1, column.distinct() * share)) : distinct;
            return column.with(column.values().withCounts(distinct, distinct));
        } else if (column.type() == ColumnType.DATE) {
            distinct = Math.min(distinct, Math.max(2, column.type().mostValues * share));
        }
        return column.with(
                column.values().withCounts(distinct, Math.max(1, column.values().domain() * share)));
    }

    private ColumnEstimate placedByBuckets(ColumnEstimate column) {
        List<String> keys = scan.table().buckets().map(Table.Buckets::columns).orElse(List.of());
        if (!keys.contains(column.origin().name())) {
            return column;
        }
        return (selection.bucketShare() < 1 ? inKeptFiles(column, selection.bucketShare()) : column)
                .withPlacingKeys(scan.reader().bucketed().orElse(false) ? keys.size() : 0);
    }

    /** A date or timestamp that spans the same days as the table's partitions is taken to be what they derive from. */
    private ColumnEstimate withinDays(ColumnEstimate column, double allDays, Interval days) {
        boolean spansSameDays = Math.abs(column.range().length() - allDays) < 2 + allDays / 10;
        if (!column.type().isTime() || column.placement().placingKeys() > 0 || !spansSameDays) {
            return column;
        }
        ColumnEstimate sliced = days.isKnown() ? column.withSlices(days.length() + 1) : column;
        if (selection.share() >= 1) {
            return sliced;
        } else if (column.type() == ColumnType.TIMESTAMP) {
            return sliced.with(new Interval(days.min(), days.max() + 0.999));
        }
        return sliced.with(days).with(days.isKnown() ? column.values().within(days.length() + 1) : column.values());
    }
}
