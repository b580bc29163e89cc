package dev.planunit.internal.analysis.cost;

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
import org.jspecify.annotations.Nullable;

/** The columns that a scan puts out, as pruning has left their values, and the part of the files that they take. */
final class ScannedColumns {
    final List<Column> columns = new ArrayList<>();
    double storedShare;

    ScannedColumns(Scan scan, ScanSelection selection, TableWidths table) {
        Set<String> read = new HashSet<>(scan.readColumns().orElse(List.of()));
        Column.Source source = new Column.Source(scan.table().name());
        for (Expression output : scan.expressions()) {
            TableWidths.Part part = table.part(output.name());
            Column column = part == null ? new Column(output, 1) : part.values.copy();
            if (part != null) {
                double leaves = part.declared.leaves().size() == 1
                        ? 1
                        : TableWidths.leafShare(part.declared, leaf -> read.contains(leaf.path()));
                column.width *= leaves;
                storedShare += leaves * table.storedShare(part);
                if (!part.declared.stored()) {
                    column.placingKeys = 1;
                    column.run = Math.max(
                            1,
                            column.population
                                    * selection.share()
                                    / selection.volume().files());
                }
                select(column, selection.narrowed().get(part.declared.name()), selection.share());
            }
            column.id = output.id();
            column.label = output.name();
            column.source = source;
            placeByBuckets(scan, column, selection.bucketShare());
            columns.add(column);
        }
        if (selection.share() < 1) {
            table.narrowTimes(columns, selection);
        }
    }

    private static void select(Column column, @Nullable ColumnStats narrowed, double share) {
        double rows = column.population;
        if (narrowed != null && narrowed.has(Statistic.KEPT_SHARE)) {
            // The filter above the scan then keeps a larger share of fewer rows.
            column.narrow(narrowed.get(Statistic.KEPT_SHARE, 1));
            column.min = narrowed.bounds().isPresent() ? narrowed.min() : column.min;
            column.max = narrowed.bounds().isPresent() ? narrowed.max() : column.max;
        } else if (narrowed != null) {
            double all = column.isKnown() ? column.fullDomain : 0;
            TableWidths.setValues(column, narrowed, rows);
            column.fullDomain = Math.max(all, column.fullDomain);
        } else if (share < 1) {
            column.distinct = Column.surviving(column.distinct, rows / column.run, share);
            column.domain = column.isKnown() ? column.distinct : Math.max(1, column.domain * share);
            if (column.type == ColumnType.DATE && !column.isKnown()) {
                column.distinct = Math.min(column.distinct, Math.max(2, column.type.mostValues * share));
            }
        }
        column.sourceRows = Math.max(1, rows * share);
    }

    private static void placeByBuckets(Scan scan, Column column, double share) {
        List<String> keys = scan.table().buckets().map(Table.Buckets::columns).orElse(List.of());
        if (keys.contains(column.name)) {
            // The filter above the scan then keeps a larger share of fewer rows.
            column.narrow(share);
            column.placingKeys = scan.reader().bucketed().orElse(false) ? keys.size() : 0;
        }
    }
}
