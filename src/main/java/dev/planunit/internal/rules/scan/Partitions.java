package dev.planunit.internal.rules.scan;

import dev.planunit.internal.analysis.PartitionColumns;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What the rules on pruning share. */
final class Partitions {

    private Partitions() {}

    /** The scans of partitioned tables that are not small. Whether they prune is costly to tell, so that comes last. */
    static List<Scan> prunableScans(Inspection inspection) {
        List<Scan> scans = new ArrayList<>();
        for (Scan scan : inspection.scansThatMatter()) {
            List<String> columns =
                    inspection.known(scan.table().partitionColumns()).orElse(List.of());
            if (!columns.isEmpty()) {
                scans.add(scan);
            }
        }
        return scans;
    }

    /** A partition column that stands for time and prunes nothing. Where nothing tells if there is one, the rule has not applied. */
    static Optional<String> unusedTimeColumn(Inspection inspection, Scan scan) {
        List<String> columns = PartitionColumns.of(scan);
        if (columns.stream().noneMatch(column -> PartitionColumns.isTime(scan, column))) {
            columns.stream()
                    .filter(column -> PartitionColumns.mayBeTime(scan, column))
                    .findFirst()
                    .ifPresent(column -> inspection.cannotApply(
                            "the partitions of " + scan.table().name() + " are not declared, so nothing tells whether "
                                    + column + " holds dates"));
        }
        return PartitionColumns.unusedTimeColumn(scan);
    }

    /** Reports lost pruning, or that the plan does not tell whether the scan prunes. */
    static void report(Inspection inspection, Scan scan, String column, String message, Supplier<Explanation> why) {
        Fact<?> pruning = scan.partitionFilters().isKnown() ? scan.dynamicPruning() : scan.partitionFilters();
        if (pruning.isKnown()) {
            inspection.report(scan, column, message, why);
        } else {
            inspection.undecided(scan, pruning.whyUnknown());
        }
    }
}
