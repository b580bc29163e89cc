package dev.planunit.internal.diff.shape;

import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.Direction;
import dev.planunit.internal.diff.wording.PendingChange;
import dev.planunit.internal.diff.wording.Phrases;
import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.internal.outline.Shape;
import dev.planunit.internal.outline.Shape.Call;
import dev.planunit.internal.outline.Shape.Name;
import dev.planunit.internal.outline.Shape.Test;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Follows the filter on each column of one scan: does it still prune, is it still pushed, does it still run early? */
final class FilterChanges {
    private final Direction direction;
    private final MatchedNode scan;
    private final Name table;
    private final Places cheap;
    private final Places costly;

    FilterChanges(Direction direction, MatchedNode scan) {
        this.direction = direction;
        this.scan = scan;
        table = scan.later().table();
        cheap = new Places(scan.other());
        costly = new Places(scan);
    }

    /** @param sliced the columns of which each of the scans that this one replaces took its own slice */
    void check(Set<Name> sliced) {
        checkPartitionFilters();
        checkDynamicPruning();
        checkPushedFilters(sliced);
        checkValueLists();
        List<Name> movedUp = where(
                cheap.residual,
                column ->
                        costly.blocked.tests(column) && !costly.residual.tests(column) && !cheap.blocked.tests(column));
        String how = direction.noLonger("runs right after ");
        report(
                ChangeKind.FILTER_PLACEMENT,
                movedUp,
                "the filter on " + Phrases.names(movedUp) + how + "the scan of " + table,
                "a filter" + how + "its scan");
    }

    /** Whether any filter of the scan tests the column. */
    boolean tests(Name column) {
        return costly.tested.contains(column);
    }

    private void checkPartitionFilters() {
        List<Name> lost = where(cheap.partition, column -> cheap.prunes(column) && !costly.partition.tests(column));
        List<Name> instead = newlyPushed();
        reportLost(ChangeKind.PARTITION_FILTER, Detail.PARTITION_FILTERS, "partition filter", lost)
                .filter(change -> !instead.isEmpty())
                .ifPresent(change -> change.addConsequence("it " + direction.either("pushes a", "no longer pushes a")
                        + " filter on " + Phrases.names(instead)));
        checkBounds(2, " is" + direction.noLonger("bounded at both ends"));
        checkBounds(1, " is" + direction.noLonger("bounded at one end"));
    }

    private void checkBounds(int ends, String how) {
        List<Name> opened = where(
                cheap.partition,
                column -> costly.partition.tests(column)
                        && cheap.partition.boundedEnds(column) == ends
                        && costly.partition.boundedEnds(column) < ends);
        String subject = "the partition filter of " + table + " on " + Phrases.names(opened);
        report(ChangeKind.PARTITION_FILTER, opened, subject + how, "a partition filter" + how);
    }

    private void checkDynamicPruning() {
        // A filter that is known when the query is planned does the same job sooner.
        List<Name> lost = where(cheap.dynamic, column -> !costly.dynamic.tests(column) && !isNewlyPruned(column));
        reportLost(ChangeKind.DYNAMIC_PRUNING, Detail.DYNAMIC_PRUNING, "dynamic partition pruning", lost)
                .ifPresent(change -> Causes.joinAbove(scan, direction.changes())
                        .filter(join -> join.verdict() == direction.verdict())
                        .ifPresent(change::putUnder));
    }

