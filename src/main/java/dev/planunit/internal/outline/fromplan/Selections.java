package dev.planunit.internal.outline.fromplan;

import dev.planunit.internal.analysis.EmptySelections;
import dev.planunit.internal.analysis.FilterPlacement;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.model.ScanSelection;
import dev.planunit.internal.model.StoragePartitions;
import dev.planunit.internal.model.TableProfile;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.OutlineNode;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.internal.outline.Shape.Name;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Adds to the line of a scan what it selects of its declared table. */
final class Selections {
    private Selections() {}

    static void describe(Plan plan, Scan scan, OutlineNode line) {
        List<String> partitionColumns = scan.table().partitionColumns().orElse(List.of());
        List<Expression> conditions = new ArrayList<>(ScanNode.of(scan).handedFilters());
        FilterPlacement.filterOf(plan, scan).ifPresent(filter -> conditions.add(filter.condition()));
        FirstDays.of(scan.partitionFilters().orElse(List.of()), partitionColumns)
                .or(() -> FirstDays.of(conditions, List.of()))
                .map(LocalDate::toEpochDay)
                .ifPresent(day -> line.setFigure(Quantity.FIRST_DAY, (double) day));
        ScanSelection selection = ScanNode.of(scan).selection().optional().orElse(null);
        if (selection == null) {
            if (scan.selected().map(volume -> volume.partitions() == 0).orElse(false)
                    || EmptySelections.of(scan).isPresent()) {
                line.setFigure(Quantity.PARTITIONS, 0);
            }
            return;
        }
        line.details()
                .add(
                        Detail.ORDERED_BY,
                        selection.orderedBy().stream().map(Name::new).toList());
        if (!partitionColumns.isEmpty()) {
            line.setFigure(Quantity.PARTITIONS, (double) selection.volume().partitions());
            scan.table()
                    .volume()
                    .optional()
                    .ifPresent(all -> line.setFigure(Quantity.ALL_PARTITIONS, (double) all.partitions()));
        }
        selection.table().columns().stream()
                .filter(column -> holdsDays(scan, column))
                .findFirst()
                .ifPresent(column -> describeDays(scan, selection, column, line));
        if (selection.volume().bytes() < selection.table().bytes()) {
            line.setFigure(Quantity.SELECTED, (double) selection.volume().bytes());
        }
        line.setFigure(Quantity.TABLE, (double) selection.table().bytes());
    }

    private static boolean holdsDays(Scan scan, TableProfile.Column column) {
        boolean isDateFolder = column.type().isDate()
                && scan.table().partitionColumns().orElse(List.of()).contains(column.name());
        return column.statistics().bounds().isPresent() && (isDateFolder || isCutByTime(scan, column.name()));
    }

    private static void describeDays(Scan scan, ScanSelection selection, TableProfile.Column column, OutlineNode line) {
        ColumnStats all = column.statistics();
        ColumnStats selected = selection.narrowed().getOrDefault(column.name(), all);
        if (isCutByTime(scan, column.name())) {
            // The selected partitions may have gaps between them.
            double share = ScanNode.of(scan).keptShares().orElse(Map.of()).getOrDefault(column.name(), 1.0);
            line.setFigure(Quantity.DAYS, Math.min(span(selected), Math.ceil(share * span(all) - 1e-6)));
            line.setFigure(Quantity.ALL_DAYS, span(all));
        } else {
            line.setFigure(Quantity.DAYS, selected.get(Statistic.DISTINCT_COUNT, span(selected)));
            line.setFigure(Quantity.ALL_DAYS, all.get(Statistic.DISTINCT_COUNT, span(all)));
        }
        double first = Math.floor(selected.min());
        if (line.figure(Quantity.FIRST_DAY) == 0 && first > all.min() && first > 0) {
            // A long list of days does not show its values.
            line.setFigure(Quantity.FIRST_DAY, first);
        }
    }

    private static double span(ColumnStats days) {
        return days.bounds().isEmpty() ? 1 : Math.floor(days.max()) - Math.floor(days.min()) + 1;
    }

    private static boolean isCutByTime(Scan scan, String column) {
        return StoragePartitions.of(scan).stream()
                .flatMap(partitions -> partitions.transforms().stream())
                .anyMatch(transform -> transform.isTime() && transform.column().equals(column));
    }
}
