package dev.planunit.diff;

import dev.planunit.internal.outline.Terms;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Follows the filter on each column of one scan: does it still prune, is it still pushed, does it still run early? */
final class FilterChanges {
    private final Direction direction;
    private final Findings findings;
    private final ScanCounts counts;
    private final Op scan;
    private final String table;
    private final Places cheap;
    private final Places costly;

    FilterChanges(Direction direction, Op scan, Findings findings, ScanCounts counts) {
        this.direction = direction;
        this.findings = findings;
        this.counts = counts;
        this.scan = scan;
        table = direction.either(scan, scan.other()).word(0);
        cheap = new Places(scan.other());
        costly = new Places(scan);
    }

    void check() {
        checkPartitionFilters();
        checkDynamicPruning();
        checkPushedFilters();
        List<String> movedUp = where(
                cheap.residual,
                column ->
                        costly.blocked.tests(column) && !costly.residual.tests(column) && !cheap.blocked.tests(column));
        if (!movedUp.isEmpty()) {
            String how = direction.either(" no longer runs right after ", " now runs right after ");
            report(
                    movedUp,
                    "the filter on " + Phrases.names(movedUp) + how + "the scan of " + table,
                    "a filter" + how + "its scan");
        }
    }

    /** The columns that any filter of the scan tests. */
    static Set<String> testedColumns(Op scan) {
        return new Places(scan).tested;
    }

    private void checkPartitionFilters() {
        List<String> lost = where(cheap.partition, column -> !costly.partition.tests(column));
        if (!lost.isEmpty()) {
            Finding finding = reportLost(Terms.PARTITION_FILTERS, "partition filter", lost);
            List<String> instead = where(costly.pushed, column -> !cheap.tested.contains(column));
            if (!instead.isEmpty()) {
                finding.addConsequence("it " + direction.either("pushes a", "no longer pushes a") + " filter on "
                        + Phrases.names(instead));
            }
        }
        checkBounds(2, direction.either(" is no longer", " is now") + " bounded at both ends");
        checkBounds(1, direction.either(" is no longer", " is now") + " bounded at one end");
    }

    private void checkBounds(int ends, String how) {
        List<String> opened = where(
                cheap.partition,
                column -> costly.partition.tests(column)
                        && cheap.partition.boundedEnds(column) == ends
                        && costly.partition.boundedEnds(column) < ends);
        if (!opened.isEmpty()) {
            report(
                    opened,
                    "the partition filter of " + table + " on " + Phrases.names(opened) + how,
                    "a partition filter" + how);
        }
    }

    private void checkDynamicPruning() {
        // A filter that is known when the query is planned does the same job sooner.
        List<String> lost = where(
                cheap.dynamic,
                column -> !costly.dynamic.tests(column)
                        && (!costly.partition.tests(column) || cheap.partition.tests(column)));
        if (!lost.isEmpty()) {
            Finding finding = reportLost(Terms.DYNAMIC_PRUNING, "dynamic partition pruning", lost);
            Causes.joinAbove(scan, findings)
                    .filter(join -> join.verdict() == direction.verdict())
                    .ifPresent(finding::putUnder);
        }
    }

    private void checkPushedFilters() {
        // Whoever prunes by another column instead, or pushes a filter on one, has changed the filter and not lost it.
        boolean replaced = !where(costly.partition, column -> !cheap.partition.tests(column))
                        .isEmpty()
                || !where(costly.pushed, column -> !cheap.tested.contains(column))
                        .isEmpty();
        List<String> lost = where(cheap.pushed, column -> {
            if (cheap.partition.tests(column) || costly.partition.tests(column)) {
                return false;
            } else if (costly.pushed.tests(column)) {
                return costly.pushed.on(column).size() < cheap.pushed.on(column).size()
                        && costly.late(column) > cheap.late(column);
            }
            return costly.tested.contains(column) || !(replaced || counts.wereMerged(direction, scan, column));
        });
        if (!lost.isEmpty()) {
            reportLost(Terms.PUSHED_FILTERS, "pushed filter", lost);
        }
        List<String> searched = where(
                costly.pushed,
                column -> !lost.contains(column)
                        && costly.pushed.searchInside(column)
                        && !cheap.pushed.searchInside(column)
                        && cheap.pushed.boundedEnds(column) > 0);
        if (!searched.isEmpty()) {
            String how = direction.either(" now", " no longer") + " has to search inside each value";
            report(searched, "the filter of " + table + " on " + Phrases.names(searched) + how, "a filter" + how);
        }
    }

    private Finding reportLost(String label, String what, List<String> columns) {
        boolean countable = !label.equals(Terms.DYNAMIC_PRUNING);
        String gained = (scan.isUnknown(label) ? " now shows " : " gained ") + (countable ? "a " : "");
        String lost = scan.isUnknown(label) ? " no longer shows its " : " lost its ";
        String how = direction.either(lost, gained) + what;
        return report(columns, table + how + " on " + Phrases.names(columns), "a scan" + how);
    }

    private Finding report(List<String> columns, String sentence, String cause) {
        Finding finding = findings.add(direction.verdict(), sentence, cause, scan);
        columns.forEach(column -> findings.setMovedFilter(column, finding));
        String tense = direction.either("Spark now applies ", "Spark no longer has to apply ");
        Set<String> residual = costly.residual.on(columns);
        residual.removeAll(cheap.residual.on(columns));
        if (!residual.isEmpty()) {
            finding.addConsequence(tense + Phrases.items(residual) + " after reading the rows");
        }
        Set<String> blocked = costly.blocked.on(columns);
        blocked.removeAll(cheap.blocked.on(columns));
        if (!blocked.isEmpty()) {
            finding.addConsequence(tense + Phrases.items(blocked) + " further up the plan");
        }
        return finding;
    }

    private List<String> where(Conditions conditions, Predicate<String> wanted) {
        return conditions.columns().stream()
                .filter(wanted)
                .filter(this::isInBothTables)
                .toList();
    }

    /** When one table took another's place, a filter cannot have been lost on a column that it does not have. */
    private boolean isInBothTables(String column) {
        return scan.word(0).equals(scan.other().word(0))
                || costly.tested.contains(column)
                || scan.detail(Terms.COLUMNS).contains(column)
                || (cheap.partition.tests(column)
                        && !scan.detail(Terms.PARTITION_FILTERS).isEmpty());
    }

    /** Where the filters of one scan run. */
    private static final class Places {
        final Conditions partition;
        final Conditions dynamic;
        final Conditions pushed;
        final Conditions residual;
        final Conditions blocked;
        final Set<String> tested = new TreeSet<>();

        Places(Op scan) {
            partition = new Conditions(scan, Terms.PARTITION_FILTERS);
            dynamic = new Conditions(scan, Terms.DYNAMIC_PRUNING);
            pushed = new Conditions(scan, Terms.PUSHED_FILTERS);
            residual = new Conditions(scan, Terms.RESIDUAL_FILTERS);
            blocked = new Conditions(scan, Terms.BLOCKED_FILTERS);
            List.of(partition, pushed, residual, blocked).forEach(place -> tested.addAll(place.columns()));
        }

        int late(String column) {
            return residual.on(column).size() + blocked.on(column).size();
        }
    }
}