    private void checkPushedFilters(Set<Name> sliced) {
        // Whoever prunes by another column instead, or pushes a filter on one, has changed the filter and not lost it.
        boolean replaced = !where(costly.partition, this::isNewlyPruned).isEmpty()
                || !newlyPushed().isEmpty();
        List<Name> lost = where(cheap.pushed, column -> lostPushedFilter(column, replaced || sliced.contains(column)));
        List<Name> keys = lost.stream().filter(this::skippedFiles).toList();
        reportLost(ChangeKind.PUSHED_FILTER, Detail.PUSHED_FILTERS, "pushed filter", lost)
                .filter(change -> !keys.isEmpty())
                .ifPresent(change -> change.addConsequence(orderOfFiles(keys)));
        List<Name> searched = where(
                costly.pushed,
                column -> !lost.contains(column)
                        && costly.pushed.searchInside(column)
                        && !cheap.pushed.searchInside(column)
                        && cheap.pushed.boundedEnds(column) > 0);
        List<Name> widened = where(
                costly.pushed,
                column -> !lost.contains(column)
                        && cheap.pushed.boundedEnds(column) == 2
                        && costly.pushed.boundedEnds(column) == 0);
        String narrows = direction.noLonger("picks values");
        report(
                ChangeKind.PUSHED_FILTER,
                widened,
                "the pushed filter of " + table + " on " + Phrases.names(widened) + narrows,
                "a pushed filter" + narrows);
        String how = direction.now("has to search inside each value");
        report(
                ChangeKind.PUSHED_FILTER,
                searched,
                "the filter of " + table + " on " + Phrases.names(searched) + how,
                "a filter" + how);
    }

    /** @param isObsolete whether the edit explains that the scan no longer tests the column at all */
    private boolean lostPushedFilter(Name column, boolean isObsolete) {
        if (cheap.partition.tests(column) || costly.partition.tests(column)) {
            return false;
        } else if (costly.pushed.tests(column)) {
            boolean pushesFewer =
                    costly.pushed.on(column).size() < cheap.pushed.on(column).size();
            return pushesFewer && costly.late(column) > cheap.late(column);
        }
        // As one side of an OR, the filter skipped nothing that the filter on the other side does not.
        boolean wasAlternative = cheap.pushed.boundedEnds(column) == 0
                && cheap.pushed.on(column).stream()
                        .allMatch(test -> test.columns().stream().anyMatch(costly.pushed::tests));
        return tests(column) || skippedFiles(column) || !(isObsolete || wasAlternative);
    }

    /** Delta skips files by the lowest and the highest value of an IN list, and so reads all that lies between. */
    private void checkValueLists() {
        List<Name> listed = where(
                costly.pushed,
                column -> TableFormat.of(((ScanLine) scan.line).format()) == TableFormat.DELTA
                        && !costly.partition.tests(column)
                        && costly.pushed.compareBy(column, Shape.Relation.IN)
                        && cheap.pushed.compareBy(column, Shape.Relation.EQUAL));
        String how = direction.now("skips only the files outside the range of an IN list");
        report(
                ChangeKind.PUSHED_FILTER,
                listed,
                "the filter of " + table + " on " + Phrases.names(listed) + how,
                "a filter" + how);
    }

    /** Whether Delta or Iceberg ruled out files by the column, which the other scan reads. */
    private boolean skippedFiles(Name column) {
        return scan.other().filesOrderedBy().contains(column)
                && scan.other().measure(Quantity.SELECTED) < Thresholds.NEARLY_ALL * scan.measure(Quantity.SELECTED);
    }

    private String orderOfFiles(List<Name> keys) {
        List<Name> others =
                where(costly.pushed, column -> !scan.filesOrderedBy().contains(column));
        return "the files of " + table + " are ordered by " + Phrases.names(keys)
                + (others.isEmpty()
                        ? ", and only a filter on the plain column skips any"
                        : ", so a filter on " + Phrases.names(others) + " skips none");
    }

    private boolean isNewlyPruned(Name column) {
        return costly.prunes(column) && !cheap.partition.tests(column);
    }

    private List<Name> newlyPushed() {
        return where(costly.pushed, column -> !cheap.tested.contains(column));
    }

