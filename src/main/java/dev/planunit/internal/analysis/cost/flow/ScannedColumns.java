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
    private final List<ColumnEstimate> columns = new ArrayList<>();
    private double storedShare;

    public ScannedColumns(Scan scan, ScanSelection selection, TableWidths table) {
        this.scan = scan;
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
        for (TableWidths.Part folder : selection.share() < 1 ? table.parts() : List.<TableWidths.Part>of()) {
            ColumnStats days = selection.narrowed().get(folder.declared().name());
            if (days != null && folder.values().type() == ColumnType.DATE) {
                columns.replaceAll(
                        column -> withinDays(column, folder.values().range().length() + 1, days));
            }
        }
    }

    public List<ColumnEstimate> columns() {
        return columns;
    }

    public double storedShare() {
        return storedShare;
    }

    private ColumnEstimate selected(TableWidths.Part part) {
        ColumnEstimate column = part.values();
        double rows = column.origin().population() * selection.share();
        if (!part.declared().stored()) {
            column = column.withPlacingKeys(1)
                    .withRun(Math.max(1, rows / Math.max(1, selection.volume().files())));
        }
        ColumnStats narrowed = selection.narrowed().get(part.declared().name());
        column = narrowed != null ? narrowed(column, narrowed) : thinned(column, selection.share());
        return column.with(column.origin().withSourceRows(Math.max(1, rows)));
    }

    /** A column by which partitions or files were selected. */
    private static ColumnEstimate narrowed(ColumnEstimate column, ColumnStats narrowed) {
        if (narrowed.has(Statistic.KEPT_SHARE)) {
            // The filter above the scan then keeps a larger share of fewer rows.
            return column.with(column.values().narrowed(narrowed.get(Statistic.KEPT_SHARE, 1)))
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

    /** Any other column, when a share of the table is selected. */
    private static ColumnEstimate thinned(ColumnEstimate column, double share) {
        if (share >= 1) {
            return column;
        }
        double distinct =
                DistinctValues.surviving(column.distinct(), column.origin().population() / column.run(), share);
        if (column.isKnown()) {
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
        // The filter above the scan then keeps a larger share of fewer rows.
        return column.with(column.values().narrowed(selection.bucketShare()))
                .withPlacingKeys(scan.reader().bucketed().orElse(false) ? keys.size() : 0);
    }

    /** A date or timestamp that spans the same days as the table's partitions is taken to be what they derive from. */
    private static ColumnEstimate withinDays(ColumnEstimate column, double allDays, ColumnStats selected) {
        boolean spansSameDays = Math.abs(column.range().length() - allDays) < 2 + allDays / 10;
        if (!column.type().isTime() || column.placement().placingKeys() > 0 || !spansSameDays) {
            return column;
        } else if (column.type() == ColumnType.TIMESTAMP) {
            return column.with(new Interval(selected.min(), selected.max() + 0.999));
        }
        Interval days = new Interval(selected.min(), selected.max());
        return column.with(days).with(days.isKnown() ? column.values().within(days.length() + 1) : column.values());
    }
}