    private Optional<PendingChange> reportLost(ChangeKind kind, Detail<Shape> detail, String what, List<Name> columns) {
        boolean hidden = scan.details().isUnknown(detail);
        String gained = (hidden ? " now shows " : " gained ") + (kind == ChangeKind.DYNAMIC_PRUNING ? "" : "a ");
        String how = direction.either(hidden ? " no longer shows its " : " lost its ", gained) + what;
        String sentence = table + how + " on " + Phrases.names(columns);
        if (hidden && !columns.isEmpty()) {
            Verdict verdict = direction.either(Verdict.INCONCLUSIVE, Verdict.NEUTRAL);
            return Optional.of(direction.changes().add(kind, verdict, sentence, "a scan" + how, List.of(scan)));
        }
        return report(kind, columns, sentence, "a scan" + how);
    }

    /** Reports nothing if there are no columns. */
    private Optional<PendingChange> report(ChangeKind kind, List<Name> columns, String sentence, String cause) {
        if (columns.isEmpty()) {
            return Optional.empty();
        }
        PendingChange change = direction.report(kind, sentence, cause, List.of(scan));
        columns.forEach(column -> direction.changes().movedFilters.putIfAbsent(column, change));
        tellLate(change, costly.residual.beyond(cheap.residual, columns), " after reading the rows");
        tellLate(change, costly.blocked.beyond(cheap.blocked, columns), " further up the plan");
        return Optional.of(change);
    }

    private void tellLate(PendingChange change, List<Shape> conditions, String where) {
        if (!conditions.isEmpty()) {
            change.addConsequence(direction.either("Spark now applies ", "Spark no longer has to apply ")
                    + Phrases.items(conditions)
                    + where);
        }
    }

    private List<Name> where(ColumnConditions conditions, Predicate<Name> wanted) {
        return conditions.columns().stream()
                .filter(wanted.and(this::isInBothTables))
                .toList();
    }

    /** When one table took another's place, a filter cannot have been lost on a column that it does not have. */
    private boolean isInBothTables(Name column) {
        return scan.table().equals(scan.other().table())
                || tests(column)
                || scan.get(Detail.COLUMNS).contains(column)
                || (cheap.partition.tests(column) && scan.details().has(Detail.PARTITION_FILTERS));
    }

    private static boolean usesSubquery(Shape condition) {
        return condition instanceof Test test
                && test.right() instanceof Call call
                && call.function().equals(Call.SUBQUERY);
    }

    /** Where the filters of one scan run. */
    private static final class Places {
        final ColumnConditions partition;
        final ColumnConditions dynamic;
        final ColumnConditions pushed;
        final ColumnConditions residual;
        final ColumnConditions blocked;
        final Set<Name> tested = new HashSet<>();
        /** Known for a declared table, unless a subquery decides while the query runs. */
        final Optional<Boolean> isEffective;

        Places(MatchedNode scan) {
            partition = new ColumnConditions(scan, Detail.PARTITION_FILTERS);
            dynamic = new ColumnConditions(scan, Detail.DYNAMIC_PRUNING);
            pushed = new ColumnConditions(scan, Detail.PUSHED_FILTERS);
            residual = new ColumnConditions(scan, Detail.RESIDUAL_FILTERS);
            blocked = new ColumnConditions(scan, Detail.BLOCKED_FILTERS);
            List.of(partition, pushed, residual, blocked).forEach(place -> tested.addAll(place.columns()));
            boolean decidedLater = scan.get(Detail.PARTITION_FILTERS).stream().anyMatch(FilterChanges::usesSubquery);
            isEffective = Optional.of(scan.measure(Quantity.TABLE))
                    .filter(table -> table > 0 && !decidedLater)
                    .map(table -> scan.measure(Quantity.SELECTED) <= Thresholds.NEARLY_ALL * table);
        }

        boolean prunes(Name column) {
            return isEffective
                    .map(skipsEnough -> skipsEnough && partition.tests(column))
                    .orElse(partition.selects(column));
        }

        int late(Name column) {
            return residual.on(column).size() + blocked.on(column).size();
        }
    }
}
